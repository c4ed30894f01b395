import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { getMinRequestIntervalMs, MAX_CONSECUTIVE_CRASHES, RequestScheduler } from './request-scheduler'

beforeEach(() => vi.useFakeTimers())
afterEach(() => vi.useRealTimers())

function createScheduler({ minIntervalMs = 0, expectsResponse = true } = {}) {
  const sentRevisions: number[] = []
  const failures: string[] = []
  const scheduler: RequestScheduler = new RequestScheduler({
    sendRequest() {
      sentRevisions.push(scheduler.sentRevision)
      return expectsResponse
    },
    getMinIntervalMs: () => minIntervalMs,
    reportFailure: (message) => failures.push(message),
    onRevision() {},
  })
  async function editLevel(editCount = 1) {
    for (let index = 0; index < editCount; index++) scheduler.invalidate()
    await vi.advanceTimersByTimeAsync(0)
  }
  async function crashWorker() {
    scheduler.handleCrash('out of memory')
    await vi.advanceTimersByTimeAsync(0)
  }
  return { scheduler, sentRevisions, failures, editLevel, crashWorker }
}

test('edits wait for the first response, and then go as one request', async () => {
  const { scheduler, sentRevisions, editLevel } = createScheduler()
  await editLevel(2)
  await editLevel(3)
  expect(sentRevisions).toEqual([2])
  scheduler.handleResponse(false)
  scheduler.handleResponse(true)
  expect(sentRevisions).toEqual([2, 5])
})

test('a request that is refused before it is sent does not block the next', async () => {
  const { sentRevisions, editLevel } = createScheduler({ expectsResponse: false })
  await editLevel()
  await editLevel()
  expect(sentRevisions).toEqual([1, 2])
})

test('requests keep the minimum interval, unless they are flushed', async () => {
  const { scheduler, sentRevisions, editLevel } = createScheduler({ minIntervalMs: 100, expectsResponse: false })
  await editLevel()
  await editLevel()
  await vi.advanceTimersByTimeAsync(99)
  expect(sentRevisions).toEqual([1])
  await vi.advanceTimersByTimeAsync(1)
  expect(sentRevisions).toEqual([1, 2])
  await editLevel()
  scheduler.flush()
  await vi.advanceTimersByTimeAsync(1000)
  expect(sentRevisions).toEqual([1, 2, 3])
})

test('another level does not wait for the response to the previous one', async () => {
  const { scheduler, sentRevisions, editLevel } = createScheduler()
  await editLevel()
  scheduler.reset()
  await vi.advanceTimersByTimeAsync(0)
  expect(sentRevisions).toEqual([1, 2])
})

test('a crash is retried a limited number of times, and again after an edit', async () => {
  const { sentRevisions, failures, editLevel, crashWorker } = createScheduler()
  await editLevel()
  for (let index = 0; index < MAX_CONSECUTIVE_CRASHES; index++) await crashWorker()
  expect(sentRevisions).toHaveLength(MAX_CONSECUTIVE_CRASHES)
  expect(failures).toEqual(['out of memory'])
  await editLevel()
  expect(sentRevisions).toHaveLength(MAX_CONSECUTIVE_CRASHES + 1)
})

test('a completed request resets the count of crashes', async () => {
  const { scheduler, failures, crashWorker } = createScheduler()
  for (let index = 0; index < 2 * MAX_CONSECUTIVE_CRASHES; index++) {
    await crashWorker()
    scheduler.handleResponse(true)
  }
  expect(failures).toEqual([])
})

test.each([
  [{}, 0],
  [{ hasProfileChanged: true }, 50],
  [{ isWindowBusy: true }, 140],
  [{ isWindowBusy: true, cellCount: 2000 }, 2],
])('the minimum interval with %o is %i ms', (conditions, expectedMs) => {
  const defaults = { responseMs: 20, cellCount: 1_000_000, isWindowBusy: false, hasProfileChanged: false }
  expect(getMinRequestIntervalMs({ ...defaults, ...conditions })).toBe(expectedMs)
})
