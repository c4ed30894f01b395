import { expect, test } from 'vitest'
import { parseTextGrid } from '../formats/text/text-level'
import { Cell } from '../level/cells'
import type { Level } from '../level/level'
import { moveShape, type Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { runToCompletion } from '../slices'
import { SeededRandom } from '../testing/seeded-random'
import { Bound } from './bound/bound'
import { getFootholdAt } from './report/report'
import { createSettledAnalysis, listFootholds } from './testing/analyse'
import { generateRandomLevel } from './testing/random-levels'
import { addStillShapes, drawShapeGeometry } from './testing/random-shapes'

const createSimulation = (level: Level, preset: string) => new Simulation(createWorld(level), findPreset(preset)!)

function analyse(rows: string[], shapes: Shape[], preset = 'asymmetric') {
  const level = { ...parseTextGrid(rows.join('\n')), shapes }
  return createSettledAnalysis(createSimulation(level, preset), { skipWindows: true }).getReport()
}

const createPolygon = (role: Shape['role'], ...coordinates: number[]): Shape => ({
  role,
  points: coordinates.flatMap((x, index) => (index % 2 === 0 ? [[x, coordinates[index + 1]] as const] : [])),
})

const CLIFF = [
  ...Array<string>(2).fill('.'),
  '..............G',
  ...Array<string>(7).fill('............###'),
  '.P..........###',
  '#'.repeat(15),
]

test.each(['asymmetric', 'classic', 'modern', 'recovered'])(
  'with %s a cliff is climbed by a ramp, and not by a steep face',
  (preset) => {
    expect(analyse(CLIFF, [createPolygon('solid', 4, 11, 12, 3, 12, 11)], preset).goal!.status).toBe('reachable')
    expect(analyse(CLIFF, [createPolygon('solid', 5, 11, 12, 3, 12, 11)], preset).goal!.status).toBe('unreachable')
  },
)

test('a fall without a terminal velocity slides no further than the end of a steep face', () => {
  const rows = [
    '.P',
    '##',
    ...Array<string>(38).fill('.'),
    '.'.repeat(58) + '.G',
    '#'.repeat(6) + '.'.repeat(44) + '#'.repeat(10),
  ]
  const level = { ...parseTextGrid(rows.join('\n')), shapes: [createPolygon('solid', 5, 35, 6, 38, 5, 38)] }
  const profile = updateProfileValues(findPreset('modern')!, { terminalVelocity: 0 })
  const simulation = new Simulation(createWorld(level), profile)
  const bound = new Bound(simulation)
  const nodes = runToCompletion(bound.getClosure([bound.getNodeAt(simulation.spawn())]))
  expect([...nodes].filter(({ kind }) => kind === 'goal')).toHaveLength(0)
})

const CORRIDOR = ['#'.repeat(16), ...Array<string>(4).fill('.'), '.P............G.', '#'.repeat(16)]

test.each(['asymmetric', 'classic', 'modern', 'climber'])('with %s a line is a wall, at any angle', (preset) => {
  for (const topX of [8.3, 6.1, 11.7, 13.3, 3.2])
    expect(analyse(CORRIDOR, [createPolygon('solid', 8.3, 6, topX, 1)], preset).goal!.status, `${topX}`).toBe(
      'unreachable',
    )
})

test('a wall of stacked rectangles has no foothold at its joints', () => {
  const wall = [0, 1, 2, 3, 4].map((index): Shape => ({ role: 'solid', x: 5.3, y: 5.1 - index, width: 0.6, height: 1 }))
  const report = analyse(CORRIDOR, wall)
  expect(listFootholds(report).filter(({ y, status }) => y >= 0 && y < 5 && status !== 'unreachable')).toEqual([])
  expect(report.goal!.status).toBe('unreachable')
})

test('what is under a thin one-way floor is unreachable', () => {
  const rows = ['.', '.P....G', '###..##', '###..##', '###o.##', '#######']
  const report = analyse(rows, [{ role: 'oneWay', x: 2.5, y: 2.4, width: 3, height: 0.1 }])
  expect([report.goal!.status, report.coins[0].status]).toEqual(['reachable', 'unreachable'])
})

test('the ground under a ramp is no foothold, and a coin inside it is unreachable', () => {
  const rows = CORRIDOR.with(5, '.P.......o....G.')
  const report = analyse(rows, [createPolygon('solid', 4, 6, 10, 4, 12, 6)])
  expect([5, 8].map((x) => getFootholdAt(report, x, 5)?.status)).toEqual(['reachable', undefined])
  expect(getFootholdAt(report, 8, 4)?.status).toBe('reachable')
  expect(report.coins[0].status).toBe('unreachable')
})

test('the bottom of a funnel is a trap, and its witness ends there', () => {
  const rows = ['.', '.P......G', '###...###', ...Array<string>(7).fill('###...###'), '#########']
  const faces = [createPolygon('solid', 3, 2, 4, 10, 3, 10), createPolygon('solid', 6, 2, 6, 10, 5, 10)]
  const traps = listFootholds(analyse(rows, faces)).filter(({ trap }) => trap)
  expect(traps.map(({ x, y, trap }) => [x, y, trap])).toEqual([[4, 9, 'stuck']])
})

test('a wedge that the player cannot leave is a trap', () => {
  const rows = ['.', '.P......G', '###...###', ...Array<string>(7).fill('###...###'), '#########']
  const report = analyse(rows, [
    createPolygon('solid', 3, 2, 4.5, 10, 3, 10),
    createPolygon('solid', 6, 2, 6, 10, 4.5, 10),
  ])
  expect(report.trapSites).toMatchObject([{ x: 4, trap: 'stuck' }])
})

test.each(['asymmetric', 'modern'])('with %s, edits of shapes and slopes never contradict a new analysis', (preset) => {
  const random = new SeededRandom(preset.length)
  const level = generateRandomLevel(random, 40, 12, { hasAllMechanics: false })
  addStillShapes(level, random)
  const analysis = createSettledAnalysis(createSimulation(level, preset), { skipWindows: true })
  for (let edit = 0; edit < 6; edit++) {
    const index = random.nextInteger(level.shapes.length)
    if (edit % 3 === 0) level.shapes = level.shapes.with(index, moveShape(level.shapes[index], 1.3, -0.6))
    else if (edit % 3 === 1) level.shapes = [{ role: 'solid', ...drawShapeGeometry(level, random) }, ...level.shapes]
    else level.cells[9 * 40 + 12] = edit < 3 ? Cell.slopeLeft : Cell.slopeRight
    expect(analysis.update(createSimulation(level, preset)).scope).toBe('local')
    runToCompletion(analysis.runUntilSettled())
    const updated = listFootholds(analysis.getReport())
    const fresh = listFootholds(
      createSettledAnalysis(createSimulation(level, preset), { skipWindows: true }).getReport(),
    )
    expect(updated.map(({ x, y }) => [x, y])).toEqual(fresh.map(({ x, y }) => [x, y]))
    const isContradicted = ({ status }, at) =>
      status !== fresh[at].status && ![status, fresh[at].status].includes('unknown')
    expect(updated.filter(isContradicted), `edit ${edit}`).toEqual([])
  }
})
