import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { ReachEstimator } from './reach-estimator'
import type { PreparedProblem, SearchResult } from './search-problem'
import type { SearchRandom } from './search-random'

/** Start state of a rollout. `inputs` leads from `parent.player` to `player`. */
export interface RolloutSeed {
  player: Player
  parent: RolloutSeed | null
  inputs: number[]
  /** Index in `problem.startStates` of the root of the `parent` chain. */
  startIndex: number
  /** The distance field's value at `player`, less what its air moves can cover. */
  distance: number
  /** The index of the last node of `problem.corridor` that contains it, or −1. */
  corridorIndex: number
}

const MAX_SEEDS_PER_BUCKET = 24
const MAX_TOURNAMENT_SIZE = 6
const REPLACE_SEED_PROBABILITY = 0.25
const MAX_SEEDS_PER_CORRIDOR_NODE = 64
const LAST_CORRIDOR_NODE_PROBABILITY = 0.6
/** In cells. */
const CORRIDOR_TOLERANCE = 1e-3
const KEY_ROW_STRIDE = 8192
const SpeedClass = { intermediate: 0, fullRight: 1, fullLeft: 2, slow: 3 } as const
const SPEED_CLASS_COUNT = 4
// Fractions of top speed.
const MIN_FULL_SPEED = 0.95
const MAX_SLOW_SPEED = 0.15

/** `relativeSpeed` is signed, and 1 at top speed to the right. */
function classifySpeed(relativeSpeed: number): number {
  if (relativeSpeed > MIN_FULL_SPEED) return SpeedClass.fullRight
  if (relativeSpeed < -MIN_FULL_SPEED) return SpeedClass.fullLeft
  return Math.abs(relativeSpeed) < MAX_SLOW_SPEED ? SpeedClass.slow : SpeedClass.intermediate
}

/** The states that one search's rollouts start from. Sampling by bucket weights rare and common states equally. */
export class RolloutArchive {
  private readonly buckets: RolloutSeed[][] = []
  private readonly bucketsByKey = new Map<number, RolloutSeed[]>()
  /** By `corridorIndex`. */
  private readonly corridorSeeds: RolloutSeed[][]
  private readonly maxAirMoves: number

  constructor(
    private readonly simulation: Simulation,
    private readonly estimator: ReachEstimator,
    private readonly problem: PreparedProblem,
    private readonly random: SearchRandom,
  ) {
    this.corridorSeeds = problem.corridor.map(() => [])
    this.maxAirMoves = simulation.traits.airJumpCount + simulation.traits.dashCount
  }

  get isEmpty(): boolean {
    return this.buckets.length === 0
  }

  /** Selects a bucket by a tournament on distance, and then one of its seeds uniformly. */
  selectSeed(): RolloutSeed {
    const { buckets, random } = this
    let bestBucket = buckets[random.drawIndex(buckets.length)]
    for (
      let remainingRounds = random.drawFraction() * MAX_TOURNAMENT_SIZE - 1;
      remainingRounds > 0;
      remainingRounds--
    ) {
      const bucket = buckets[random.drawIndex(buckets.length)]
      if (bucket[0].distance < bestBucket[0].distance) bestBucket = bucket
    }
    return bestBucket[random.drawIndex(bestBucket.length)]
  }

  /** Selects a node of the corridor, mostly the last one reached, and then one of its seeds by a tournament on height. */
  selectCorridorSeed(): RolloutSeed | null {
    const { corridorSeeds, random } = this
    const lastIndex = corridorSeeds.findLastIndex((seeds) => seeds.length > 0)
    if (lastIndex < 0) return null
    const seeds =
      corridorSeeds[random.drawBoolean(LAST_CORRIDOR_NODE_PROBABILITY) ? lastIndex : random.drawIndex(lastIndex + 1)]
    let best = seeds.at(random.drawIndex(seeds.length)) ?? null
    for (let round = random.drawIndex(2 * MAX_TOURNAMENT_SIZE); best && round > 0; round--) {
      const other = seeds[random.drawIndex(seeds.length)]
      if (other.player.y < best.player.y) best = other
    }
    return best
  }

