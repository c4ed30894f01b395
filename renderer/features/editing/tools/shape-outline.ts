import { convertPathToStops } from '@shared/editing/path-stops'
import { getShapeCentre } from '@shared/editing/shape-geometry'
import type { ShapeHandle } from '@shared/editing/shape-handles'
import type { Point } from '@shared/level/level'
import { getLegPoint } from '@shared/level/path'
import { getConvexHull, splitIntoConvex, type Vertex } from '@shared/level/polygon'
import { getShapeVertices, type Shape, type ShapeGeometry } from '@shared/level/shapes'
import { getAccentColour } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'
import { tracePolygon } from '@renderer/canvas/sprites/ground-polygons'
import { getDrawnOutline } from '@renderer/canvas/sprites/shapes'

/** An arc is drawn as segments that turn by at most this angle. */
const ARC_STEP_DEGREES = 10
/** In CSS pixels. */
const HANDLE_RADII: Record<ShapeHandle['kind'], number> = {
  resize: 3,
  vertex: 4,
  newVertex: 2.5,
  waypoint: 5,
  newWaypoint: 3,
}

/** Outlines `shape` over a wider contrasting stroke, so that it is visible on any background. */
export function drawShapeOutline({ context, pixelSize, isDark }: PaintFrame, shape: ShapeGeometry): void {
  context.beginPath()
  tracePolygon(context, getShapeVertices(shape))
  context.lineJoin = 'round'
  context.lineWidth = 3.5 * pixelSize
  context.strokeStyle = isDark ? '#00000080' : '#ffffffb0'
  context.stroke()
  context.lineWidth = 1.5 * pixelSize
  context.strokeStyle = getAccentColour(isDark)
  context.stroke()
}

export function drawHandle(
  { context, pixelSize, isDark }: PaintFrame,
  { x, y }: Point,
  kind: ShapeHandle['kind'],
): void {
  const radius = HANDLE_RADII[kind] * pixelSize
  const colours = ['#ffffff', getAccentColour(isDark)]
  const [fillStyle, strokeStyle] = kind.startsWith('new') ? colours.toReversed() : colours
  context.beginPath()
  context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, kind === 'resize' ? 0 : radius)
  Object.assign(context, { fillStyle, strokeStyle, lineWidth: (kind === 'waypoint' ? 2.5 : 1.25) * pixelSize })
  context.fill()
  context.stroke()
}

interface PathDrawing {
  sweptArea: Path2D
  line: Path2D
  stops: Point[]
}

const pathDrawings = new WeakMap<Shape, PathDrawing>()

function createPathDrawing(shape: Shape): PathDrawing {
  const stops = convertPathToStops(shape.path!)
  const centre = getShapeCentre(shape)
  const pieces = splitIntoConvex(getDrawnOutline(shape))
  const [sweptArea, line] = [new Path2D(), new Path2D()]
  const drawnLegs = new Set<string>()
  stops.forEach((from, index) => {
    const to = stops[(index + 1) % stops.length]
    // The dashes of a return leg would fill the gaps of the outward one.
    if (drawnLegs.has([to.x, to.y, from.x, from.y, -(from.arcDegrees ?? 0)].join())) return
    drawnLegs.add([from.x, from.y, to.x, to.y, from.arcDegrees ?? 0].join())
    const segmentCount = Math.ceil(Math.abs(from.arcDegrees ?? 0) / ARC_STEP_DEGREES) || 1
    line.moveTo(centre.x + from.x, centre.y + from.y)
    for (let segment = 0; segment < segmentCount; segment++) {
      const ends = [segment, segment + 1].map((position) => getLegPoint(from, to, position / segmentCount))
      line.lineTo(centre.x + ends[1].x, centre.y + ends[1].y)
      for (const piece of pieces) {
        const hull = getConvexHull(ends.flatMap((end) => piece.map(([x, y]): Vertex => [x + end.x, y + end.y])))
        if (hull.length) tracePolygon(sweptArea, hull)
      }
    }
  })
  const drawing = { sweptArea, line, stops: stops.map(({ x, y }) => ({ x: centre.x + x, y: centre.y + y })) }
  pathDrawings.set(shape, drawing)
  return drawing
}

/** Draws the line, the stops and, if `showsSweptArea`, the swept area of each shape's path. */
export function drawPaths(frame: PaintFrame, shapes: readonly Shape[], { showsSweptArea = true } = {}): void {
  const { context, pixelSize, isDark } = frame
  context.save()
  context.lineWidth = 1.5 * pixelSize
  context.setLineDash([5 * pixelSize, 4 * pixelSize])
  for (const shape of shapes) {
    const { sweptArea, line, stops } = pathDrawings.get(shape) ?? createPathDrawing(shape)
    const colour = shape.role === 'hazard' || shape.role === 'hurt' ? '#e5484d' : getAccentColour(isDark)
    context.fillStyle = `${colour}22`
    if (showsSweptArea) context.fill(sweptArea)
    context.fillStyle = context.strokeStyle = `${colour}${showsSweptArea ? 'c0' : '60'}`
    context.stroke(line)
    for (const { x, y } of stops) {
      context.beginPath()
      context.arc(x, y, 2.5 * pixelSize, 0, 2 * Math.PI)
      context.fill()
    }
  }
  context.restore()
}
