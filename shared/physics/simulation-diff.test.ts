import { expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import { Cell } from '../level/cells'
import { ENTITY_KINDS, isItemKind, ITEM_KINDS, type Entity, type EntityKind } from '../level/entities'
import type { Level } from '../level/level'
import { createWorld } from '../mechanics'
import { findPreset } from './presets'
import { updateProfileValues } from './profile'
import { Simulation } from './simulation'
import { diffSimulations } from './simulation-diff'

const PROFILE = findPreset('asymmetric')!
const WIDTH = 10
const CELL_BOX = { x: 0, y: 0, width: 1, height: 1 }

function createSimulation(editLevel: (level: Level) => unknown = () => {}, profile = PROFILE): Simulation {
  const level = parseTextLevel(['..........', '..........', 'Po.......G', '##########'].join('\n'))
  editLevel(level)
  return new Simulation(createWorld(level), profile)
}

const diffEdit = (editLevel: (level: Level) => unknown) =>
  diffSimulations(createSimulation(), createSimulation(editLevel))

function diffEntities(before: Entity[], after: Entity[]) {
  const addEntities = (entities: Entity[]) => createSimulation((level) => level.entities.splice(1, 0, ...entities))
  return diffSimulations(addEntities(before), addEntities(after))
}

const createLocalDiff = (x: number, y: number, width = 1, height = 1) => ({
  scope: 'local',
  region: { x, y, width, height },
})

test('equal levels have no difference, in any order of entities', () => {
  expect(diffEdit(() => {})).toEqual({ scope: 'none' })
  expect(diffEdit((level) => level.entities.reverse())).toEqual({ scope: 'none' })
})

test('changed cells, entities and unmodelled regions give their bounding box', () => {
  expect(diffEdit(({ cells }) => (cells[WIDTH + 3] = Cell.solid))).toEqual(createLocalDiff(3, 1))
  const editCellAndEntity = ({ cells, entities }: Level) => {
    cells[WIDTH + 3] = Cell.solid
    entities.push({ kind: 'checkpoint', x: 6, y: 2 })
  }
  expect(diffEdit(editCellAndEntity)).toEqual(createLocalDiff(3, 1, 4, 2))

  const addRegion = (level: Level, x: number) =>
    level.unmodelled.push({ x, y: 0, width: 2, height: 1, type: 'lift', treatedAs: null })
  const [before, after] = [2, 3].map((x) => createSimulation((level) => addRegion(level, x)))
  expect(diffSimulations(before, after)).toEqual(createLocalDiff(2, 0, 3, 1))
})

test.each<[string, (level: Level) => unknown]>([
  ['an edge', (level) => (level.edges = { ...level.edges, top: 'wall' })],
  ['a setting', (level) => (level.settings = { conveyorSpeed: 5 })],
  ['cellsPerTile', (level) => (level.cellsPerTile = 2)],
  ['the start', (level) => (level.entities = level.entities.map((entity) => ({ ...entity, y: 1 })))],
  ['the set of active mechanics', ({ cells }) => (cells[0] = Cell.spring)],
])('a change of %s is global', (_, editLevel) => {
  expect(diffEdit(editLevel)).toEqual({ scope: 'global' })
})

test('a change of a profile value is global, and a change of its name is no difference', () => {
  const diffProfile = (profile: typeof PROFILE) =>
    diffSimulations(createSimulation(), createSimulation(undefined, profile))
  expect(diffProfile(updateProfileValues(PROFILE, { coyoteTicks: 5 }))).toEqual({ scope: 'global' })
  expect(diffProfile({ ...PROFILE, name: 'Renamed' })).toEqual({ scope: 'none' })
})

// The type requires a case for each field that `Entity` gains. `kind` has its own test.
const FIELD_CHANGES: { [Field in Exclude<keyof Entity, 'kind'>]: { value: Entity[Field]; expected: object } } = {
  x: { value: 6, expected: createLocalDiff(4, 1, 3, 1) },
  y: { value: 0, expected: createLocalDiff(4, 0, 1, 2) },
  text: { value: 'renamed', expected: createLocalDiff(4, 1) },
  properties: { value: { count: 2 }, expected: createLocalDiff(4, 1) },
  hitbox: { value: { inner: { ...CELL_BOX, width: 0.5 }, outer: CELL_BOX }, expected: createLocalDiff(4, 1) },
}
const BASE_FIELDS = { x: 4, y: 1, text: 'name', properties: { count: 1 }, hitbox: { inner: CELL_BOX, outer: CELL_BOX } }
const ADDED_KINDS = (Object.keys(ENTITY_KINDS) as EntityKind[]).filter((kind) => kind !== 'start' && !isItemKind(kind))

test.each(ADDED_KINDS)('a change of any field of a %s is a difference if and only if the kind is analysed', (kind) => {
  const entity = { kind, ...BASE_FIELDS }
  for (const [field, { value, expected }] of Object.entries(FIELD_CHANGES))
    expect(diffEntities([entity], [{ ...entity, [field]: value }]), field).toEqual(
      ENTITY_KINDS[kind].isAnalysed ? expected : { scope: 'none' },
    )
})

test('a change of kind is a difference, even if no cell flag changes', () => {
  const [note, checkpoint] = (['note', 'checkpoint'] as const).map((kind) => ({ kind, x: 4, y: 1 }))
  expect(diffEntities([note], [checkpoint])).toEqual(createLocalDiff(4, 1))
  expect(diffEntities([checkpoint], [note])).toEqual(createLocalDiff(4, 1))
})

test('the region of a changed entity includes every cell of its outer hitbox', () => {
  const outer = { x: -0.25, y: 0, width: 1.5, height: 1 }
  const [before, after] = [1, 0.5].map((width): Entity => ({
    kind: 'coin',
    x: 4,
    y: 1,
    hitbox: { inner: { ...CELL_BOX, width }, outer },
  }))
  expect(diffEntities([before], [after])).toEqual(createLocalDiff(3, 1, 3, 1))
})

test.each(ITEM_KINDS)('a change of an entity of kind %s may act anywhere', (kind) => {
  const entity = { kind, ...BASE_FIELDS }
  expect(diffEntities([entity], [{ ...entity }])).toEqual({ scope: 'none' })
  expect(diffEntities([entity], [{ ...entity, color: 'blue' }])).toEqual({ scope: 'global' })
})
