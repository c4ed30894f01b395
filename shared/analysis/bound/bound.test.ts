import { expect, test } from 'vitest'
import { Cell } from '../../level/cells'
import { getCellRegion } from '../../level/geometry'
import { createLevel } from '../../level/level'
import { parseInputs } from '../../physics/buttons'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { MODELS, type ModelId } from '../../physics/models'
import { findPreset } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { playLevel, createTestSimulation } from '../../testing/play'
import { createWorld } from '../../mechanics'
import { runToCompletion } from '../../slices'
import { generateFuzzCase } from '../testing/fuzz-cases'
import { generateRandomLevel } from '../testing/random-levels'
import { addStillShapes } from '../testing/random-shapes'
import { BoundSoundnessChecker } from '../testing/bound-soundness-checker'
import { Bound, MAX_REFINEMENT_LEVEL } from './bound'
import type { BoundNode } from '../../state-space/bound-node'
import { SeededRandom } from '../../testing/seeded-random'

const SEED_BATCHES = (Object.keys(MODELS) as ModelId[]).flatMap((model) =>
  [0, 8, 16].map((seed) => [model, seed] as const),
)

test.each(SEED_BATCHES)('the bound contains every tick of random play with %s, from seed %i', (model, firstSeed) => {
  let tickCount = 0
  for (let seed = firstSeed; seed < firstSeed + 8; seed++) {
    const fuzzCase = generateFuzzCase(seed, model, 2)
    if (!fuzzCase) continue
    const { simulation, level } = fuzzCase
    // The checker refines every node, which is slow among many shapes. The next test refines those in a small room.
    const isCostly = simulation.corners !== null || level.shapes.length > 0
    const checker = new BoundSoundnessChecker(simulation, isCostly ? 0 : (seed >> 1) % (MAX_REFINEMENT_LEVEL + 1))
    expect(checker.findCounterexample(fuzzCase.random, isCostly ? 40 : 80), `seed ${seed}`).toBeNull()
    tickCount += checker.tickCount
  }
  expect(tickCount).toBeGreaterThan(10_000)
})

test.each([
  ['classic', {}, 2],
  ['modern', {}, 2],
  ['asymmetric', { bodyShape: 'capsule' }, 2],
  ['asymmetric', { airJumps: 1 }, 1],
  ['asymmetric', { wallJumpSpeedX: 5, wallJumpSpeedY: 9 }, 1],
])(
  'the refined bound contains random play with %s and %j in a small room of shapes',
  (preset, values, refinementLevel) => {
    for (let seed = 0; seed < 3; seed++) {
      const random = new SeededRandom(seed)
      const level = createLevel(7, 6, { entities: [{ kind: 'start', x: 1, y: 0 }] })
      level.cells.fill(Cell.solid, 5 * 7)
      addStillShapes(level, random)
      const simulation = new Simulation(createWorld(level), updateProfileValues(findPreset(preset)!, values))
      expect(
        new BoundSoundnessChecker(simulation, refinementLevel).findCounterexample(random, 30),
        `seed ${seed}`,
      ).toBeNull()
    }
  },
)

test.each(Object.keys(MODELS) as ModelId[])('the bound contains random play with %s among moving shapes', (model) => {
  let tickCount = 0
  for (let seed = 0; seed < 16; seed += 2) {
    const fuzzCase = generateFuzzCase(seed, model, 2, { hasMotion: true })
    if (!fuzzCase || fuzzCase.simulation.corners) continue
    const checker = new BoundSoundnessChecker(fuzzCase.simulation, seed % 12 === 2 ? 1 : 0)
    expect(checker.findCounterexample(fuzzCase.random, 80), `seed ${seed}`).toBeNull()
    tickCount += checker.tickCount
  }
  expect(tickCount).toBeGreaterThan(10_000)
})

test.each([0, 3, 9, 30])('the bound contains a fall of %i tiles through two pools that slow it on entry', (height) => {
  const createRows = (count: number, char: string) => Array<string>(count).fill(char.repeat(70))
  const platformRows = [`${'.'.repeat(12)}P`, '#'.repeat(14)]
  const levelRows = [
    ...platformRows,
    ...createRows(height, '.'),
    ...createRows(9, '~'),
    ...createRows(2, '.'),
    ...createRows(14, '~'),
    ...createRows(1, '#'),
  ]
  const checker = new BoundSoundnessChecker(
    createTestSimulation('recovered', levelRows, { set: { waterEntryDivisor: 100, gainEvery: 1 } }),
  )
  expect(checker.findCounterexample(new SeededRandom(height), 80)).toBeNull()
})

test('the bound contains consecutive corner corrections of climber', () => {
  const rows = ['.', '.', '.', '.####', '.###', '.##', '.#', '.', '.P', '.#......']
  const set = { cornerCorrection: 8, dashes: 0, topSpeed: 1, jumpBoost: 0, wallJumpSpeed: 1, wallReach: 0 }
  expect(playLevel('climber', rows, '24RJ', { set }).player.x).toBeGreaterThanOrEqual(4 * 8)
  expect(
    new BoundSoundnessChecker(createTestSimulation('climber', rows, { set })).checkInputs(parseInputs('60RJ')),
  ).toBeNull()
})

test('a wall’s node contains a player who is near enough to jump from it, but not flush with it', () => {
  const rows = ['.', '#', '#.P', '#####']
  const simulation = createTestSimulation('asymmetric', rows, { set: { wallJumpSpeedY: 8 } })
  const player = Object.assign(simulation.spawn(), { x: 1 + 0.9 * MIN_PENETRATION })
  expect(simulation.collider.isNearWall(player, -1, 0)).toBe(true)
  expect(new Bound(simulation).nodes.getWall(0, 2, -1, 0).x1).toBeGreaterThanOrEqual(player.x)
})

function listEdges(bound: Bound, simulation: Simulation): string[] {
  const formatNode = ({ kind, rule, x0, x1, y0, y1, stateId, variant }: BoundNode) =>
    [rule?.name ?? kind, x0, x1, y0, y1, stateId, variant].join(' ')
  const nodes = runToCompletion(bound.getClosure([bound.getNodeAt(simulation.spawn())]))
  const formatEdges = ({ canDie, successors }) => `${canDie}: ${successors.map(formatNode).sort()}`
  return [...nodes].map((node) => `${formatNode(node)} ${formatEdges(node.expansion)}`).sort()
}

test.each(['classic', 'recovered', 'modern', 'climber'])(
  'after edits, the bound for %s equals a newly built one',
  (preset) => {
    const random = new SeededRandom(preset.length)
    const level = generateRandomLevel(random, 80, 12, { hasAllMechanics: false })
    level.cells.fill(Cell.water, 6 * 80).fill(Cell.solid, 10 * 80)
    const createSimulation = () => new Simulation(createWorld(level), findPreset(preset)!)
    const bound = new Bound(createSimulation())
    for (let edit = 0; edit < 10; edit++) {
      const cell = { x: 7 + random.nextInteger(73), y: random.nextInteger(12) }
      level.cells[cell.y * 80 + cell.x] = random.pickItem(Cell.solid, Cell.solid, Cell.empty, Cell.hazard)
      bound.update(createSimulation(), getCellRegion(cell))
      expect(listEdges(bound, createSimulation()), `edit ${edit}`).toEqual(
        listEdges(new Bound(createSimulation()), createSimulation()),
      )
    }
  },
)
