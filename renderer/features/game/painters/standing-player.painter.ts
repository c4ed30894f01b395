import { definePainter } from '@renderer/canvas/painter'
import { drawPlayer } from '@renderer/features/playtest/painters/draw-player'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useStandingPlayer } from '../standing-player-store'

export default definePainter({
  layer: 'level',
  order: 21,
  isActive: ({ views }) => views.entities.visible && usePlaytest().session === null,
  paint(frame) {
    const { body } = useStandingPlayer()
    if (body) drawPlayer(frame, body, body.feet, { pose: 'stand', seconds: 0, squash: 0 })
  },
})
