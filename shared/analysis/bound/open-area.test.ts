import { expect, test } from 'vitest'
import { analyseTestLevel, createTestLevel } from '../diagnosis/testing'
import { getFootholdAt } from '../report/report'

const SHAFT_ROWS = Array<string>(7).fill('#....#...#')

test.each([
  ['an enemy whose bounce is a guess', 'absent', 'unreachable'],
  ['an unrecognised object', 'unrecognised', 'unknown'],
])('beside %s, a high ledge is unknown and a sealed room is decided accordingly', (_, treatedAs, expectedStatus) => {
  const level = createTestLevel('##########', '#....#...#', '##...#...#', ...SHAFT_ROWS, '#P...#...#', '##########')
  level.unmodelled.push({ x: 3, y: 15, width: 1, height: 1, type: 'Thing', kind: 'unrecognised', treatedAs })
  const { report } = analyseTestLevel(level)
  expect(getFootholdAt(report, 1, 6)).toMatchObject({ status: 'unknown', reason: 'unrecognised' })
  expect(getFootholdAt(report, 7, 15)!.status).toBe(expectedStatus)
})
