import { SHAPE } from '../../level/cells'
import type { Point } from '../../level/level'
import type { Segment } from '../../physics/convex-polygon'
import type { World } from '../../physics/world'

const VALUES_PER_SEGMENT = 4
/** In cells. It covers the rounding to single precision. */
const JOINT_TOLERANCE = 1e-3
const SLOPE_TOLERANCE = 1e-2

/** The ground of the footholds near shapes. That of any other foothold is the bottom edge of its cell. */
export interface SurfaceTable {
  /** For each segment, its cell's index in `Report.footholds`. Ascending. */
  cellIndices: Int32Array
  /** For each segment: x0, y0, x1 and y1, relative to its cell. */
  coordinates: Float32Array
}

export const EMPTY_SURFACE_TABLE: SurfaceTable = { cellIndices: new Int32Array(), coordinates: new Float32Array() }

const tablesByWorld = new WeakMap<World, SurfaceTable>()

function createSurfaceTable(world: World): SurfaceTable {
  const cellIndices: number[] = []
  const coordinates: number[] = []
  world.forEachFoothold((x, y) => {
    if (!(world.getFlags(x, y) & SHAPE)) return
    for (const { x0, y0, x1, y1 } of world.getFootholdSurfaces(x, y)) {
      cellIndices.push((y + 1) * world.width + x)
      coordinates.push(x0 - x, y0 - y, x1 - x, y1 - y)
    }
  })
  return { cellIndices: Int32Array.from(cellIndices), coordinates: Float32Array.from(coordinates) }
}

export function getSurfaceTable(world: World): SurfaceTable {
  if (!(world.presentFlags & SHAPE)) return EMPTY_SURFACE_TABLE
  if (!tablesByWorld.has(world)) tablesByWorld.set(world, createSurfaceTable(world))
  return tablesByWorld.get(world)!
}

function findLowerBound(sortedValues: Int32Array, value: number): number {
  let low = 0
  let high = sortedValues.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (sortedValues[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}

const getSlope = ({ x0, y0, x1, y1 }: Segment): number => (y1 - y0) / (x1 - x0)

/** Extends the element of `segments` that `next` continues in a straight line, or else appends `next`. */
function appendSegment(segments: Segment[], next: Segment): void {
  const last = segments.at(-1)
  const isJoined = last && Math.abs(last.x1 - next.x0) + Math.abs(last.y1 - next.y0) < JOINT_TOLERANCE
  if (isJoined && Math.abs(getSlope(last) - getSlope(next)) < SLOPE_TOLERANCE) {
    last.x1 = next.x1
    last.y1 = next.y1
  } else segments.push(next)
}

/** The ground of `width` consecutive footholds from the cell `x`, `y`, with collinear segments joined. */
export function listSurfaces(
  report: { width: number; surfaces: SurfaceTable },
  { x: left, y, width = 1 }: Point & { width?: number },
): Segment[] {
  const { cellIndices, coordinates } = report.surfaces
  const rowOffset = (y + 1) * report.width
  const end = left + width
  const segments: Segment[] = []
  let nextX = left
  const appendFloorUpTo = (x: number) => {
    if (x > nextX) appendSegment(segments, { x0: nextX, y0: y + 1, x1: x, y1: y + 1 })
  }
  for (let index = findLowerBound(cellIndices, rowOffset + left); cellIndices[index] < rowOffset + end; index++) {
    const x = cellIndices[index] - rowOffset
    const offset = VALUES_PER_SEGMENT * index
    appendFloorUpTo(x)
    appendSegment(segments, {
      x0: x + coordinates[offset],
      y0: y + coordinates[offset + 1],
      x1: x + coordinates[offset + 2],
      y1: y + coordinates[offset + 3],
    })
    nextX = x + 1
  }
  appendFloorUpTo(end)
  return segments
}

/** The middle of the longest of `segments`. */
export function getSurfaceCentre(segments: readonly Segment[]): Point {
  const { x0, y0, x1, y1 } = segments.reduce((a, b) => (b.x1 - b.x0 > a.x1 - a.x0 ? b : a))
  return { x: (x0 + x1) / 2, y: (y0 + y1) / 2 }
}
