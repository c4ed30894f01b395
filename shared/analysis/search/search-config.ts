import { clamp } from '../../numbers'

/** Budgets count simulation steps, so that verdicts are the same on every machine. */
interface SearchLimits {
  steps: number
  /** Cells around the start and the target that may be used, besides a run-up. */
  margin: number
  /** Among moving shapes, how many times of departure share the budget. */
  departureCount: number
}

export interface BestFirstConfig extends SearchLimits {
  algorithm: 'bestFirst'
  /** The resolution of duplicate detection: buckets in a cell, and between rest and top speed. */
  bucketsPerCell: number
  bucketsPerTopSpeed: number
  /** How long an action is held, in ticks at 60 Hz. */
  actionTicks: number
  /** Cells of noise in the priorities, so that one misleading direction does not take the whole budget. */
  noise: number
}

export interface RolloutConfig extends SearchLimits {
  algorithm: 'rollout'
}

export type SearchConfig = BestFirstConfig | RolloutConfig

/** A departure needs about this many steps to be worth trying. */
const MIN_DEPARTURE_STEPS = 5000
const MAX_DEPARTURE_COUNT = 8

const getDepartureCount = (steps: number): number =>
  clamp(Math.ceil(steps / MIN_DEPARTURE_STEPS), 2, MAX_DEPARTURE_COUNT)

const createBestFirst = (config: Omit<BestFirstConfig, 'algorithm' | 'departureCount'>): SearchConfig => ({
  algorithm: 'bestFirst',
  departureCount: getDepartureCount(config.steps),
  ...config,
})
const createRollout = (config: Omit<SearchLimits, 'departureCount'>): SearchConfig => ({
  algorithm: 'rollout',
  departureCount: getDepartureCount(config.steps),
  ...config,
})

/** Each tier is run only where all before it have failed. The first two are quick enough to follow an edit. */
export const SEARCH_TIERS: readonly SearchConfig[] = [
  createBestFirst({ steps: 2500, margin: 4, bucketsPerCell: 2, bucketsPerTopSpeed: 4, actionTicks: 5, noise: 0 }),
  createBestFirst({ steps: 15_000, margin: 7, bucketsPerCell: 4, bucketsPerTopSpeed: 8, actionTicks: 3, noise: 0.5 }),
  createRollout({ steps: 80_000, margin: 8 }),
  createBestFirst({ steps: 60_000, margin: 10, bucketsPerCell: 10, bucketsPerTopSpeed: 20, actionTicks: 1, noise: 1 }),
  createRollout({ steps: 300_000, margin: 12 }),
  createRollout({ steps: 900_000, margin: 12 }),
  createBestFirst({ steps: 120_000, margin: 12, bucketsPerCell: 5, bucketsPerTopSpeed: 10, actionTicks: 2, noise: 6 }),
]

/** The tick rate, in Hz, for which step budgets and action durations are stated. */
export const REFERENCE_TICK_RATE = 60

export const QUICK_TIER_COUNT = 2
/** The tiers after these cost more than all of these together. */
export const STANDARD_TIER_COUNT = 5

/** Run before tier 1. It finds jumps that need the full length of a short platform. */
export const QUICK_ROLLOUT_CONFIG = createRollout({ steps: 4000, margin: 7 })

/** Replaces the long tiers in the search for robust proofs, which succeeds early or not at all. */
export const ROBUST_ROLLOUT_CONFIG = createRollout({ steps: 30_000, margin: 8 })

/** For crossing a whole level in one search, where many routes will do and few states must be kept. */
export const DIRECT_SEARCH_TIERS: readonly SearchConfig[] = [
  createBestFirst({ steps: 8000, margin: 0, bucketsPerCell: 1, bucketsPerTopSpeed: 2, actionTicks: 6, noise: 0 }),
  createBestFirst({ steps: 80_000, margin: 0, bucketsPerCell: 1, bucketsPerTopSpeed: 1.5, actionTicks: 10, noise: 0 }),
]

/** Steps between yields: a millisecond or two. */
export const STEPS_PER_YIELD = 12_000
