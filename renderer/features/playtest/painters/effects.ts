import type { Point } from '@shared/level/level'
import { getPose, type Pose } from '@shared/playtest/pose'
import type { PlaytestEvent, PlaytestSession } from '@shared/playtest/session'
import { sampleNoise } from '@shared/numbers'
import { fillEllipse, type Context2D } from '@renderer/canvas/sprites/primitives'
import { renderState } from '../render-state'

/** Effects are a function of the timeline only, so they pause and rewind with it. */
const EFFECT_LIFETIME_TICKS = 24
const CONFETTI_COLOURS = ['#ffc53d', '#3ddc97', '#5eb1ef', '#ff7a90', '#c678f0']
const CONFETTI_SECONDS = 1.4
const CONFETTI_PARTICLE_COUNT = 36

interface ParticleBurst {
  colour: string
  particleCount: number
  /** In cells. */
  spread: Point
  size: number
}

const DUST_COLOUR = '#f4f1ea'
const BURSTS: Partial<Record<PlaytestEvent | Pose | 'coin', ParticleBurst>> = {
  takeOff: { colour: DUST_COLOUR, particleCount: 2, spread: { x: 0.45, y: 0 }, size: 0.13 },
  landing: { colour: DUST_COLOUR, particleCount: 2, spread: { x: 0.75, y: 0 }, size: 0.17 },
  death: { colour: '#ff7a59', particleCount: 10, spread: { x: 1.4, y: 1.4 }, size: 0.2 },
  coin: { colour: '#ffd75e', particleCount: 6, spread: { x: 0.7, y: 0.7 }, size: 0.11 },
  dash: { colour: '#9db9ff', particleCount: 1, spread: { x: 0, y: 0 }, size: 0.34 },
  slide: { colour: DUST_COLOUR, particleCount: 1, spread: { x: 0, y: 0 }, size: 0.11 },
  skid: { colour: DUST_COLOUR, particleCount: 1, spread: { x: 0, y: 0 }, size: 0.14 },
  swim: { colour: '#dff3ff', particleCount: 1, spread: { x: 0, y: 0 }, size: 0.09 },
}
/** Ticks between the bursts that each pose emits. */
const EMISSION_INTERVAL_TICKS: Partial<Record<Pose, number>> = { dash: 2, slide: 4, skid: 2, swim: 9 }

/** `age` runs from 0 to 1. */
function drawBurst(context: Context2D, burst: ParticleBurst | undefined, position: Point, age: number): void {
  if (!burst) return
  const easedProgress = 1 - (1 - age) ** 3
  context.globalAlpha = 0.9 * (1 - age)
  for (let particleIndex = 0; particleIndex < burst.particleCount; particleIndex++) {
    const angle = (2 * Math.PI * particleIndex) / burst.particleCount
    const x = Math.cos(angle) * burst.spread.x * easedProgress
    const y = Math.sin(angle) * burst.spread.y * easedProgress - 0.1 - 0.2 * age
    fillEllipse(context, burst.colour, position.x + x, position.y + y, burst.size * (1 - 0.6 * age))
  }
}

function drawConfetti(context: Context2D, position: Point, seconds: number): void {
  context.globalAlpha = Math.min(1, 3 * (CONFETTI_SECONDS - seconds))
  for (let particleIndex = 0; particleIndex < CONFETTI_PARTICLE_COUNT; particleIndex++) {
    const easedProgress = 1 - Math.exp(-4 * seconds)
    const x = position.x + (sampleNoise(particleIndex, 1) - 0.5) * 6 * easedProgress
    const y = position.y - 0.5 - (1 + 3.5 * sampleNoise(particleIndex, 2)) * easedProgress + 1.6 * seconds * seconds
    fillEllipse(
      context,
      CONFETTI_COLOURS[particleIndex % CONFETTI_COLOURS.length],
      x,
      y,
      0.09,
      0.02 + 0.08 * Math.abs(Math.sin(seconds * 9 + particleIndex)),
    )
  }
}

/** Draws the particle effects of the last `EFFECT_LIFETIME_TICKS` ticks, and confetti after a win. */
export function drawEffects(context: Context2D, { timeline, index, currentFrame, scene }: PlaytestSession): void {
  context.save()
  for (let tick = Math.max(timeline.firstIndex + 1, index - EFFECT_LIFETIME_TICKS + 1); tick <= index; tick++) {
    const { player, event, coins } = timeline.at(tick)
    const previousFrame = timeline.at(tick - 1)
    const age = (index - tick + renderState.tickProgress) / EFFECT_LIFETIME_TICKS
    const centre = { x: player.feet.x, y: player.feet.y - player.height / 2 }
    if (event)
      drawBurst(
        context,
        BURSTS[event],
        event === 'death' ? centre : (event === 'takeOff' ? previousFrame.player : player).feet,
        age,
      )
    if (coins && coins !== previousFrame.coins && event !== 'spawn')
      drawBurst(context, BURSTS.coin, { x: coins.x + 0.5, y: coins.y + 0.6 }, age)
    const pose = getPose(scene.simulation, player)
    const wallContact = { x: player.feet.x + (player.facing * player.width) / 2, y: centre.y }
    const emissionInterval = EMISSION_INTERVAL_TICKS[pose]
    if (emissionInterval && tick % emissionInterval === 0)
      drawBurst(context, BURSTS[pose], pose === 'skid' ? player.feet : pose === 'slide' ? wallContact : centre, age)
  }
  if (currentFrame.event === 'win' && renderState.secondsSinceEnd < CONFETTI_SECONDS)
    drawConfetti(context, currentFrame.player.feet, renderState.secondsSinceEnd)
  context.restore()
}

const SQUASH_TICKS = 8

/** Returns 1 at a landing, decreasing linearly to 0 over `SQUASH_TICKS`. */
export function getLandingSquash({ timeline, index }: PlaytestSession): number {
  for (let age = 0; age < SQUASH_TICKS && index - age >= timeline.firstIndex; age++)
    if (timeline.at(index - age).event === 'landing') return 1 - age / SQUASH_TICKS
  return 0
}
