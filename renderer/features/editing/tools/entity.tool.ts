import { Flag } from '@lucide/vue'
import { addEntities, canPlaceEntity, removeEntities } from '@shared/editing/entities'
import { getCellRegion, isSamePoint } from '@shared/level/geometry'
import { rasteriseLine } from '@shared/editing/shapes'
import { InputError } from '@shared/errors'
import { ENTITY_KINDS, type Entity } from '@shared/level/entities'
import { getEntityTypeName } from '@shared/level/entity-types'
import type { Level, Point } from '@shared/level/level'
import { useSelection } from '../selection-store'
import { useToolbox } from '../toolbox-store'
import { ERASING_COLOUR } from './brush'
import { drawOutline } from '@renderer/canvas/draw'
import { createEntityDragGesture, getDropCell, inspectEntity } from './entity-drag'
import { createLinkGesture } from './link-drag'
import { drawEntityPreview } from './previews'
import { defineTool, type Gesture, type Tool, type ToolEvent } from '@renderer/canvas/tool'

function assertEntitiesEditable({ document }: ToolEvent): void {
  const { visible, locked } = document.level.views.entities
  if (locked || !visible) throw new InputError(`The entities layer is ${locked ? 'locked' : 'hidden'}.`)
}

/** Calls `visitCells` with the cells along the pointer's path. */
function createCellPathGesture(pressEvent: ToolEvent, label: string, visitCells: (cells: Point[]) => void): Gesture {
  let previousCell = pressEvent.cell
  visitCells([previousCell])
  return {
    label,
    onMove({ cell }) {
      if (!isSamePoint(cell, previousCell)) visitCells(rasteriseLine(previousCell, cell).slice(1))
      previousCell = cell
    },
  }
}

function createEntity(level: Level, cell: Point): Entity {
  const { entityTemplate, itemColour } = useToolbox()
  const hasColour = entityTemplate.kind === 'key' || entityTemplate.kind === 'switch'
  return {
    ...entityTemplate,
    ...(hasColour && { color: itemColour }),
    ...getDropCell(level, entityTemplate.kind, cell),
  }
}

export const entityEraser: Pick<Tool, 'onPress'> = {
  onPress(event) {
    assertEntitiesEditable(event)
    return createCellPathGesture(event, 'Erase', (cells) =>
      removeEntities(event.document, (entity) => cells.some((cell) => isSamePoint(cell, entity))),
    )
  },
}

export default defineTool({
  id: 'entity',
  label: 'Place entities',
  icon: Flag,
  hint: 'Click to place one, or drag one that is there. Drag a new teleporter to its destination.',
  keys: ['O'],
  order: 300,
  onPress(event) {
    assertEntitiesEditable(event)
    const { document, cell } = event
    const { entityTemplate } = useToolbox()
    const { kind } = entityTemplate
    const typeName = getEntityTypeName(entityTemplate)
    const label = `Place ${typeName ?? ENTITY_KINDS[kind].label.toLowerCase()}`
    const existingEntity = document.level.entities.find(
      (entity) => entity.kind === kind && isSamePoint(entity, cell) && getEntityTypeName(entity) === typeName,
    )
    if (existingEntity) return createEntityDragGesture(existingEntity)
    if (kind === 'coin')
      return createCellPathGesture(event, label, (cells) =>
        addEntities(
          document,
          cells
            .map((position): Entity => ({ ...entityTemplate, ...position }))
            .filter((coin) => canPlaceEntity(document.level, coin)),
        ),
      )
    // There is only one start entity, so placing it copies the existing one's name and properties.
    const entity = {
      ...document.level.entities.find((candidate) => kind === 'start' && candidate.kind === kind),
      ...createEntity(document.level, cell),
    }
    if (canPlaceEntity(document.level, entity)) addEntities(document, [entity])
    if (!document.level.entities.includes(entity)) return
    if (kind === 'teleporter') return { ...createLinkGesture(entity), label }
    const isIncomplete = kind === 'note' || (kind === 'ability' && !entity.values)
    const onRelease = () => isIncomplete && inspectEntity(useSelection().entity)
    return { ...createEntityDragGesture(entity), label, onRelease }
  },
  drawPreview(frame, { cell }) {
    const entity = createEntity(frame.level, cell)
    const canPlace = canPlaceEntity(frame.level, entity)
    if (canPlace) drawEntityPreview(frame, entity)
    drawOutline(frame, getCellRegion(cell), canPlace ? undefined : ERASING_COLOUR)
  },
})
