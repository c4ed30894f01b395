import { InputError, getErrorMessage } from '@shared/errors'
import { clamp } from '@shared/numbers'
import { JOBS } from './jobs'
import type { JobName, MessageFromWorker, MessageToWorker } from './protocol'

interface QueuedJob {
  id: number
  name: JobName
  task: Generator<unknown>
  hasResponded: boolean
}

/** Messages are read between slices, so a cancelled job runs for at most this long. */
const SLICE_MS = 3
/**
 * With `maxCores` or fewer, the worker sleeps for `durationMs` after a throttle request: after each response, and
 * between slices once it has been busy for `afterBusyMs`.
 */
const THROTTLE = { maxCores: 3, durationMs: 300, afterBusyMs: 80, sleepToWorkRatio: 6, minSleepMs: 17, maxSleepMs: 200 }
const JOBS_BY_PRIORITY = Object.keys(JOBS)

let queue: QueuedJob[] = []
let busySinceMs = 0
let throttleRequestedAtMs = -Infinity
let isSliceScheduled = false
let sleepTimer: ReturnType<typeof setTimeout> | undefined
/** Schedules a task without the minimum delay of `setTimeout`. */
const sliceChannel = new MessageChannel()

const sendMessage = (message: MessageFromWorker) => postMessage(message)

function removeJob(id: number): void {
  queue = queue.filter((job) => job.id !== id)
}

function runReportingErrors(id: number, callback: () => void): void {
  try {
    callback()
  } catch (error) {
    removeJob(id)
    sendMessage({ id, kind: error instanceof InputError ? 'refused' : 'failed', message: getErrorMessage(error) })
  }
}

function scheduleSlice(lastSliceMs = SLICE_MS, hasJustResponded = false): void {
  if (isSliceScheduled || !queue.length) return
  isSliceScheduled = true
  const nowMs = performance.now()
  const isThrottled =
    navigator.hardwareConcurrency <= THROTTLE.maxCores &&
    nowMs - throttleRequestedAtMs < THROTTLE.durationMs &&
    (hasJustResponded || nowMs - busySinceMs > THROTTLE.afterBusyMs) &&
    (queue[0].hasResponded || queue[0].name === 'checkLevel')
  if (!isThrottled) return sliceChannel.port2.postMessage(null)
  const sleepMs = clamp(lastSliceMs * THROTTLE.sleepToWorkRatio, THROTTLE.minSleepMs, THROTTLE.maxSleepMs)
  sleepTimer = setTimeout(runSlice, sleepMs)
}

function runSlice(): void {
  clearTimeout(sleepTimer)
  sleepTimer = undefined
  const startMs = performance.now()
  let hasResponded = false
  while (queue.length && !hasResponded && performance.now() < startMs + SLICE_MS) {
    const [job] = queue
    const { id } = job
    runReportingErrors(id, () => {
      const { done, value } = job.task.next()
      hasResponded = value !== undefined
      if (hasResponded) sendMessage({ id, kind: 'response', response: value })
      job.hasResponded ||= hasResponded
      if (!done) return
      removeJob(id)
      sendMessage({ id, kind: 'done' })
    })
  }
  isSliceScheduled = false
  scheduleSlice(performance.now() - startMs, hasResponded)
}

sliceChannel.port1.onmessage = runSlice
onmessage = ({ data }: MessageEvent<MessageToWorker>) => {
  if (data === 'throttle') {
    throttleRequestedAtMs = performance.now()
    return
  }
  if (!isSliceScheduled) busySinceMs = performance.now()
  const { id, job: name } = data
  if (name === null) return removeJob(id)
  runReportingErrors(id, () => queue.push({ id, name, task: JOBS[name](data.request as never), hasResponded: false }))
  queue.sort((a, b) => JOBS_BY_PRIORITY.indexOf(a.name) - JOBS_BY_PRIORITY.indexOf(b.name))
  if (sleepTimer) runSlice()
  else scheduleSlice()
}
