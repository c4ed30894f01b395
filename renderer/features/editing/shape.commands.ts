import { Film } from '@lucide/vue'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { defineCommand } from '@renderer/workbench/command'
import { SHAPE_PRESETS } from './shape-presets'
import { useShapeTool } from './shape-tool-store'
import { useTimePreview } from './time-preview-store'
import { useToolbox } from './toolbox-store'

export const presetCommands = SHAPE_PRESETS.map((preset, index) =>
  defineCommand({
    id: `shape.${preset.id}`,
    label: `Place ${preset.label.toLowerCase()}`,
    menu: 'Tools/Place',
    order: 450 + index,
    isEnabled: hasLevel,
    isChecked: () => useToolbox().tool.id === 'preset' && useShapeTool().preset === preset,
    run: () => useShapeTool().selectPreset(preset),
  }),
)

const draftFields = { priority: 50, isEnabled: () => useShapeTool().draftVertices.length > 0 }

export const polygonCommands = [
  defineCommand({
    id: 'polygon.finish',
    label: 'Finish the polygon',
    keys: ['Enter'],
    ...draftFields,
    run: () => useShapeTool().finishPolygon(),
  }),
  defineCommand({
    id: 'polygon.removeVertex',
    label: 'Remove the polygon’s last vertex',
    keys: ['Backspace'],
    ...draftFields,
    run: () => (useShapeTool().draftVertices = useShapeTool().draftVertices.slice(0, -1)),
  }),
  defineCommand({
    id: 'polygon.cancel',
    label: 'Cancel the polygon',
    keys: ['Escape'],
    ...draftFields,
    run: () => (useShapeTool().draftVertices = []),
  }),
]

export const animateCommand = defineCommand({
  id: 'view.animate',
  label: 'Animate moving shapes',
  keys: ['N'],
  menu: 'View',
  order: 390,
  icon: Film,
  isEnabled: () => useTimePreview().isAvailable,
  isChecked: () => useTimePreview().isAnimating,
  run: () => useTimePreview().toggleAnimation(),
})
