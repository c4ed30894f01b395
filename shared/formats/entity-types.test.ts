import { describe, expect, test } from 'vitest'
import { createSettledAnalysis } from '../analysis/testing/analyse'
import { copyEntity, flipClip } from '../editing/clip'
import { LevelDocument } from '../editing/document'
import { addEntities } from '../editing/entities'
import type { Entity } from '../level/entities'
import { createEntityTemplate, ENTITY_ROLES, type EntityType } from '../level/entity-types'
import type { Level } from '../level/level'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { formatLevelFile } from './foothold/level-file'
import { formatProjectFile, parseProjectFile } from './foothold/project-file'
import { readFiles } from './testing/sample-maps'
import { createCorridor, SAMPLE_ENTITY_TYPE } from './testing/typed-level'
import { writeLevel } from './write'

const parseTypes = (...entityTypes: object[]) =>
  parseProjectFile(JSON.stringify({ version: 2, entityTypes })).entityTypes!

const createType = (fields: object = {}) => parseTypes({ ...SAMPLE_ENTITY_TYPE, ...fields })[0]
const createEntity = (type: EntityType): Entity => ({ ...createEntityTemplate(type), x: 4, y: 2 })

const readBack = (level: Level, entityTypes: EntityType[]) =>
  readFiles({ 'a.level.json': formatLevelFile(level) }, { entityTypes })
const findTypedEntity = ({ entities }: Level) => entities.find(({ properties }) => properties)!
const getGoalStatus = (level: Level) =>
  createSettledAnalysis(new Simulation(createWorld(level), findPreset('modern')!)).getReport().goal?.status

describe('the project file', () => {
  test('keeps its types, as version 2', () => {
    const settings = parseProjectFile(JSON.stringify({ version: 1, entityTypes: [SAMPLE_ENTITY_TYPE] }))
    expect(JSON.parse(formatProjectFile(settings)).version).toBe(2)
    expect(parseProjectFile(formatProjectFile(settings))).toEqual(settings)
  })

  const withField = (field: object, role = 'none') => [
    { name: 'A', role, fields: [{ name: 'f', type: 'text', ...field }] },
  ]
  test.each([
    [[{ name: 'A' }, { name: 'A' }], /two entity types are called "A"/],
    [[{ name: 'B', formerNames: ['A'] }, { name: 'A' }], /"A" is a former name of the entity type "B"/],
    [[{ name: 'A', role: 'spike' }], /role/],
    [[{ name: 'A', rol: 'hazard' }], /rol/],
    [[{ name: 'A', icon: 'dragon' }], /the icon "dragon"/],
    [withField({ type: 'integer', default: 1.5 }), /1.5, is not a valid integer/],
    [withField({ type: 'choice' }), /needs at least one choice/],
    [withField({ name: '__proto__' }), /is reserved/],
    [withField({ name: 'color' }, 'key'), /the role key already has a field "color"/],
  ])('refuses %j', (types, message) => expect(() => parseTypes(...types)).toThrow(message))
})

describe('a saved level', () => {
  const hazardLevel = createCorridor(createType({ role: 'hazard' }))

  test('is judged by the current role of its type', async () => {
    expect(getGoalStatus(hazardLevel)).toBe('unreachable')
    const { level } = await readBack(hazardLevel, [createType({ role: 'coin' })])
    expect(getGoalStatus(level)).toBe('reachable')
    expect(getGoalStatus((await readBack(level, [createType({ role: 'hazard' })])).level)).toBe('unreachable')
  })

  test('keeps the role and the values of a missing type, with a note', async () => {
    const { level, notes } = await readBack(hazardLevel, [createType({ name: 'Other' })])
    expect(formatLevelFile(level)).toBe(formatLevelFile(hazardLevel))
    expect(getGoalStatus(level)).toBe('unreachable')
    expect(notes).toEqual([{ text: expect.stringMatching(/no entity type "Spike".*hazard/) }])
  })

  test('follows renames, gains new fields, and keeps the values of removed and retyped ones', async () => {
    const fields = [
      { name: 'end', type: 'point', formerNames: ['target'] },
      { name: 'text', type: 'integer' },
      { name: 'size', type: 'integer', default: 7 },
    ]
    const { level } = await readBack(hazardLevel, [createType({ name: 'Thorn', formerNames: ['Spike'], fields })])
    expect(findTypedEntity(level).properties).toEqual({
      ...{ entityType: 'Thorn', 'end.x': 2, 'end.y': -1, size: 7 },
      ...{ text: 'Say "hi"', damage: 3, speed: 2, solid: true, type: 'water', glow: '#12ab9f' },
    })
  })
})

test('a document applies the current role to what an undo or a paste brings back', () => {
  const document = new LevelDocument(createCorridor(createType()))
  const staleEntity = findTypedEntity(document.level)
  addEntities(document, [{ ...staleEntity, x: 5 }])
  document.setEntityTypes([createType({ role: 'hazard' })])
  document.undo()
  expect(document.isDirty).toBe(false)
  expect(getGoalStatus(document.level)).toBe('unreachable')
  addEntities(document, [{ ...staleEntity, x: 6 }])
  expect(document.level.entities.at(-1)).toMatchObject({ x: 6, cellRole: 'hazard' })
})

test('a flip mirrors a point field', () => {
  const [{ properties }] = flipClip(copyEntity(createEntity(createType())), 'x').entities
  expect(properties).toMatchObject({ 'target.x': -2, 'target.y': -1 })
})

describe('an export', () => {
  async function exportCorridor(type: EntityType, path: string) {
    const { files } = await writeLevel(createCorridor(type), path, { entityTypes: [type] })
    return Object.fromEntries(files.map(({ name, content }) => [name, content]))
  }

  const cases = ['a.tmx', 'a.tmj', 'a.tscn'].flatMap((path) => ENTITY_ROLES.map((role) => [path, role]))
  test.each(cases)('to %s keeps the fields and the verdict of the role %s', async (path, role) => {
    const type = createType({ role })
    const { level } = await readFiles(await exportCorridor(type, path))
    const { kind, x, y, properties } = createEntity(type)
    expect(findTypedEntity(level)).toEqual({ kind, x, y, properties })
    expect(getGoalStatus(level)).toBe(getGoalStatus(createCorridor(type)))
  })

  test('to Tiled has the type as the class, and typed properties', async () => {
    const { layers } = JSON.parse(String((await exportCorridor(createType(), 'a.tmj'))['a.tmj']))
    const { type, properties } = layers.at(-1).objects.at(-1)
    expect(type).toBe('Spike')
    expect(Object.fromEntries(properties.map(({ name, type }) => [name, type]))).toMatchObject({
      ...{ text: 'string', damage: 'int', speed: 'float', solid: 'bool', glow: 'color', 'target.x': 'int' },
    })
  })
})
