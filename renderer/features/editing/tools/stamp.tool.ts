import { Stamp } from '@lucide/vue'
import { pasteClip, listPasteErrors, type LevelClip } from '@shared/editing/clip'
import { createPastedSelection } from '@shared/editing/floating-selection'
import { translateShape } from '@shared/level/geometry'
import { resizeLevel } from '@shared/editing/resize'
import { containsPoint, type Region } from '@shared/level/level'
import { useSelection } from '../selection-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { useToolbox } from '../toolbox-store'
import { showToast } from '@renderer/workbench/notifications'
import { drawOutline } from '@renderer/canvas/draw'
import { drawArtPreview, drawCellPreview, drawEntityPreview, drawShapePreview, drawSizeLabel } from './previews'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'
import { offsetShape } from '@shared/editing/shape-geometry'

const MAX_PREVIEW_SHAPES = 300

/** Centres the clip on `point`, clamped to the level. A clip larger than the level starts at the origin. */
function getPasteRegion({ width, height }: LevelClip, { point, document: { level } }: ToolEvent): Region {
  const getAxisStart = (position: number, size: number, levelSize: number) =>
    Math.max(Math.min(Math.round(position - size / 2), levelSize - size), 0)
  return { x: getAxisStart(point.x, width, level.width), y: getAxisStart(point.y, height, level.height), width, height }
}

export default defineTool({
  id: 'stamp',
  label: 'Stamp',
  icon: Stamp,
  hint: 'Click to put down a pasted piece or a stamp from the Layers panel. X and Y flip it.',
  keys: ['T'],
  order: 310,
  showsReach: true,
  onPress(event) {
    const toolbox = useToolbox()
    const { activeStamp, stampClip: clip } = toolbox
    if (!activeStamp || !clip) return useSettings().showPanel('layers')
    const { document } = event
    const { width, height } = document.level
    const region = getPasteRegion(clip, event)
    const blockingReasons = listPasteErrors(document.level, clip)
    if (blockingReasons.length) showToast(`Some of it was left out. ${blockingReasons.join(' ')}`, { kind: 'warning' })
    resizeLevel(document, { x: 0, y: 0, width: Math.max(width, clip.width), height: Math.max(height, clip.height) })
    const isOpaque = false
    if (!activeStamp.isSingleUse) return pasteClip(document, clip, region, isOpaque)
    useSelection().pasteSelection(createPastedSelection(clip, region))
    return {
      label: 'Paste',
      region,
      onRelease() {
        toolbox.activeStamp = null
        toolbox.selectTool('select')
        if (clip.cells) return
        if (clip.shapes.length === 1) useSelection().setSelection(offsetShape(clip.shapes[0], region.x, region.y))
        else if (clip.width * clip.height === 1) useSelection().setSelection(null)
      },
    }
  },
  drawPreview(frame, event) {
    const clip = useToolbox().stampClip
    if (!clip) return
    const region = getPasteRegion(clip, event)
    if (clip.cells) drawCellPreview(frame, clip.cells, region)
    drawArtPreview(frame, clip, region)
    for (const shape of clip.shapes.slice(0, MAX_PREVIEW_SHAPES))
      drawShapePreview(frame, offsetShape(shape, region.x, region.y))
    for (const entity of clip.entities.map((clipEntity) => translateShape(clipEntity, region.x, region.y)))
      if (containsPoint(frame.visibleRegion, entity.x, entity.y)) drawEntityPreview(frame, entity)
    drawOutline(frame, region)
    drawSizeLabel(frame, region)
  },
})
