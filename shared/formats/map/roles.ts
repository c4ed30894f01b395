import { Cell, CELL_KINDS, FLOOR, type CellId } from '../../level/cells'
import { ENTITY_KINDS, type EntityKind } from '../../level/entities'
import { SHAPE_ROLES, type ShapeRole } from '../../level/shapes'

export type CellRole = Exclude<CellId, 'empty'>
export type MarkerRole = Exclude<EntityKind, 'object'>

/** Roles that are imported as a shape with a component. */
const COMPONENT_ROLE_STYLES = {
  enemy: { label: 'Enemy', colour: '#f0719b' },
  crumbling: { label: 'Crumbling', colour: '#b08968' },
  breakable: { label: 'Breakable', colour: '#c9774d' },
  door: { label: 'Locked door', colour: ENTITY_KINDS.key.colour },
  switchBlock: { label: 'Switch block', colour: ENTITY_KINDS.switch.colour },
}
export type ComponentRole = keyof typeof COMPONENT_ROLE_STYLES

/** Role of an imported map element. `hatched` is an unmodelled mechanic, and `unrecognised` has unknown behaviour. */
export type ImportRole = CellRole | ComponentRole | MarkerRole | 'hatched' | 'unrecognised' | 'ignored'

export const ROLE_STYLES = Object.fromEntries([
  ...CELL_KINDS.filter(({ id }) => id !== 'empty').map((kind) => [kind.id, kind]),
  ...Object.entries(COMPONENT_ROLE_STYLES),
  ...Object.entries(ENTITY_KINDS).filter(([kind]) => kind !== 'object'),
  ['hatched', { label: 'Not modelled', colour: '#f5a524' }],
  ['unrecognised', { label: 'Unrecognised', colour: '#b48cf2' }],
  ['ignored', { label: 'Ignored', colour: ENTITY_KINDS.object.colour }],
]) as Record<ImportRole, { label: string; colour: string }>

export const ROLES = Object.keys(ROLE_STYLES) as ImportRole[]

export const isMarkerRole = (role: ImportRole): role is MarkerRole => role in ENTITY_KINDS
export const isCellRole = (role: ImportRole): role is CellRole => CELL_KINDS.some(({ id }) => id === role)
export const isComponentRole = (role: string): role is ComponentRole => Object.hasOwn(COMPONENT_ROLE_STYLES, role)
export const isShapeRole = (role: string): role is ShapeRole => SHAPE_ROLES.some((shapeRole) => shapeRole === role)
export const isFloorRole = (role: ImportRole): boolean =>
  isCellRole(role) && (CELL_KINDS[Cell[role]].flags & FLOOR) !== 0
export const isHazardRole = (role: ImportRole): boolean => role === 'hazard' || role === 'hurt'
/** Whether an object with `role` may be only listed, and does not enlarge the level. */
export const isNonTerrainRole = (role: ImportRole): boolean =>
  role === 'ignored' || role === 'unrecognised' || role === 'enemy'
