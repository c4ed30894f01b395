import { FLOOR, SOLID } from '../level/cells'
import { clipSegmentToRows, cutSegment, getSegmentY, isWalkable, type Segment } from '../physics/convex-polygon'
import type { ConvexPolygon } from '../physics/convex-polygon'
import { WEDGE_GAP } from '../physics/shape-collider'
import { EPSILON } from '../physics/tolerances'
import type { BoundRule } from './bound-rule'
import { createRowRange, type CellFlagIndex, type Intervals } from './cell-flag-index'
import { forEachClearBox, getSegmentBounds } from './clear-boxes'
import type { PositionBounds } from './position-bounds'
import { INTERIOR_DEPTH, subtractRange, type PositionObstacle } from './position-obstacle'
import type { ShapeIndex } from './shape-index'
import type { BoxMode } from './state-box'

/** In cells. Segments that come this near to each other are one surface, and a shorter segment adds nothing to one. */
const JOIN_TOLERANCE = 2 * INTERIOR_DEPTH
/** In cells. Every grounded position is this near to a surface. */
export const SURFACE_TOLERANCE = 2 * JOIN_TOLERANCE

/** Connected positions on the ground, from left to right. */
export interface Surface {
  segments: Segment[]
  bounds: PositionBounds
  /** The shape that it is on if that may be absent, and otherwise −1. */
  shapeIndex: number
}

export function intersectsSurface(segments: readonly Segment[], bounds: PositionBounds, tolerance: number): boolean {
  const [x0, x1] = [bounds.x0 - tolerance, bounds.x1 + tolerance]
  for (const segment of segments) {
    if (segment.x0 > x1 || segment.x1 < x0) continue
    const [leftY, rightY] = [getSegmentY(segment, x0), getSegmentY(segment, x1)]
    if (Math.min(leftY, rightY) <= bounds.y1 + tolerance && Math.max(leftY, rightY) >= bounds.y0 - tolerance)
      return true
  }
  return false
}

function areJoined(a: Segment, b: Segment): boolean {
  const sharedXs = [Math.max(a.x0, b.x0), Math.min(a.x1, b.x1)]
  if (sharedXs[0] > sharedXs[1] + JOIN_TOLERANCE) return false
  return sharedXs.some((x) => Math.abs(getSegmentY(a, x) - getSegmentY(b, x)) <= JOIN_TOLERANCE)
}

/** `segments` are sorted by `x0`. Level segments that overlap become one. */
function createSurface(segments: Segment[], shapeIndex: number): Surface {
  const isSliver = ({ x0, y0, x1, y1 }: Segment) => x1 - x0 + Math.abs(y1 - y0) <= JOIN_TOLERANCE
  const merged: Segment[] = []
  for (const segment of segments.every(isSliver) ? segments : segments.filter((each) => !isSliver(each))) {
    const last = merged.at(-1)
    const isLevel = last && last.y0 === last.y1 && segment.y0 === last.y0 && segment.y1 === last.y0
    if (isLevel && segment.x0 <= last.x1 + JOIN_TOLERANCE) last.x1 = Math.max(last.x1, segment.x1)
    else merged.push({ ...segment })
  }
  const ys = merged.flatMap(({ y0, y1 }) => [y0, y1])
  const x1 = Math.max(...segments.map((segment) => segment.x1))
  return { segments: merged, bounds: { x0: segments[0].x0, x1, y0: Math.min(...ys), y1: Math.max(...ys) }, shapeIndex }
}

/** No surface continues across one of `cutXs`. */
function joinSegments(segments: Segment[], shapeIndex: number, cutXs: readonly number[]): Surface[] {
  const areDivided = (left: Segment, right: Segment) =>
    cutXs.some((x) => left.x1 <= x + EPSILON && right.x0 >= x - EPSILON)
  let groups: Segment[][] = []
  for (const segment of segments.sort((a, b) => a.x0 - b.x0)) {
    const joined = groups.filter((group) =>
      group.findLast((other) => areJoined(other, segment) && !areDivided(other, segment)),
    )
    if (joined.length === 1) joined[0].push(segment)
    else groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), segment]]
  }
  return groups.map((group) =>
    createSurface(
      group.sort((a, b) => a.x0 - b.x0),
      shapeIndex,
    ),
  )
}

function removeCovered(intervals: Intervals, segment: Segment, polygon: ConvexPolygon): Intervals {
  if (polygon.minX >= segment.x1 || polygon.maxX <= segment.x0) return intervals
  const covered = polygon.findCoveredRange(segment, INTERIOR_DEPTH)
  return covered ? subtractRange(intervals, covered[0], covered[1]) : intervals
}

/** Finds where a living player can be grounded, in a part of the level that has shapes. */
export class SurfaceBuilder {
  /** Where a rule has divided a span without leaving a gap. */
  private readonly cutXs: number[] = []

