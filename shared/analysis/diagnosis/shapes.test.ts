import { describe, expect, test } from 'vitest'
import type { Shape } from '../../level/shapes'
import { createWorld } from '../../mechanics'
import { JUMP, RIGHT, RUN } from '../../physics/buttons'
import { createTestSimulation } from '../../testing/play'
import { formatMiss } from '../presentation/miss-format'
import { renderOverlayPicture } from '../presentation/overlay-picture'
import { listSurfaces } from '../report/surface-table'
import { listLedgeCells } from './connected-ground'
import { cropTerrain } from './crop'
import { getPointAt } from './feet-paths'
import { simulateJumpArcs } from './jump-arcs'
import { addShapes, analyseTestLevel, createTestLevel } from './testing'
import { applyLevelFix, explainTestLevel, probeTestLevel } from '../testing/queries'
import { findFootholdNear, findNearestFoothold, listMarkRegions } from './verdict-lookup'

const createBlock = (x: number, y: number, width: number, height: number): Shape => ({
  role: 'solid',
  x,
  y,
  width,
  height,
})

/** Its ground rises from y = 8 to y = 6 and falls back, and a pit follows. */
const createHill = () =>
  createTestLevel('.', '....../\\.............', 'P..../##\\...........G', '##########...########')

describe('the overlay', () => {
  const ledge = addShapes(createTestLevel('P.......', '########'), {
    role: 'oneWay',
    x: 2.5,
    y: 4.25,
    width: 3,
    height: 0.25,
  })

  test('has the real ground of slopes and of ledges off the grid', () => {
    expect(listSurfaces(analyseTestLevel(ledge).report, { x: 2, y: 4, width: 4 })).toEqual([
      { x0: 2.5, y0: 4.25, x1: 5.5, y1: 4.25 },
    ])
    expect(listSurfaces(analyseTestLevel(createHill()).report, { x: 0, y: 7, width: 6 })).toEqual([
      { x0: 0, y0: 8, x1: 5, y1: 8 },
      { x0: 5, y0: 8, x1: expect.closeTo(6), y1: expect.closeTo(7) },
    ])
  })

  test('picks the foothold whose ground is under the pointer', () => {
    const { report } = analyseTestLevel(ledge)
    expect(findNearestFoothold(report, { x: 3.5, y: 5.1 })).toEqual({ x: 3, y: 4 })
    expect(findNearestFoothold(report, { x: 3.5, y: 5.2 })).toEqual({ x: 3, y: 5 })
    expect(findFootholdNear(report, { x: 3, y: 3 })).toMatchObject({ x: 3, y: 4 })
  })

  test('is drawn on that ground in a picture', () => {
    const { data, width } = renderOverlayPicture(ledge, analyseTestLevel(ledge))
    const scale = width / ledge.width
    const getPixel = (x: number, y: number) => new Uint32Array(data.buffer)[Math.floor(y * scale) * width + x * scale]
    expect(getPixel(4, 4.2)).toBe(getPixel(4, 5.9))
    expect(getPixel(4, 4.9)).not.toBe(getPixel(4, 5.9))
  })
})

describe('a ledge', () => {
  test('continues over a hill', () => {
    const findings = analyseTestLevel(createHill())
    expect(listLedgeCells(findings.simulation, { x: 1, y: 7 }).map(({ y }) => y)).toEqual([
      7, 7, 7, 7, 7, 7, 6, 6, 7, 7,
    ])
    const regions = listMarkRegions(findings.level, findings.report, { kind: 'foothold', x: 1, y: 7 })
    expect(regions.reduce((sum, { width }) => sum + width, 0)).toBe(10)
  })

  test('ends at a hazard that only the head would touch', () => {
    const simulation = createTestSimulation('asymmetric', ['....^...', 'P.......', '########'], {
      set: { bodyHeight: 1.5 },
    })
    expect(listLedgeCells(simulation, { x: 1, y: 1 }).at(-1)).toEqual({ x: 3, y: 1 })
  })
})

test('a running arc leaves from the end of a ledge off the grid', () => {
  const { simulation } = analyseTestLevel(addShapes(createTestLevel('P...........', '.'), createBlock(0, 6.4, 6.3, 1)))
  const takeOff = getPointAt(simulateJumpArcs(simulation, { x: 6, y: 6 }).at(-1)!, 0)
  const lastX = 6.3 + simulation.traits.width / simulation.tile / 2
  expect(takeOff.y).toBeCloseTo(6.4)
  expect(takeOff.x).toBeGreaterThan(lastX - 0.2)
  expect(takeOff.x).toBeLessThan(lastX)
})

