import { Copy, FlipHorizontal2, FlipVertical2, Scissors, Stamp, Trash2 } from '@lucide/vue'
import { flipCells, flipTiles, type Axis } from '@shared/editing/block'
import { flipClip, omitStartEntity } from '@shared/editing/clip'
import { flipFloatingSelection } from '@shared/editing/floating-selection'
import { InputError } from '@shared/errors'
import { createStamp } from '@shared/editing/stamp'
import { rebaseArtPaths } from '@shared/level/image-paths'
import { ARROW_STEPS } from '@renderer/canvas/navigation'
import { useImages } from '@renderer/canvas/art/image-store'
import { getBoundsRegion } from '@shared/level/geometry'
import { copySelection, deleteSelection, pasteFromClipboard, getSelectedClip } from './clipboard'
import { hasLevel, useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProject } from '@renderer/project/project-store'
import { useSelection } from './selection-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { useToolbox } from './toolbox-store'
import { promptText } from '@renderer/workbench/notifications'
import { defineCommand } from '@renderer/workbench/command'
import { replaceShape } from '@shared/editing/shape-edits'
import { flipShape, offsetShape } from '@shared/editing/shape-geometry'
import { useShapeTool } from './shape-tool-store'

const hasSelection = () => !useSelection().isEmpty && !useCanvas().gesture
const hasActiveStamp = () => useToolbox().tool.id === 'stamp' && useToolbox().activeStamp !== null

/** Flips the active stamp, else the selected region or shape, else the brush block. */
function flipSelection(axis: Axis): void {
  const toolbox = useToolbox()
  const { region, shape } = useSelection()
  if (hasActiveStamp() && toolbox.activeStamp)
    toolbox.activeStamp = { ...toolbox.activeStamp, clip: flipClip(toolbox.activeStamp.clip, axis) }
  else if (shape) useCanvas().editDocument((document) => replaceShape(document, shape, flipShape(shape, axis), 'Flip'))
  else if (region)
    useSelection().transformSelection('Flip', (floatingSelection) => flipFloatingSelection(floatingSelection, axis))
  else if (toolbox.layer) toolbox.tiles &&= flipTiles(toolbox.tiles, axis)
  else toolbox.cells = flipCells(toolbox.cells, axis)
}

export const clipboardCommands = [
  defineCommand({
    id: 'edit.cut',
    label: 'Cut',
    keys: ['Mod+X'],
    menu: 'Edit',
    order: 200,
    icon: Scissors,
    isEnabled: hasSelection,
    async run() {
      const copyPromise = copySelection({ isCut: true })
      if (useSelection().entity?.kind !== 'start') deleteSelection()
      await copyPromise
    },
  }),
  defineCommand({
    id: 'edit.copy',
    label: 'Copy',
    keys: ['Mod+C'],
    menu: 'Edit',
    order: 210,
    icon: Copy,
    isEnabled: hasSelection,
    run: () => copySelection(),
  }),
  defineCommand({
    id: 'edit.paste',
    label: 'Paste',
    keys: ['Mod+V'],
    menu: 'Edit',
    order: 220,
    isEnabled: hasLevel,
    run: pasteFromClipboard,
  }),
  defineCommand({
    id: 'edit.delete',
    label: 'Delete',
    keys: ['Delete', 'Backspace'],
    menu: 'Edit',
    order: 230,
    icon: Trash2,
    isEnabled: hasSelection,
    run: deleteSelection,
  }),
]

export const selectAllCommand = defineCommand({
  id: 'edit.selectAll',
  label: 'Select all',
  keys: ['Mod+A'],
  menu: 'Edit',
  order: 300,
  isEnabled: hasLevel,
  run() {
    useToolbox().selectTool('select')
    useCanvas().editDocument(({ level }) => useSelection().setSelection(getBoundsRegion(level)))
  },
})

export const deselectCommand = defineCommand({
  id: 'edit.deselect',
  label: 'Select none',
  keys: ['Escape', 'Mod+Shift+A'],
  menu: 'Edit',
  order: 310,
  priority: -10,
  isEnabled: () => hasSelection() || hasActiveStamp(),
  run() {
    const toolbox = useToolbox()
    if (hasActiveStamp()) toolbox.selectTool('select')
    toolbox.activeStamp = null
    useSelection().setSelection(null)
  },
})

export const flipCommands = (['x', 'y'] as const).map((axis, index) =>
  defineCommand({
    id: `edit.flip${axis.toUpperCase()}`,
    label: axis === 'x' ? 'Flip horizontally' : 'Flip vertically',
    keys: [axis.toUpperCase()],
    icon: axis === 'x' ? FlipHorizontal2 : FlipVertical2,
    menu: 'Edit',
    order: 400 + index,
    isEnabled: () => hasLevel() && !useCanvas().gesture,
    run: () => flipSelection(axis),
  }),
)

/** A shape moves by the snapping step, and anything else by a cell. */
function nudgeSelection(dx: number, dy: number): void {
  const { shape, moveBy } = useSelection()
  if (!shape) return moveBy(dx, dy)
  const { snapStep } = useShapeTool()
  const movedShape = offsetShape(shape, dx * snapStep, dy * snapStep)
  useCanvas().editDocument((document) => replaceShape(document, shape, movedShape, 'Move shape'))
}

export const nudgeCommands = Object.entries(ARROW_STEPS).map(([key, [dx, dy]]) => {
  const direction = key.slice('Arrow'.length).toLowerCase()
  return defineCommand({
    id: `edit.nudge.${direction}`,
    label: `Nudge ${direction}`,
    keys: [key],
    menu: 'Edit/Nudge',
    order: 405,
    repeat: true,
    isEnabled: () => hasSelection() && usePlaytest().mode === 'off',
    run: () => nudgeSelection(dx, dy),
  })
})

export const saveStampCommand = defineCommand({
  id: 'edit.saveStamp',
  label: 'Save selection as a stamp…',
  menu: 'Edit',
  order: 410,
  icon: Stamp,
  isEnabled: () => Boolean(useSelection().region ?? useSelection().shape),
  async run() {
    const project = useProject()
    const clip = getSelectedClip()
    if (!clip) return
    if (!project.root) throw new InputError('Stamps are kept in a project. Save this level first, to make one.')
    const stamp = createStamp('', rebaseArtPaths(clip, useImages().levelPath, project.settingsPath))
    if (!stamp.art && !stamp.shapes && !clip.cells?.values.some(Boolean) && !omitStartEntity(clip).entities.length)
      throw new InputError('The selection holds nothing to make a stamp of.')
    function validate(name: string): string | null {
      if (!name.trim()) return 'Give it a name.'
      return project.settings.stamps.some((other) => other.name === name.trim()) ? 'That name is taken.' : null
    }
    const name = await promptText({ title: 'Save stamp', label: 'Name', action: 'Save', validate })
    if (!name) return
    useSettings().showPanel('layers')
    await project.updateSettings({ stamps: [...project.settings.stamps, { ...stamp, name: name.trim() }] })
  },
})
