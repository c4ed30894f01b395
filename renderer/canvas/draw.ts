import { isItemKind, type Entity } from '@shared/level/entities'
import { intersectRegions } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { PaintFrame } from './painter'

export const UI_FONT = 'Inter, system-ui, sans-serif'
export const getAccentColour = (isDark: boolean): string => (isDark ? '#8b9bff' : '#4a5be0')

const LABEL_HEIGHT_PIXELS = 19
const LABEL_PADDING_PIXELS = 6
const LABEL_RADIUS_PIXELS = 5
/** The least distance from a label to the canvas's sides. The left one clears the ruler. */
const LABEL_MARGIN_PIXELS = { left: 22, right: 4 }

export interface LabelStyle {
  colour?: string
  background?: string
  /** Position of the label's point within its box: 0 is the left or top edge, 1 the right or bottom edge. */
  anchor?: Point
  /** Skips the label if it overlaps one already drawn in this frame, and raises it above an item that it would hide. */
  skipsOnOverlap?: boolean
}

/** Bounds of the labels drawn in each frame, in CSS pixels from the level origin. */
const labelBoxes = new WeakMap<PaintFrame, Region[]>()

/** Calls `draw` with the origin at `position` (in cells) and CSS pixels as the unit. */
export function withCssPixelUnits(
  { context, pixelSize }: Pick<PaintFrame, 'context' | 'pixelSize'>,
  position: Point,
  draw: () => void,
): void {
  context.save()
  context.translate(position.x, position.y)
  context.scale(pixelSize, pixelSize)
  draw()
  context.restore()
}

/** Shifts `left`, which is in CSS pixels from the origin, so that a label whose origin is on the canvas fits on it. */
function clampLabelToCanvas(context: CanvasRenderingContext2D, left: number, width: number): number {
  const { a: pixelRatio, e: originX } = context.getTransform()
  const [minX, maxX] = [-originX / pixelRatio, (context.canvas.width - originX) / pixelRatio]
  if (minX > 0 || maxX < 0) return left
  return clamp(left, minX + LABEL_MARGIN_PIXELS.left, maxX - LABEL_MARGIN_PIXELS.right - width)
}

const itemsByEntityList = new WeakMap<Entity[], Entity[]>()

/** The distance by which `box`, in CSS pixels from the level origin, must rise to clear the items that it covers. */
function getRiseAboveItems({ level: { entities }, scale }: PaintFrame, box: Region): number {
  const items = itemsByEntityList.get(entities) ?? entities.filter(({ kind }) => isItemKind(kind))
  itemsByEntityList.set(entities, items)
  return items
    .filter(({ x, y }) => intersectRegions({ x: x * scale, y: y * scale, width: scale, height: scale }, box))
    .reduce((rise, { y }) => Math.max(rise, box.y + box.height - y * scale), 0)
}

/** Draws `text` in a rounded box whose size is independent of the zoom. By default it is centred above `position`. */
export function drawLabel(frame: PaintFrame, text: string, position: Point, style: LabelStyle = {}): void {
  const { context } = frame
  const { colour = '#fff', background = '#161b26e6', anchor = { x: 0.5, y: 1.2 } } = style
  withCssPixelUnits(frame, position, () => {
    context.font = `600 11px ${UI_FONT}`
    const width = context.measureText(text).width + 2 * LABEL_PADDING_PIXELS
    const height = LABEL_HEIGHT_PIXELS
    const x = Math.round(clampLabelToCanvas(context, -anchor.x * width, width))
    const box = { x: position.x * frame.scale + x, y: position.y * frame.scale - anchor.y * height, width, height }
    if (style.skipsOnOverlap) box.y -= getRiseAboveItems(frame, box)
    const y = Math.round(box.y - position.y * frame.scale)
    const boxes = labelBoxes.get(frame) ?? []
    if (style.skipsOnOverlap && boxes.some((other) => intersectRegions(other, box))) return
    labelBoxes.set(frame, boxes)
    boxes.push(box)
    context.fillStyle = background
    context.beginPath()
    context.roundRect(x, y, width, height, LABEL_RADIUS_PIXELS)
    context.fill()
    context.fillStyle = colour
    context.textAlign = 'left'
    context.textBaseline = 'middle'
    context.fillText(text, x + LABEL_PADDING_PIXELS, y + height / 2 + 0.5)
  })
}

/** Outlines `region` over a wider contrasting stroke, so that it is visible on any background. */
export function drawOutline(
  { context, pixelSize, isDark }: PaintFrame,
  region: Region,
  colour = getAccentColour(isDark),
): void {
  const { x, y, width, height } = region
  context.lineWidth = 3.5 * pixelSize
  context.strokeStyle = isDark ? '#00000080' : '#ffffffb0'
  context.strokeRect(x, y, width, height)
  context.lineWidth = 1.5 * pixelSize
  context.strokeStyle = colour
  context.strokeRect(x, y, width, height)
}

/** Creates an offscreen canvas and returns its 2D context. */
export function createOffscreenContext(
  width: number,
  height: number,
  { willReadFrequently = false } = {},
): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently })
  if (!context) throw new Error(`The window has no memory left for a canvas of ${width} × ${height} pixels.`)
  return context
}
