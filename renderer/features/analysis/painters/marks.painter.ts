import { intersectRegions } from '@shared/level/geometry'
import { formatRequirement } from '@shared/level/item-names'
import { getOverlayColours, drawTag, strokeWithHalo } from '../overlay/style'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { definePainter } from '@renderer/canvas/painter'

/** CSS pixels per cell below which no labels are drawn. */
const MIN_LABEL_SCALE = 8
const MAX_LABEL_LENGTH = 32

export default definePainter({
  layer: 'overlay',
  order: 5,
  isActive: ({ marks }) =>
    marks.length > 0 && useAnalysis().showOverlay && !useAnalysis().isOverlayReplaced && usePlaytest().mode !== 'play',
  paint(frame) {
    const { context, level, visibleRegion, isDark, scale } = frame
    const colours = getOverlayColours(isDark)
    const markErrors = useAnalysis().viewModel?.problems.filter(
      ({ kind, severity }) => kind === 'mark' && severity === 'error',
    )
    for (const mark of level.marks) {
      if (!intersectRegions(mark, visibleRegion)) continue
      const { x, y, width, height, note, requires } = mark
      const isViolated = markErrors?.some(({ region }) => region?.x === x && region.y === y && region.width === width)
      const colour = isViolated ? colours.unreachable : colours.mark
      context.beginPath()
      context.rect(x, y, width, height)
      context.fillStyle = `${colour}24`
      context.fill()
      strokeWithHalo(frame, colour, 1.5, [5, 5])
      const name =
        note?.slice(0, MAX_LABEL_LENGTH) ||
        (requires ? `Needs ${formatRequirement(level, requires).slice(0, MAX_LABEL_LENGTH)}` : 'Out of reach')
      if (scale >= MIN_LABEL_SCALE)
        drawTag(
          frame,
          isViolated ? `${name}: ${requires ? 'entered without it' : 'reached'}` : name,
          { x: x + width / 2, y },
          colour,
        )
    }
  },
})
