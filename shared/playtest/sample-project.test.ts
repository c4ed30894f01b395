/** Verifies the claims that the sample levels make in their notes. */
import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createSettledAnalysis, listFootholds } from '../analysis/testing/analyse'
import { checkFixtures } from '../feel/fixtures'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { parseProfileFile } from '../formats/foothold/profile-file'
import { Cell, CELL_KINDS, type CellId } from '../level/cells'
import type { Entity } from '../level/entities'
import { containsPoint } from '../level/level'
import type { Shape } from '../level/shapes'
import { PRESETS } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { createWorld } from '../mechanics'
import { checkRuns } from './runs'

const readSampleFile = (name: string) => readFileSync(`levels/${name}`, 'utf8')
const LEVEL_FILES = readdirSync('levels').filter((name) => name.endsWith('.level.json'))
const ACROBAT = parseProfileFile(readSampleFile('acrobat.profile.json'), 'acrobat')

interface LevelOverrides {
  paint?: [CellId, x: number, y: number][]
  editShapes?(shapes: Shape[]): Shape[]
  keepEntity?(entity: Entity): boolean
  set?: Record<string, number>
  profile?: string
}

function analyseSample(
  name: string,
  { paint = [], editShapes, keepEntity = () => true, set = {}, profile }: LevelOverrides = {},
) {
  const level = parseLevelFile(readSampleFile(LEVEL_FILES.find((file) => file.includes(name))!))
  for (const [kind, x, y] of paint) level.cells[y * level.width + x] = Cell[kind]
  level.shapes = editShapes?.(level.shapes) ?? level.shapes
  level.entities = level.entities.filter(keepEntity)
  const baseProfile = [...PRESETS, ACROBAT].find(({ id }) => id === (profile ?? level.profile))!
  const simulation = new Simulation(createWorld(level), updateProfileValues(baseProfile, set))
  const report = createSettledAnalysis(simulation).getReport()
  const footholds = listFootholds(report)
  return {
    report,
    goal: report.goal?.status,
    unknownCount: footholds.filter(({ status }) => status === 'unknown').length,
    missedCoins: report.coins.filter(({ status }) => status !== 'reachable'),
    traps: footholds.filter(({ trap }) => trap === 'stuck' || trap === 'doomed').map(({ x }) => x),
    marked: footholds
      .filter(({ x, y }) => level.marks.some((mark) => containsPoint(mark, x, y)))
      .map(({ status }) => status),
    brokenRuns: checkRuns(simulation, level.runs).filter(({ holds }) => !holds),
  }
}

const editShape = (index: number, changes: Partial<Shape>): LevelOverrides => ({
  editShapes: (shapes) => shapes.with(index, { ...shapes[index], ...changes }),
})

const NO_PROBLEMS = { goal: 'reachable', missedCoins: [], traps: [], brokenRuns: [] }

test('the sample levels together use every preset and every cell kind, and each has notes', () => {
  const levels = LEVEL_FILES.map((name) => parseLevelFile(readSampleFile(name)))
  expect(new Set(levels.map(({ profile }) => profile))).toEqual(new Set([...PRESETS, ACROBAT].map(({ id }) => id)))
  expect(new Set(levels.flatMap(({ cells }) => [...cells])).size).toBe(CELL_KINDS.length)
  expect(levels.filter(({ entities }) => !entities.some(({ kind }) => kind === 'note'))).toEqual([])
  expect(levels.map(formatLevelFile)).toEqual(LEVEL_FILES.map(readSampleFile))
  expect(checkFixtures(ACROBAT)).toMatchObject([{ holds: true }])
})

