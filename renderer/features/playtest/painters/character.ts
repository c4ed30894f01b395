import type { Point } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { PlaytestBody } from '@shared/playtest/body'
import type { Pose } from '@shared/playtest/pose'
import { fillBox, fillEllipse, fillPath, strokePath, type Context2D } from '@renderer/canvas/sprites/primitives'
import { getStance, type Stance } from './stance'

const OUTLINE_COLOUR = '#2b2140'

/** Indexed by `state.power`: Small, Big, Fire. */
const POWER_PALETTES = [
  { fur: '#ff9f5a', belly: '#ffdcb4', scarf: '#3d63dd', boots: '#5a3d6b' },
  { fur: '#b689ff', belly: '#eadcff', scarf: '#ffc53d', boots: '#4b3580' },
  { fur: '#fff3dc', belly: '#ffd27a', scarf: '#f0483e', boots: '#b3312b' },
]
const FIRE_POWER = 2
const GHOST_PALETTE = { fur: '#8fe3ff', belly: '#e2f8ff', scarf: '#2b9fd0', boots: '#2b7ea3' }
type CharacterPalette = typeof GHOST_PALETTE

export interface CharacterRenderOptions {
  pose: Pose
  seconds: number
  /** Landing squash in [0, 1]; see `getLandingSquash`. */
  squash: number
  isGhost: boolean
}

function strokeOutline(context: Context2D): void {
  Object.assign(context, { strokeStyle: OUTLINE_COLOUR, lineWidth: 0.055 })
  context.stroke()
}

/** Draws a sprout, or a flame if `hasFirePower`. The origin is the top of the head. */
function drawCrest(context: Context2D, hasFirePower: boolean, { trailDirection }: Stance, seconds: number): void {
  context.rotate(trailDirection.x * 0.45 + 0.08 * Math.sin(seconds * 5))
  if (hasFirePower) {
    context.scale(1, 1 + 0.15 * Math.sin(seconds * 22))
    fillPath(context, '#f0483e', 'M0 .06C-.34 0-.2-.26-.1-.34Q-.06-.24 0-.5C.14-.34.34 0 0 .06Z')
    fillPath(context, '#ffd24a', 'M0 .04C-.16 0-.08-.14.01-.26C.08-.14.16 0 0 .04Z')
    return
  }
  strokePath(context, '#2f7d45', 0.06, 'M0 .04V-.14')
  fillPath(context, '#5ecb6e', 'M0-.12Q.02-.38.3-.34Q.28-.08 0-.12Z')
  fillPath(context, '#3fae5a', 'M0-.1Q-.02-.3-.22-.27Q-.2-.07 0-.1Z')
}

const CLOSED_EYE_PATHS = {
  happy: 'M-.08 .03Q0-.1.08 .03',
  crossed: 'M-.06-.06L.06 .06M.06-.06L-.06 .06',
  blinking: 'M-.07 .02H.07',
}

/** The origin is the midpoint between the eyes. */
function drawFace(context: Context2D, { eyes, eyeOffsetY, mouth }: Stance, seconds: number): void {
  if (eyes === 'hidden') return
  const closedEyeStyle =
    eyes === 'happy' || eyes === 'crossed' ? eyes : eyes === 'open' && seconds % 3.4 > 3.28 && 'blinking'
  const height = eyes === 'wide' ? 0.125 : eyes === 'fierce' ? 0.07 : 0.105
  for (const side of [-1, 1]) {
    context.save()
    context.translate(side * 0.15, eyeOffsetY * 0.035)
    fillEllipse(context, '#f0486a55', side * 0.08, 0.15, 0.075, 0.045)
    if (closedEyeStyle) strokePath(context, OUTLINE_COLOUR, 0.05, CLOSED_EYE_PATHS[closedEyeStyle])
    else {
      fillEllipse(context, OUTLINE_COLOUR, 0, 0, 0.068, height)
      fillEllipse(context, '#fff', 0.02, -height * 0.4, 0.028)
    }
    context.restore()
  }
  if (mouth === 'open') fillEllipse(context, OUTLINE_COLOUR, 0.01, 0.19, 0.045, 0.05)
  else strokePath(context, OUTLINE_COLOUR, 0.04, mouth === 'smile' ? 'M-.05 .15Q.01 .21.07 .15' : 'M-.04 .17H.06')
}

