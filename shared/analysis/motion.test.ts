import { describe, expect, test } from 'vitest'
import type { Shape } from '../level/shapes'
import { playInputs } from '../playtest/runs'
import { runToCompletion } from '../slices'
import { createCrumblingBlock, createShuttle } from '../testing/moving-shapes'
import { createTestSimulation } from '../testing/play'
import { type Analysis } from './analysis'
import { Bound } from './bound/bound'
import { getFootholdAt } from './report/report'
import { createSettledAnalysis, listFootholds } from './testing/analyse'

const SKY = Array<string>(7).fill('.')
const createGap = (width: number) => [...SKY, `P..${'.'.repeat(width)}..G`, `###${'.'.repeat(width)}###`]
const createFerry = (x: number, travel: number, seconds = 3) =>
  createShuttle('oneWay', { x, y: 8, width: 3, height: 0.25 }, { x: travel, seconds })

const analyse = (preset: string, rows: string[], shapes: Shape[]) =>
  createSettledAnalysis(createTestSimulation(preset, rows, { shapes }), { skipWindows: true })

/** `won` if the goal's proof replays, and otherwise the goal's status. */
function getResult(analysis: Analysis): string {
  const { status, inputs } = analysis.getReport().goal!
  return inputs ? playInputs(analysis.simulation, inputs).outcome : status
}

describe.each(['asymmetric', 'classic', 'modern', 'climber'])('with %s', (preset) => {
  test('a ferry crosses a gap, and its cells are footholds', () => {
    const analysis = analyse(preset, createGap(40), [{ ...createFerry(4, 35, 6), offsetSeconds: 3 }])
    expect(getResult(analysis)).toBe('won')
    expect(getFootholdAt(analysis.getReport(), 22, 7)?.status).toBe('reachable')
  })

  test('a ferry that stops short is ruled out', () => {
    expect(getResult(analyse(preset, createGap(60), [createFerry(4, 20)]))).toBe('unreachable')
  })

  test('two ferries lead across only if they are in step', () => {
    const getResultWith = (second: Shape) => getResult(analyse(preset, createGap(88), [createFerry(4, 40, 12), second]))
    expect(getResultWith(createFerry(48, 40, 12))).toBe('unreachable')
    expect(getResultWith({ ...createFerry(48, 40, 12), offsetSeconds: 12 })).toBe('won')
    expect(getResultWith(createFerry(48, 40, 9))).toBe('won')
  })

  test('a solid lift leads to a high ledge', () => {
    const rows = [...SKY, '..........G', '.......####', ...SKY, ...SKY, 'P', '###########']
    const lift = createShuttle('solid', { x: 3, y: 23.5, width: 3, height: 0.5 }, { y: -15, seconds: 4 })
    expect(getResult(analyse(preset, rows, [lift]))).toBe('won')
  })

  test('saws are dodged one after another', () => {
    const rows = ['#'.repeat(24), '#'.repeat(24), '.', `P${'.'.repeat(22)}G`, '#'.repeat(24)]
    const saws = [1, 1.3, 0.9].map((seconds, index) =>
      createShuttle('hazard', { x: 5 + 6 * index, y: 2, width: 2, height: 2 }, { y: -3, seconds }),
    )
    expect(getResult(analyse(preset, rows, saws))).toBe('won')
  })
})

test('the bound lists the platform that is out of step', () => {
  const simulation = createTestSimulation('asymmetric', createGap(50), {
    shapes: [createFerry(4, 20, 6), createFerry(28, 20, 6)],
  })
  const bound = new Bound(simulation)
  const platforms = [...runToCompletion(bound.getClosure([bound.getNodeAt(simulation.spawn())]))].filter(
    (node) => node.isPlatform,
  )
  expect(
    platforms.map((node) => [node.variant, bound.getExpansion(node).outOfStep.map(({ variant }) => variant)]),
  ).toEqual([[0, [1]]])
})

test('a platform does not take its rider through a wall', () => {
  const rows = [...Array<string>(7).fill('..........#'), 'P.........#.......G', '###.......#.....###', '..........#']
  const simulation = createTestSimulation('asymmetric', rows, { shapes: [createFerry(3, 10)] })
  expect(getResult(createSettledAnalysis(simulation, { skipWindows: true }))).toBe('unreachable')
})

test('a solid that moves through a roof gives no wall jump above it', () => {
  const rows = ['#'.repeat(12), '.', '.', 'P..........G', '#'.repeat(12)]
  const crusher = createShuttle('solid', { x: 5, y: -2, width: 3, height: 3 }, { y: 3, seconds: 1 })
  const analysis = analyse('climber', rows, [crusher])
  expect(getResult(analysis)).toBe('won')
  expect(getFootholdAt(analysis.getReport(), 2, -1)?.status).toBe('unreachable')
})

test.each([
  [undefined, 'unreachable'],
  [22, 'won'],
])('with a bounceSpeed of %s, a ledge above an enemy is %s', (bounceSpeed, expected) => {
  const rows = [...SKY, '...........G', '.........###', '.', '.', '.', 'P', '############']
  const enemy = { ...createShuttle('hazard', { x: 4, y: 12, width: 1, height: 1 }, { x: 3 }), bounceSpeed }
  expect(getResult(analyse('asymmetric', rows, [enemy]))).toBe(expected)
})

describe('crumbling stairs', () => {
  const rows = ['.', '.', '.............G', '...........###', '.', '.', '.', '.', 'P', '##############']
  const analyseStairs = (respawnSeconds: number | null) =>
    analyse('asymmetric', rows, [
      createCrumblingBlock(5, 7, respawnSeconds),
      createCrumblingBlock(8, 5, respawnSeconds),
    ])

  test('that come back are no trap', () => {
    const analysis = analyseStairs(2)
    expect(getResult(analysis)).toBe('won')
    expect(listFootholds(analysis.getReport()).filter(({ trap }) => trap)).toEqual([])
  })

  test('that never come back make the floor a trap, with a run that crumbles one', () => {
    const analysis = analyseStairs(null)
    const { simulation } = analysis
    expect(getResult(analysis)).toBe('won')
    expect(getFootholdAt(analysis.getReport(), 0, 8)?.trap).toBe('stuck')
    const player = playInputs(simulation, analysis.getTrapInputs({ x: 0, y: 8 })!)
    expect([player.grounded, simulation.getFeetPosition(player).y]).toEqual([true, 9])
    expect(simulation.world.obstacles.all.map((obstacle) => simulation.isPresent(obstacle, player))).toContain(false)
  })
})

test('an edited path is updated locally, to the verdicts of a new analysis', () => {
  const rows = createGap(50)
  const first = createFerry(4, 20, 6)
  const second = createFerry(28, 20, 6)
  const inStep = { ...second, offsetSeconds: 6 }
  const analysis = analyse('asymmetric', rows, [first, second])
  const edits: [Shape[], string][] = [
    [[first, inStep], 'won'],
    [[inStep, first], 'won'],
    [[createFerry(4, 5, 6), inStep], 'unreachable'],
    [[first, inStep], 'won'],
    [[first], 'unreachable'],
  ]
  for (const [shapes, expected] of edits) {
    expect(analysis.update(createTestSimulation('asymmetric', rows, { shapes })).scope).toBe('local')
    runToCompletion(analysis.runUntilSettled())
    expect(getResult(analysis)).toBe(expected)
    expect(analysis.getReport().footholds).toEqual(analyse('asymmetric', rows, shapes).getReport().footholds)
  }
})
