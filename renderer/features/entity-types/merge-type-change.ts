import { dequal } from 'dequal'
import { listActiveTypes, type EntityType, type Renamable } from '@shared/level/entity-types'
import { convertDraftsToTypes, createTypeDrafts, listNames, type TypeDraft } from './type-drafts'

const removeUndefinedFields = (types: EntityType[]): EntityType[] => JSON.parse(JSON.stringify(types))

/** The item of `items` that is `item` before or after a rename. */
const findCounterpart = <Item extends Renamable>(items: readonly Item[], item: Renamable) =>
  items.find(({ name }) => name === item.name) ??
  items.find((other) => listNames(other).some((name) => listNames(item).includes(name)))

/** `item`, with every name of `counterpart` as a former name: levels may have been saved with any of them. */
function inheritNames<Item extends Renamable>(item: Item, counterpart?: Renamable) {
  const formerNames = [...new Set([...(item.formerNames ?? []), ...(counterpart?.formerNames ?? [])])]
  return { ...item, formerNames, savedName: counterpart?.name }
}

/** A former name cannot be the name of an item, and belongs to the first item that has it. */
function removeClashingNames<Item extends Renamable & { savedName?: string }>(items: readonly Item[]): Item[] {
  const usedNames = new Set(items.map(({ name }) => name))
  function claimName(name: string): boolean {
    return !usedNames.has(name) && !!usedNames.add(name)
  }
  return items.map((item) => {
    const formerNames = [...(item.formerNames ?? []), item.savedName ?? item.name].filter(claimName)
    const hasSavedName = item.savedName === item.name || formerNames.includes(item.savedName ?? '')
    return { ...item, formerNames, savedName: hasSavedName ? item.savedName : undefined }
  })
}

/**
 * Applies the change from `before` to `after` to the types `current`, as an undo or a redo does. Types that the change
 * did not touch keep their later edits.
 */
export function mergeTypeChange(
  current: readonly EntityType[],
  before: readonly EntityType[],
  after: readonly EntityType[],
): EntityType[] {
  const [typesBefore, typesAfter] = [before, after].map(listActiveTypes).map(removeUndefinedFields)
  const isChanged = (type: EntityType, others: EntityType[]) => !others.some((other) => dequal(other, type))
  const changedTypes = [
    ...typesBefore.filter((type) => isChanged(type, typesAfter)),
    ...typesAfter.filter((type) => isChanged(type, typesBefore)),
  ]
  const drafts: TypeDraft[] = createTypeDrafts(current).filter((draft) => !findCounterpart(changedTypes, draft))
  for (const [index, type] of typesAfter.entries()) {
    if (!changedTypes.includes(type)) continue
    const currentType = findCounterpart(current, type)
    const fields = type.fields.map((field) => inheritNames(field, findCounterpart(currentType?.fields ?? [], field)))
    drafts.splice(index, 0, { ...inheritNames(type, currentType), fields: removeClashingNames(fields) })
  }
  return convertDraftsToTypes(removeClashingNames(drafts), current)
}
