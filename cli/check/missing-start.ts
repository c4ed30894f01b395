import { CHAR_BY_CODE, START_CODE } from '@shared/formats/csv/cell-codes'
import { sumElements, type MapElement } from '@shared/formats/map/elements'
import type { ReadResult } from '@shared/formats/read-context'

/** A grid with this share of its cells in Foothold's own CSV codes was exported by Foothold. */
const MIN_NATIVE_CODE_SHARE = 0.9

const isUnidentifiedObject = ({ object, hint, role, elementType }: MapElement) =>
  object !== null &&
  hint === null &&
  (role === 'ignored' || role === 'unrecognised') &&
  Boolean(elementType.name || elementType.types.length)

/** A start is one cell, so a letter or word that occurs once in a grid may be a mistyped one. */
const isUniqueSymbol = ({ layer, count, elementType }: MapElement) =>
  layer.kind === 'values' && !layer.name && count === 1 && Number.isNaN(Number(elementType.name))

function isNativeCsvExport(elements: MapElement[]): boolean {
  const nativeElements = elements.filter(
    ({ layer, elementType }) => layer.kind === 'values' && CHAR_BY_CODE.has(Number(elementType.name)),
  )
  const hasEntityCode = nativeElements.some(({ elementType }) => Number(elementType.name) >= START_CODE)
  return hasEntityCode && sumElements(nativeElements) >= MIN_NATIVE_CODE_SHARE * sumElements(elements)
}

/**
 * Returns evidence that a map without a start is a playable level, as a clause for an error message, or null if there
 * is none. `isAdditionalLevel` marks a later level of a multi-level file, which may be entered from another.
 */
export function findPlayableEvidence({ level, guessedMap }: ReadResult, isAdditionalLevel: boolean): string | null {
  const hasEntity = (kind: string) => level.entities.some((entity) => entity.kind === kind)
  if (hasEntity('goal')) return 'it has a goal'
  if (isAdditionalLevel) return null
  const entityKind = ['checkpoint', 'coin'].find(hasEntity)
  if (entityKind) return `it has a ${entityKind}`
  const elements = guessedMap?.elements ?? []
  if (isNativeCsvExport(elements))
    return `it is a Foothold CSV grid with a number that is no cell code, or no ${START_CODE}`
  const candidate = elements.find((element) => isUnidentifiedObject(element) || isUniqueSymbol(element))?.elementType
  return candidate ? `${JSON.stringify(candidate.name || candidate.types[0])} may be meant as one` : null
}
