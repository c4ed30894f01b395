import { getPolygonBounds, type Vertex } from '../level/polygon'

/** Rise over run. As in Godot, a face is ground up to 45° and 0.01 rad, so rounding never makes a 45° ramp a wall. */
export const MAX_WALKABLE_SLOPE = 1.02

/** A line from its left end to its right end, in cells. */
export interface Segment {
  x0: number
  y0: number
  x1: number
  y1: number
}

export function getSegmentY({ x0, y0, x1, y1 }: Segment, x: number): number {
  return x >= x1 ? y1 : x <= x0 ? y0 : y0 + ((y1 - y0) * (x - x0)) / (x1 - x0)
}

export const isWalkable = ({ x0, y0, x1, y1 }: Segment): boolean => Math.abs(y1 - y0) <= MAX_WALKABLE_SLOPE * (x1 - x0)

/** The part of `segment` from `x0` to `x1`. */
export function cutSegment(segment: Segment, x0: number, x1: number): Segment {
  return { x0, y0: getSegmentY(segment, x0), x1, y1: getSegmentY(segment, x1) }
}

/** The part of `segment` whose y is from `minY` to `maxY`, or null if there is none. */
export function clipSegmentToRows(segment: Segment, minY: number, maxY: number): Segment | null {
  const { x0, y0, x1, y1 } = segment
  if (Math.max(y0, y1) < minY || Math.min(y0, y1) > maxY) return null
  const clampY = (y: number) => Math.max(minY, Math.min(y, maxY))
  const getX = (y: number) => x0 + ((x1 - x0) * (y - y0)) / (y1 - y0)
  const [leftY, rightY] = [clampY(y0), clampY(y1)]
  return { x0: leftY === y0 ? x0 : getX(leftY), y0: leftY, x1: rightY === y1 ? x1 : getX(rightY), y1: rightY }
}

/** The part of `segment` within a rectangle, or null if there is none. */
export function clipSegment(segment: Segment, x0: number, x1: number, y0: number, y1: number): Segment | null {
  if (segment.x0 > x1 || segment.x1 < x0) return null
  const inRows = clipSegmentToRows(segment, y0, y1)
  if (!inRows || inRows.x0 > x1 || inRows.x1 < x0) return null
  return cutSegment(inRows, Math.max(x0, inRows.x0), Math.min(x1, inRows.x1))
}

/** One side of a convex polygon, as a convex, piecewise linear function from `u` to `v`. */
export class ConvexChain {
  readonly us: number[] = []
  readonly vs: number[] = []
  readonly min: number
  /** The range of `u` over which the value is `min`. */
  readonly minStart: number
  readonly minEnd: number

  /** The greatest convex function that is nowhere above one of the `[u, v]` points. */
  constructor(points: Vertex[]) {
    const { us, vs } = this
    for (const [u, v] of points.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      if (u === us.at(-1)) continue
      for (let last = us.length - 1; last > 0; last--) {
        if ((vs[last] - vs[last - 1]) * (u - us[last - 1]) < (v - vs[last - 1]) * (us[last] - us[last - 1])) break
        us.pop()
        vs.pop()
      }
      us.push(u)
      vs.push(v)
    }
    this.min = Math.min(...vs)
    this.minStart = us[vs.indexOf(this.min)]
    this.minEnd = us[vs.lastIndexOf(this.min)]
  }

  /** The index of the end of the edge that contains `u`. */
  private findEdge(u: number): number {
    const { us } = this
    let index = 1
    while (index < us.length - 1 && us[index] < u) index++
    return index
  }

  /** Beyond either end, it is the value at that end. */
  getValue(u: number): number {
    const { us, vs } = this
    if (u <= us[0]) return vs[0]
    if (u >= us[us.length - 1]) return vs[us.length - 1]
    const end = this.findEdge(u)
    return vs[end - 1] + ((vs[end] - vs[end - 1]) * (u - us[end - 1])) / (us[end] - us[end - 1])
  }

  getSlope(u: number): number {
    const { us, vs } = this
    const end = this.findEdge(u)
    return us.length === 1 ? 0 : (vs[end] - vs[end - 1]) / (us[end] - us[end - 1])
  }

  /** The end of the edge at `u` that is further from the minimum. */
  getOuterEnd(u: number): number {
    const end = this.findEdge(u)
    return this.us[u < this.minStart ? end - 1 : end]
  }

  getMinIn(from: number, to: number): number {
    return to < this.minStart ? this.getValue(to) : from > this.minEnd ? this.getValue(from) : this.min
  }

  /** The least `u` whose value is at most `v`, which is at least `min`. */
  findRangeStart(v: number): number {
    const { us, vs } = this
    let index = 0
    while (vs[index] > v) index++
    return index === 0 ? us[0] : this.getCrossing(index, v)
  }

