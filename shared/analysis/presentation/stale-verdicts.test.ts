import { expect, test } from 'vitest'
import { packFoothold } from '../report/report'
import { analyseTestLevel, createTestLevel } from '../diagnosis/testing'
import { isStaleAt, mergeStaleVerdicts } from './stale-verdicts'

const createShelfLevel = () =>
  createTestLevel('......o...', '.....###..', '..........', '..........', 'P........G', '##########')

test('what is pending shows its last verdict as stale, until the analysis settles', () => {
  const { report } = analyseTestLevel(createShelfLevel())
  const pending = { status: 'unknown', reason: 'pending' } as const
  const footholds = report.footholds.map((packed) => packed && packFoothold(pending, null, false))
  const coins = report.coins.map(({ x, y }) => ({ x, y, ...pending }))
  const shown = mergeStaleVerdicts(report, { ...report, goal: pending, coins, footholds, settled: false })
  expect(shown).toMatchObject({ goal: { status: 'reachable', stale: true }, coins: [{ status: 'unreachable' }] })
  expect([isStaleAt(shown, 0, 9), isStaleAt(mergeStaleVerdicts(shown, report), 0, 9)]).toEqual([true, false])
})
