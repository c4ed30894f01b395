import { DEADLY, GOAL, MAY_KILL, NO_CONTACT, SOLID, UNBOUNDED_EXIT, UNMODELLED } from './cells'
import type { EdgeKind, UnmodelledRegion } from './level'

/** The flags of every cell beyond an edge of the level. */
export const EDGE_FLAGS: Record<EdgeKind, number> = { wall: SOLID, open: 0, deadly: DEADLY, exit: GOAL }

/** The flags that an unmodelled region adds to its cells. */
export function getUnmodelledFlags({ kind, far, treatedAs }: UnmodelledRegion): number {
  if (kind === 'unrecognised') return UNBOUNDED_EXIT
  if (treatedAs !== null) return 0
  if (kind === 'hazard') return MAY_KILL
  return UNMODELLED | (kind === 'interior' ? 0 : NO_CONTACT) | (far ? UNBOUNDED_EXIT : 0)
}
