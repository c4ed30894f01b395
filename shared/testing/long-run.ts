import type { SeededRandom } from './seeded-random'
import { DASH, DOWN, JUMP, LEFT, parseInputs, RIGHT, RUN, UP } from '../physics/buttons'
import { PRESETS } from '../physics/presets'
import LONG_RUN_INPUTS from './long-run-inputs.json'
import { createTestSimulation } from './play'

const FNV_OFFSET_BASIS = 0x811c9dc5
const FNV_PRIME = 0x01000193
const RESPAWN_INTERVAL_TICKS = 1200
/** Each hold of the buttons lasts up to one of these numbers of ticks. */
const MAX_HOLD_TICKS = [3, 12, 30]
/** The steering changes at one hold in this many, on average. */
const HOLDS_PER_STEERING = 3

/** A level in which random inputs reach every cell kind that it contains. */
export const MIXED_LEVEL_ROWS = [
  '........................................',
  '..........##..........H.................',
  '....===...........####H......*..........',
  '.........#....#.......H.....===.....#...',
  '.........#....#..*....H.............#..G',
  '.....*...#....#.......H...#..!......#.##',
  '...###........#...==..H...#~~~~~~#......',
  '......................H...#~~~~~~#......',
  '..!...S...........P...H..##~~~~~~#..S...',
  '#########..####^#######################.',
]

/** Generates button masks that change every few ticks. The sequence depends only on the state of `random`. */
export function generateInputs(random: SeededRandom, tickCount: number): Uint8Array {
  const pickButtons = (...masks: number[]) => random.pickItem(...masks)
  const inputs = new Uint8Array(tickCount)
  let steering = 0
  let tick = 0
  while (tick < tickCount) {
    if (random.nextInteger(HOLDS_PER_STEERING) === 0)
      steering = pickButtons(LEFT, RIGHT, LEFT, RIGHT, 0, LEFT | RIGHT) | pickButtons(0, RUN)
    const endTick = tick + 1 + random.nextInteger(random.pickItem(...MAX_HOLD_TICKS))
    const actions = pickButtons(0, JUMP) | pickButtons(0, 0, 0, UP, DOWN) | pickButtons(0, 0, 0, DASH)
    inputs.fill(steering | actions, tick, endTick)
    tick = endTick
  }
  return inputs
}

/** For each preset, an FNV-1a hash of every bit of every tick of ten minutes of recorded random play. */
export function computeLongRunHashes(): Record<string, string> {
  const numbers = new Float64Array(5)
  const bytes = new Uint8Array(numbers.buffer)
  const hashes = PRESETS.map(({ id }) => {
    const simulation = createTestSimulation(id, MIXED_LEVEL_ROWS)
    let player = simulation.spawn()
    let hash = FNV_OFFSET_BASIS
    parseInputs(LONG_RUN_INPUTS).forEach((buttons, tick) => {
      // Respawns periodically, so that a pit without an exit does not dominate the run.
      if (player.outcome !== 'playing' || tick % RESPAWN_INTERVAL_TICKS === 0) player = simulation.spawn()
      simulation.step(player, buttons)
      numbers.set([player.x, player.y, player.vx, player.vy, player.power * 2 + Number(player.grounded)])
      for (const byte of bytes) hash = Math.imul(hash ^ byte, FNV_PRIME)
    })
    return [id, (hash >>> 0).toString(16).padStart(8, '0')]
  })
  return Object.fromEntries(hashes)
}
