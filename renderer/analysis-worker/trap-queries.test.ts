import { expect, test } from 'vitest'
import { applyChanges, analyseTestLevel, createTestLevel } from '@shared/analysis/diagnosis/testing'
import { listProblems } from '@shared/analysis/diagnosis/problems'
import { listVerdictChanges } from '@shared/analysis/diagnosis/verdict-changes'
import { formatMiss } from '@shared/analysis/presentation/miss-format'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues } from '@shared/physics/profile'
import { playInputs } from '@shared/playtest/runs'
import { AnalysisSession } from './analysis-session'
import { explainInLevel } from './batch-jobs'
import { deserializeViewModel, serializeViewModel } from './serialization'

const asymmetric = findPreset('asymmetric')

function loadLevel(level) {
  const session = new AnalysisSession(() => 0)
  const input = { level, profile: asymmetric, smallestWindowTicks: 1, effort: 1 }
  const viewModel = [...session.loadLevel('tab', input)].filter(Boolean).at(-1)
  const explain = (request) =>
    explainInLevel(session.loaded, { dependentLevels: [], ...request }).find((explanation) => explanation?.levelFix)
  return { session, viewModel, explain }
}

const listProblemsAfter = (level, { fix }) =>
  listProblems(analyseTestLevel(applyChanges(level, fix.changes))).map(({ text }) => text)

test('a trap when Big is replayed, explained and fixed as Big', () => {
  const level = createTestLevel(...Array(4).fill('......##..'), 'P.*......G', '##########')
  const { session, viewModel, explain } = loadLevel(level)
  const { target } = viewModel.problems[0]
  expect(playInputs(session.loaded.simulation, session.getProof(target)).power).toBe(1)

  const { miss, levelFix } = explain({ target: { kind: 'goal' }, trap: target })
  expect(formatMiss(miss)).toMatch(/Small/)
  expect(listProblemsAfter(level, levelFix)).toEqual([])
})

test('one of several goals is explained by its own miss', () => {
  const level = createTestLevel('G.........', '##........', '##........', '##...P...G', '##########')
  const { viewModel, explain } = loadLevel(level)
  const { miss, levelFix } = explain({ target: viewModel.problems[0].target })
  expect(miss.to.x).toBeLessThan(2)
  expect(listProblemsAfter(level, levelFix)).toEqual([])
})

test('a trap behind the obstacle does not block the fix for that obstacle', () => {
  const level = createTestLevel(
    ...['....#.......', '....#.......', 'P...#......G'],
    ...Array(4).fill('########.###'),
    '############',
  )
  const { levelFix } = loadLevel(level).explain({ target: { kind: 'goal' } })
  expect(listProblemsAfter(level, levelFix)).toEqual([expect.stringMatching(/^A trap \(stuck\) at 8, 11/)])
})

test("a coin's trap survives serialisation", () => {
  const { viewModel } = loadLevel(createTestLevel('Po.....G', ...Array(4).fill('###.####'), '###o####', '###.####'))
  const { coins } = deserializeViewModel(serializeViewModel(viewModel)).report
  expect(coins.map(({ trap }) => trap)).toEqual([undefined, 'doomed'])
})

test('tuning that makes a spring a trap, or loses one goal, is a loss', () => {
  const listChanges = (level, values) => {
    const [before, after] = values.map((each) => analyseTestLevel(level, updateProfileValues(asymmetric, each)))
    return [listVerdictChanges(before, after), listVerdictChanges(after, before)]
  }
  const springPit = createTestLevel('P......G', ...Array(5).fill('###.####'), '###S####', '########')
  const [losses, gains] = listChanges(springPit, [{ springSpeed: 30 }, { springSpeed: 10 }])
  expect(losses).toContainEqual(expect.objectContaining({ isLoss: true, text: expect.stringMatching(/the spring/) }))
  expect(gains).toMatchObject([{ isLoss: false, text: 'The spring at 3, 11 is no longer a trap' }])

  const twoGoals = createTestLevel('G.......', '#.......', '#.......', '#..P...G', '########')
  const [goalLosses] = listChanges(twoGoals, [{ jumpHeight: 4 }, { jumpHeight: 1 }])
  expect(goalLosses[0]).toMatchObject({ isLoss: true, text: 'The goal at 0, 5 is now unreachable' })
})
