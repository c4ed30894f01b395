import type { Point } from '../../level/level'
import type { Vertex } from '../../level/polygon'
import type { Shape, ShapeGeometry } from '../../level/shapes'
import { encodeShapeComponents } from '../map/component-properties'
import { getShapeCentre } from '../common/engine-export'
import { createProperties, type TiledOutputObject } from './write-properties'

const toPixels = ([x, y]: Vertex, cellSize: number): Point => ({ x: x * cellSize, y: y * cellSize })

/** The fields of an object with the outline `geometry`, which is in cells. */
export function createOutlineFields(geometry: Readonly<ShapeGeometry>, cellSize: number) {
  const commonFields = { rotation: 0, visible: true }
  if (!('points' in geometry)) {
    const { x, y, width, height } = geometry
    return { ...toPixels([x, y], cellSize), width: width * cellSize, height: height * cellSize, ...commonFields }
  }
  const origin = toPixels(geometry.points[0], cellSize)
  const points = geometry.points.map(([x, y]) => ({ x: x * cellSize - origin.x, y: y * cellSize - origin.y }))
  return { ...origin, width: 0, height: 0, ...commonFields, [points.length > 2 ? 'polygon' : 'polyline']: points }
}

/** The object for `shape`, then one for its path if it has one: a polygon that the shape's centre goes round. */
export function createShapeObjects(shape: Shape, cellSize: number, createId: () => number): TiledOutputObject[] {
  const properties = createProperties(encodeShapeComponents(shape))!
  const object = { id: createId(), name: shape.name ?? '', type: shape.role, ...createOutlineFields(shape, cellSize) }
  if (!shape.path) return [{ ...object, properties }]
  const centre = getShapeCentre(shape)
  const pathObject = {
    id: createId(),
    name: '',
    type: 'path',
    ...createOutlineFields({ ...centre, width: 0, height: 0 }, cellSize),
    polygon: shape.path.map(({ x, y }) => toPixels([x, y], cellSize)),
    properties: createProperties({ role: 'ignored' }),
  }
  return [
    { ...object, properties: [...properties, { name: 'path', type: 'object', value: pathObject.id }] },
    pathObject,
  ]
}
