import type { Point } from '../level/level'
import { createWorld } from '../mechanics'
import type { Profile } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import type { WorldSource } from '../physics/world'
import { Analysis } from './analysis'
import { ItemBound } from './progression/item-bound'
import { ItemCatalogue } from './progression/item-catalogue'
import { WinBound } from './progression/win-bound'
import type { Report, Verdict } from './report/report'

/** Bounds that are computed to narrow down the coins to blame, at effort 1. */
const MAX_SUBSET_TEST_COUNT = 24

/** Whether one run takes every coin and wins. */
export interface AllCoinsVerdict extends Verdict {
  inputs?: Uint8Array
  /** Coins that no winning run takes all of. Each is reachable by itself. */
  exclusiveCoins?: Point[]
  /** Coins that are not proved reachable even by themselves. */
  unreachedCoins?: Point[]
}

export interface AllCoinsInput {
  level: WorldSource
  profile: Profile
  effort?: number
}

/** Whether the bound shows that no winning run takes all of `coins`. Dropping `requiredCoins` only allows more runs. */
function* areExclusive(
  { level, profile, effort = 1 }: AllCoinsInput,
  coins: readonly Point[],
): Generator<void, boolean> {
  const entities = level.entities
    .filter((entity) => entity.kind !== 'coin' || coins.some(({ x, y }) => x === entity.x && y === entity.y))
    .map((entity) => (entity.kind === 'goal' ? { ...entity, requiredCoins: 0 } : entity))
  const simulation = new Simulation(createWorld({ ...level, entities, marks: [], needsAllCoins: true }), profile)
  const winBound = new WinBound(new ItemBound(new ItemCatalogue(simulation), effort), effort)
  return (yield* winBound.findTrap(simulation.spawn(), { isThorough: true })) !== null
}

/** Removes ever smaller groups from `allCoins`, for as long as the rest still exclude each other. */
function* findExclusiveCoins(input: AllCoinsInput, allCoins: Point[]): Generator<void, Point[]> {
  let coins = allCoins
  let remainingCount = MAX_SUBSET_TEST_COUNT * (input.effort ?? 1)
  for (let groupSize = coins.length >> 1; groupSize > 0; groupSize >>= 1)
    for (let index = 0; index < coins.length && remainingCount-- > 0;) {
      const otherCoins = coins.toSpliced(index, groupSize)
      if (otherCoins.length > 0 && (yield* areExclusive(input, otherCoins))) coins = otherCoins
      else index += groupSize
    }
  return coins
}

/** `report` is the settled report of the same level and profile. Null in a level without a goal. */
export function* analyseAllCoins(input: AllCoinsInput, report: Report): Generator<void, AllCoinsVerdict | null> {
  const { goal, coins } = report
  if (!goal) return null
  const listCells = (list: Point[]) => list.map(({ x, y }) => ({ x, y }))
  const unreached = [goal, ...coins].filter(({ status }) => status !== 'reachable')
  if (unreached.length > 0) {
    const { status, reason } = unreached.find((verdict) => verdict.status === 'unreachable') ?? unreached[0]
    return { status, reason, unreachedCoins: listCells(coins.filter((coin) => coin.status === status)) }
  }
  if (coins.length === 0) return { status: 'reachable', inputs: goal.inputs }

  const simulation = new Simulation(createWorld({ ...input.level, marks: [], needsAllCoins: true }), input.profile)
  const analysis = new Analysis(simulation, { goalOnly: true, effort: input.effort })
  yield* analysis.runUntilSettled()
  const { status, reason, inputs } = analysis.getReport().goal!
  if (status !== 'unreachable') return { status, reason, inputs }
  return { status, exclusiveCoins: yield* findExclusiveCoins(input, listCells(coins)) }
}
