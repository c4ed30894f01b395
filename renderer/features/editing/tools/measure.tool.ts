import { Ruler } from '@lucide/vue'
import type { Point } from '@shared/level/level'
import { formatLength } from '@shared/level/tile-units'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { getAccentColour, drawLabel } from '@renderer/canvas/draw'
import { fillEllipse, strokePath } from '@renderer/canvas/sprites/primitives'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'

/** Snaps `point` to the nearest cell corner or, with `shiftKey`, to the nearest art pixel. */
function getSnappedPoint({ point, shiftKey }: ToolEvent): Point {
  const stepsPerCell = shiftKey ? useCanvas().cellPixels : 1
  return { x: Math.round(point.x * stepsPerCell) / stepsPerCell, y: Math.round(point.y * stepsPerCell) / stepsPerCell }
}

function formatOffset(cellOffset: number): string {
  const { level, cellPixels } = useCanvas()
  const cellCount = Math.abs(cellOffset)
  return `${formatLength(cellCount, level ?? {})} · ${Number((cellCount * cellPixels).toFixed(2))} px`
}

export default defineTool({
  id: 'measure',
  label: 'Measure',
  icon: Ruler,
  hint: 'Drag to measure in tiles and pixels. Shift measures between the grid lines.',
  keys: ['U'],
  order: 330,
  onPress(pressEvent) {
    const from = getSnappedPoint(pressEvent)
    let to = from
    return {
      onMove: (event) => (to = getSnappedPoint(event)),
      getStatusText: () =>
        `${formatOffset(to.x - from.x)} across, ${formatOffset(to.y - from.y)} ${to.y < from.y ? 'up' : 'down'}`,
      paint(frame) {
        const { context, pixelSize, isDark } = frame
        const colour = getAccentColour(isDark)
        strokePath(context, colour, 2 * pixelSize, `M${from.x} ${from.y}H${to.x}V${to.y}`)
        for (const { x, y } of [from, to]) fillEllipse(context, colour, x, y, 4 * pixelSize)
        const horizontalLabelPosition = { x: (from.x + to.x) / 2, y: from.y }
        if (to.x !== from.x)
          drawLabel(frame, formatOffset(to.x - from.x), horizontalLabelPosition, {
            anchor: { x: 0.5, y: to.y < from.y ? -0.3 : 1.3 },
          })
        const verticalLabelPosition = { x: to.x, y: (from.y + to.y) / 2 }
        if (to.y !== from.y)
          drawLabel(frame, formatOffset(to.y - from.y), verticalLabelPosition, {
            anchor: { x: to.x < from.x ? 1.08 : -0.08, y: 0.5 },
          })
      },
    }
  },
  drawPreview({ context, pixelSize, isDark }, event) {
    const { x, y } = getSnappedPoint(event)
    fillEllipse(context, getAccentColour(isDark), x, y, 4 * pixelSize)
  },
})
