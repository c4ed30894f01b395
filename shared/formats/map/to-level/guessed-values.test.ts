import { expect, test } from 'vitest'
import { findUnrecognisedProblems } from '../../../analysis/diagnosis/import-problems'
import { getReport } from '../../testing/map-verdicts'
import { formatBox, readRoom } from '../../testing/sample-objects'

const HIGH_GOAL = formatBox('goal', [14, 0])
const TRACK = formatBox('path', [3, 8.5, 0, 0], {}, '<polyline points="0,0 32,0"/>')
const formatLift = (properties = {}) => formatBox('Lift', [2, 8.5, 2, 0.25], properties)
const DOOR = formatBox('LockedDoor', [0, 0])

async function checkHighGoal(objects: string[]) {
  const level = await readRoom([HIGH_GOAL, ...objects])
  const report = getReport(level, 0.05)
  const problemTexts = findUnrecognisedProblems(level, report).map(({ text }) => text)
  return { status: report.goal!.status, problemTexts, level }
}

test.each([
  ['a platform without a speed', [formatLift(), TRACK], /"Lift" as moving at 2 tiles a second is a guess/],
  ['a speed that may be in tiles', [formatLift({ speed: 3 }), TRACK], /"Lift" as moving at 3 tiles/],
  ['an enemy without a path', [formatBox('Enemy', [5, 8])], /may bounce on "Enemy"/],
  ['a key across two cells', [formatBox('Key', [5.5, 8]), DOOR], /"Key" as filling the nearest cells/],
  ['a small power-up', [formatBox('PowerUp', [5, 8.5, 0.5, 0.5])], /"PowerUp" as filling the nearest cells/],
])('%s rules nothing out, and is named', async (_, objects, expectedText) => {
  expect(await checkHighGoal(objects)).toMatchObject({
    status: 'unknown',
    problemTexts: [expect.stringMatching(expectedText)],
  })
})

test.each([
  ['a platform with a duration', [formatLift({ duration: 2 }), TRACK]],
  ['an enemy that cannot be stomped', [formatBox('Enemy', [5, 8], { stompable: false })]],
  ['an enemy out of reach', [formatBox('Enemy', [8, 0])]],
  ['a key that fills its cell', [formatBox('Key', [5, 8]), DOOR]],
])('%s leaves a goal unreachable', async (_, objects) => {
  expect(await checkHighGoal(objects)).toMatchObject({ status: 'unreachable', problemTexts: [] })
})

test('a key that is smaller than its cell leaves a goal unreachable, and the verdicts name it', async () => {
  const { status, level } = await checkHighGoal([formatBox('Key', [5.25, 8.25, 0.5, 0.5]), DOOR])
  expect(status).toBe('unreachable')
  expect(level.unmodelled).toMatchObject([{ type: 'Key', treatedAs: 'filling the nearest cells' }])
})
