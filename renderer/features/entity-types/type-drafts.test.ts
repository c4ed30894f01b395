import { expect, test } from 'vitest'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { formatProjectFile, parseProjectFile } from '@shared/formats/foothold/project-file'
import { readFiles } from '@shared/formats/testing/sample-maps'
import { createCorridor } from '@shared/formats/testing/typed-level'
import type { EntityType } from '@shared/level/entity-types'
import { convertDraftsToTypes, createTypeDrafts, type TypeDraft } from './type-drafts'

const SAW: EntityType = { name: 'Saw', role: 'hazard', icon: 'gem', color: '#3bb4e6', fields: [] }

/** Edits `types` as the dialog does, and returns them as read back from the project file. */
function editTypes(types: EntityType[], editDrafts: (drafts: TypeDraft[]) => TypeDraft[]): EntityType[] {
  const entityTypes = convertDraftsToTypes(editDrafts(createTypeDrafts(types)), types)
  return parseProjectFile(formatProjectFile({ ...parseProjectFile('{"version":1}'), entityTypes })).entityTypes ?? []
}

/** Returns the type name and the kind of an entity that was saved as SAW. */
async function readSavedEntity(entityTypes: EntityType[]) {
  const text = formatLevelFile(createCorridor(SAW))
  const { level } = await readFiles({ 'a.level.json': text }, { entityTypes })
  const entity = level.entities.find(({ properties }) => properties)!
  return [entity.properties!.entityType, entity.cellRole ?? entity.kind]
}

const renamedTypes = editTypes([SAW], ([draft]) => [{ ...draft, name: 'Blade', role: 'coin' }])
const deletedTypes = editTypes(renamedTypes, () => [])

test('deleting a type does not revert its saved entities to an earlier name and role', async () => {
  expect(await readSavedEntity(deletedTypes)).toEqual(['Blade', 'coin'])
  expect(createTypeDrafts(deletedTypes)).toEqual([])
  expect(editTypes(deletedTypes, (drafts) => drafts)).toEqual(deletedTypes)
})

test.each(['Blade', 'Saw'])('a new type named %s takes over the entities of the deleted type', async (name) => {
  const types = editTypes(deletedTypes, () => [{ ...SAW, name, role: 'checkpoint' }])
  expect(await readSavedEntity(types)).toEqual([name, 'checkpoint'])
})
