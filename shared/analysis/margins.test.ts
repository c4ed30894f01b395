import { expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import type { Level } from '../level/level'
import type { Shape } from '../level/shapes'
import { runToCompletion } from '../slices'
import { findMarginProblems } from './diagnosis/margin-problems'
import type { Target } from './report/report'
import { createSettledAnalysis, listFootholds } from './testing/analyse'
import { createSimulation, createWallLevel, FLOOR_Y, TENTH_PIXEL } from './testing/margin-levels'
import { isValidProof } from './testing/random-play'

const KEY_AND_DOOR: Partial<Level> = {
  entities: [{ kind: 'key', x: 3, y: 8 }],
  shapes: [{ role: 'solid', x: 5, y: 0, width: 1, height: FLOOR_Y, lock: { color: 'red' } }],
}

test.each([
  ['without items', {}],
  ['behind a door', KEY_AND_DOOR],
])('%s, what needs the last tenth of a pixel of a jump keeps its proof, and is within the margin', (_, fields) => {
  const simulation = createSimulation(createWallLevel(TENTH_PIXEL, fields))
  const analysis = createSettledAnalysis(simulation)
  const report = analysis.getReport()
  for (const verdict of [report.goal, ...report.goals, ...report.coins])
    expect(verdict).toMatchObject({ status: 'reachable', withinMargin: true })
  expect(isValidProof(simulation, analysis.getProof({ kind: 'goal' }), { kind: 'goal' })).toBe(true)
  const reachable = listFootholds(report).filter(({ status }) => status === 'reachable')
  expect(reachable.filter(({ withinMargin }) => withinMargin)).toEqual(reachable.filter(({ y }) => y < FLOOR_Y - 1))
  expect(findMarginProblems(report).map(({ text }) => text.split(' only ')[0])).toEqual([
    'The goal at 12, 4 is reached',
    'The coin at 10, 3 is reached',
    expect.stringMatching(/^\d footholds, as at .*, are reached$/),
  ])
})

test('half a pixel to spare is not within the margin, and an edit in either direction is noticed', () => {
  const analysis = createSettledAnalysis(createSimulation(createWallLevel(5 * TENTH_PIXEL)))
  const countProblemsAfterEdit = (clearance: number) => {
    analysis.update(createSimulation(createWallLevel(clearance)))
    runToCompletion(analysis.runUntilSettled())
    return findMarginProblems(analysis.getReport()).length
  }
  expect([5, 1, 5].map((tenths) => countProblemsAfterEdit(tenths * TENTH_PIXEL))).toEqual([0, 3, 0])
})

test('a longer way with room to spare replaces a marginal jump', () => {
  const step: Shape = { role: 'oneWay', x: 0, y: 7.5, width: 6, height: 0.25 }
  const simulation = createSimulation(createWallLevel(TENTH_PIXEL, { shapes: [step] }))
  const analysis = createSettledAnalysis(simulation)
  expect(findMarginProblems(analysis.getReport())).toEqual([])
  const higherWall = createSimulation(createWallLevel(-TENTH_PIXEL, { shapes: [step] }))
  const target: Target = { kind: 'coin', x: 10, y: 3 }
  expect(isValidProof(higherWall, analysis.getProof(target), target)).toBe(true)
})

test('the proofs across ordinary gaps hold when every ledge is a tenth of a pixel shorter', () => {
  const failures: string[] = []
  for (let seed = 0; seed < 40; seed++) {
    const createLevel = (inset: number): Level => ({
      ...parseTextLevel(
        `${`${'.'.repeat(32)}\n`.repeat(7)}.P${'.'.repeat(30)}\n###${'.'.repeat(29)}\n${'.'.repeat(32)}`,
      ),
      shapes: [1, 2, 3, 4].map((index) => {
        const x = index * (6 + seed / 57) + inset
        return { role: 'solid', x, y: 8 - (index % 2), width: 3.03 - 2 * inset, height: 1 }
      }),
    })
    const analysis = createSettledAnalysis(createSimulation(createLevel(0)))
    const shorterLedges = createSimulation(createLevel(TENTH_PIXEL))
    expect(findMarginProblems(analysis.getReport())).toEqual([])
    for (const { x, y, status } of listFootholds(analysis.getReport())) {
      const target: Target = { kind: 'foothold', x, y }
      const isHeld = isValidProof(shorterLedges, analysis.getProof(target), target)
      if (status === 'reachable' && shorterLedges.world.isFoothold(x, y) && !isHeld)
        failures.push(`${seed}: ${x}, ${y}`)
    }
  }
  expect(failures).toEqual([])
})
