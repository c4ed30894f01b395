import { CELL_POLYGONS } from '@shared/level/cells'
import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import { findShapesInRegion, isGroundShape } from '@shared/level/shape-index'
import { getShapeVertices } from '@shared/level/shapes'
import { definePainter, getLayerAboveArt, type PaintFrame } from '@renderer/canvas/painter'
import { tracePolygon } from '@renderer/canvas/sprites/ground-polygons'
import { STALE_ALPHA } from '@renderer/features/analysis/overlay/style'
import { getAreaEmphasis } from '../area-emphasis'
import { drawAreas } from '../draw-areas'
import { useProgression } from '../progression-store'

/** CSS pixels per cell below which the tint also covers slopes and solid shapes. */
const MIN_CLIP_SCALE = 6

/** Keeps the tint off the ground that fills only a part of a cell. */
function clipOutPartialGround({ context, level, visibleRegion }: PaintFrame): void {
  const region = intersectRegions(visibleRegion, getBoundsRegion(level))
  if (!region) return
  context.rect(region.x, region.y, region.width, region.height)
  for (const shape of findShapesInRegion(level.shapes, region))
    if (isGroundShape(shape)) tracePolygon(context, getShapeVertices(shape))
  for (let y = region.y; y < region.y + region.height; y++)
    for (let x = region.x; x < region.x + region.width; x++) {
      const polygon = CELL_POLYGONS[level.cells[y * level.width + x]]
      if (polygon)
        tracePolygon(
          context,
          polygon.map(([vertexX, vertexY]) => [x + vertexX, y + vertexY]),
        )
    }
  context.clip('evenodd')
}

export default definePainter({
  layer: getLayerAboveArt,
  order: 11,
  isActive: () => useProgression().isShown,
  paint(frame) {
    const { map, isStale } = useProgression()
    frame.context.globalAlpha = isStale ? STALE_ALPHA : 1
    if (frame.scale >= MIN_CLIP_SCALE) clipOutPartialGround(frame)
    drawAreas(frame, map!, getAreaEmphasis)
  },
})
