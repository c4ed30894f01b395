import type { Point } from '@shared/level/level'
import type { Simulation } from '@shared/physics/simulation'
import { getHurtboxSize, type PlaytestBody } from '@shared/playtest/body'
import { getPose } from '@shared/playtest/pose'
import { drawCharacter } from './character'
import { drawPlayer } from './draw-player'
import { drawEffects, getLandingSquash } from './effects'
import { interpolateFeet, renderState } from '../render-state'
import { usePlaytest } from '../playtest-store'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import { fillEllipse, strokePath } from '@renderer/canvas/sprites/primitives'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'

/** The velocity vector's length is the distance travelled in this time. */
const VELOCITY_SECONDS = 0.15
const HITBOX_COLOUR = '#ff3d9a'
const HURTBOX_COLOUR = '#00e5ff'

function drawHitbox(frame: PaintFrame, simulation: Simulation, body: PlaytestBody, position: Point): void {
  const { traits, tickRate, tile } = simulation
  const { height, state } = body
  const drawBox = (size: { width: number; height: number }, colour: string) =>
    drawOutline(frame, { x: position.x - size.width / 2, y: position.y - size.height, ...size }, colour)
  drawBox({ width: body.width, height }, HITBOX_COLOUR)
  const hurtboxSize = getHurtboxSize(simulation, body)
  if (hurtboxSize) drawBox(hurtboxSize, HURTBOX_COLOUR)
  const toVectorLength = (speed: number, perStep: number) => (speed / perStep / tile) * tickRate * VELOCITY_SECONDS
  const dx = toVectorLength(state.vx, traits.vxPerStep)
  const dy = toVectorLength(state.vy, traits.vyPerStep)
  strokePath(frame.context, HITBOX_COLOUR, 2 * frame.pixelSize, `M${position.x} ${position.y - height / 2}l${dx} ${dy}`)
  fillEllipse(frame.context, HITBOX_COLOUR, position.x + dx, position.y - height / 2 + dy, 3 * frame.pixelSize)
}

export default definePainter({
  layer: 'play',
  order: 20,
  isActive: () => usePlaytest().session !== null,
  paint(frame) {
    const { context } = frame
    const { session, showReadout } = usePlaytest()
    if (!session) return
    const { currentFrame, scene } = session
    const { seconds } = renderState
    const position = interpolateFeet(session, ({ player }) => player)!
    const ghostPosition = interpolateFeet(session, ({ ghost }) => ghost?.body)

    if (currentFrame.checkpoint) {
      const { x, y } = currentFrame.checkpoint.cell
      fillEllipse(context, '#5eb1ef40', x + 0.5, y + 0.5, 0.7 + 0.04 * Math.sin(seconds * 4))
    }
    drawEffects(context, session)
    if (currentFrame.ghost && scene.ghost && ghostPosition) {
      const { body } = currentFrame.ghost
      drawCharacter(context, body, ghostPosition, {
        pose: getPose(scene.ghost, body),
        seconds,
        squash: 0,
        isGhost: true,
      })
      drawLabel(frame, scene.ghost.profile.name, ghostPosition, {
        background: '#1b6f96cc',
        anchor: { x: 0.5, y: -0.2 },
      })
      drawLabel(frame, scene.simulation.profile.name, {
        x: position.x,
        y: position.y - currentFrame.player.height - 0.3,
      })
    }
    const pose = getPose(scene.simulation, currentFrame.player)
    drawPlayer(frame, currentFrame.player, position, { pose, seconds, squash: getLandingSquash(session) })
    if (showReadout) drawHitbox(frame, scene.simulation, currentFrame.player, position)
  },
})