  private findCorridorIndex(player: Player, airMoves: number): number {
    const { tile } = this.simulation
    const x = player.x / tile
    const feetY = (player.y + player.height) / tile
    return this.problem.corridor.findLastIndex(
      ({ kind, x0, x1, y0, y1, spentAirMovesId }) =>
        (kind !== 'span' || player.grounded) &&
        (spentAirMovesId > 0 || airMoves === this.maxAirMoves) &&
        Math.max(x0 - x, x - x1, y0 - feetY, feetY - y1) <= CORRIDOR_TOLERANCE,
    )
  }

  /** In a full list, `seed` replaces a random one that is no higher. */
  private addCorridorSeed(seed: RolloutSeed): void {
    const seeds = this.corridorSeeds[seed.corridorIndex]
    const index =
      seeds.length < MAX_SEEDS_PER_CORRIDOR_NODE ? seeds.length : 1 + this.random.drawIndex(seeds.length - 1)
    if (index === seeds.length || seeds[index].player.y >= seed.player.y) seeds[index] = seed
  }

  /** Copies `player` into the archive. In a full bucket it may replace any seed but the first. */
  addState(player: Player, parent: RolloutSeed | null, inputs: number[], startIndex = parent?.startIndex ?? 0): void {
    const { random } = this
    const fieldDistance = this.getFieldDistance(player)
    if (fieldDistance === Infinity) return
    const airMoves = player.grounded ? this.maxAirMoves : player.airMoves
    const key = this.getBucketKey(player) * (this.maxAirMoves + 1) + airMoves
    let bucket = this.bucketsByKey.get(key)
    if (!bucket) {
      bucket = []
      this.bucketsByKey.set(key, bucket)
      this.buckets.push(bucket)
    }
    const isFull = bucket.length >= MAX_SEEDS_PER_BUCKET
    const isKept = !isFull || random.drawFraction() <= REPLACE_SEED_PROBABILITY
    const corridorIndex = this.findCorridorIndex(player, airMoves)
    if (!isKept && corridorIndex <= 0) return

    const distance = fieldDistance - airMoves * this.estimator.airMoveReach
    const seed = { player: player.clone(), parent, inputs: inputs.slice(), startIndex, distance, corridorIndex }
    if (isKept) bucket[isFull ? 1 + random.drawIndex(MAX_SEEDS_PER_BUCKET - 1) : bucket.length] = seed
    if (corridorIndex >= 0) this.addCorridorSeed(seed)
  }

  private getBucketKey(player: Player): number {
    const { tile, traits } = this.simulation
    const cellKey = Math.round((player.y + player.height) / tile) * KEY_ROW_STRIDE + Math.floor(player.x / tile)
    const speedClass = classifySpeed(this.estimator.getDx(player) / this.estimator.topSpeed)
    const isTall = player.height > traits.height
    return (cellKey * SPEED_CLASS_COUNT + speedClass) * 2 + Number(isTall)
  }

  /** Infinity outside the search window. */
  getFieldDistance(player: Player): number {
    const { tile } = this.simulation
    return this.problem.distanceField.getDistanceAt(player.x / tile, (player.y + player.height) / tile)
  }

  /** The horizontal direction in which the distance field decreases. Where it is flat, the direction of the target. */
  getTargetDirection(player: Player): number {
    const { distanceField, targetBounds } = this.problem
    const { tile } = this.simulation
    const x = player.x / tile
    const feetY = (player.y + player.height) / tile
    const decreaseToRight = distanceField.getDistanceAt(x - 1, feetY) - distanceField.getDistanceAt(x + 1, feetY)
    return Math.sign(decreaseToRight) || Math.sign((targetBounds.x0 + targetBounds.x1) / 2 - x)
  }
}

/** Concatenates the inputs from the start state to `seed`, and `finalInputs`. */
export function reconstructPath(seed: RolloutSeed, finalInputs: number[]): SearchResult {
  const segments = [finalInputs]
  for (let ancestor: RolloutSeed | null = seed; ancestor; ancestor = ancestor.parent) segments.push(ancestor.inputs)
  return { startIndex: seed.startIndex, inputs: segments.reverse().flat() }
}
