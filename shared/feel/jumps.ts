import type { Point } from '../level/level'
import { JUMP, RIGHT, RUN } from '../physics/buttons'
import type { Profile } from '../physics/profile'
import { FlatGround, MAX_MEASUREMENT_TICKS, type MeasurementConditions } from './flat-ground'

export interface JumpTechnique {
  /** Held before and during the jump. */
  buttons: number
  /** The number of ticks for which jump is held. */
  holdTicks: number
}

export const JUMP_KINDS = {
  standing: { buttons: 0, holdTicks: Infinity },
  walking: { buttons: RIGHT, holdTicks: Infinity },
  running: { buttons: RIGHT | RUN, holdTicks: Infinity },
  tapped: { buttons: RIGHT | RUN, holdTicks: 1 },
} satisfies Record<string, JumpTechnique>

export type JumpKind = keyof typeof JUMP_KINDS

export interface JumpMeasurement {
  apexTiles: number
  /** The number of ticks that move upward. */
  riseTicks: number
  /** The number of ticks from the press to the landing, inclusive. */
  airTicks: number
  distanceTiles: number
  /** False if the player was still airborne after MAX_MEASUREMENT_TICKS. */
  landed: boolean
  /** The position of the feet at take-off and after each tick, in tiles, with y upward. */
  path: Point[]
}

export function simulateJump(ground: FlatGround, { buttons, holdTicks }: JumpTechnique): JumpMeasurement {
  const player = ground.createRunningPlayer(buttons)
  const path = [{ x: 0, y: 0 }]
  let apexTiles = 0
  let riseTicks = 0
  do {
    const previousY = player.y
    ground.step(player, path.length <= holdTicks ? buttons | JUMP : buttons)
    if (player.y < previousY) riseTicks++
    const y = ground.getFeetHeight(player) / ground.tile
    path.push({ x: player.x / ground.tile, y })
    apexTiles = Math.max(apexTiles, y)
  } while (!player.grounded && path.length <= MAX_MEASUREMENT_TICKS)
  const airTicks = path.length - 1
  return { apexTiles, riseTicks, airTicks, distanceTiles: path[airTicks].x, landed: player.grounded, path }
}

export const measureJump = (profile: Profile, kind: JumpKind, conditions?: MeasurementConditions): JumpMeasurement =>
  simulateJump(new FlatGround(profile, conditions), JUMP_KINDS[kind])
