import { expandRegion } from '../../level/geometry'
import { containsPoint, type Point } from '../../level/level'
import type { MapElement } from './elements'
import type { ImportRole } from './roles'
import type { MapRules } from './rules'

/** Elements with the same rule key and role: one row of the import dialog. */
export interface MapElementGroup {
  /** Key in `MapRules.roles`. */
  key: string
  label: string
  count: number
  unit: 'tile' | 'cell' | 'object'
  role: ImportRole
  guessedRole: ImportRole
  reason: string
  isOverridden: boolean
  elements: MapElement[]
}

interface RuleName {
  key: string
  label: string
}

/** Returns the rule key and label that select only this element. */
export function getElementRuleName({ layer, elementType, object }: MapElement): RuleName {
  if (object)
    return {
      key: `object:${layer.name}/#${elementType.id}`,
      label: `${elementType.name || 'Object'} #${elementType.id}`,
    }
  if (layer.kind !== 'values')
    return { key: `tile:${layer.name}/${elementType.id}`, label: `${layer.name}: ${elementType.id}` }
  if (!layer.name) return { key: elementType.id, label: elementType.name }
  return {
    key: `value:${layer.name}/${elementType.id}`,
    label: `${layer.name}: ${elementType.id} ${elementType.name}`.trim(),
  }
}

/** Removes a trailing instance number, as in "Coin12" or "Enemy n°3". */
const stripInstanceNumber = (name: string) => name.replace(/[\s_#-]?(n°)?\d{1,9}$/, '') || name

function getGroupRuleName(element: MapElement): RuleName {
  const { layer, elementType, object, hint } = element
  if (layer.kind === 'values') return getElementRuleName(element)
  const kind = object && (hint?.isName ? hint.text : elementType.types[0] || elementType.name)
  const detail = hint && !(object && hint.isName) ? hint.text : null
  const [key, label] = kind
    ? [`object:${stripInstanceNumber(kind)}`, stripInstanceNumber(kind)]
    : [`layer:${layer.name}`, layer.name]
  return detail ? { key: `${key}/${detail}`, label: `${label}: ${detail}` } : { key, label: label || 'Unnamed layer' }
}

export function getRoleOverride({ roles }: MapRules, key: string): ImportRole | undefined {
  return roles && Object.hasOwn(roles, key) ? roles[key] : undefined
}

/** Groups `elements` by rule key and role, and applies the role overrides in `rules`. */
export function groupElements(elements: readonly MapElement[], rules: MapRules): MapElementGroup[] {
  const groups = new Map<string, MapElementGroup>()
  for (const element of elements) {
    const elementName = getElementRuleName(element)
    const { key, label } = getRoleOverride(rules, elementName.key) ? elementName : getGroupRuleName(element)
    const rule = getRoleOverride(rules, key)
    const role = rule ?? element.role
    const unit = element.object ? 'object' : element.layer.kind === 'values' ? 'cell' : 'tile'
    const groupKey = `${key}\n${role}`
    const group = groups.get(groupKey) ?? {
      key,
      label,
      count: 0,
      unit,
      role,
      guessedRole: element.role,
      reason: element.reason,
      isOverridden: !!rule,
      elements: [],
    }
    groups.set(groupKey, group)
    group.count += element.count
    group.elements.push(element)
  }
  return [...groups.values()]
}

/**
 * Returns the elements at `point`, topmost first, with their groups. Points and lines match within `hitRadius` pixels.
 */
export function findElementsAt(
  groups: readonly MapElementGroup[],
  point: Point,
  hitRadius: number,
): { group: MapElementGroup; element: MapElement }[] {
  const isAtPoint = ({ layer, object, value }: MapElement) => {
    if (layer.kind === 'objects')
      return (
        !!object &&
        containsPoint(expandRegion(object.box, object.box.width && object.box.height ? 0 : hitRadius), point.x, point.y)
      )
    return layer.grids.some(({ x, y, cellWidth, cellHeight, columns, rows, values }) => {
      const [column, row] = [Math.floor((point.x - x) / cellWidth), Math.floor((point.y - y) / cellHeight)]
      return (
        containsPoint({ x: 0, y: 0, width: columns, height: rows }, column, row) &&
        values[row * columns + column] === value
      )
    })
  }
  return groups.flatMap((group) => group.elements.filter(isAtPoint).map((element) => ({ group, element }))).reverse()
}
