import { listFieldValues } from '@shared/formats/common/typed-entities'
import { getCellRegion, translateShape } from '@shared/level/geometry'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import { definePainter } from '@renderer/canvas/painter'
import { useSelection } from '@renderer/features/editing/selection-store'
import { useProject } from '@renderer/project/project-store'

/** Outlines the cell of each point field of the selected entity. */
export default definePainter({
  layer: 'tools',
  order: 41,
  isActive: () => useSelection().entity !== null,
  paint(frame) {
    const entity = useSelection().entity!
    for (const [{ name }, value] of listFieldValues(entity, useProject().entityTypes)) {
      if (typeof value !== 'object' || (!value.x && !value.y)) continue
      const region = translateShape(getCellRegion(entity), value.x, value.y)
      drawOutline(frame, region)
      drawLabel(frame, name, { x: region.x + 0.5, y: region.y })
    }
  },
})
