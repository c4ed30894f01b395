import { expect, test } from 'vitest'
import { analyseTestLevel, createTestLevel } from '@shared/analysis/diagnosis/testing'
import { InputError } from '@shared/errors'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues } from '@shared/physics/profile'
import { playInputs } from '@shared/playtest/runs'
import { AnalysisSession } from './analysis-session'
import { checkLevel, explainInLevel } from './batch-jobs'
import { serializeInput, deserializeInput } from './serialization'

const asymmetric = findPreset('asymmetric')
const createGapLevel = (width) => createTestLevel('P..............G', `####${'.'.repeat(width)}`.padEnd(16, '#'))
const createInput = (level, profile = asymmetric) => ({
  level,
  profile: { ...profile },
  smallestWindowTicks: 1,
  effort: 1,
})
const collectResponses = (task) => [...task].filter(Boolean)

test('an edit updates the same analysis, and settles on the verdicts of a new one', () => {
  const session = new AnalysisSession(() => 0)
  collectResponses(session.loadLevel('tab', createInput(createGapLevel(2))))
  const { analysis, simulation } = session.loaded
  expect(playInputs(simulation, session.getProof({ kind: 'goal' })).outcome).toBe('won')

  const viewModel = collectResponses(session.loadLevel('tab', createInput(createGapLevel(9)))).at(-1)
  expect(session.loaded.analysis).toBe(analysis)
  expect(viewModel.report).toEqual(analyseTestLevel(createGapLevel(9)).report)
  expect(viewModel).toMatchObject({ errorCount: 1, problems: [{ kind: 'goal' }] })
  expect(session.getProof({ kind: 'goal' })).toBeNull()
})

test.each([
  ['tab', 'other', createGapLevel(9), asymmetric],
  ['profile', 'tab', createGapLevel(4), updateProfileValues(asymmetric, { topSpeed: 3 })],
])('another %s keeps no verdict or proof of the previous one', (_, tabId, level, profile) => {
  const session = new AnalysisSession(() => 0)
  collectResponses(session.loadLevel('tab', createInput(createGapLevel(4))))
  expect(session.getProof({ kind: 'goal' })).not.toBeNull()

  const task = session.loadLevel(tabId, createInput(level, profile))
  expect(session.getProof({ kind: 'goal' })).toBeNull()
  expect(collectResponses(task).at(-1).report).toEqual(analyseTestLevel(level, profile).report)
})

test('view models are streamed as time passes, and only the last is settled', () => {
  let timeMs = 0
  const session = new AnalysisSession(() => (timeMs += 40))
  const viewModels = collectResponses(session.loadLevel('tab', createInput(createGapLevel(4))))
  expect(viewModels.length).toBeGreaterThan(1)
  expect(viewModels.findIndex(({ report }) => report.settled)).toBe(viewModels.length - 1)
})

test('a level without a start is refused, and no query is answered from the previous level', () => {
  const session = new AnalysisSession()
  collectResponses(session.loadLevel('tab', createInput(createGapLevel(2))))
  expect(() => session.loadLevel('tab', createInput({ ...createGapLevel(2), entities: [] }))).toThrow(InputError)
  expect(session.getProof({ kind: 'goal' })).toBeNull()
  const request = { target: { kind: 'goal' }, dependentLevels: [] }
  expect(collectResponses(explainInLevel(session.loaded, request))).toEqual([{ miss: null }])
})

test('an explanation gives the miss before the fixes', () => {
  const session = new AnalysisSession()
  session.loadLevel('tab', createInput(createGapLevel(6)))
  const task = explainInLevel(session.loaded, { target: { kind: 'goal' }, dependentLevels: [] })
  const [first, second] = task.filter(Boolean).take(2)
  expect(first).toEqual({ cause: null, miss: expect.objectContaining({ isLast: true }), unmodelledObstacle: null })
  expect(second.levelFix.fix.opens).toBe('target')
})

test('a check compares the profile with its baseline', () => {
  const input = createInput(createGapLevel(4), updateProfileValues({ ...asymmetric, fixtures: [] }, { topSpeed: 3 }))
  const [summary] = collectResponses(checkLevel({ input, baseline: asymmetric }))
  expect(summary).toMatchObject({ goal: 'unreachable', errorCount: 1 })
  expect(summary.changes[0]).toMatchObject({ isLoss: true, text: 'The goal is now unreachable' })
})

test('the hitbox of an entity reaches the worker', () => {
  const level = createGapLevel(2)
  const box = { x: 0.25, y: 0.25, width: 0.5, height: 0.5 }
  level.entities.push({ kind: 'coin', x: 2, y: 5, hitbox: { inner: box, outer: box } })
  expect(deserializeInput(serializeInput(createInput(level))).level.entities).toEqual(level.entities)
})

test('the profile at a foothold has the abilities that the player arrives with', () => {
  const level = createGapLevel(2)
  level.entities.push({ kind: 'ability', x: 2, y: 5, values: { airJumps: 1 } })
  // A low roof makes every run pass through the ability.
  level.cells.copyWithin(0, level.width * 6, level.width * 6 + 4)
  for (let y = 1; y < 5; y++) level.cells.copyWithin(level.width * y, 0, 4)
  const session = new AnalysisSession(() => 0)
  collectResponses(session.loadLevel('tab', createInput(level)))
  expect(session.getProfileAt({ x: 0, y: 5 }).values.airJumps).toBe(0)
  expect(session.getProfileAt({ x: 10, y: 5 }).values.airJumps).toBe(1)
})
