import { expect, test } from 'vitest'
import { findPreset } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import { listProblems } from './problems'
import { analyseTestLevel, createTestLevel } from './testing'

const asymmetric = findPreset('asymmetric')
const listProblemTexts = (findings) => listProblems(findings).map(({ severity, text }) => `${severity}: ${text}`)
const createShelfLevel = () =>
  createTestLevel('......o...', '.....###..', '..........', '..........', 'P........G', '##########')
const createGapLevel = () => createTestLevel('P..............G', '######.....#####')

test('an unreachable coin is a problem, and an unreachable foothold is not', () => {
  expect(listProblemTexts(analyseTestLevel(createShelfLevel()))).toEqual(['error: The coin at 6, 5 is unreachable'])
})

test('a mark excuses what is in it, and is a problem once a double jump gets there', () => {
  const level = { ...createShelfLevel(), marks: [{ x: 5, y: 5, width: 3, height: 1, note: 'Later' }] }
  expect(listProblemTexts(analyseTestLevel(level))).toEqual([])
  const problems = listProblems(analyseTestLevel(level, updateProfileValues(asymmetric, { airJumps: 1 })))
  expect(problems).toMatchObject([
    { kind: 'mark', text: '"Later" is meant to be out of reach, but the coin at 6, 5 is reachable' },
  ])
})

test('a mark on one of two goals is broken only by that goal', () => {
  const level = createTestLevel('......G...', '.....###..', '..........', '..........', 'P........G', '##########')
  expect(listProblemTexts(analyseTestLevel({ ...level, marks: [{ x: 6, y: 5, width: 1, height: 1 }] }))).toEqual([])
  expect(listProblemTexts(analyseTestLevel({ ...level, marks: [{ x: 9, y: 9, width: 1, height: 1 }] }))).toEqual([
    'error: The goal at 6, 5 is unreachable',
    'error: The region at 9, 9 is meant to be out of reach, but the goal at 9, 9 is reachable',
  ])
})

test('a marked goal in mid-air is judged while the route ends on another', () => {
  const level = createTestLevel('G...........', '............', '.........P.G', '############')
  level.marks = [{ x: 0, y: 5, width: 1, height: 1, note: 'Secret' }]
  expect(listProblemTexts(analyseTestLevel(level))).toEqual([
    'error: "Secret" is meant to be out of reach, but the goal at 0, 5 is reachable',
  ])
})

test('the floors of one pit are one trap', () => {
  const pit = createTestLevel('P.......G', '###...###', '###...###', '###...###', '###...###', '####..###', '#########')
  expect(listProblems(analyseTestLevel(pit))).toMatchObject([
    { kind: 'trap', region: { x: 3, y: 9, width: 3, height: 2 } },
  ])
})

test('a jump tighter than the project accepts is a problem at its take-off', () => {
  const findings = analyseTestLevel(createGapLevel())
  expect(listProblemTexts(findings)).toEqual([])
  expect(listProblemTexts({ ...findings, smallestWindowTicks: 30 })).toEqual([
    expect.stringMatching(
      /^error: The jump at [56], 5 has a window of \d+ ticks? \(\d+ ms\), the widest found; the project asks for 30$/,
    ),
  ])
})

test('broken fixtures and saved runs are problems, and assumptions are notes', () => {
  const level = createTestLevel('P...~...G', '#########')
  level.runs = [{ name: 'Walk', inputs: '5R', outcome: 'won', end: { x: 8, y: 5 } }]
  level.unmodelled = [{ x: 2, y: 5, width: 1, height: 1, type: 'door', treatedAs: 'open' }]
  const problems = listProblems(analyseTestLevel(level, updateProfileValues(asymmetric, { jumpHeight: 2 })))
  expect(problems.map(({ kind }) => kind)).toEqual(['fixture', 'run', 'caveat', 'unmodelled'])
  expect(problems.at(-1)).toMatchObject({ severity: 'note', text: expect.stringMatching(/"door" \(1 place\) as open/) })
})
