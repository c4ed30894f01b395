import type { ProfileOptions } from '../files/profile-options'
import type { LevelSummary } from './reporters/level-summary'
import type { RuleUsage } from './rule-usage'

export interface CheckOptions extends ProfileOptions {
  json?: boolean
  proofs?: boolean
  goalOnly?: boolean
  allCoins?: boolean
  image?: string
  reporter?: 'github' | 'junit'
  /** The path of the HTML report. */
  report?: string
  force?: boolean
  level?: string
  effort?: number
  smallestWindow?: number
}

export interface CheckTask {
  path: string
  /** The directory argument under which `path` was found. Non-level files found by a scan are skipped. */
  scanRoot?: string
  /** The value of `--level`, if it applies to this file. */
  level?: string
  /** The name of a level after the first in a multi-level file. It may be skipped if it has no start. */
  additionalLevel?: string
  imagePath?: string
}

/** The data that all threads share. */
export interface CheckJob {
  tasks: CheckTask[]
  options: CheckOptions
  /** A single atomic counter in a SharedArrayBuffer: the index of the next unclaimed task. */
  claimedTaskCount: Int32Array
}

export interface LevelCheckResult {
  /** `refused` is invalid input in this level. `stopped` is invalid input that aborts the run. */
  outcome: 'passed' | 'failed' | 'skipped' | 'refused' | 'stopped'
  /** Chunks for standard output. The proofs of a large level exceed the maximum string length. */
  output: string[]
  /** For standard error. */
  notes: string[]
  ruleUsage?: RuleUsage
  /** For `--reporter` and `--report`. An analysed level has it only with one of those. */
  summary?: LevelSummary
}

export const hasUnclaimedTasks = ({ claimedTaskCount, tasks }: CheckJob): boolean =>
  Atomics.load(claimedTaskCount, 0) < tasks.length

/** Yields the task indices that this thread claims by incrementing `claimedTaskCount`. */
export function* claimTaskIndices({ claimedTaskCount, tasks }: CheckJob): Generator<number> {
  while (true) {
    const index = Atomics.add(claimedTaskCount, 0, 1)
    if (index >= tasks.length) return
    yield index
  }
}
