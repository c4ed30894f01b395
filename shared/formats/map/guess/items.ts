import { DEFAULT_ITEM_COLOR, isItemKind } from '../../../level/entities'
import type { MapElement } from '../elements'
import type { GameMap, MapObject } from '../game-map'
import { findFlag, isExportedShape } from '../properties'
import { isFloorRole, type ImportRole } from '../roles'
import { getDeclaredRole } from './classify-layer'
import { classifyItemNames, findOwnColor, listItemNames, type ItemCategory } from './item-names'
import { linkTeleporters } from './teleporters'

// A door or a switch block is guessed only if the map has what opens it. Otherwise it stays hatched.

/** For the links that have no colour of their own. */
const LINK_COLORS = ['yellow', 'blue', 'green', 'purple', 'orange', 'red']
/** The roles from a first guess that a pickup may replace. */
const PICKUP_ROLES: readonly ImportRole[] = ['ignored', 'hatched', 'coin', 'powerUp']
const DECLARED_CATEGORIES: readonly ItemCategory[] = ['key', 'switch', 'ability', 'teleporter', 'door', 'switchBlock']

interface Candidate {
  element: MapElement
  category?: ItemCategory
  names: string[]
  /** Its role is not a guess, so only its colour and links are. */
  isDeclared: boolean
  /** The kind of opener that an object reference links it to. `conflict` if it has openers of several colours. */
  openedBy?: 'key' | 'switch' | 'conflict'
}

const isOpener = ({ category }: Candidate) => category === 'key' || category === 'switch'

function createCandidate(element: MapElement): Candidate {
  const { role, elementType, layer } = element
  const names = listItemNames(element)
  element.color = findOwnColor(element, names)
  if (getDeclaredRole(elementType.properties) ?? getDeclaredRole(layer.properties))
    return { element, names, isDeclared: true, category: DECLARED_CATEGORIES.find((category) => category === role) }
  const category = classifyItemNames(names)
  const isPickup = category === 'key' || category === 'switch' || category === 'ability' || category === 'teleporter'
  const isSolidByLayer = isFloorRole(role) && !element.hint && !elementType.knownRole
  const mayChangeRole = isPickup
    ? PICKUP_ROLES.includes(role) || isSolidByLayer
    : role === 'hatched' || role === 'goal' || isFloorRole(role) || (role === 'ignored' && category === 'door')
  const isExcluded = element.isDecoration || elementType.knownRole?.isUnreadable || elementType.separateCollisionLayer
  return { element, names, isDeclared: false, category: mayChangeRole && !isExcluded ? category : undefined }
}

function assignRole({ element, isDeclared }: Candidate, role: ImportRole, reason: string): void {
  if (!isDeclared) Object.assign(element, { role, reason })
}

class ItemLinker {
  private readonly usedColors: Set<string | undefined>

  constructor(private readonly candidates: readonly Candidate[]) {
    this.usedColors = new Set(candidates.flatMap(({ category, element }) => (category ? element.color : [])))
  }

  private createColor(): string {
    const color = LINK_COLORS.find((name) => !this.usedColors.has(name)) ?? `link ${this.usedColors.size}`
    this.usedColors.add(color)
    return color
  }

  /** Gives one colour to each key or switch and to what an object reference, in either direction, links it with. */
  linkReferences(): void {
    const byObject = new Map<MapObject | null, Candidate>(this.candidates.map((item) => [item.element.object, item]))
    for (const candidate of this.candidates)
      for (const { target } of candidate.element.object?.references ?? []) {
        const other = byObject.get(target)
        if (!other || isOpener(candidate) === isOpener(other)) continue
        const [opener, blocker] = isOpener(candidate) ? [candidate, other] : [other, candidate]
        opener.element.color ??= (blocker.openedBy && blocker.element.color) ?? this.createColor()
        const kind = opener.category === 'key' ? 'key' : 'switch'
        const isConflict =
          blocker.openedBy && (blocker.openedBy !== kind || blocker.element.color !== opener.element.color)
        blocker.openedBy = isConflict ? 'conflict' : kind
        blocker.element.color = opener.element.color
      }
  }

