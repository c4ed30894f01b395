import { expect, test } from 'vitest'
import { findPreset } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import { listVerdictChanges } from './verdict-changes'
import { analyseTestLevel, createTestLevel } from './testing'

const asymmetric = findPreset('asymmetric')
const analyseBeforeAndAfter = (level, values) =>
  [asymmetric, updateProfileValues(asymmetric, values)].map((profile) => analyseTestLevel(level, profile))
const formatChanges = (before, after) =>
  listVerdictChanges(before, after).map(({ isLoss, text }) => `${isLoss ? '−' : '+'} ${text}`)

test('tuning lists its losses, and the reverse lists them as gains', () => {
  const [before, after] = analyseBeforeAndAfter(createTestLevel('P..............G', '######.....#####'), {
    topSpeed: 4,
  })
  expect(listVerdictChanges(before, after)).toMatchObject([
    { isLoss: true, text: 'The goal is now unreachable' },
    { isLoss: true, bounds: { x: 11, y: 5 } },
  ])
  expect(listVerdictChanges(after, before).map(({ isLoss }) => isLoss)).toEqual([false, false])
  expect(listVerdictChanges(before, before)).toEqual([])
})

test('reaching what is marked is a loss, and reaching the unmarked rest of the ledge is a gain', () => {
  const level = createTestLevel('......o...', '.....###..', '..........', '..........', 'P........G', '##########')
  level.marks = [{ x: 5, y: 5, width: 2, height: 1, note: 'Later' }]
  const [before, after] = analyseBeforeAndAfter(level, { airJumps: 1 })
  expect(formatChanges(before, after)).toEqual([
    '− "Later" is meant to be out of reach, but the coin at 6, 5 is reachable',
    '− The coin at 6, 5 is now reachable',
    '− 2 marked footholds from 5, 5: now reachable',
    '+ 1 foothold from 7, 5: now reachable',
  ])
  expect(formatChanges(after, before)).toEqual([
    '− 1 foothold from 7, 5: no longer reached',
    '+ The coin at 6, 5 is now unreachable',
    '+ 2 marked footholds from 5, 5: no longer reached',
  ])
})

test('reaching a marked goal is a loss', () => {
  const level = createTestLevel('P..............G', '######.......###')
  level.marks = [{ x: 13, y: 5, width: 3, height: 1 }]
  const changes = formatChanges(...analyseBeforeAndAfter(level, { topSpeed: 12 }))
  expect(changes).toContain('− The goal is now reachable')
  expect(changes.filter((text) => text.startsWith('+'))).toEqual([])
})

test('a saved run that tuning breaks is a loss', () => {
  const level = createTestLevel('P......G', '########')
  level.runs = [{ name: 'Walk', inputs: '60R', outcome: 'won', end: { x: 6, y: 5 } }]
  expect(formatChanges(...analyseBeforeAndAfter(level, { topSpeed: 4 }))).toEqual([
    expect.stringMatching(/^− The saved run "Walk"/),
  ])
})

test('a window is listed when it becomes tight or falls below the project’s smallest, and not while it stays wide', () => {
  const level = createTestLevel('P..............G', '######..########')
  const withWindow = (findings, tightestWindowTicks, smallestWindowTicks = 1) => ({
    ...findings,
    smallestWindowTicks,
    route: { ...findings.route, jumps: [] },
    report: { ...findings.report, goal: { ...findings.report.goal, tightestWindowTicks } },
  })
  const findings = analyseTestLevel(level)
  expect(formatChanges(withWindow(findings, 27), withWindow(findings, 21))).toEqual([])
  expect(formatChanges(withWindow(findings, 27), withWindow(findings, 6))).toEqual([
    '− The tightest window went from 27 ticks to 6 ticks',
  ])
  expect(formatChanges(withWindow(findings, 27, 24), withWindow(findings, 21, 24))).toEqual([
    expect.stringMatching(/^− The route has a window of 21 ticks/),
  ])
})
