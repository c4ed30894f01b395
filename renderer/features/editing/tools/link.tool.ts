import { Link } from '@lucide/vue'
import { isEditable } from '@shared/editing/art'
import { getLocalDestination } from '@shared/editing/teleporters'
import { InputError } from '@shared/errors'
import { isItemKind, type Entity } from '@shared/level/entities'
import { getCellRegion, isSamePoint } from '@shared/level/geometry'
import { drawOutline } from '@renderer/canvas/draw'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'
import { createLinkGesture } from './link-drag'

/** The item under the pointer, or else the teleporter that leads there. */
function findLinkSource({ document: { level }, cell }: ToolEvent): Entity | undefined {
  if (!isEditable(level.views.entities)) return undefined
  function leadsToCell(entity: Entity): boolean {
    const destination = getLocalDestination(entity)
    return destination !== undefined && isSamePoint(destination, cell)
  }
  return (
    level.entities.findLast((entity) => isItemKind(entity.kind) && isSamePoint(entity, cell)) ??
    level.entities.findLast(leadsToCell)
  )
}

export default defineTool({
  id: 'link',
  label: 'Link items',
  icon: Link,
  hint: 'Drag from a key, a switch, an ability or a teleporter to what it acts on.',
  keys: ['K'],
  order: 307,
  isAdvanced: true,
  cursor: (event) => (findLinkSource(event) ? 'grab' : 'default'),
  onPress(event) {
    const source = findLinkSource(event)
    if (!source) throw new InputError('A link starts at a key, a switch, an ability or a teleporter.')
    return createLinkGesture(source)
  },
  drawPreview(frame, event) {
    if (findLinkSource(event)) drawOutline(frame, getCellRegion(event.cell))
  },
})