  private listColors(category: ItemCategory): Set<string | undefined> {
    return new Set(this.candidates.filter((item) => item.category === category).map(({ element }) => element.color))
  }

  /** Sets `openedBy` from colours. A blocker without one matches the openers without one, or else the only colour. */
  linkColors(): void {
    const colorsByKind = { key: this.listColors('key'), switch: this.listColors('switch') }
    for (const candidate of this.candidates) {
      const { category, element } = candidate
      const isLocked = category === 'door' || findFlag(element.elementType.properties, /^(needs|requires) key$/)
      const isColouredGate = (category === 'gate' || element.role === 'goal') && element.color !== undefined
      const kinds = (['key', 'switch'] as const).filter((kind) => {
        const colors = colorsByKind[kind]
        const isNamed = kind === 'key' ? isLocked : category === 'switchBlock'
        if (isNamed && element.color === undefined && colors.size === 1) [element.color] = colors
        return (isNamed || (isColouredGate && !isLocked)) && colors.has(element.color)
      })
      if (kinds.length) candidate.openedBy ??= kinds.length === 1 ? kinds[0] : 'conflict'
    }
    // An item without a colour has the default one, which must not link it to anything else.
    if (!this.usedColors.has(DEFAULT_ITEM_COLOR)) return
    const color = this.createColor()
    for (const candidate of this.candidates)
      if (isOpener(candidate) || candidate.openedBy) candidate.element.color ??= color
  }
}

function assignBlockerRole(candidate: Candidate): void {
  const { element, openedBy, category } = candidate
  const isBlocker =
    isFloorRole(element.role) || category === 'door' || category === 'gate' || category === 'switchBlock'
  if (element.role === 'goal') element.requiresKey = openedBy === 'key'
  else if (!openedBy || openedBy === 'conflict') {
    if (category === 'door' || category === 'switchBlock' || (openedBy && isBlocker))
      assignRole(candidate, 'hatched', 'the map does not show what opens it')
  } else if (openedBy === 'switch' && (element.path || element.elementType.motion?.path === 'exact'))
    element.isStartedBySwitch = true
  else if (isBlocker && (category || !element.isMoving))
    assignRole(candidate, openedBy === 'key' ? 'door' : 'switchBlock', `a ${openedBy} is linked to it`)
}

/** Refines the roles of keys, doors, switches and other items, and sets the colours that link them. */
export function refineItemRoles(elements: readonly MapElement[], { properties }: GameMap): void {
  const isExported = properties.cellSize !== undefined && properties.edgeLeft !== undefined
  const candidates = elements.flatMap((element) => {
    const [kind] = element.elementType.types
    if (!isExported || !isItemKind(kind)) return isExportedShape(element.elementType) ? [] : createCandidate(element)
    Object.assign(element, { role: kind, reason: 'its class', isExportedItem: true })
    return []
  })
  if (isExported && !candidates.some(({ category }) => category)) return
  const linker = new ItemLinker(candidates)
  linker.linkReferences()
  linker.linkColors()
  const switchedColors = new Set(
    candidates.flatMap(({ openedBy, element }) => (openedBy === 'switch' ? [element.color] : [])),
  )
  // Only a Big player breaks a block in Foothold. Without a power-up, the game must have another way.
  const hasPowerUp = elements.some(({ role }) => role === 'powerUp')
  for (const candidate of candidates) {
    const { category, element } = candidate
    const isUsed = category === 'switch' ? switchedColors.has(element.color) : category !== 'breakable' || hasPowerUp
    const isComplete =
      category === 'key' ||
      category === 'switch' ||
      category === 'ability' ||
      category === 'crumbling' ||
      category === 'breakable'
    if (isComplete && isUsed) assignRole(candidate, category, 'its name')
    else if (!isComplete && category !== 'teleporter') assignBlockerRole(candidate)
  }
  const sources = candidates.flatMap(({ category, element }) => (category === 'teleporter' ? element : []))
  const guessedGoals = candidates.flatMap(({ element, names, isDeclared }) =>
    element.role === 'goal' && !isDeclared && classifyItemNames(names) === 'teleporter' ? element : [],
  )
  linkTeleporters({ sources, guessedGoals }, elements)
}