describe('a jump from one slope to another', () => {
  const level = createTestLevel('P...............G', '########\\.../####', '#########...#####')

  test('has the window of every press that lands anywhere on the far ground', () => {
    const { simulation, report } = analyseTestLevel(level)
    const winsWithPressAt = (pressTick: number) => {
      const player = simulation.spawn()
      for (let tick = 0; tick < 400; tick++) simulation.step(player, RIGHT | RUN | (tick >= pressTick ? JUMP : 0))
      return player.outcome === 'won'
    }
    const winCount = Array.from({ length: 200 }, (_, tick) => tick).filter(winsWithPressAt).length
    expect(winCount).toBeGreaterThan(0)
    expect(report.goal!.jumps).toHaveLength(1)
    expect(report.goal!.tightestWindowTicks).toBeGreaterThanOrEqual(winCount - 1)
  })

  test('is found by the probe, whose take-off lies on the slope', () => {
    const { hop } = probeTestLevel(level, { x: 3, y: 5 }, { x: 14, y: 5 })
    expect(hop!.windowTicks).toBe(analyseTestLevel(level).report.goal!.tightestWindowTicks)
    expect(hop!.takeOff!.points.at(-1)!.y).toBeGreaterThan(6.1)
  })
})

describe('why not', () => {
  const createWall = (top: number) =>
    addShapes(createTestLevel('P.........G', '###########'), createBlock(5.3, top, 1.5, 6 - top))
  const createGap = (x: number) =>
    addShapes(createTestLevel(`P${'.'.repeat(28)}G`, '#####'), createBlock(x, 6.25, 30 - x, 0.5))

  test('measures a miss against the real surface', () => {
    const getMiss = (level) => explainTestLevel(level, { until: 'miss' }).miss!
    expect(getMiss(createWall(2.8)).tooHighBy - getMiss(createWall(3.2)).tooHighBy).toBeCloseTo(0.4, 3)
    expect(getMiss(createGap(13.7)).shortBy - getMiss(createGap(13.4)).shortBy).toBeCloseTo(0.3, 3)
  })

  test.each([
    [createWall(3.2), /^Lower the shape at 5, 3 by 0.5 tiles$/],
    [createGap(10.9), /^Lengthen the shape at 10, 6 by /],
  ])('offers an edit of a shape that wins the level', (level, expectedText) => {
    const { fix } = explainTestLevel(level).levelFix!
    expect(fix!.text).toMatch(expectedText)
    expect(analyseTestLevel(applyLevelFix(level, fix!)).report.goal!.status).toBe('reachable')
  })

  test('sees a goal inside a shape, and an opening that is too small', () => {
    const level = createTestLevel('P.........G..', '#############')
    const describeMiss = (shape: Shape) =>
      formatMiss(explainTestLevel(addShapes(level, shape), { until: 'miss' }).miss!)
    expect(describeMiss(createBlock(9.5, 4.5, 2, 1.5))).toBe('it is inside a solid')
    expect(describeMiss(createBlock(8.2, -10, 0.1, 16))).toBe('walled off')
    const points = [
      [5, -10],
      [8.5, -10],
      [8.5, 5.3],
      [5, 3],
    ] as const
    expect(describeMiss({ role: 'solid', points })).toBe('the opening is too small for the body')
  })
})

test('a crop drops distant shapes, and keeps the index of every other', () => {
  const crumbling = { ...createBlock(80.5, 3, 1, 1), crumble: { delaySeconds: 1, respawnSeconds: null } }
  const level = addShapes(
    createTestLevel('P'.padEnd(100, '.')),
    createBlock(70.5, 3, 1, 1),
    crumbling,
    createBlock(12.5, 3, 1, 1),
  )
  const { obstacles } = createWorld(cropTerrain(level, { x: 10, y: 0, width: 10, height: 6 })!.terrain)
  expect(obstacles.all.map(({ shapeIndex, minX }) => [shapeIndex, minX])).toEqual([
    [1, 70.5],
    [2, 2.5],
  ])
})
