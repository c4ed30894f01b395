import { defineUi } from '@renderer/workbench/ui'
import BrushPalette from './BrushPalette.vue'
import PointerStatus from './PointerStatus.vue'
import ToolRail from './ToolRail.vue'
import { CELL_SWATCHES, ENTITY_SWATCHES, SHAPE_SWATCHES } from './swatches'
import ShapeOptions from './ShapeOptions.vue'
import TimeScrubber from './TimeScrubber.vue'

export default defineUi({
  swatches: [...CELL_SWATCHES, ...SHAPE_SWATCHES, ...ENTITY_SWATCHES],
  rail: [{ component: ToolRail }],
  overlays: [{ component: BrushPalette, order: 10 }],
  strips: [
    { component: ShapeOptions, order: 80 },
    { component: TimeScrubber, order: 90 },
  ],
  status: [{ component: PointerStatus, side: 'left', order: 0 }],
})
