import type { Region } from '../../../level/level'
import type { MapElementGroup } from '../element-groups'
import { iterateElementBounds } from '../elements'
import { COORDINATE_EPSILON, getOverlappedCells, type CellLattice } from '../lattice'
import type { ImportRole } from '../roles'
import { getPolygonArea } from '../shapes'
import { getOutline, type EntityOutline } from './hitbox'
import type { CellAnnotation, UnmodelledRegionBuilder } from './unmodelled-regions'

/** A player loses nothing by touching these, so a cell that contains the real shape rules out no more than it does. */
const BENEFICIAL_ROLES: readonly ImportRole[] = ['key', 'ability']
/** These occupy one cell, whatever their size. */
const SINGLE_CELL_ROLES: readonly ImportRole[] = [...BENEFICIAL_ROLES, 'switch']
const WHOLE_CELL_ROLES: readonly ImportRole[] = [...SINGLE_CELL_ROLES, 'teleporter', 'powerUp']

function fillsCells({ shapes }: EntityOutline, { width, height }: Region, { cellSize }: CellLattice): boolean {
  return shapes.some(({ points }) => getPolygonArea(points) / cellSize ** 2 >= width * height - COORDINATE_EPSILON)
}

/** Annotates each item whose shape differs from the whole cells that it occupies in the level. */
export function annotateItemFootprints(
  regions: UnmodelledRegionBuilder,
  groups: readonly MapElementGroup[],
  lattice: CellLattice,
): void {
  for (const { role, label, elements } of groups.filter((group) => WHOLE_CELL_ROLES.includes(group.role))) {
    const treatedAnnotation: CellAnnotation = { type: label, treatedAs: 'filling the nearest cells' }
    const guessedAnnotation: CellAnnotation = { ...treatedAnnotation, kind: 'unrecognised' }
    for (const [element, box] of iterateElementBounds(elements)) {
      const outline = getOutline(element, box)
      if (element.isExportedItem || !outline.box.width || !outline.box.height) continue
      const cells = getOverlappedCells(outline.sweep ?? outline.box, lattice)
      const isSingleCell = cells.width * cells.height === 1
      if (fillsCells(outline, cells, lattice) && (isSingleCell || !SINGLE_CELL_ROLES.includes(role))) continue
      regions.annotateRegion(
        cells,
        isSingleCell && BENEFICIAL_ROLES.includes(role) ? treatedAnnotation : guessedAnnotation,
      )
    }
  }
}
