import { findEntityAt } from '@shared/editing/entities'
import { containsPoint, lacksRole } from '@shared/level/level'
import { useCanvas } from '../canvas-store'
import { drawLabel } from '../draw'
import { drawNoteCard } from '../sprites/note-card'
import { definePainter } from '../painter'

const MAX_LABEL_LENGTH = 80

/** Labels the note, named entity or unmodelled region under the pointer. */
export default definePainter({
  layer: 'tools',
  order: 60,
  isActive: () => useCanvas().hoveredCell !== null && !useCanvas().gesture,
  paint(frame) {
    const { level } = frame
    const cell = useCanvas().hoveredCell
    if (!cell) return
    const entity = level.views.entities.visible ? findEntityAt(level, cell) : undefined
    if (entity?.kind === 'note') return drawNoteCard(frame, entity)
    const unmodelledRegion = level.unmodelled.find((region) => containsPoint(region, cell.x + 0.5, cell.y + 0.5))
    const name = unmodelledRegion
      ? `${unmodelledRegion.type}: ${lacksRole(unmodelledRegion) ? 'not recognised' : unmodelledRegion.treatedAs ? `treated as ${unmodelledRegion.treatedAs}` : 'not modelled'}`
      : entity?.text
    if (name)
      drawLabel(
        frame,
        name.slice(0, MAX_LABEL_LENGTH),
        { x: cell.x + 0.5, y: cell.y + 1 },
        { anchor: { x: 0.5, y: -0.3 } },
      )
  },
})
