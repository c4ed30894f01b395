import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { parseLevelFile } from '../../formats/foothold/level-file'
import { parseTextLevel } from '../../formats/text/text-level'
import type { Level, Point } from '../../level/level'
import { findPreset, PRESETS } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { runToCompletion } from '../../slices'
import { getFootholdAt } from '../report/report'
import { createSettledAnalysis, listFootholds } from '../testing/analyse'
import { createRoomRows, generateRoom } from '../testing/one-jump-rooms'
import { SeededRandom } from '../../testing/seeded-random'
import { generateRandomLevel } from '../testing/random-levels'
import { getPointAt } from './feet-paths'
import { createGoallessSimulation, getProbeStatus, judgeGap, probeGap, type Probe, type ProbeContext } from './probe'
import { formatProbe } from '../presentation/probe-format'
import { createTestLevel } from './testing'

/** Multiplies the number of seeds, for a longer run by hand. */
const SEED_FACTOR = Number(process.env.SEED_FACTOR ?? 1)

const createGap = (width: number, topRow = 'P') => createTestLevel(topRow, `${'#'.repeat(8)}${'.'.repeat(width)}####`)

function loadSample(name: string): Level {
  return parseLevelFile(readFileSync(new URL(`../../../levels/${name}.level.json`, import.meta.url), 'utf8'))
}

function createContext(level: Level, presetId = 'asymmetric', smallestWindowTicks = 1) {
  const profile = findPreset(presetId)!
  const analysis = createSettledAnalysis(new Simulation(createWorld(level), profile), { smallestWindowTicks })
  return { simulation: createGoallessSimulation(level, profile), analysis, report: analysis.getReport() }
}

/** Both steps, in the order in which the editor runs them. */
function runProbe(context: ProbeContext, from: Point, to: Point): Probe {
  const probe = runToCompletion(probeGap(context, { from, to }))
  if (probe.hop || probe.verdict) return probe
  return { ...probe, verdict: runToCompletion(judgeGap(context, { from, to })) ?? undefined }
}

/** From column 5 to the level's last column. */
const probeAcross = (level: Level, y = 5) => runProbe(createContext(level), { x: 5, y }, { x: level.width - 1, y })

test('a hurt cell that fills a corridor is named as the cause', () => {
  const probe = probeAcross(createTestLevel('##########', 'P......!..', '##########'), 6)
  expect(formatProbe(probe, 60)).toEqual(['No', 'A hazard is in the way'])
})

test('the probe says yes with a window and a take-off, or no with the miss', () => {
  const hop = probeAcross(createGap(5)).hop!
  expect(hop.windowTicks).toBe(5)
  expect(hop.takeOff!.maxX).toBeGreaterThan(7.5)
  expect(getPointAt(hop.route).y).toBeCloseTo(6)
  expect(formatProbe(probeAcross(createGap(7)), 60)).toEqual(['No', expect.stringMatching(/^Short by/)])
})

test('the drawn hop includes the run from a distant start', () => {
  const level = createTestLevel('P', `${'#'.repeat(40)}...####`)
  expect(getPointAt(probeAcross(level).hop!.route).x).toBeGreaterThan(42)
})

test('winning on the way is not crossing the gap', () => {
  expect(getProbeStatus(probeAcross(createGap(9, 'P......G')))).toBe('unreachable')
  const level = createGap(9)
  expect(getProbeStatus(probeAcross({ ...level, edges: { ...level.edges, bottom: 'exit' } }))).toBe('unreachable')
})

test('a goal that fills a corridor is named as the cause', () => {
  const probe = probeAcross(createTestLevel('############', 'P......G....', '############'), 6)
  expect(formatProbe(probe, 60)).toEqual(['No', 'The goal ends the run first'])
})

test('it says no only with a bound', () => {
  const unmodelled = [{ x: 11, y: 6, width: 1, height: 1, type: 'lift', treatedAs: null }]
  const lifted = probeAcross({ ...createGap(9), unmodelled })
  expect(getProbeStatus(lifted)).toBe('unknown')
  expect(formatProbe(lifted, 60).at(-1)).toMatch(/not modelled/)

  const detour = probeAcross(createTestLevel('P', `########${'....##'.repeat(30)}`))
  expect(getProbeStatus(detour)).not.toBe('unreachable')
  expect(formatProbe(detour, 60).join()).toMatch(/^Yes,In \d+ jumps|another way/)
})

