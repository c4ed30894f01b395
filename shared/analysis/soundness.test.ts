import { describe, expect, test } from 'vitest'
import { Cell, CELL_KINDS } from '../level/cells'
import { MODELS, type ModelId } from '../physics/models'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { createWorld } from '../mechanics'
import { playInputs } from '../playtest/runs'
import { runToCompletion } from '../slices'
import { Analysis } from './analysis'
import { Bound } from './bound/bound'
import { BoundRefiner } from './bound/bound-refiner'
import { BoundResult } from './bound/bound-result'
import type { Report, Target } from './report/report'
import { listFootholds } from './testing/analyse'
import { generateRandomLevel, generateRandomProfile } from './testing/random-levels'
import { runRandomRollouts, isValidProof } from './testing/random-play'
import { SeededRandom } from '../testing/seeded-random'

/** Yields `count` seeded levels and profiles, skipping those in which the body does not fit at the start. */
function* generateCases(model: ModelId, count: number, firstSeed: number, height = 14) {
  for (let seed = firstSeed; count > 0; seed++) {
    const random = new SeededRandom(seed)
    // Every fourth is tall enough to have fall boundaries.
    const level = generateRandomLevel(random, 22, seed % 4 ? height : 3 * height)
    const profile = generateRandomProfile(random, model)
    const simulation = new Simulation(createWorld(level), profile)
    if (!simulation.trySpawn(simulation.world.start)) continue
    count--
    yield { seed, random, level, profile, simulation }
  }
}

/** Stops after `sliceCount` yields. An intermediate report must be as sound as a settled one. */
function getReportAfterSlices(analysis: Analysis, sliceCount = 60): Report {
  const steps = analysis.runUntilSettled()
  for (let slice = 0; slice < sliceCount; slice++) if (steps.next().done) break
  return analysis.getReport()
}

function listVerdicts(report: Report): [Target, string][] {
  return [
    ...(report.goal ? [[{ kind: 'goal' }, report.goal.status]] : []),
    ...listFootholds(report).map(({ x, y, status }) => [{ kind: 'foothold', x, y }, status]),
    ...report.coins.map(({ x, y, status }) => [{ kind: 'coin', x, y }, status]),
  ]
}

const listInvalidProofs = (analysis: Analysis, report: Report) =>
  listVerdicts(report).filter(
    ([target, status]) =>
      status === 'reachable' && !isValidProof(analysis.simulation, analysis.getProof(target), target),
  )

