import {
  BetweenHorizontalStart,
  BetweenVerticalStart,
  Crop,
  FoldHorizontal,
  FoldVertical,
  UnfoldHorizontal,
  UnfoldVertical,
} from '@lucide/vue'
import { getBoundsRegion, intersectRegions, getCellRegion } from '@shared/level/geometry'
import { resizeLevel, spliceLevel } from '@shared/editing/resize'
import { InputError } from '@shared/errors'
import { hasLevel, useCanvas } from '@renderer/canvas/canvas-store'
import { useSelection } from './selection-store'
import { defineCommand } from '@renderer/workbench/command'
import { showToast } from '@renderer/workbench/notifications'

const AXES = [
  { axis: 'x', name: 'columns', extent: 'width', key: 'ArrowRight', deleteKey: 'ArrowLeft' },
  { axis: 'y', name: 'rows', extent: 'height', key: 'ArrowDown', deleteKey: 'ArrowUp' },
] as const

const SPLICE_ACTIONS = [
  { verb: 'Insert', sign: 1, repeat: false, icons: { x: BetweenVerticalStart, y: BetweenHorizontalStart } },
  { verb: 'Duplicate', sign: 1, repeat: true, icons: { x: UnfoldHorizontal, y: UnfoldVertical } },
  { verb: 'Delete', sign: -1, repeat: false, icons: { x: FoldHorizontal, y: FoldVertical } },
]

/** Each command applies to the selected columns or rows or, without a selection, to the hovered one. */
export const spliceCommands = AXES.flatMap(({ axis, name, extent, key, deleteKey }, axisIndex) =>
  SPLICE_ACTIONS.map(({ verb, sign, repeat, icons }, index) =>
    defineCommand({
      id: `level.${verb.toLowerCase()}.${name}`,
      label: `${verb} ${name}`,
      icon: icons[axis],
      keys: [`Mod+${repeat ? 'Shift+' : ''}${sign < 0 ? deleteKey : key}`],
      menu: 'Level',
      order: 300 + axisIndex * 100 + index,
      isEnabled: () => hasLevel() && !useCanvas().gesture,
      run: () =>
        useCanvas().editDocument((document) => {
          const selection = useSelection()
          const cell = selection.entity ?? useCanvas().hoveredCell
          const region =
            selection.region ?? (cell && intersectRegions(getCellRegion(cell), getBoundsRegion(document.level)))
          if (!region) throw new InputError(`Select the ${name} first, or point at one and use the shortcut.`)
          const previousLayerCount = document.level.art.layers.length
          spliceLevel(document, { axis, position: region[axis], count: sign * region[extent], duplicatesLines: repeat })
          if (document.level.art.layers.length > previousLayerCount)
            showToast('Tiles that no longer fit their layer’s grid went to a “shifted” layer, to stay on their cells.')
        }),
    }),
  ),
)

export const cropCommand = defineCommand({
  id: 'level.crop',
  label: 'Crop to the selection',
  menu: 'Level',
  order: 500,
  icon: Crop,
  isEnabled: () => useSelection().region !== null,
  run() {
    const { region, setSelection } = useSelection()
    useCanvas().editDocument((document) => region && resizeLevel(document, region))
    setSelection(null)
  },
})