/** The body is one unit wide and `bodyHeight` units high. The origin is the centre of its bottom edge. */
function drawBody(
  context: Context2D,
  bodyHeight: number,
  palette: CharacterPalette,
  hasFirePower: boolean,
  stance: Stance,
  seconds: number,
): void {
  const { trailDirection, eyes } = stance
  // Above a `bodyHeight` of 1.35, part of the extra height becomes legs.
  const legLength = Math.max(0, bodyHeight - 1.35) * 0.45
  const neckY = -bodyHeight + Math.min(0.76, bodyHeight * 0.66) + legLength * 0.35
  const drawHand = ({ x, y }: Point) => {
    fillEllipse(context, palette.fur, x, neckY - 0.08 + legLength * 0.3 + y * (1 + legLength), 0.1)
    strokeOutline(context)
  }
  const drawFoot = (offset: Point, hipX: number) => {
    const [x, y] = [offset.x * (1 + legLength * 0.5), offset.y * (1 + legLength)]
    if (legLength)
      strokePath(
        context,
        palette.boots,
        0.17,
        `M${hipX} ${-legLength - 0.1}Q${(hipX + x) / 2 + 0.04 - y} ${(y - legLength) / 2} ${x - 0.03} ${y - 0.1}`,
      )
    fillBox(context, palette.boots, [x - 0.16, y - 0.17, 0.34, 0.17], [0.1, 0.14, 0.04, 0.04])
    strokeOutline(context)
  }
  const flutter = 0.08 * Math.sin(seconds * 16) * Math.abs(trailDirection.x)
  const scarfControl = `${trailDirection.x * 0.22 - 0.1} ${trailDirection.y * 0.1 - flutter}`
  const scarfEnd = `${trailDirection.x * 0.42 - 0.14} ${trailDirection.y * 0.26 + flutter}`
  const scarfPath = `M-.36 ${neckY}q${scarfControl} ${scarfEnd}`
  strokePath(context, palette.scarf, 0.15, scarfPath)
  drawFoot(stance.feet[0], -0.18)
  if (legLength) drawFoot(stance.feet[1], 0.18)
  context.save()
  context.translate(0, -bodyHeight)
  drawCrest(context, hasFirePower, stance, seconds)
  context.restore()

  fillBox(
    context,
    palette.fur,
    [-0.48, -bodyHeight + 0.02, 0.96, bodyHeight - 0.12 - legLength],
    [0.48, 0.48, 0.3, 0.3],
  )
  strokeOutline(context)
  const bellyHeight = -neckY - 0.15 - legLength
  if (eyes !== 'hidden') fillBox(context, palette.belly, [-0.16, neckY, 0.5, bellyHeight], [0, 0, 0.22, 0.22])
  fillBox(context, palette.scarf, [-0.51, neckY - 0.06, 1.02, 0.15], 0.07)
  if (!legLength) drawFoot(stance.feet[1], 0.18)
  stance.hands.forEach(drawHand)
  context.translate(0.11, -bodyHeight + Math.min(0.42, bodyHeight * 0.36) + legLength * 0.2)
  drawFace(context, stance, seconds)
}

/** Draws three stars that orbit an invincible player. */
function drawStars(context: Context2D, { width, height }: PlaytestBody, position: Point, seconds: number): void {
  for (let starIndex = 0; starIndex < 3; starIndex++) {
    const angle = seconds * 6 + (starIndex * 2 * Math.PI) / 3
    context.save()
    context.translate(
      position.x + Math.cos(angle) * width * 0.85,
      position.y - height / 2 + Math.sin(angle) * height * 0.7,
    )
    context.scale(width, width)
    fillPath(context, '#ffc53d', 'M0-.24Q.04-.04.24 0Q.04 .04 0 .24Q-.04 .04-.24 0Q-.04-.04 0-.24Z')
    context.restore()
  }
}

/** An invincible body blinks. */
export const getBodyOpacity = ({ state }: PlaytestBody): number =>
  state.invincibleTicks > 0 && Math.floor(state.invincibleTicks / 10) % 2 === 0 ? 0.4 : 1

/** Draws the character scaled to the hitbox of `body`, with its feet at `position` (in cells). */
export function drawCharacter(
  context: Context2D,
  body: PlaytestBody,
  position: Point,
  { pose, seconds, squash, isGhost }: CharacterRenderOptions,
): void {
  const { state, width, height, facing } = body
  const stance = getStance(pose, position, seconds)
  const stretch =
    stance.stretch * (1 - 0.25 * squash) * (state.frozenTicks > 0 ? 1 + 0.14 * Math.sin(state.frozenTicks) : 1)
  // Draw at a clamped aspect ratio and scale to the hitbox, so that the face fits at any hitbox shape.
  const bodyHeight = clamp(height / width, 1.1, 2.6)
  if (state.invincibleTicks > 0) drawStars(context, body, position, seconds)
  context.save()
  context.globalAlpha = isGhost ? 0.55 : getBodyOpacity(body)
  context.translate(position.x, position.y - stance.verticalOffset * width)
  context.scale((facing * width) / stretch, (height / bodyHeight) * stretch)
  context.translate(0, -bodyHeight * 0.3)
  context.rotate(stance.leanAngle / Math.max(1, bodyHeight / 1.3))
  context.translate(0, bodyHeight * 0.3)
  drawBody(
    context,
    bodyHeight,
    isGhost ? GHOST_PALETTE : POWER_PALETTES[state.power],
    !isGhost && state.power === FIRE_POWER,
    stance,
    seconds,
  )
  context.restore()
}
