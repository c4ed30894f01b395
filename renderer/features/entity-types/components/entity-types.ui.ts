import { getAccentColour } from '@renderer/canvas/draw'
import { strokePath } from '@renderer/canvas/sprites/primitives'
import { listActiveTypes } from '@shared/level/entity-types'
import { drawTypeIcon } from '@renderer/canvas/sprites/type-icons'
import { useProject } from '@renderer/project/project-store'
import { defineUi, type Swatch } from '@renderer/workbench/ui'
import { editEntityTypesCommand } from '../entity-types.commands'
import { getPlacementCommandId } from '../placement-commands'

const GROUP = 'This project'

const EDIT_SWATCH: Swatch = {
  id: editEntityTypesCommand.id,
  label: editEntityTypesCommand.label,
  order: 301,
  group: GROUP,
  draw: (context, isDark) => strokePath(context, getAccentColour(isDark), 0.08, 'M.5 .22V.78M.22 .5H.78'),
}

export default defineUi({
  get swatches() {
    const typeSwatches = listActiveTypes(useProject().entityTypes).map((type): Swatch => ({
      id: getPlacementCommandId(type),
      label: type.name,
      order: 300,
      group: GROUP,
      draw: (context) => drawTypeIcon(context, type),
    }))
    return [...typeSwatches, EDIT_SWATCH]
  },
})
