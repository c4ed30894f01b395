import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { PROJECT_FILE } from '@shared/file-kinds'
import { join } from '@shared/paths'
import { findProjectRoot } from '../../electron/files/paths'
import { getWorkerPath } from '../files/installation'
import { checkFile } from './check-level'
import { claimTaskIndices, hasUnclaimedTasks, type CheckOptions, type CheckJob, type LevelCheckResult } from './job'
import { ResultPrinter } from './printer'
import type { LevelSummary } from './reporters/level-summary'
import type { RuleUsage } from './rule-usage'
import type { ProjectSettingsIssue } from './settings-audit'
import { createTasks } from './tasks'

/** Approximate start-up time of a worker. Workers are spawned only once a job has run for longer. */
const THREAD_START_MS = 60
/** A job with this many tasks always exceeds `THREAD_START_MS`, so workers are spawned immediately. */
const MIN_PARALLEL_TASK_COUNT = 16
/** Each thread holds a whole analysis in memory. */
const MAX_THREAD_COUNT = 8

export interface CheckRun {
  exitCode: number
  /** An invalid option ended the run before every level was checked. */
  isStopped: boolean
  summaries: LevelSummary[]
  settingsIssues: ProjectSettingsIssue[]
}

/** Checks the levels under `paths` on the main thread and on worker threads, and prints the results. */
export async function checkPaths(paths: string[], options: CheckOptions): Promise<CheckRun> {
  const tasks = await createTasks(paths, options)
  const job: CheckJob = {
    tasks,
    options,
    claimedTaskCount: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  }
  const printer = new ResultPrinter(job)
  const workers: Worker[] = []
  const ruleUsages: RuleUsage[] = []

  await new Promise<void>((resolve, reject) => {
    const receiveResults = (index: number, results: LevelCheckResult[]) => {
      ruleUsages.push(...results.flatMap(({ ruleUsage }) => ruleUsage ?? []))
      if (!printer.addResults(index, results)) return
      Atomics.store(job.claimedTaskCount, 0, tasks.length)
      resolve()
    }
    const spawnWorkers = () => {
      while (workers.length + 1 < Math.min(availableParallelism(), tasks.length, MAX_THREAD_COUNT))
        workers.push(
          new Worker(getWorkerPath('check'), { workerData: job })
            .on('message', ([index, results]: [number, LevelCheckResult[]]) => receiveResults(index, results))
            .on('error', reject),
        )
    }
    const runTasks = async () => {
      if (tasks.length >= MIN_PARALLEL_TASK_COUNT) spawnWorkers()
      const startTime = performance.now()
      const onYield = () => {
        if (!workers.length && hasUnclaimedTasks(job) && performance.now() - startTime > THREAD_START_MS) spawnWorkers()
        printer.showProgress()
      }
      for (const index of claimTaskIndices(job)) {
        receiveResults(index, await checkFile(tasks[index], options, onYield))
        // Yield to the event loop, to receive the workers' messages.
        if (workers.length) await new Promise(setImmediate)
      }
    }
    runTasks().catch(reject)
  }).finally(() => workers.forEach((worker) => void worker.terminate()))

  const roots = new Set(tasks.map(({ path, scanRoot }) => findProjectRoot(path, scanRoot)))
  const projectRoots = [...roots].filter((root) => existsSync(join(root, PROJECT_FILE)))
  const { isStopped, summaries } = printer
  let settingsIssues: ProjectSettingsIssue[] = []
  if (!isStopped && projectRoots.length > 0) {
    const { auditSettings } = await import('./settings-audit')
    settingsIssues = await auditSettings(job, projectRoots, ruleUsages)
  }
  return { exitCode: printer.printSummary(settingsIssues), isStopped, summaries, settingsIssues }
}
