import { describe, expect, test } from 'vitest'
import type { Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { findPreset } from '../../physics/presets'
import { playInputs } from '../../playtest/runs'
import { formatCause } from '../presentation/cause-format'
import { formatMiss } from '../presentation/miss-format'
import { formatProbe } from '../presentation/probe-format'
import { applyLevelFix, explainTestLevel, probeTestLevel } from '../testing/queries'
import { getPointAt } from './feet-paths'
import { simulateLocalJumpArcs } from './local-reach'
import { listProblems } from './problems'
import { addShapes, analyseTestLevel, createTestLevel } from './testing'

const createShuttlePath = (x: number, y: number, seconds: number) => [
  { x: 0, y: 0, seconds },
  { x, y, seconds },
]

function createFerry(x: number, distance: number, fields: Partial<Shape> = {}): Shape {
  return { role: 'oneWay', x, y: 6, width: 2, height: 0.25, path: createShuttlePath(distance, 0, 2.5), ...fields }
}

/** Two banks of four tiles, with their ground at y = 6. */
function createRiver(width: number, ...shapes: Shape[]): Level {
  return addShapes(createTestLevel(`P${'.'.repeat(width + 6)}G`, `####${'.'.repeat(width)}####`), ...shapes)
}

/** A hazard that closes a corridor one tile high, except while it is raised for `openSeconds`. */
function createGate(openSeconds: number): Level {
  const path = [
    { x: 0, y: 0, seconds: 2 },
    { x: 0, y: 0, seconds: 0.05 },
    { x: 0, y: -2, seconds: openSeconds },
    { x: 0, y: -2, seconds: 0.05 },
  ]
  const level = createTestLevel('############', 'P..........G', '############')
  return addShapes(level, { role: 'hazard', x: 6, y: 6, width: 1, height: 1, path })
}

function expectWinAfterFix(level: Level, expectedText: RegExp): void {
  const { fix } = explainTestLevel(level).levelFix!
  expect(fix!.text).toMatch(expectedText)
  expect(analyseTestLevel(applyLevelFix(level, fix!)).report.goal!.status).toBe('reachable')
}

describe('the route', () => {
  test('waits for a ferry, and shows where it is at the landing', () => {
    const { simulation, report, route } = analyseTestLevel(createRiver(20, createFerry(6, 14, { offsetSeconds: 1.5 })))
    expect(playInputs(simulation, report.goal!.inputs!).outcome).toBe('won')
    expect(Math.max(...route!.waits.map(({ startTick, endTick }) => endTick - startTick))).toBeGreaterThan(60)
    expect(route!.platforms.map(({ moment }) => moment)).toEqual(['approaching', 'landing', 'leaving'])
    const [left] = route!.platforms[1].outline[0]
    expect(Math.abs(getPointAt(route!, route!.jumps[0].endTick).x - left - 1)).toBeLessThan(1.5)
    expect(report.goal!.tightestWindowTicks).toBeGreaterThan(8)
  })

  test('has the window of a departure that needs no jump', () => {
    const findings = analyseTestLevel(createGate(0.5))
    const { jumps, waits, inputs, tightestWindowTicks } = findings.report.goal!
    const { endTick } = waits!.at(-1)!
    const winsWithShift = (shift: number) => {
      const shifted = [
        ...inputs!.subarray(0, Math.min(endTick, endTick + shift)),
        ...Array(Math.max(0, shift)).fill(0),
        ...inputs!.subarray(endTick),
      ]
      return playInputs(findings.simulation, shifted).outcome === 'won'
    }
    expect(jumps).toEqual([])
    expect(tightestWindowTicks).toBe(Array.from({ length: 81 }, (_, index) => index - 40).filter(winsWithShift).length)
    expect(listProblems({ ...findings, smallestWindowTicks: 60 })[0].text).toMatch(
      /^The departure at \d, 6 has a window of/,
    )
    expect(analyseTestLevel(createGate(1)).report.goal!.tightestWindowTicks).toBe(tightestWindowTicks! + 30)
  })
})

describe('the probe', () => {
  const level = createRiver(20, createFerry(6, 14, { offsetSeconds: 1.5 }))

  test.each([
    ['to', { x: 2, y: 5 }, { x: 12, y: 5 }],
    ['from', { x: 10, y: 5 }, { x: 25, y: 5 }],
  ])('finds the jump %s a platform, on the route and off it', (_, from, to) => {
    for (const entities of [level.entities, level.entities.filter(({ kind }) => kind !== 'goal')]) {
      const probe = probeTestLevel({ ...level, entities }, from, to)
      expect(formatProbe(probe, 60)[0]).toBe('Yes')
      expect(probe.hop!.windowTicks).toBeGreaterThan(8)
    }
  })

  test('says by how much a path is too short', () => {
    const probe = probeTestLevel(createRiver(20, createFerry(6, 6)), { x: 8, y: 5 }, { x: 25, y: 5 })
    expect(formatProbe(probe, 60)).toEqual(['No', expect.stringMatching(/^Short by/)])
  })
})

test('arcs leave a platform where it passes the cell', () => {
  const arcs = simulateLocalJumpArcs(createRiver(20, createFerry(6, 14)), findPreset('asymmetric')!, { x: 15, y: 5 })
  expect(arcs.map(({ style }) => style)).toEqual(['standing', 'standing', 'standing', 'running', 'running'])
  for (const arc of arcs) {
    expect(getPointAt(arc, 0).y).toBeCloseTo(6)
    expect(Math.abs(getPointAt(arc, 0).x - 15.5)).toBeLessThan(1.6)
  }
})

describe('why not', () => {
  test('says that two platforms are out of step, and shifts a phase', () => {
    const level = createRiver(28, createFerry(5, 10), createFerry(19, 10))
    expect(formatCause(explainTestLevel(level, { until: 'miss' }).cause!)).toBe(
      'The platform at 5, 6 and the platform at 19, 6 are out of step: they never come closer than 12 tiles.',
    )
    expectWinAfterFix(level, /^Shift the phase of the platform at 19, 6 by 2.5 s$/)
  })

  test('measures a miss from the end of a path, and lengthens the path', () => {
    const getMiss = (distance: number) =>
      explainTestLevel(createRiver(20, createFerry(6, distance)), { until: 'miss' }).miss!
    expect(formatMiss(getMiss(6))).toMatch(/^short by/)
    expect(getMiss(5).shortBy - getMiss(6).shortBy).toBeCloseTo(1, 0)
    expectWinAfterFix(createRiver(20, createFerry(6, 6)), /^Lengthen the path of the platform at 6, 6 by/)
  })

  test('names a moving hazard that cannot be passed', () => {
    const level = addShapes(createTestLevel('############', 'P..........G', '############'), {
      role: 'hazard',
      x: 5,
      y: 6,
      width: 1,
      height: 1,
      path: createShuttlePath(0.5, 0, 1),
    })
    // The bound does not rule this out, so the search would use all of its budget.
    const { cause, levelFix } = explainTestLevel(level, { effort: 0.01 })
    expect(formatCause(cause!)).toMatch(/^The moving hazard at 5, 6 is in the way/)
    expect(levelFix!.fix!.text).toBe('Remove the moving hazard at 5, 6')
  })
})
