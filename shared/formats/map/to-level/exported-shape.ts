import { InputError } from '../../../errors'
import { containsRegion, expandRegion, translateShape } from '../../../level/geometry'
import { getShapeBounds, type ShapeRole } from '../../../level/shapes'
import { LIMITS } from '../../../limits'
import { decodeShapeComponents } from '../component-properties'
import type { MapObject } from '../game-map'
import { getCentre } from '../guess/tracks'
import { convertPixelsToCells, toCellCoordinates, type CellLattice } from '../lattice'
import { createAreaGeometry } from './geometry'
import type { ShapeEntry } from './shape-merger'

const COORDINATE_RANGE = expandRegion({ x: 0, y: 0, width: 0, height: 0 }, LIMITS.shapeCoordinate / 2)

/** Reads back a shape that Foothold exported. Its vertices keep their order, and it never becomes cells. */
export function readExportedShapes(object: MapObject, role: ShapeRole, lattice: CellLattice): ShapeEntry[] {
  const { name, box, shapes, properties, references, waypoints } = object
  const centre = getCentre(box)
  const track = references?.find((reference) => reference.name === 'path')?.target.shapes[0].points ?? waypoints
  const offsets = track
    ?.map((point) => translateShape(point, -centre.x, -centre.y))
    .map(({ x, y }) => ({ x: convertPixelsToCells(x, lattice.cellSize), y: convertPixelsToCells(y, lattice.cellSize) }))
  const components = { role, ...(name && { name }), ...decodeShapeComponents(properties, offsets) }
  return shapes
    .filter(({ points }) => points.length > 1)
    .map((shape) => {
      const points = shape.points.map((point) => toCellCoordinates(lattice, point))
      const geometry = shape.isRectangle
        ? createAreaGeometry(points)
        : { points: points.map(({ x, y }) => [x, y] as const) }
      if (!containsRegion(COORDINATE_RANGE, getShapeBounds(geometry)))
        throw new InputError(`shape #${object.id} is more than ${LIMITS.shapeCoordinate / 2} cells from the level`)
      return { geometry, components }
    })
}
