import { expandRegion } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { useCanvas } from '../canvas-store'
import { drawNoteCard, MIN_NOTE_SCALE } from '../sprites/note-card'
import { definePainter, getLayerAboveArt } from '../painter'

/** Maximum distance between a note's cell and the edge of its card, in CSS pixels. */
const CARD_MARGIN_PIXELS = 200

export default definePainter({
  layer: getLayerAboveArt,
  order: 30,
  isActive: ({ views }) => views.entities.visible && useCanvas().showNotes,
  paint(frame) {
    if (frame.scale < MIN_NOTE_SCALE) return
    const paddedView = expandRegion(frame.visibleRegion, CARD_MARGIN_PIXELS * frame.pixelSize)
    frame.context.globalAlpha = frame.level.views.entities.opacity
    for (const entity of frame.level.entities)
      if (entity.kind === 'note' && containsPoint(paddedView, entity.x, entity.y)) drawNoteCard(frame, entity)
  },
})
