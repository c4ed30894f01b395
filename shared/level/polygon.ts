import { clamp } from '../numbers'
import type { Point, Region } from './level'

/** `[x, y]`, with y downward. */
export type Vertex = readonly [number, number]

/** Positive if the way from `a` through `b` to `c` turns clockwise on the screen. */
const getTurn = (a: Vertex, b: Vertex, c: Vertex): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

export function getPolygonBounds(vertices: readonly Vertex[]): Region {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity]
  for (const [x, y] of vertices) {
    left = Math.min(left, x)
    right = Math.max(right, x)
    top = Math.min(top, y)
    bottom = Math.max(bottom, y)
  }
  return { x: left, y: top, width: right - left, height: bottom - top }
}

/** Clockwise on the screen from the top of the left side, without collinear vertices. */
export function getConvexHull(vertices: readonly Vertex[]): Vertex[] {
  const sorted = [...vertices].sort((a, b) => a[0] - b[0] || a[1] - b[1])
  function getChain(points: readonly Vertex[]): Vertex[] {
    const chain: Vertex[] = []
    for (const point of points) {
      while (chain.length >= 2 && getTurn(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop()
      chain.push(point)
    }
    return chain.slice(0, -1)
  }
  return [...getChain(sorted), ...getChain(sorted.reverse())]
}

/** Whether the outline turns one way only, and goes round once. */
export function isConvex(vertices: readonly Vertex[]): boolean {
  const isRepeat = ([x, y]: Vertex, index: number) =>
    x === vertices.at(index - 1)![0] && y === vertices.at(index - 1)![1]
  const corners = vertices.filter((vertex, index) => !isRepeat(vertex, index))
  if (corners.length <= 3) return true
  const turns = corners.map((vertex, index) => getTurn(corners.at(index - 2)!, corners.at(index - 1)!, vertex))
  if (turns.some((turn) => turn > 0) && turns.some((turn) => turn < 0)) return false
  const directions = corners.map(([x], index) => Math.sign(x - corners.at(index - 1)![0])).filter(Boolean)
  return directions.filter((direction, index) => direction !== directions.at(index - 1)).length <= 2
}

/** An edge that is not vertical, from left to right. */
interface Edge {
  from: Vertex
  to: Vertex
}

function getEdgeY({ from, to }: Edge, x: number): number {
  return x === to[0] ? to[1] : from[1] + ((to[1] - from[1]) * (x - from[0])) / (to[0] - from[0])
}

/** In cells. Edges that cross closer than this to a cut are treated as crossing on it. */
const CROSSING_TOLERANCE = 1e-9

/** The x at which two neighbours in `sortedEdges` cross strictly between `left` and `right`, or null if none do. */
function findCrossingX(sortedEdges: readonly Edge[], left: number, right: number): number | null {
  for (let index = 1; index < sortedEdges.length; index++) {
    const [upper, lower] = [sortedEdges[index - 1], sortedEdges[index]]
    const leftGap = getEdgeY(lower, left) - getEdgeY(upper, left)
    const rightGap = getEdgeY(lower, right) - getEdgeY(upper, right)
    if (Math.min(leftGap, rightGap) > -CROSSING_TOLERANCE) continue
    const x = left + ((right - left) * leftGap) / (leftGap - rightGap)
    if (x > left + CROSSING_TOLERANCE && x < right - CROSSING_TOLERANCE) return x
  }
  return null
}

/**
 * Convex polygons whose union is the outline's interior, by the even-odd rule. A concave outline is cut vertically, at
 * its vertices and where it crosses itself, so no piece has a sloped edge that the outline lacks.
 */
export function splitIntoConvex(vertices: readonly Vertex[]): (readonly Vertex[])[] {
  if (isConvex(vertices)) return [vertices]
  const edges = vertices
    .map((vertex, index) => [vertices.at(index - 1)!, vertex].sort((a, b) => a[0] - b[0]))
    .map(([from, to]): Edge => ({ from, to }))
    .filter(({ from, to }) => from[0] < to[0])
  const edgesByStart = edges.sort((a, b) => b.from[0] - a.from[0])
  const pendingCuts = [...new Set(vertices.map(([x]) => x))].sort((a, b) => b - a)

  const trapezoids: { upper: Edge; lower: Edge; left: number; right: number }[] = []
  const lastByUpperEdge = new Map<Edge, (typeof trapezoids)[number]>()
  let activeEdges: Edge[] = []
  while (pendingCuts.length > 1) {
    const left = pendingCuts.pop()!
    const right = pendingCuts.at(-1)!
    activeEdges = activeEdges.filter(({ to }) => to[0] > left)
    while (edgesByStart.at(-1)?.from[0] === left) activeEdges.push(edgesByStart.pop()!)
    activeEdges.sort((a, b) => getEdgeY(a, (left + right) / 2) - getEdgeY(b, (left + right) / 2))
    const crossingX = findCrossingX(activeEdges, left, right)
    if (crossingX !== null) {
      pendingCuts.push(crossingX, left)
      continue
    }
    for (let pair = 0; pair + 1 < activeEdges.length; pair += 2) {
      const [upper, lower] = [activeEdges[pair], activeEdges[pair + 1]]
      const last = lastByUpperEdge.get(upper)
      if (last?.lower === lower && last.right === left) last.right = right
      else lastByUpperEdge.set(upper, trapezoids[trapezoids.push({ upper, lower, left, right }) - 1])
    }
  }
  return trapezoids.map(({ upper, lower, left, right }) =>
    getConvexHull([left, right].flatMap((x) => [upper, lower].map((edge): Vertex => [x, getEdgeY(edge, x)]))),
  )
}

export function getSegmentDistance([fromX, fromY]: Vertex, [toX, toY]: Vertex, { x, y }: Point): number {
  const [dx, dy] = [toX - fromX, toY - fromY]
  const fraction = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0, 1)
  return Math.hypot(fromX + fraction * dx - x, fromY + fraction * dy - y)
}
