import { replaceEntity } from '@shared/editing/entities'
import { findFreeCellAbove } from '@shared/editing/shape-edits'
import { getCellRegion, isSamePoint } from '@shared/level/geometry'
import { ENTITY_KINDS, type Entity, type EntityKind } from '@shared/level/entities'
import type { Level, Point } from '@shared/level/level'
import { useSelection } from '../selection-store'
import { useSettings } from '@renderer/workbench/settings-store'
import type { Gesture } from '@renderer/canvas/tool'

/** Selects `entity` and shows the panel with its properties. */
export function inspectEntity(entity: Entity | null): void {
  useSelection().setSelection(entity)
  if (entity) useSettings().showPanel('level')
}

/** A start is moved up out of slopes and solid shapes, because it would be inside them. */
export const getDropCell = (level: Level, kind: EntityKind, cell: Point): Point =>
  kind === 'start' ? findFreeCellAbove(level, cell) : cell

/** Moves the entity to each valid cell under the pointer. A release without a move calls `inspectEntity`. */
export function createEntityDragGesture(initialEntity: Entity): Gesture {
  const selection = useSelection()
  let entity = initialEntity
  selection.setSelection(entity)
  const gesture: Gesture = {
    label: `Move ${ENTITY_KINDS[entity.kind].label.toLowerCase()}`,
    onMove({ document, cell: pointerCell }) {
      const cell = getDropCell(document.level, entity.kind, pointerCell)
      const movedEntity = { ...entity, ...cell }
      if (isSamePoint(entity, cell) || !replaceEntity(document, entity, movedEntity)) return
      entity = movedEntity
      selection.setSelection(entity)
      gesture.region = getCellRegion(cell)
    },
    onRelease: () => entity === initialEntity && inspectEntity(entity),
    onCancel: () => selection.setSelection(initialEntity),
  }
  return gesture
}
