import { ShieldBan } from '@lucide/vue'
import { getCellRegion, getRegionBetween, isSamePoint } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { getOverlayColours, drawTag } from '../overlay/style'
import { addMark, removeMark } from '../marks'
import { drawOutline } from '@renderer/canvas/draw'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'
import { useSettings } from '@renderer/workbench/settings-store'

const findMarkAtPointer = ({ document, cell }: ToolEvent) =>
  document.level.marks.findLast((mark) => containsPoint(mark, cell.x, cell.y))

export default defineTool({
  id: 'mark',
  label: 'Mark as out of reach',
  icon: ShieldBan,
  hint: 'Drag over what the player is not meant to reach. Click a mark to remove it.',
  keys: ['M'],
  order: 120,
  onPress(pressEvent) {
    let region = getCellRegion(pressEvent.cell)
    return {
      onMove: ({ cell }) => (region = getRegionBetween(pressEvent.cell, cell)),
      paint: (frame) => drawOutline(frame, region, getOverlayColours(frame.isDark).mark),
      onRelease({ document, cell }) {
        const clickedMark = isSamePoint(cell, pressEvent.cell) && findMarkAtPointer(pressEvent)
        if (clickedMark) return removeMark(document, clickedMark)
        addMark(document, region)
        // That panel has the mark's reason, its required item and its verdict.
        useSettings().showPanel('problems')
      },
    }
  },
  drawPreview(frame, event) {
    const mark = findMarkAtPointer(event)
    const colour = getOverlayColours(frame.isDark).mark
    drawOutline(frame, mark ?? getCellRegion(event.cell), colour)
    if (mark) drawTag(frame, 'Click to remove', event.point, colour)
  },
})
