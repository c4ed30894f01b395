import { createUnitBlock } from '@shared/editing/block'
import { ENTITY_KINDS, type EntityKind } from '@shared/level/entities'
import { clamp } from '@shared/numbers'
import { cancelGesture } from './gestures'
import { hasLevel, useCanvas } from '@renderer/canvas/canvas-store'
import { BRUSH_SIZES, useToolbox } from './toolbox-store'
import { defineCommand } from '@renderer/workbench/command'
import { CELL_BRUSHES } from './cell-brushes'

export const cellCommands = CELL_BRUSHES.map(({ id, label, value, isSelectedBy }, index) =>
  defineCommand({
    id: `paint.${id}`,
    label: `Paint ${label.toLowerCase()}`,
    keys: index < 9 ? [`Digit${index + 1}`] : [],
    menu: 'Tools/Paint',
    order: 400 + index,
    isEnabled: hasLevel,
    isChecked() {
      const { tool, layer, cells } = useToolbox()
      return (
        !!tool.isPaintTool &&
        tool.id !== 'eraser' &&
        !layer &&
        cells.values.length === 1 &&
        isSelectedBy(cells.values[0])
      )
    },
    run: () => useToolbox().selectCells(createUnitBlock(value)),
  }),
)

export const entityCommands = (Object.keys(ENTITY_KINDS) as EntityKind[]).map((kind, index) =>
  defineCommand({
    id: `place.${kind}`,
    label: `Place ${ENTITY_KINDS[kind].label.toLowerCase()}`,
    keys: [`Shift+Digit${(index + 1) % 10}`],
    menu: 'Tools/Place',
    order: 420 + index,
    isEnabled: hasLevel,
    isChecked: () =>
      useToolbox().tool.id === 'entity' &&
      useToolbox().entityTemplate.kind === kind &&
      !useToolbox().entityTemplate.text &&
      !useToolbox().entityTemplate.properties,
    run: () => useToolbox().selectEntityTemplate({ kind }),
  }),
)

export const brushSizeCommands = [-1, 1].map((step) =>
  defineCommand({
    id: step < 0 ? 'brush.smaller' : 'brush.larger',
    label: step < 0 ? 'Smaller brush' : 'Larger brush',
    keys: [step < 0 ? 'BracketLeft' : 'BracketRight'],
    menu: 'Tools',
    order: 502 + step,
    repeat: true,
    isEnabled: hasLevel,
    run() {
      const toolbox = useToolbox()
      toolbox.brushSize = clamp(toolbox.brushSize + step, BRUSH_SIZES.min, BRUSH_SIZES.max)
    },
  }),
)

export const cancelGestureCommand = defineCommand({
  id: 'tool.cancel',
  label: 'Cancel the drag',
  keys: ['Escape'],
  priority: 100,
  isEnabled: () => useCanvas().gesture !== null,
  run: cancelGesture,
})
