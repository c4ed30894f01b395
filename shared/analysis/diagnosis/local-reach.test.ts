import { expect, test } from 'vitest'
import { simulateJumpArcs } from './jump-arcs'
import { simulateLocalJumpArcs, findLandingCells } from './local-reach'
import { getPointAt } from './feet-paths'
import { applyChanges, analyseTestLevel, createTestLevel } from './testing'

const repeatEmpty = (count) => '.'.repeat(count)
const repeatSolid = (count) => '#'.repeat(count)

test('arcs stop at a ceiling, run further than they stand, and are the same in a large level', () => {
  const level = createTestLevel(
    ...Array(60).fill('.'),
    `${repeatEmpty(100)}###`,
    '.',
    `P${repeatEmpty(200)}`,
    repeatSolid(201),
  )
  const { simulation } = analyseTestLevel(level)
  const [, up] = simulateJumpArcs(simulation, { x: 101, y: 67 })
  expect(Math.min(...up.points.filter((_, index) => index % 2))).toBeCloseTo(66.9)
  const arcs = simulateLocalJumpArcs(level, simulation.profile, { x: 150, y: 67 })
  const ends = arcs.map((arc) => getPointAt(arc).x)
  expect(ends[4]).toBeGreaterThan(ends[2])
  simulateJumpArcs(simulation, { x: 150, y: 67 }).forEach((arc, index) =>
    expect(getPointAt(arc).x).toBeCloseTo(ends[index]),
  )
})

test('a block in any shaded cell can be landed on, and one above the shade cannot', () => {
  const level = createTestLevel(`P${repeatEmpty(19)}`, repeatSolid(6), repeatEmpty(20))
  const { simulation, report } = analyseTestLevel(level)
  const shaded = findLandingCells(
    { terrain: level, report: report, getProfileAt: () => simulation.profile },
    { x: 9, y: 5, width: 1, height: 1 },
    { x: 9, y: 5 },
  )
  const landsOn = ({ x, y }) => {
    const after = analyseTestLevel(applyChanges(level, [{ x, y, value: 1 }])).report
    return after.footholds[y * level.width + x] % 8 === 1
  }
  const beyond = shaded.filter(({ x }) => x > 6)
  expect(beyond.length).toBeGreaterThan(10)
  expect(beyond.filter((cell) => !landsOn(cell))).toEqual([])
  expect(landsOn({ x: 8, y: Math.min(...shaded.map(({ y }) => y)) - 1 })).toBe(false)
})