describe('hatched cells', () => {
  const unmodelled = [{ x: 8, y: 6, width: 1, height: 1, type: 'crate', treatedAs: null }]

  test('one that fills a corridor makes the answer unknown', () => {
    const probe = probeAcross({ ...createTestLevel('############', 'P...........', '############'), unmodelled }, 6)
    expect(getProbeStatus(probe)).toBe('unknown')
    expect(formatProbe(probe, 60).at(-1)).toBe('Not ruled out: near something that is not modelled')
  })

  test('one on an open floor is jumped over', () => {
    const probe = probeAcross({ ...createTestLevel('.', 'P...........', '############'), unmodelled }, 6)
    expect(probe.hop!.route.jumps).toHaveLength(1)
  })

  test('a door on the far ledge keeps the cells behind it unknown', () => {
    const level = createTestLevel('..........#####', 'P..............', '#######..######')
    const door = { x: 12, y: 0, width: 1, height: 7, type: 'door', treatedAs: null }
    expect(getProbeStatus(probeAcross({ ...level, unmodelled: [door] }, 6))).toBe('unknown')
  })
})

describe('power states', () => {
  test.each([
    [
      { x: 4, y: 10 },
      { x: 8, y: 14 },
    ],
    [
      { x: 2, y: 14 },
      { x: 4, y: 10 },
    ],
    [
      { x: 3, y: 10 },
      { x: 7, y: 14 },
    ],
  ])('an end may be on a power-up: %o to %o', (from, to) => {
    expect(getProbeStatus(runProbe(createContext(loadSample('06-grow-up'), 'classic'), from, to))).toBe('reachable')
  })

  test('a player who arrives Big does not fit through a tunnel', () => {
    const level = createTestLevel('############', '.........###', 'P.*.........', '############')
    const probe = runProbe(createContext(level, 'classic'), { x: 6, y: 7 }, { x: 11, y: 7 })
    expect(getProbeStatus(probe)).toBe('unreachable')
    expect(formatProbe(probe, 60).at(-1)).toBe('For a Big player')
  })
})

test('the run-up fits on the ledge, however far the player then swims', () => {
  const { hop } = runProbe(createContext(loadSample('07-deep-end'), 'classic'), { x: 2, y: 7 }, { x: 27, y: 4 })
  expect(hop!.takeOff?.runUpLength ?? 0).toBeLessThanOrEqual(4)
})

test('a longer gap needs a longer run-up', () => {
  const [short, long] = [3, 9].map((gapWidth) => {
    const level = createTestLevel('P', `${'#'.repeat(14)}${'.'.repeat(gapWidth)}####`)
    return runProbe(createContext(level, 'classic'), { x: 5, y: 5 }, { x: level.width - 1, y: 5 }).hop!.takeOff!
  })
  expect(short.runUpLength).toBe(0)
  expect(long.runUpLength).toBe(1.25)
})

describe('properties', { timeout: 30_000 * SEED_FACTOR }, () => {
  test('the probe and the route give one gap the same window', () => {
    let crossedCount = 0
    for (let seed = 0; seed < 24 * SEED_FACTOR; seed++) {
      const room = generateRoom(new SeededRandom(seed))
      const level = parseTextLevel(createRoomRows({ ...room, gapWidth: Math.min(room.gapWidth, 3) }).join('\n'))
      const context = createContext(level, PRESETS[seed % PRESETS.length].id, seed % 3 ? 1 : 30)
      const { goal } = context.report
      if (goal!.status !== 'reachable') continue
      crossedCount++
      const start = context.simulation.world.start!
      const to = { x: level.width - 3, y: start.y - room.rise }
      expect(runProbe(context, start, to).hop?.windowTicks, `seed ${seed}`).toBe(goal!.tightestWindowTicks)
    }
    expect(crossedCount).toBeGreaterThan(12)
  })

  test('the probe never contradicts the overlay', () => {
    const statuses = new Set<string>()
    for (let seed = 0; seed < 8 * SEED_FACTOR; seed++) {
      const random = new SeededRandom(seed)
      const level = generateRandomLevel(random, 18, 10)
      const door = {
        x: 7 + random.nextInteger(8),
        y: random.nextInteger(6),
        width: 1,
        height: 10,
        type: 'door',
        treatedAs: null,
      }
      if (seed % 3 === 0) level.unmodelled.push(door)
      const context = createContext(level, PRESETS[seed % PRESETS.length].id)
      const start = context.simulation.world.start!
      const footholds = listFootholds(context.report)
      const reachable = footholds.filter(({ status }) => status === 'reachable')

      for (let sample = 0; sample < 4 && reachable.length > 0; sample++) {
        const isFromStart = sample < 2 && getFootholdAt(context.report, start.x, start.y)?.status === 'reachable'
        const from = isFromStart ? start : random.pickItem(...reachable)
        const to = random.pickItem(...footholds)
        const status = getProbeStatus(runProbe(context, { x: from.x, y: from.y }, { x: to.x, y: to.y }))
        statuses.add(status)
        const label = `seed ${seed}, from ${from.x},${from.y} to ${to.x},${to.y}`
        if (to.status === 'unreachable') expect(status, label).toBe('unreachable')
        if (to.reason === 'unmodelled') expect(status, label).toBe('unknown')
        if (isFromStart && to.status === 'reachable') expect(status, label).not.toBe('unreachable')
      }
    }
    expect(statuses.size).toBe(3)
  })
})
