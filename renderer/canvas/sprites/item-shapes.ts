import type { Region } from '@shared/level/level'
import type { Shape } from '@shared/level/shapes'
import { getItemStyle, type ItemStyle } from '../item-styles'
import { drawColourBadge, drawColourSymbol, INK } from './items'
import { fillBox, strokePath, type Context2D } from './primitives'

/** The centre and radius of the emblem on a shape with `bounds`. */
export const getEmblemCircle = ({ x, y, width, height }: Region) => [
  x + width / 2,
  y + height / 2,
  Math.max(Math.min(width, height, 1) * 0.36, 0.12),
]

/** Covers `bounds` with the bars of a locked door. The caller clips it to the shape. */
function drawDoorFace(context: Context2D, bounds: Region, style: ItemStyle): void {
  const { x, y, width, height } = bounds
  fillBox(context, style.fill, [x, y, width, height])
  const margin = Math.min(width, height, 1) * 0.13
  fillBox(context, '#1b203070', [x + margin, y + margin, width - 2 * margin, height - 2 * margin], margin)
  for (const fraction of [0.37, 0.63]) {
    const bar =
      height >= width
        ? [x + width * fraction - margin / 3, y, margin / 1.5, height]
        : [x, y + height * fraction - margin / 3, width, margin / 1.5]
    fillBox(context, style.fill, bar)
  }
  drawColourBadge(context, style, getEmblemCircle(bounds))
}

/** Covers `bounds` with a tile for each cell. A block that is present while off has dark tiles. */
function drawSwitchBlockFace(context: Context2D, bounds: Region, style: ItemStyle, presentWhen: 'on' | 'off'): void {
  fillBox(context, style.fill, [bounds.x, bounds.y, bounds.width, bounds.height])
  for (const tile of listTiles(bounds)) {
    const margin = Math.min(tile.width, tile.height, 1) * 0.09
    const face = [tile.x + margin, tile.y + margin, tile.width - 2 * margin, tile.height - 2 * margin]
    fillBox(context, presentWhen === 'on' ? '#ffffff55' : '#1b2030b0', face, margin)
    const [x, y, radius] = getEmblemCircle(tile)
    drawColourSymbol(context, style, [x, y, radius * 0.62], presentWhen === 'on' ? INK : style.fill)
  }
}

function drawBreakableFace(context: Context2D, bounds: Region): void {
  fillBox(context, '#c9744a', [bounds.x, bounds.y, bounds.width, bounds.height])
  for (const { x, y, width, height } of listTiles(bounds)) {
    context.save()
    context.translate(x, y)
    context.scale(width, height)
    strokePath(context, '#ffffff40', 0.05, 'M.06 .07H.94M.06 .57H.94')
    strokePath(context, '#6e3520', 0.055, 'M0 0H1V1H0ZM0 .5H1M.68 0V.5M.3 .5V1')
    strokePath(context, '#3b1a0e', 0.05, 'M.36 0L.27 .2L.47 .36L.52 .62L.7 .74L.64 1')
    context.restore()
  }
}

/** Limits the cost of drawing a very large shape, whose tiles are then larger than a cell. */
const MAX_TILES_PER_SIDE = 24

/** Divides `bounds` into equal tiles of about one cell. */
function listTiles(bounds: Region): Region[] {
  const countTiles = (length: number) => Math.min(Math.max(Math.round(length), 1), MAX_TILES_PER_SIDE)
  const [columnCount, rowCount] = [countTiles(bounds.width), countTiles(bounds.height)]
  const [width, height] = [bounds.width / columnCount, bounds.height / rowCount]
  return Array.from({ length: columnCount * rowCount }, (_, index) => ({
    x: bounds.x + (index % columnCount) * width,
    y: bounds.y + Math.floor(index / columnCount) * height,
    width,
    height,
  }))
}

/** The style of the key or the switch that removes `shape`. */
export function getShapeItemStyle(shape: Shape): ItemStyle | undefined {
  const colour = (shape.lock ?? shape.switch)?.color
  return colour === undefined ? undefined : getItemStyle(colour)
}

/** A solid is drawn as a door or a block. Any other role stays recognisable, and gets a badge. */
export function drawItemComponents(context: Context2D, shape: Shape, bounds: Region): void {
  const style = getShapeItemStyle(shape)
  if (shape.role !== 'solid') {
    if (style) drawColourBadge(context, style, getEmblemCircle(bounds))
  } else if (style && shape.lock) drawDoorFace(context, bounds, style)
  else if (style && shape.switch) drawSwitchBlockFace(context, bounds, style, shape.switch.presentWhen)
  else if (shape.breakable) drawBreakableFace(context, bounds)
}
