import { listActiveTypes, type EntityType, type Renamable } from '@shared/level/entity-types'

/** `savedName` is the name in the project file, which a new item lacks. */
type Draft<Item> = Item & { savedName?: string }
export type FieldDraft = Draft<EntityType['fields'][number]>
export type TypeDraft = Draft<Omit<EntityType, 'fields'> & { fields: FieldDraft[] }>

export const createTypeDrafts = (types: readonly EntityType[]): TypeDraft[] =>
  listActiveTypes(types).map((type) => ({
    ...type,
    savedName: type.name,
    fields: type.fields.map((field) => ({ ...field, savedName: field.name })),
  }))

function recordRename<Item extends Renamable>({ savedName, ...item }: Draft<Item>) {
  const name = item.name.trim()
  const formerNames = [...(item.formerNames ?? []), savedName ?? name].filter((other) => other !== name)
  return { ...item, name, formerNames: formerNames.length ? formerNames : undefined }
}

export const listNames = ({ name, formerNames = [] }: Renamable): string[] => [name, ...formerNames]

/**
 * Returns the types of `drafts`, followed by the other `savedTypes` marked as deleted. A renamed type or field keeps its
 * former names, by which saved levels find it. A type that takes the name of a deleted one replaces it.
 */
export function convertDraftsToTypes(drafts: readonly TypeDraft[], savedTypes: readonly EntityType[]): EntityType[] {
  const types: EntityType[] = drafts.map((draft) => ({
    ...recordRename(draft),
    fields: draft.fields.map(recordRename),
  }))
  const findTypeByName = (name: string) => types.find((type) => listNames(type).includes(name))
  for (const savedType of savedTypes) {
    if (drafts.some(({ savedName }) => savedName === savedType.name)) continue
    const unusedNames = savedType.formerNames?.filter((name) => !findTypeByName(name)) ?? []
    const replacement = findTypeByName(savedType.name)
    if (!replacement)
      types.push({ ...savedType, formerNames: unusedNames.length ? unusedNames : undefined, deleted: true })
    else if (unusedNames.length) replacement.formerNames = [...(replacement.formerNames ?? []), ...unusedNames]
  }
  return types
}
