import { Grid3x3, Maximize, Minus, Plus } from '@lucide/vue'
import { getBoundsRegion } from '@shared/level/geometry'
import { ARROW_STEPS } from './navigation'
import { hasLevel, useCanvas } from './canvas-store'
import { SCALE, useViewport } from './viewport-store'
import { defineCommand, type Command } from '@renderer/workbench/command'

const PAN_PIXELS = 64
const ZOOM_STEPS = [SCALE.min, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, SCALE.max]
/** A zoom step within this factor of the current scale is skipped. */
const MIN_ZOOM_FACTOR = 1.05

/** Zooms to `scale` about the pointer, or about the centre if the pointer is outside the canvas. */
function zoomAtPointer(scale: number | undefined): void {
  const viewport = useViewport()
  const { pointer } = useCanvas()
  if (scale) viewport.zoomTo(scale, pointer ? viewport.toScreen(pointer.point) : undefined)
}

const defineViewCommand = (fields: Command) => defineCommand({ menu: 'View', isEnabled: hasLevel, ...fields })

export const zoomCommands = [
  defineViewCommand({
    id: 'view.zoomIn',
    label: 'Zoom in',
    keys: ['Equal', 'Mod+Equal', 'Shift+Equal', 'NumpadAdd'],
    order: 300,
    icon: Plus,
    repeat: true,
    run: () => zoomAtPointer(ZOOM_STEPS.find((step) => step > useViewport().scale * MIN_ZOOM_FACTOR)),
  }),
  defineViewCommand({
    id: 'view.zoomOut',
    label: 'Zoom out',
    keys: ['Minus', 'Mod+Minus', 'NumpadSubtract'],
    order: 310,
    icon: Minus,
    repeat: true,
    run: () => zoomAtPointer(ZOOM_STEPS.findLast((step) => step < useViewport().scale / MIN_ZOOM_FACTOR)),
  }),
  defineViewCommand({
    id: 'view.zoomNormal',
    label: 'Zoom to 100%',
    keys: ['Mod+Digit0'],
    order: 320,
    run: () => zoomAtPointer(SCALE.normal),
  }),
  defineViewCommand({
    id: 'view.fit',
    label: 'Zoom to fit',
    keys: ['Digit0'],
    order: 330,
    icon: Maximize,
    run: () => useCanvas().editDocument(({ level }) => useViewport().fitRegion(getBoundsRegion(level))),
  }),
]

export const panCommands = Object.entries(ARROW_STEPS).map(([key, [dx, dy]]) => {
  const direction = key.slice('Arrow'.length).toLowerCase()
  const run = () => useViewport().panBy(dx * PAN_PIXELS, dy * PAN_PIXELS)
  return defineViewCommand({
    id: `view.pan.${direction}`,
    label: `Pan ${direction}`,
    keys: [key],
    menu: 'View/Pan',
    order: 340,
    repeat: true,
    priority: -10,
    run,
  })
})

const defineToggleCommand = (
  name: 'showGrid' | 'showRuler' | 'showMinimap' | 'showNotes' | 'animatesTiles',
  fields: Omit<Command, 'run'>,
) =>
  defineViewCommand({
    ...fields,
    isChecked: () => useCanvas()[name],
    run: () => (useCanvas()[name] = !useCanvas()[name]),
  })

export const toggleCommands = [
  defineToggleCommand('showGrid', {
    id: 'view.grid',
    label: 'Grid',
    keys: { tiled: ['Mod+G'], ldtk: ['G'] },
    order: 400,
    icon: Grid3x3,
  }),
  defineToggleCommand('showRuler', { id: 'view.ruler', label: 'Rulers', order: 410 }),
  defineToggleCommand('showMinimap', { id: 'view.minimap', label: 'Minimap', order: 420 }),
  defineToggleCommand('showNotes', { id: 'view.notes', label: 'Open notes', order: 430 }),
  defineToggleCommand('animatesTiles', { id: 'view.tileAnimation', label: 'Animate tiles', order: 435 }),
]
