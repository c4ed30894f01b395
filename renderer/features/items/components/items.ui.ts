import { drawEntityIcon } from '@renderer/canvas/sprites/entities'
import { defineUi, type Swatch } from '@renderer/workbench/ui'
import { READY_MADE_ABILITIES } from '../ready-made-abilities'
import ItemColourBar from './ItemColourBar.vue'
import ShapeItemFields from './ShapeItemFields.vue'

const abilitySwatches = READY_MADE_ABILITIES.map(({ commandId, text, values }, index): Swatch => ({
  id: commandId,
  label: text,
  order: 207.5 + index / 10,
  group: 'Abilities',
  draw: (context, isDark) => drawEntityIcon(context, { kind: 'ability', values }, isDark),
}))

export default defineUi({
  swatches: abilitySwatches,
  shapeFields: [{ component: ShapeItemFields, order: 100 }],
  strips: [{ component: ItemColourBar, order: 50 }],
})
