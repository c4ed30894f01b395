import { DEFAULT_ITEM_COLOR } from '../../../level/entities'
import { decodeShapeComponents } from '../component-properties'
import { getElementRuleName, type MapElementGroup } from '../element-groups'
import type { MapElement } from '../elements'
import type { MapPath } from '../game-map'
import { findAbilityName, listItemNames } from '../guess/item-names'
import { isExportedShape } from '../properties'
import { isCellRole, isComponentRole, isHazardRole, isShapeRole, type CellRole, type ComponentRole } from '../roles'
import type { MapRules } from '../rules'
import { COMPONENT_FACTORIES, isStompable, type Components } from './components'
import type { CellAnnotation } from './unmodelled-regions'

/** What one element adds to the terrain. */
export interface ElementPlan {
  /** Null if it has no collision of its own. */
  role: CellRole | null
  /** Whether a shape's own one-way flag is ignored, as it is under a rule. */
  isRoleForced?: boolean
  /** It is a shape that Foothold exported, and stays one shape. */
  isExported?: boolean
  /** In cells. A `path` here replaces that of the map. */
  components?: Components
  /** For the shapes that have none of their own. */
  path?: MapPath
  /** Covers the element, or its whole sweep if `treatedAs` is null. */
  annotation?: CellAnnotation
}

export const isUnreadable = ({ elementType }: MapElement): boolean => !!elementType.knownRole?.isUnreadable

/** The key in `MapRules.paths`. All the tiles of a group move together. */
export const getSourceId = (group: MapElementGroup, element: MapElement): string =>
  element.object ? getElementRuleName(element).key : group.key

/** Whether the element moves, and the map does not give its exact path. */
export function isPathMissing({ role, isOverridden }: MapElementGroup, element: MapElement): boolean {
  const { motion } = element.elementType
  if (role === 'enemy') return !element.path && motion?.path !== 'exact'
  // The motion of a door or a crumbling block is its opening or its fall.
  return isCellRole(role) && !!element.isMoving && !(isOverridden && motion?.path === 'none')
}

function createHatchedAnnotation({ label, role }: MapElementGroup, element: MapElement): CellAnnotation {
  const annotation: CellAnnotation = { type: label, treatedAs: null }
  const isMovingFloor = element.path || (element.isMoving && isCellRole(role))
  if (isHazardRole(role)) annotation.kind = 'hazard'
  else if (element.mayTransport || isMovingFloor || role === 'teleporter' || isUnreadable(element))
    annotation.far = true
  if (element.isPathUnknown && (annotation.kind || annotation.far)) annotation.isPathUnknown = true
  return annotation
}

/** What a rule makes of a mechanic, if the verdicts should name it. */
function describeTreatment({ role, guessedRole }: MapElementGroup, element: MapElement): string | undefined {
  const isMechanic = guessedRole === 'hatched' || (isComponentRole(guessedRole) && guessedRole !== 'enemy')
  if (role === 'ignored') return isMechanic || (isCellRole(guessedRole) && element.isMoving) ? 'open' : undefined
  if (!isMechanic || !isCellRole(role)) return undefined
  return role === 'oneWay' ? 'one-way' : role
}

function createTreatedAnnotation(
  { label }: MapElementGroup,
  treatments: (string | undefined)[],
): CellAnnotation | undefined {
  const treatedAs = treatments.filter(Boolean).join(', ')
  return treatedAs ? { type: label, treatedAs } : undefined
}

const createUnrecognisedAnnotation = ({ label }: MapElementGroup): CellAnnotation => ({
  type: label,
  treatedAs: 'unrecognised',
  kind: 'unrecognised',
})

/** Whether the player may bounce on the enemy. For a Godot scene, the scripts decide that instead. */
const mayBounce = ({ object, elementType }: MapElement): boolean =>
  object?.hasBehaviour === undefined && isStompable(elementType.properties)

/** Proofs use the values of `annotation`, and nothing is ruled out if the bound touches it. */
const markGuessed = (annotation: CellAnnotation): CellAnnotation => ({ ...annotation, kind: 'unrecognised' })

function planTerrain(
  group: MapElementGroup,
  role: CellRole | ComponentRole,
  element: MapElement,
  rules: MapRules,
): ElementPlan {
  const sourceId = getSourceId(group, element)
  const isMissing = isPathMissing(group, element)
  const drawnPath = isMissing && rules.paths && Object.hasOwn(rules.paths, sourceId) ? rules.paths[sourceId] : undefined
  if (isMissing && !drawnPath) {
    if (role !== 'enemy') return { role: null, annotation: createHatchedAnnotation(group, element) }
    const leftOut = { type: group.label, treatedAs: 'absent', isPathUnknown: true }
    return { role: null, annotation: mayBounce(element) ? markGuessed(leftOut) : leftOut }
  }
  const declared = decodeShapeComponents(element.elementType.properties)
  // A game's own "breakable" property is a hint for the role, and no more.
  delete declared.breakable
  const { components, assumption } = isComponentRole(role)
    ? COMPONENT_FACTORIES[role](element, declared)
    : { components: {}, assumption: undefined }
  const trigger = element.isStartedBySwitch && { kind: 'switch' as const, color: element.color ?? DEFAULT_ITEM_COLOR }
  const componentBaseRole = role === 'enemy' ? 'hazard' : 'solid'
  const treatments = [describeTreatment(group, element), assumption, ...(element.assumptions ?? [])]
  const treatedAnnotation = createTreatedAnnotation(group, treatments)
  // The bound does not depend on the speed of a hazard.
  const isGuessed =
    role === 'enemy' ? !!assumption && mayBounce(element) : !isHazardRole(role) && !!element.assumptions?.length
  const annotation = treatedAnnotation && isGuessed ? markGuessed(treatedAnnotation) : treatedAnnotation
  return {
    role: isComponentRole(role) ? componentBaseRole : role,
    isRoleForced: group.isOverridden && !isComponentRole(role),
    components: {
      ...components,
      ...(trigger && { pathTrigger: trigger }),
      ...(role === 'spring' && element.springSpeed && { springSpeed: element.springSpeed }),
      ...declared,
      ...(drawnPath && { ...drawnPath, sourceId }),
    },
    path: element.path,
    // Proofs need only the time before the fall. What the fall and a return allow is not known.
    annotation: element.fallDelaySeconds && !group.isOverridden ? createUnrecognisedAnnotation(group) : annotation,
  }
}

/** Null if the element adds nothing to the terrain, and the verdicts assume nothing about it. */
export function planElement(group: MapElementGroup, element: MapElement, rules: MapRules): ElementPlan | null {
  const { role } = group
  const { object, elementType } = element
  if (object && isExportedShape(object) && isShapeRole(role)) return { role, isExported: true }
  if (isCellRole(role) || isComponentRole(role)) return planTerrain(group, role, element, rules)
  if (role === 'unrecognised') return { role: null, annotation: createUnrecognisedAnnotation(group) }
  const lacksDestination = role === 'teleporter' && !element.destination && elementType.properties.toX === undefined
  if (role === 'hatched' || (lacksDestination && !element.isExportedItem))
    return { role: null, annotation: createHatchedAnnotation(group, element) }
  const hasValues = Object.keys(elementType.properties).some((name) => name.startsWith('values.'))
  const abilityName =
    role === 'ability' && !hasValues && !element.isExportedItem && findAbilityName(listItemNames(element))
  const annotation = createTreatedAnnotation(group, [
    describeTreatment(group, element),
    abilityName ? `the ready-made ${abilityName.toLowerCase()}` : undefined,
  ])
  return annotation ? { role: null, annotation } : null
}
