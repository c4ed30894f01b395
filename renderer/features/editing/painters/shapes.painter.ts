import { expandRegion, getBoundsRegion, intersectRegions, subtractRegion, translateShape } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { findShapesInRegion, getSweptBounds } from '@shared/level/shape-index'
import { getShapeBounds, isStaticShape, type Shape } from '@shared/level/shapes'
import { findShapeSprites } from '@shared/level/sprite-owners'
import { MIN_OWNED_SPRITE_DENSITY } from '@renderer/canvas/art/owned-sprites'
import { getScene } from '@renderer/canvas/scene/scene'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'
import { drawShapeSprite } from '@renderer/canvas/scene/shape-sprites'
import { tracePolygon } from '@renderer/canvas/sprites/ground-polygons'
import { getEmblemCircle, getShapeItemStyle } from '@renderer/canvas/sprites/item-shapes'
import { drawColourSymbol } from '@renderer/canvas/sprites/items'
import { drawShape, getDrawnOutline } from '@renderer/canvas/sprites/shapes'
import { getPalette } from '@renderer/canvas/sprites/palette'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { listPlayedShapeStates } from '@renderer/features/playtest/shape-states'
import { useTimePreview } from '../time-preview-store'
import { drawPaths } from '../tools/shape-outline'

const OUTSIDE_OPACITY = 0.55
const STATIC_OUTLINE_OPACITY = 0.8
/** Device pixels per cell below which paths and outlines are not drawn. */
const MIN_PATH_DENSITY = 4

/** Draws the parts of static shapes that are outside the level, which the cached chunks do not cover. */
function drawOutsideParts({ context, level, visibleRegion, density, isDark }: PaintFrame): void {
  const levelBounds = getBoundsRegion(level)
  const outsideShapes = subtractRegion(visibleRegion, expandRegion(levelBounds, 1e-6)).flatMap((region) =>
    findShapesInRegion(level.shapes, region).filter(isStaticShape),
  )
  if (!outsideShapes.length) return
  context.save()
  context.beginPath()
  context.rect(visibleRegion.x, visibleRegion.y, visibleRegion.width, visibleRegion.height)
  context.rect(0, 0, level.width, level.height)
  context.clip('evenodd')
  context.globalAlpha = OUTSIDE_OPACITY * level.views.collision.opacity
  for (const shape of new Set(outsideShapes)) drawShape(context, shape, density, isDark, visibleRegion)
  context.restore()
}

/** Outlines the static shapes of a map whose collision layer is hidden, since its art may not show them. */
function drawStaticOutlines({ context, level, visibleRegion, pixelSize, isDark }: PaintFrame): void {
  context.save()
  context.beginPath()
  for (const shape of findShapesInRegion(level.shapes, visibleRegion))
    if (isStaticShape(shape)) tracePolygon(context, getDrawnOutline(shape))
  context.globalAlpha = STATIC_OUTLINE_OPACITY
  context.lineWidth = pixelSize
  context.strokeStyle = getPalette(isDark).metal
  context.stroke()
  context.restore()
}

function drawPresentShape(frame: PaintFrame, shape: Shape, offset: Point): void {
  const sprites = frame.density >= MIN_OWNED_SPRITE_DENSITY && findShapeSprites(frame.level.art, shape)
  if (!sprites) return drawShapeSprite(frame, shape, offset)
  const position = translateShape(getShapeBounds(shape), offset.x, offset.y)
  getScene(frame).paintOwnedSprites(frame, sprites, { position })
}

function drawAbsentShape({ context, pixelSize, isDark }: PaintFrame, shape: Shape, offset: Point): void {
  context.save()
  context.translate(offset.x, offset.y)
  context.beginPath()
  tracePolygon(context, getDrawnOutline(shape))
  context.setLineDash([4 * pixelSize, 3 * pixelSize])
  context.lineWidth = 1.5 * pixelSize
  const itemStyle = getShapeItemStyle(shape)
  context.strokeStyle = itemStyle?.fill ?? getPalette(isDark).metal
  context.stroke()
  if (itemStyle && shape.switch) {
    context.fillStyle = `${itemStyle.fill}30`
    context.fill()
    const [x, y, radius] = getEmblemCircle(getShapeBounds(shape))
    drawColourSymbol(context, itemStyle, [x, y, radius * 0.62], itemStyle.fill)
  }
  context.restore()
}

/**
 * Draws the shapes that move or can be absent, at the tick of the play-test or of the time scrubber. Tiles cannot show
 * them, so they are drawn even if the collision layer is hidden.
 */
export default definePainter({
  layer: 'level',
  order: 15,
  isActive: ({ shapes }) => shapes.length > 0,
  paint(frame) {
    const { session } = usePlaytest()
    const { dynamicShapes, getOffset } = useTimePreview()
    if (frame.level.views.collision.visible) drawOutsideParts(frame)
    else if (frame.level.isImported && !session && frame.density >= MIN_PATH_DENSITY) drawStaticOutlines(frame)
    const isVisible = (shape: Shape) => intersectRegions(expandRegion(getSweptBounds(shape), 1), frame.visibleRegion)
    const states = session
      ? listPlayedShapeStates(session, frame.visibleRegion)
      : dynamicShapes
          .filter(isVisible)
          .map((shape) => ({ shape, offset: getOffset(shape), isPresent: shape.switch?.presentWhen !== 'on' }))
    const movingShapes = states.map(({ shape }) => shape).filter(({ path }) => path)
    if (frame.density >= MIN_PATH_DENSITY) drawPaths(frame, movingShapes, { showsSweptArea: !session })
    for (const { shape, offset, isPresent } of states) {
      if (isPresent) drawPresentShape(frame, shape, offset)
      else drawAbsentShape(frame, shape, offset)
    }
  },
})