describe.each(Object.keys(MODELS) as ModelId[])('with %s', (model) => {
  test('random play never leaves the bound', () => {
    let reachedCount = 0
    let unreachableCount = 0
    for (const { seed, random, simulation } of generateCases(model, model === 'kinematic' ? 40 : 25, 0)) {
      const bound = new Bound(simulation)
      const start = bound.getNodeAt(simulation.spawn())
      const refiner = new BoundRefiner(bound)
      refiner.reset([start])
      const result = runToCompletion(BoundResult.create(bound, start, runToCompletion(refiner.getGraph())))
      const getFlags = (target: Target) => {
        if (target.kind === 'goal') return result.anyGoalFlags
        const { kind, x, y } = target
        return kind === 'coin' ? result.getCoinFlags(x, y) : result.getFootholdFlags(x, y)
      }
      const { reachedTargets } = runRandomRollouts(simulation, random, 600)
      const targetsOutsideBound = reachedTargets.filter((target) => !getFlags(target))
      expect(targetsOutsideBound, `seed ${seed}`).toEqual([])
      reachedCount += reachedTargets.length
      for (let y = 0; y < simulation.world.height; y++)
        for (let x = 0; x < simulation.world.width; x++)
          if (simulation.world.isFoothold(x, y) && !result.getFootholdFlags(x, y)) unreachableCount++
    }
    expect(reachedCount).toBeGreaterThan(400)
    expect(unreachableCount).toBeGreaterThan(20)
  })

  test('the route wins, in whole ticks, at any tick rate', () => {
    let jumpCount = 0
    for (const { seed, random, level, profile } of generateCases(model, 10, 700)) {
      const simulation = new Simulation(
        createWorld(level),
        updateProfileValues(profile, { tickRate: 20 + random.nextInteger(130) }),
      )
      const { goal } = getReportAfterSlices(new Analysis(simulation), 150)
      if (!goal?.jumps) continue
      expect(isValidProof(simulation, goal.inputs, { kind: 'goal' }), `seed ${seed}`).toBe(true)
      expect(
        goal.jumps.filter(({ windowTicks }) => !Number.isInteger(windowTicks ?? 0)),
        `seed ${seed}`,
      ).toEqual([])
      jumpCount += goal.jumps.length
    }
    expect(jumpCount).toBeGreaterThan(0)
  })

  test('every proof replays, and no trap can be won from', () => {
    let proofCount = 0
    for (const { seed, random, simulation } of generateCases(model, 8, 1001)) {
      const analysis = new Analysis(simulation)
      const report = getReportAfterSlices(analysis, 250)
      expect(listInvalidProofs(analysis, report), `seed ${seed}`).toEqual([])
      proofCount += listVerdicts(report).filter(([, status]) => status === 'reachable').length
      for (const trap of listFootholds(report).filter(({ trap }) => trap === 'stuck' || trap === 'doomed')) {
        const trappedState = playInputs(simulation, analysis.getTrapInputs(trap))
        expect([trappedState.grounded, trappedState.outcome], `seed ${seed}`).toEqual([true, 'playing'])
        const { reachedTargets, hasDied } = runRandomRollouts(simulation, random, 60, trappedState)
        expect(reachedTargets, `seed ${seed}`).not.toContainEqual({ kind: 'goal' })
        expect(hasDied && trap.trap === 'stuck', `seed ${seed}`).toBe(false)
      }
    }
    expect(proofCount).toBeGreaterThan(100)
  })

  test('the result after an edit never contradicts a fresh analysis', () => {
    let comparedCount = 0
    for (const { seed, random, level, profile, simulation } of generateCases(model, 4, 2001, 12)) {
      const analysis = new Analysis(simulation, { skipWindows: true })
      getReportAfterSlices(analysis)
      for (let edit = 0; edit < 5; edit++) {
        const editedRegion = {
          x: 7 + random.nextInteger(12),
          y: random.nextInteger(level.height - 3),
          width: 1 + random.nextInteger(3),
          height: 1 + random.nextInteger(3),
        }
        const cell = random.pickItem(Cell.solid, Cell.solid, Cell.empty, random.nextInteger(CELL_KINDS.length))
        for (let y = editedRegion.y; y < editedRegion.y + editedRegion.height; y++)
          level.cells.fill(
            cell,
            y * level.width + editedRegion.x,
            y * level.width + editedRegion.x + editedRegion.width,
          )
        const editedSimulation = new Simulation(createWorld(level), profile)
        analysis.update(editedSimulation)
        const report = getReportAfterSlices(analysis)
        expect(listInvalidProofs(analysis, report), `seed ${seed}, edit ${edit}`).toEqual([])

        const expectedVerdicts = listVerdicts(
          getReportAfterSlices(new Analysis(editedSimulation, { skipWindows: true })),
        )
        const comparisons = listVerdicts(report).flatMap(([target, status], index) =>
          status === 'unknown' || expectedVerdicts[index][1] === 'unknown'
            ? []
            : [{ target, isEqual: status === expectedVerdicts[index][1] }],
        )
        expect(
          comparisons.filter(({ isEqual }) => !isEqual),
          `seed ${seed}, edit ${edit}`,
        ).toEqual([])
        comparedCount += comparisons.length
      }
    }
    expect(comparedCount).toBeGreaterThan(300)
  })
})
