import { expect, test } from 'vitest'
import { EPSILON } from '../../physics/tolerances'
import type { StateBox } from '../../state-space/state-box'
import { createBox, listBoxBounds } from '../../state-space/testing/boxes'
import { createTrajectory } from '../../state-space/testing/trajectories'
import type { TrajectoryStep } from '../../state-space/trajectory-bound'
import { createTestSimulation } from '../../testing/play'
import { BoundModel } from './bound-model'
import { BoxSweeper } from './box-sweeper'
import { ContactResolver } from './contact-resolver'
import { RunUpLimit } from './run-up-limit'

interface SweepSetup extends Partial<TrajectoryStep> {
  direction?: number
  cornerCorrection?: number
  runUpLimit?: RunUpLimit
}

/** Sweeps a body half a cell square, whose feet are at the bottom of row 2, from x = 4 to 5 by default. */
function sweepBox(rows: string[], setup: SweepSetup, source: Partial<StateBox> = {}) {
  const { direction = 0, cornerCorrection = 0, runUpLimit = null, maxAbsDx = 0, ...stepFields } = setup
  const set = { bodyWidth: 0.5, bodyHeight: 0.5, cornerCorrection }
  const model = new BoundModel(createTestSimulation('asymmetric', ['P.........', ...rows, '..........'], { set }))
  const sweeper = new BoxSweeper(model, new ContactResolver(model))
  sweeper.runUpLimit = runUpLimit
  const mode = model.modes.getMode({ stateId: 0, spentAirMovesId: 0, direction, isMuted: false })
  const defaults = { minAwayDx: -maxAbsDx, minDy: 0, maxDy: 0, keepsVelocityAtCeiling: false, minFallDistance: 0 }
  const box = createBox({ x0: 4, x1: 5, y0: 2.75, y1: 2.75, top: 2, bottom: 2, mode, ...source })
  sweeper.sweep(box, { ...defaults, maxAbsDx, ...stepFields })
  return {
    airborne: listBoxBounds(sweeper.airborne),
    atCeilings: listBoxBounds(sweeper.atCeilings),
    atFloors: listBoxBounds(sweeper.atFloors),
  }
}

test('the x interval grows by maxAbsDx on each side, up to a wall', () => {
  expect(sweepBox(['.', '.'], { maxAbsDx: 1.5 }).airborne).toEqual([[2.5, 6.5, 2.75, 2.75]])
  expect(sweepBox(['.', '..#...#'], { maxAbsDx: 1.5 }).airborne).toEqual([[3, 5.5, 2.75, 2.75]])
})

test('a vertical range is split wherever the overlapped rows change', () => {
  expect(sweepBox(['.', '.', '.'], { minDy: 0.125, maxDy: 1 }).airborne).toEqual([
    [4, 5, 2.875, 3],
    [4, 5, 3, 3.5],
    [4, 5, 3.5, 3.75],
  ])
})

test('a floor stops a fall of any speed, and the positions beside it continue', () => {
  expect(sweepBox(['.', '.', '#####', '.'], { minDy: 2, maxDy: 2 }, { x1: 7 })).toEqual({
    airborne: [[5, 7, 4.75, 4.75]],
    atCeilings: [],
    atFloors: [[4, 7, 3, 3]],
  })
})

test('a ceiling stops the positions under it, and the positions beside it continue', () => {
  expect(sweepBox(['#####', '.'], { minDy: -1, maxDy: -1 }, { x1: 7 })).toEqual({
    airborne: [[5, 7, 1.75, 1.75]],
    atCeilings: [[4, 5 - EPSILON, 2.5, 2.5]],
    atFloors: [],
  })
})

test('with keepsVelocityAtCeiling, the stopped positions stay airborne', () => {
  expect(sweepBox(['########', '.'], { minDy: -1, maxDy: -1, keepsVelocityAtCeiling: true })).toMatchObject({
    airborne: [[4, 5, 2.5, 2.5]],
    atCeilings: [],
  })
})

test('a one-way cell stops a fall and not a rise', () => {
  const rows = ['========', '.', '========']
  expect(sweepBox(rows, { minDy: -1, maxDy: -1 }).airborne).toEqual([[4, 5, 1.75, 1.75]])
  expect(sweepBox(rows, { minDy: 1, maxDy: 1 })).toMatchObject({ airborne: [], atFloors: [[4, 5, 3, 3]] })
})

test('corner correction moves a rising box flush with a corner that is within its distance', () => {
  const getAirborneBoxes = (cornerCorrection: number) =>
    sweepBox(['#####', '.'], { minDy: -1, maxDy: -1, cornerCorrection }, { x1: 4.75 }).airborne
  expect(getAirborneBoxes(0.25)).toEqual([[5, 5, 1.75, 1.75]])
  expect(getAirborneBoxes(0.125)).toEqual([])
})

test('after a wall jump, the trailing side moves by minAwayDx', () => {
  const step = { maxAbsDx: 1, minAwayDx: 0.5 }
  expect(sweepBox(['.', '.'], { ...step, direction: 1 }).airborne).toEqual([[4.5, 6, 2.75, 2.75]])
  expect(sweepBox(['.', '.'], { ...step, direction: -1 }).airborne).toEqual([[3, 4.5, 2.75, 2.75]])
})

test('after a wall jump, the position that hits a wall is also emitted without a direction', () => {
  expect(sweepBox(['.', '......#'], { maxAbsDx: 1, minAwayDx: 0.5, direction: 1 }).airborne).toEqual([
    [4.5, 5.5, 2.75, 2.75],
    [5.5, 5.5, 2.75, 2.75],
  ])
})

test('a run-up limit reduces each side’s move', () => {
  // With these limits, the move after a run of 1.5 is 1, and that after a run of 2.5 is 1.25.
  const limits = { acceleration: 0.25, maxFirstDx: 0.25, createJump: () => createTrajectory([0]) }
  const [[x0, x1]] = sweepBox(['.', '.'], { maxAbsDx: 2, runUpLimit: new RunUpLimit(limits, 1, 3.5, 6.5) }).airborne
  expect(x0).toBeCloseTo(4 - 1.25, 5)
  expect(x1).toBeCloseTo(5 + 1, 5)
})
