import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { InputError } from '@shared/errors'
import { CheckQueue } from './check-queue'

const SUMMARY = { goal: 'reachable', errorCount: 0, changes: [] }

function createQueue(...keys: string[]) {
  const items = keys.map((key) => ({ key, version: 1, isBusy: false, isReadable: true }))
  const settings = { profileVersion: 1 }
  const results = new Map()
  const jobs = []
  const queue = new CheckQueue({
    listStaleItems: () => items.filter((item) => !queue.isUpToDate(item, results.get(item.key))),
    isBusy: ({ isBusy }) => isBusy,
    getContentDependencies: ({ version }) => [version],
    getSettingsDependencies: (profileId) => [profileId && settings.profileVersion],
    async readLevel({ key, version, isReadable }) {
      if (!isReadable) throw new InputError('unexpected character', { file: key })
      return { profile: 'hero', name: `${key}${version}` }
    },
    createRequest: ({ name }) => name,
    startCheck(name, listener) {
      jobs.push({ name, ...listener, cancel: vi.fn() })
      return jobs.at(-1).cancel
    },
    storeResult: ({ key }, result) => results.set(key, result),
  })
  async function advanceQueue() {
    queue.advance()
    await setImmediate()
  }
  async function completeJob() {
    jobs.at(-1).onResponse(SUMMARY)
    await setImmediate()
  }
  const getJobNames = () => jobs.map(({ name }) => name)
  return { queue, items, settings, results, jobs, advanceQueue, completeJob, getJobNames }
}

test('stale levels are checked one at a time, and once each', async () => {
  const { results, advanceQueue, completeJob, getJobNames } = createQueue('a', 'b')
  await advanceQueue()
  await advanceQueue()
  expect(getJobNames()).toEqual(['a1'])
  await completeJob()
  await completeJob()
  await advanceQueue()
  expect(getJobNames()).toEqual(['a1', 'b1'])
  expect(results.get('b')).toMatchObject({ summary: SUMMARY, profileId: 'hero' })
})

test('a change to the profile cancels the running check, whose late response is ignored', async () => {
  const { settings, results, jobs, advanceQueue } = createQueue('a')
  await advanceQueue()
  settings.profileVersion++
  await advanceQueue()
  expect(jobs.map(({ cancel }) => cancel.mock.calls.length)).toEqual([1, 0])
  jobs[0].onResponse(SUMMARY)
  expect(results.size).toBe(0)
})

test('a level that changes during its read is checked again', async () => {
  const { queue, items, completeJob, getJobNames } = createQueue('a')
  queue.advance()
  items[0].version++
  await setImmediate()
  await completeJob()
  expect(getJobNames()).toEqual(['a1', 'a2'])
})

test('a read error and a worker error are results, and the queue continues', async () => {
  const { items, results, jobs, advanceQueue, getJobNames } = createQueue('a', 'b', 'c')
  items[0].isReadable = false
  await advanceQueue()
  jobs[0].onError(new Error('the worker crashed'))
  await setImmediate()
  expect([...results.values()].map(({ errorMessage }) => errorMessage)).toEqual([
    'unexpected character',
    'the worker crashed',
  ])
  expect(getJobNames()).toEqual(['b1', 'c1'])
})

test('a level is not checked during a gesture', async () => {
  const { items, advanceQueue, getJobNames } = createQueue('a')
  items[0].isBusy = true
  await advanceQueue()
  expect(getJobNames()).toEqual([])
  items[0].isBusy = false
  await advanceQueue()
  expect(getJobNames()).toEqual(['a1'])
})