  /** The greatest `u` whose value is at most `v`, which is at least `min`. */
  findRangeEnd(v: number): number {
    const { us, vs } = this
    let index = us.length - 1
    while (vs[index] > v) index--
    return index === us.length - 1 ? us[index] : this.getCrossing(index + 1, v)
  }

  private getCrossing(end: number, v: number): number {
    const { us, vs } = this
    return us[end - 1] + ((us[end] - us[end - 1]) * (v - vs[end - 1])) / (vs[end] - vs[end - 1])
  }

  /** The edges, with `u` as x and `sign × v` as y. */
  listSegments(sign = 1): Segment[] {
    const { us, vs } = this
    return us.slice(1).map((u, index) => ({ x0: us[index], y0: sign * vs[index], x1: u, y1: sign * vs[index + 1] }))
  }
}

/** The convex hull of `vertices`. Each side is computed on first use. */
export class ConvexPolygon {
  readonly minX: number
  readonly maxX: number
  readonly minY: number
  readonly maxY: number
  private topChain: ConvexChain | null = null
  private bottomChain: ConvexChain | null = null
  private leftChain: ConvexChain | null = null
  private rightChain: ConvexChain | null = null
  private cachedTopSegments: Segment[] | null = null
  private cachedBottomSegments: Segment[] | null = null
  private cachedClimbFactor = 0

  constructor(readonly vertices: readonly Vertex[]) {
    const { x, y } = getPolygonBounds(vertices)
    this.minX = x
    this.minY = y
    this.maxX = vertices.reduce((max, vertex) => Math.max(max, vertex[0]), x)
    this.maxY = vertices.reduce((max, vertex) => Math.max(max, vertex[1]), y)
  }

  /** From x to the y of the top side. */
  get top(): ConvexChain {
    return (this.topChain ??= new ConvexChain([...this.vertices]))
  }

  /** From x to minus the y of the bottom side. */
  get bottom(): ConvexChain {
    return (this.bottomChain ??= new ConvexChain(this.vertices.map(([x, y]) => [x, -y])))
  }

  /** From y to the x of the left side. */
  get left(): ConvexChain {
    return (this.leftChain ??= new ConvexChain(this.vertices.map(([x, y]) => [y, x])))
  }

  /** From y to minus the x of the right side. */
  get right(): ConvexChain {
    return (this.rightChain ??= new ConvexChain(this.vertices.map(([x, y]) => [y, -x])))
  }

  get topSegments(): readonly Segment[] {
    return (this.cachedTopSegments ??= this.top.listSegments())
  }

  get bottomSegments(): readonly Segment[] {
    return (this.cachedBottomSegments ??= this.bottom.listSegments(-1))
  }

  /** Whether an edge is neither horizontal nor vertical. */
  get isSloped(): boolean {
    return this.top.minStart > this.minX || this.top.minEnd < this.maxX || !this.hasLevelBottom
  }

  get hasLevelBottom(): boolean {
    return this.bottom.minStart === this.minX && this.bottom.minEnd === this.maxX
  }

  /** The slope of the steepest face that is ground, or 1 if that is greater. */
  get climbFactor(): number {
    return (this.cachedClimbFactor ||= this.topSegments
      .filter(isWalkable)
      .reduce((factor, { x0, y0, x1, y1 }) => Math.max(factor, Math.abs(y1 - y0) / (x1 - x0)), 1))
  }

  /** The range of x over which `segment` is more than `margin` below the top side and above the bottom side. */
  findCoveredRange(segment: Segment, margin: number): [number, number] | null {
    let [from, to] = [this.minX, this.maxX]
    const slope = segment.x1 > segment.x0 ? (segment.y1 - segment.y0) / (segment.x1 - segment.x0) : 0
    for (const [{ us, vs }, sign] of [
      [this.top, 1],
      [this.bottom, -1],
    ] as const) {
      // The depth beyond one side is concave in x, so it is positive over one range.
      const depths = us.map((x, index) => sign * (segment.y0 + slope * (x - segment.x0)) - vs[index] - margin)
      const first = depths.findIndex((depth) => depth > 0)
      if (first < 0) return null
      const last = depths.findLastIndex((depth) => depth > 0)
      const getZero = (end: number) =>
        us[end - 1] + ((us[end] - us[end - 1]) * depths[end - 1]) / (depths[end - 1] - depths[end])
      if (first > 0) from = Math.max(from, getZero(first))
      if (last < us.length - 1) to = Math.min(to, getZero(last + 1))
    }
    return from < to ? [from, to] : null
  }
}
