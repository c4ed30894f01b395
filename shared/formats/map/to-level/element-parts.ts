import { InputError } from '../../../errors'
import { Cell, CELL_POLYGONS } from '../../../level/cells'
import { expandRegion, isSamePoint } from '../../../level/geometry'
import type { Region } from '../../../level/level'
import { getShapeVertices, type ShapeComponents, type ShapeRole, type Waypoint } from '../../../level/shapes'
import { LIMITS } from '../../../limits'
import { shapeSchema } from '../../common/component-schemas'
import type { MapPath, MapShape } from '../game-map'
import { convertPixelsToCells, getNearestCells, type CellLattice } from '../lattice'
import { isFloorRole, isHazardRole, isShapeRole, type CellRole } from '../roles'
import { createRectangle, getBoundingBox, widenSegment } from '../shapes'
import type { ElementPlan } from './element-plan'
import { convertToGeometries, createAreaGeometry, isLineGeometry, toPoints } from './geometry'
import type { CellPatch } from './match-cells'
import type { ShapeEntry } from './shape-merger'

/** Half the thickness of a hazard that is a line, in cells. Without one, a line on a floor would never be overlapped. */
const HAZARD_LINE_MARGIN = 1 / 256

/** The collision of one object or tile, in cells. */
export interface ElementParts {
  patches: CellPatch[]
  shapes: ShapeEntry[]
}

/** An element without shapes of its own fills `box`. So does a ladder whose only shape is its one-way top. */
function getCollisionShapes(ownShapes: readonly MapShape[], box: Region, role: CellRole): readonly MapShape[] {
  const slope = CELL_POLYGONS[Cell[role]]
  if (slope && ownShapes.every(({ isRectangle }) => isRectangle)) {
    const points = slope.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height }))
    return [{ points, closed: true }]
  }
  const isArea = !slope && !isFloorRole(role) && !isHazardRole(role)
  const shapes = isArea ? ownShapes.filter(({ oneWay }) => !oneWay) : ownShapes
  return shapes.length ? shapes : [createRectangle(box)]
}

function convertShape(shape: MapShape, components: ShapeComponents, lattice: CellLattice): ShapeEntry[] {
  // A polyline that returns to its start is hollow if it blocks, and otherwise outlines an area.
  const closed = shape.closed || (!isFloorRole(components.role) && isSamePoint(shape.points[0], shape.points.at(-1)!))
  return convertToGeometries({ ...shape, closed }, lattice).map((geometry) => {
    if (!isHazardRole(components.role) || !isLineGeometry(geometry)) return { geometry, components }
    const [from, to] = toPoints(getShapeVertices(geometry))
    return { geometry: createAreaGeometry(widenSegment(from, to, HAZARD_LINE_MARGIN).points), components }
  })
}

function convertPath({ waypoints }: MapPath, { cellSize }: CellLattice): Waypoint[] {
  const path = waypoints.map(({ x, y, seconds }) => ({
    x: convertPixelsToCells(x, cellSize),
    y: convertPixelsToCells(y, cellSize),
    seconds,
  }))
  if (shapeSchema.shape.path.safeParse(path).success) return path
  throw new InputError(
    `a path exceeds ${LIMITS.shapeVertices} points, ${LIMITS.shapeCoordinate} cells, or ${LIMITS.seconds} seconds for one leg`,
  )
}

/** Converts the `ownShapes` of an element that occupies `box`, both in map pixels. */
export function createElementParts(
  { role, isRoleForced, components = {}, path: elementPath }: ElementPlan,
  ownShapes: readonly MapShape[],
  box: Region,
  lattice: CellLattice,
): ElementParts {
  const parts: ElementParts = { patches: [], shapes: [] }
  if (!role) return parts
  for (const shape of getCollisionShapes(ownShapes, box, role)) {
    const shapeBox = getBoundingBox(shape.points)
    const isPoint = !shapeBox.width && !shapeBox.height
    const mapPath = shape.path ?? elementPath
    const path = components.path ?? (mapPath && convertPath(mapPath, lattice))
    if (role === 'powerUp' || (isPoint && !path && !isFloorRole(role))) {
      parts.patches.push({ ...getNearestCells(shapeBox, lattice), value: Cell[role] })
      continue
    }
    let shapeRole: ShapeRole = isShapeRole(role) ? role : 'solid'
    if (shape.oneWay && !isRoleForced && isFloorRole(shapeRole)) shapeRole = 'oneWay'
    const outline = isPoint && path ? createRectangle(expandRegion(shapeBox, lattice.cellSize / 2)) : shape
    for (const entry of convertShape(outline, { role: shapeRole, ...components, ...(path && { path }) }, lattice))
      parts.shapes.push(entry)
  }
  return parts
}
