import { expect, test } from 'vitest'
import { findEntityTypesError } from '@shared/formats/foothold/entity-types-schema'
import { applyEntityTypes, listActiveTypes, type EntityType } from '@shared/level/entity-types'
import { createLevel } from '@shared/level/level'
import { mergeTypeChange } from './merge-type-change'
import { convertDraftsToTypes, createTypeDrafts, type TypeDraft } from './type-drafts'

const createType = (name: string): EntityType => ({
  name,
  role: 'coin',
  icon: 'flame',
  color: '#ffffff',
  fields: [{ name: 'value', type: 'integer' }],
})
const TYPES = ['Gem', 'Sign', 'Lamp'].map(createType)

const editTypes = (types: EntityType[], editDrafts: (drafts: TypeDraft[]) => TypeDraft[]) =>
  convertDraftsToTypes(editDrafts(createTypeDrafts(types)), types)
const renameGem = ([gem, ...others]: TypeDraft[]) => [
  { ...gem, name: 'Jewel', fields: [{ ...gem.fields[0], name: 'worth' }] },
  ...others,
]
const summariseTypes = (types: EntityType[]) =>
  listActiveTypes(types).map(({ name, role, fields }) => [name, role, ...fields.map((field) => field.name)].join())

test.each<[string, (drafts: TypeDraft[]) => TypeDraft[]]>([
  ['a rename', renameGem],
  ['a deletion', (drafts) => drafts.toSpliced(1, 1)],
  ['an addition', (drafts) => [...drafts, createType('Door')]],
  ['a new role without fields', (drafts) => drafts.with(2, { ...drafts[2], role: 'hazard', fields: [] })],
  ['a rename to the name of a deleted type', ([gem, , lamp]) => [{ ...gem, name: 'Sign' }, lamp]],
])('%s is undone and redone', (_name, editDrafts) => {
  const edited = editTypes(TYPES, editDrafts)
  const undone = mergeTypeChange(edited, edited, TYPES)
  const redone = mergeTypeChange(undone, TYPES, edited)
  expect([undone, redone].map(summariseTypes)).toEqual([TYPES, edited].map(summariseTypes))
  expect([undone, redone].map(findEntityTypesError)).toEqual([undefined, undefined])
})

test('an entity that was saved under an undone name keeps its type and its value', () => {
  const edited = editTypes(TYPES, renameGem)
  const entities = [{ kind: 'coin', x: 0, y: 0, properties: { entityType: 'Jewel', worth: 7 } } as const]
  const [entity] = applyEntityTypes(createLevel(2, 2, { entities }), mergeTypeChange(edited, edited, TYPES))
  expect(entity.properties).toEqual({ entityType: 'Gem', value: 7 })
})

test('an undo keeps a later change to another type', () => {
  const edited = editTypes(TYPES, renameGem)
  const current = editTypes(edited, (drafts) => drafts.with(1, { ...drafts[1], role: 'none' }))
  expect(summariseTypes(mergeTypeChange(current, edited, TYPES))).toEqual([
    'Gem,coin,value',
    'Sign,none,value',
    'Lamp,coin,value',
  ])
})
