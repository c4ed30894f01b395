import { expandRegion, getCellRegion } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import { definePainter } from '@renderer/canvas/painter'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useAllCoins } from '../all-coins-store'
import { getOverlayColours } from '../overlay/style'

/** Marks the coins that no winning run takes all of. */
export default definePainter({
  layer: 'overlay',
  order: 12,
  isActive: () => Boolean(useAllCoins().verdict?.exclusiveCoins) && usePlaytest().mode === 'off',
  paint(frame) {
    const coins = useAllCoins().verdict?.exclusiveCoins ?? []
    const { unreachable, ink } = getOverlayColours(frame.isDark)
    const text = ['Not with the goal', 'One or the other'][coins.length - 1] ?? 'Not all of these'
    for (const coin of coins.filter(({ x, y }) => containsPoint(frame.visibleRegion, x, y))) {
      drawOutline(frame, expandRegion(getCellRegion(coin), 0.1), unreachable)
      const style = { background: unreachable, colour: ink, anchor: { x: 0.5, y: 1.6 }, skipsOnOverlap: true }
      drawLabel(frame, text, { x: coin.x + 0.5, y: coin.y }, style)
    }
  },
})