  constructor(
    private readonly cells: CellFlagIndex,
    private readonly shapes: ShapeIndex,
    private readonly rules: readonly BoundRule[],
    private readonly mode: BoxMode,
  ) {}

  /** The surfaces from `x0` to `x1` on which the feet are in the row above `floorRow`. */
  build(x0: number, x1: number, floorRow: number): Surface[] {
    const { cells, shapes, mode } = this
    const [minY, maxY] = [floorRow - 1 + EPSILON, floorRow + EPSILON]
    const segmentsByShape = new Map<number, Segment[]>([[-1, []]])
    const addSegment = (segment: Segment, shapeIndex: number) => {
      if (!segmentsByShape.has(shapeIndex)) segmentsByShape.set(shapeIndex, [])
      segmentsByShape.get(shapeIndex)!.push(...this.selectStandable(segment))
    }

    for (const obstacle of shapes.list({ x0, x1, y0: minY, y1: maxY }, mode.stateId, FLOOR)) {
      const { polygon, isCertain, source } = obstacle
      for (const edge of polygon.topSegments) {
        const inRow = Math.max(edge.y0, edge.y1) > minY && clipSegmentToRows(edge, minY, maxY)
        if (!inRow) continue
        const from = Math.max(inRow.x0, x0, polygon.minX + EPSILON)
        const to = Math.min(inRow.x1, x1, polygon.maxX - EPSILON)
        if (from > to) continue
        const segment = cutSegment(inRow, from, to)
        for (const part of isWalkable(edge) ? [segment] : this.selectWedged(segment, edge))
          addSegment(part, isCertain ? -1 : source.shapeIndex)
      }
    }
    const onCells = cells.selectOverlapping([x0, x1], createRowRange(floorRow), FLOOR)
    for (let index = 0; index < onCells.length; index += 2)
      addSegment({ x0: onCells[index], y0: floorRow, x1: onCells[index + 1], y1: floorRow }, -1)
    // `findSpanUnder` takes the last match, which should be the ground that stays.
    return [...segmentsByShape]
      .reverse()
      .flatMap(([shapeIndex, segments]) => joinSegments(segments, shapeIndex, this.cutXs))
  }

  /** The parts of `segment` that are clear of solid cells and of `solids`, and that `restrict` keeps. */
  private selectClear(segment: Segment, solids: readonly PositionObstacle[], appliesRules: boolean): Intervals {
    const clear: Intervals = []
    forEachClearBox(this.cells, getSegmentBounds(segment), this.mode, (box) => {
      const inRows = clipSegmentToRows(segment, box.y0, box.y1) ?? segment
      let intervals = [Math.max(box.x0, inRows.x0), Math.min(box.x1, inRows.x1)]
      if (intervals[0] > intervals[1]) return
      for (const { polygon } of solids) intervals = removeCovered(intervals, segment, polygon)
      if (appliesRules) for (const rule of this.rules) intervals = rule.restrictSpan?.(intervals, box) ?? intervals
      for (let index = 2; appliesRules && index < intervals.length; index += 2)
        if (intervals[index] === intervals[index - 1]) this.cutXs.push(intervals[index])
      clear.push(...intervals)
    })
    return clear
  }

  private selectStandable(segment: Segment): Segment[] {
    const { shapes } = this
    const { stateId } = this.mode
    const bounds = getSegmentBounds(segment)
    const solids = shapes.list(bounds, stateId, SOLID).filter(({ isCertain }) => isCertain)
    let intervals = this.selectClear(segment, solids, /* appliesRules */ true)
    for (const obstacle of intervals.length > 0 ? shapes.listDeadly(bounds, stateId) : [])
      if (obstacle.isCertain) intervals = removeCovered(intervals, segment, shapes.getHitPolygon(obstacle, stateId))
    return listParts(segment, intervals)
  }

  /** The parts of a `segment` of the steep `edge` from which a slide has no room. */
  private selectWedged(segment: Segment, edge: Segment): Segment[] {
    const dx = Math.sign(edge.y1 - edge.y0) * 2 * WEDGE_GAP
    const shifted = { ...segment, x0: segment.x0 + dx, x1: segment.x1 + dx }
    const solids = this.shapes.list(getSegmentBounds(shifted), this.mode.stateId, SOLID)
    const clear = this.selectClear(shifted, solids, /* appliesRules */ false)
    let wedged = [segment.x0, segment.x1]
    for (let index = 0; index < clear.length; index += 2)
      wedged = subtractRange(wedged, clear[index] - dx - EPSILON, clear[index + 1] - dx + EPSILON)
    return listParts(segment, wedged)
  }
}

function listParts(segment: Segment, intervals: Intervals): Segment[] {
  const parts: Segment[] = []
  for (let index = 0; index < intervals.length; index += 2)
    parts.push(cutSegment(segment, intervals[index], intervals[index + 1]))
  return parts
}
