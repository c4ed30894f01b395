import { formatButtons, parseInputs } from '../../physics/buttons'
import type { Profile } from '../../physics/profile'
import { SeededRandom } from '../../testing/seeded-random'
import { FlatGround } from '../flat-ground'

/** Added to every position, because a game's origin is rarely at the player's start. */
const ORIGIN_OFFSET_TILES = 7

/** A standard normal sample, by the Box-Muller transform. */
function sampleGaussian(random: SeededRandom): number {
  const radius = Math.sqrt(-2 * Math.log(1 - random.nextFraction()))
  return radius * Math.cos(2 * Math.PI * random.nextFraction())
}

/**
 * Returns rows of `tick, time, x, y, buttons`, with seeded Gaussian noise whose standard deviation is `noise` tiles.
 */
export function generateTraceRows(
  profile: Profile,
  inputs: string,
  { noise = 0, seed = 1 } = {},
): (string | number)[][] {
  const random = new SeededRandom(seed)
  const ground = new FlatGround(profile)
  const formatPosition = (position: number) => {
    const offsetTiles = ORIGIN_OFFSET_TILES + noise * sampleGaussian(random)
    return (position + offsetTiles * ground.tile).toFixed(5)
  }
  const player = ground.createStandingPlayer()
  return [...parseInputs(inputs)].map((buttons, index) => {
    ground.step(player, buttons)
    const tick = index + 1
    const time = (tick / ground.tickRate).toFixed(4)
    return [tick, time, formatPosition(player.x), formatPosition(player.y), formatButtons(buttons)]
  })
}

export const formatCsv = (header: string, rows: (string | number)[][]): string =>
  [header, ...rows.map((row) => row.join(','))].join('\n') + '\n'
