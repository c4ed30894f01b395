import { expect, test } from 'vitest'
import { RouteFrontier, type HopCandidate } from './route-frontier'

/** A found hop whose target is `goalDistance` tiles from the goal. */
const createCandidate = (goalDistance: number) => ({ phase: 'found', target: { x0: goalDistance } }) as HopCandidate
const createFrontier = (targetWindowTicks: number) => new RouteFrontier(targetWindowTicks, ({ x0 }) => x0)

function popGoalDistances(frontier: RouteFrontier): number[] {
  const distances: number[] = []
  while (frontier.hasEligible) distances.push(frontier.popEligible()!.target.x0)
  return distances
}

test('candidates that meet the target come nearest first, and the others as the target is lowered', () => {
  const frontier = createFrontier(10)
  frontier.addCandidate(createCandidate(9), 20)
  frontier.addCandidate(createCandidate(5), 10)
  frontier.addCandidate(createCandidate(3), 7)
  frontier.addCandidate(createCandidate(2), 7)
  frontier.addCandidate(createCandidate(1), 4)
  expect(popGoalDistances(frontier)).toEqual([5, 9])
  frontier.lowerTarget()
  expect(frontier.targetWindowTicks).toBe(7)
  expect(popGoalDistances(frontier)).toEqual([2, 3])
})

test('raising the target withdraws the narrower candidates', () => {
  const frontier = createFrontier(3)
  frontier.addCandidate(createCandidate(1), 4)
  frontier.addCandidate(createCandidate(2), 8)
  frontier.raiseTarget(8)
  expect(popGoalDistances(frontier)).toEqual([2])
  expect(frontier.peekNarrower()?.windowTicks).toBe(4)
})

test('a deferred candidate waits until it is resumed', () => {
  const frontier = createFrontier(3)
  frontier.deferCandidate(createCandidate(1))
  expect(frontier.hasEligible).toBe(false)
  expect([frontier.resumeDeferred(), frontier.resumeDeferred()]).toEqual([true, false])
  expect(popGoalDistances(frontier)).toEqual([1])
})
