import { expect, test } from 'vitest'
import { rankQuestions, type LevelStatus } from './questions'
import type { UnknownCause } from './unknown-causes'

const createRoleCause = (name: string, unknownShare: number, affectsGoal = false): UnknownCause => ({
  kind: 'role',
  name,
  unknownShare,
  affectsGoal,
})
const createStatus = (path: string, fields: Partial<LevelStatus>): LevelStatus => ({
  path,
  causes: [],
  undecodedParameters: [],
  ...fields,
})

test('questions are merged across levels, and sorted by goals, then by other verdicts', () => {
  const questions = rankQuestions([
    createStatus('a', { causes: [createRoleCause('Crate', 5), createRoleCause('Fan', 90)] }),
    createStatus('b', { causes: [createRoleCause('Mushroom', 2, true), createRoleCause('Crate', 5)] }),
    createStatus('c', { causes: [createRoleCause('Mushroom', 2, true)] }),
    createStatus('d', { missingMarker: 'start' }),
  ])
  expect(questions.map(({ subject, levelPaths }) => [subject, levelPaths])).toEqual([
    ['Mushroom', ['b', 'c']],
    ['d', ['d']],
    ['Fan', ['a']],
    ['Crate', ['a', 'b']],
  ])
})

test('a missing value of the player is asked for, first if a goal depends on it', () => {
  const roleCause = createRoleCause('Fan', 90)
  const listSubjects = (causes: UnknownCause[]) =>
    rankQuestions([createStatus('a', { causes, undecodedParameters: ['gravity'] })]).map(({ subject }) => subject)
  expect(listSubjects([roleCause])).toEqual(['Fan', 'gravity'])
  expect(listSubjects([roleCause, { kind: 'player', name: '', unknownShare: 1, affectsGoal: true }])).toEqual([
    'gravity',
    'Fan',
  ])
})
