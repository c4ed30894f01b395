import { expect, test } from 'vitest'
import { Cell } from '../../level/cells'
import { createWorld } from '../../mechanics'
import { Simulation } from '../../physics/simulation'
import { createItemLevel, createItemSimulation } from '../../testing/item-levels'
import { SeededRandom } from '../../testing/seeded-random'
import { Analysis } from '../analysis'
import type { Report } from '../report/report'
import { createSettledAnalysis, listFootholds } from '../testing/analyse'
import { isValidProof } from '../testing/random-play'

const ROWS = [
  '##############################',
  '.........#.........#..........',
  '.........#.........#..........',
  '.....k...#....t....#..........',
  '....===..#...===...#....o.....',
  '.........D.........0..........',
  '.P.......D.......J.0........G.',
  '##############################',
]
const SLICE_COUNT = 50
const { profile } = createItemSimulation(['P'])

const listStatuses = (report: Report) =>
  [report.goal!, ...report.items, ...report.coins, ...listFootholds(report)].map(({ status }) => status)

test('an edit keeps the proofs that it cannot affect', () => {
  const analysis = createSettledAnalysis(createItemSimulation(ROWS), { skipWindows: true, skipTraps: true })
  const listProvedFootholds = () =>
    listFootholds(analysis.getReport()).flatMap(({ x, y, status }) =>
      x < 12 && status === 'reachable' ? [[x, y]] : [],
    )
  const expectedFootholds = listProvedFootholds()
  analysis.update(createItemSimulation(ROWS.with(2, '.........#.........#.......=..')))
  expect(listProvedFootholds()).toEqual(expectedFootholds)
  expect(expectedFootholds).toContainEqual([11, 6])
})

function getReportAfterSlices(analysis: Analysis, sliceCount: number): Report {
  const run = analysis.runUntilSettled()
  for (let slice = 0; slice < sliceCount; slice++) run.next()
  return analysis.getReport()
}

test.each([1, 2])('the result after random edits never contradicts a fresh analysis: seed %i', (seed) => {
  const random = new SeededRandom(seed)
  const level = createItemLevel(ROWS)
  const createSimulation = () => new Simulation(createWorld(structuredClone(level)), profile)
  const analysis = new Analysis(createSimulation(), { skipWindows: true })
  let comparedCount = 0
  for (let edit = 0; edit < 4; edit++) {
    getReportAfterSlices(analysis, random.nextInteger(SLICE_COUNT))
    const [x, top] = [3 + random.nextInteger(24), 1 + random.nextInteger(6)]
    const cell = random.pickItem(Cell.solid, Cell.solid, Cell.empty, Cell.oneWay, Cell.hazard)
    for (let y = top; y < Math.min(7, top + 3); y++) level.cells[y * level.width + x] = cell
    analysis.update(createSimulation())

    const report = getReportAfterSlices(analysis, SLICE_COUNT)
    const freshAnalysis = new Analysis(createSimulation(), { skipWindows: true })
    const expectedStatuses = listStatuses(getReportAfterSlices(freshAnalysis, SLICE_COUNT))
    for (const [index, status] of listStatuses(report).entries()) {
      if (status === 'unknown' || expectedStatuses[index] === 'unknown') continue
      expect(status, `edit ${edit}, target ${index}`).toBe(expectedStatuses[index])
      comparedCount++
    }
    for (const { x, y } of listFootholds(report).filter(({ status }) => status === 'reachable')) {
      const target = { kind: 'foothold', x, y } as const
      expect(isValidProof(analysis.simulation, analysis.getProof(target), target), `edit ${edit}`).toBe(true)
    }
  }
  expect(comparedCount).toBeGreaterThan(40)
})
