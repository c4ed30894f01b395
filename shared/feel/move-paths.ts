import { Cell } from '../level/cells'
import { createLevel, type Point } from '../level/level'
import { listAirMoveSequences } from '../physics/air-moves'
import { DASH, JUMP, RIGHT, UP } from '../physics/buttons'
import type { Profile } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { createWorld } from '../mechanics'
import { FlatGround, MAX_MEASUREMENT_TICKS, type MeasurementConditions } from './flat-ground'
import { JUMP_KINDS } from './jumps'

// Each path is the position of the feet at take-off and after each tick, in tiles, with y upward.

/**
 * The path of a running jump that uses an air jump or a dash whenever it starts to fall. Null if the profile has none.
 */
export function traceAirMoves(profile: Profile, conditions?: MeasurementConditions): Point[] | null {
  const ground = new FlatGround(profile, conditions)
  const [remainingMoves] = listAirMoveSequences(ground.traits, [UP, 0])
  if (!remainingMoves) return null
  const heldButtons = JUMP_KINDS.running.buttons | JUMP
  const player = ground.createRunningPlayer(JUMP_KINDS.running.buttons)
  const path = [{ x: 0, y: 0 }]
  do {
    const move = player.vy > 0 ? (remainingMoves.at(0) ?? 0) : 0
    // A held button must be released for one tick before it can be pressed again.
    const needsRelease = player.heldButtons & move & (JUMP | DASH)
    if (move && !needsRelease) remainingMoves.shift()
    ground.step(player, needsRelease ? heldButtons & ~move : heldButtons | move)
    path.push({ x: player.x / ground.tile, y: ground.getFeetHeight(player) / ground.tile })
  } while (!player.grounded && path.length <= MAX_MEASUREMENT_TICKS)
  return path
}

/** The path of a full wall jump, until it returns to its initial height. Null if no wall jump rises. */
export function traceWallJump(profile: Profile, { fps, cellSize = null }: MeasurementConditions = {}): Point[] | null {
  const level = createLevel(1, 1, { cellSize, edges: { left: 'open', right: 'open', top: 'open', bottom: 'open' } })
  level.cells.fill(Cell.solid)
  const simulation = new Simulation(createWorld(level), profile, { fps })
  const { tile } = simulation
  const player = simulation.spawn({ x: 0, y: -1 })
  // Flush with the right side of the level's only cell, with the feet at half its height.
  const start = { x: tile, y: tile / 2 - player.height }
  Object.assign(player, start, { grounded: false, airMoves: 0, dashesLeft: 0 })
  const path = [{ x: 0, y: 0 }]
  do {
    simulation.step(player, RIGHT | JUMP)
    path.push({ x: (player.x - start.x) / tile, y: Math.max(0, start.y - player.y) / tile })
  } while (player.y < start.y && path.length <= MAX_MEASUREMENT_TICKS)
  return path.length > 2 ? path : null
}