describe('the verdicts', { timeout: 60_000 }, () => {
  test.each([
    'first-steps',
    'floaty',
    'grow-up',
    'deep-end',
    'long-slide',
    'summit',
    'cold-storage',
    'lock-and-key',
    'uphill',
  ])('%s has no problem', (name) => {
    expect(analyseSample(name)).toMatchObject(NO_PROBLEMS)
  })

  test.each(['going-up', 'heads-up', 'keep-moving', 'on-and-off', 'second-wind', 'here-and-there', 'big-break'])(
    '%s has no problem and no unknown verdict',
    (name) => expect(analyseSample(name)).toMatchObject({ ...NO_PROBLEMS, unknownCount: 0 }),
  )

  test('off-the-grid needs its thin ledge half a tile lower', () => {
    expect(analyseSample('off-the-grid')).toMatchObject({ goal: 'unreachable', unknownCount: 0 })
    expect(analyseSample('off-the-grid', editShape(2, { y: 8 }))).toMatchObject(NO_PROBLEMS)
  })

  const shortLiftPath = [0, -3].map((y) => ({ x: 0, y, seconds: 1.2 }))
  test.each<[name: string, edit: string, LevelOverrides]>([
    ['going-up', 'a shorter lift', editShape(1, { path: shortLiftPath })],
    ['heads-up', 'a lower bounce', editShape(1, { bounceSpeed: 10 })],
    ['on-and-off', 'one switch', { keepEntity: ({ kind, x }) => kind !== 'switch' || x > 10 }],
    ['second-wind', 'no pickup', { keepEntity: ({ kind }) => kind !== 'ability' }],
    ['here-and-there', 'one teleporter', { keepEntity: ({ kind, x }) => kind !== 'teleporter' || x < 10 }],
    ['big-break', 'no power-up', { paint: [['empty', 6, 9]] }],
  ])('%s cannot be won with %s', (name, _, overrides) => {
    expect(analyseSample(name, overrides).goal).toBe('unreachable')
  })

  test('keep-moving has a trap if its upper block never respawns', () => {
    const { goal, traps } = analyseSample(
      'keep-moving',
      editShape(1, { crumble: { delaySeconds: 0.5, respawnSeconds: null } }),
    )
    expect(goal).toBe('reachable')
    expect(traps).not.toEqual([])
  })

  test('second-wind has a sequence break once a step is painted', () => {
    const { marked } = analyseSample('second-wind', {
      paint: [['solid', 22, 10]],
      keepEntity: ({ kind }) => kind !== 'ability',
    })
    expect(marked).toContain('reachable')
  })

  test('first-steps has no timing window of 6 ticks or less', () => {
    expect(analyseSample('first-steps').report.goal!.tightestWindowTicks).toBeGreaterThan(6)
  })

  test('uphill cannot be won once the top of its ramp is a tile lower', () => {
    const lowerTop = (shape) => ({ ...shape, points: shape.points.map(([x, y]) => [x, y === 7 ? 8 : y]) })
    expect(analyseSample('uphill', { editShapes: (shapes) => shapes.with(1, lowerTop(shapes[1])) }).goal).toBe(
      'unreachable',
    )
  })

  test('summit needs the dash', () => {
    expect(analyseSample('summit', { set: { dashes: 0 } }).goal).not.toBe('reachable')
  })

  test('mind-the-gap needs one more solid cell', () => {
    expect(analyseSample('mind-the-gap').goal).toBe('unreachable')
    expect(analyseSample('mind-the-gap', { paint: [['solid', 17, 11]] })).toMatchObject(NO_PROBLEMS)
  })

  test('the-well has one trap, until a one-way cell is added', () => {
    expect(analyseSample('the-well')).toMatchObject({ ...NO_PROBLEMS, traps: [17, 18, 19] })
    expect(analyseSample('the-well', { paint: [['oneWay', 19, 10]] })).toMatchObject(NO_PROBLEMS)
  })

  test('almost needs a jump height of 5.2', () => {
    expect(analyseSample('almost').goal).toBe('unreachable')
    expect(analyseSample('almost', { set: { jumpHeight: 5.2 } })).toMatchObject(NO_PROBLEMS)
  })

  test('floaty’s saved run fails with a gravity of 20', () => {
    expect(analyseSample('floaty', { set: { gravity: 20 } }).brokenRuns).toHaveLength(1)
  })

  test('deep-end cannot be won without swimming', () => {
    expect(analyseSample('deep-end', { profile: 'asymmetric' }).goal).toBe('unreachable')
  })

  test('fine-margins has one jump that is far tighter than the rest', () => {
    const result = analyseSample('fine-margins')
    expect(result).toMatchObject(NO_PROBLEMS)
    const [tightest, next] = result.report
      .goal!.jumps!.flatMap(({ windowTicks }) => windowTicks ?? [])
      .sort((a, b) => a - b)
    expect(next).toBeGreaterThanOrEqual(1.5 * tightest)
  })

  test('no-shortcuts reaches its marked roof until the pillar is a tile lower', () => {
    expect(analyseSample('no-shortcuts').marked).toContain('reachable')
    const lowered = analyseSample('no-shortcuts', {
      paint: [
        ['empty', 11, 12],
        ['empty', 12, 12],
      ],
    })
    expect(lowered).toMatchObject({ ...NO_PROBLEMS, marked: Array(6).fill('unreachable') })
  })
})
