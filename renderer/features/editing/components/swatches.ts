import { Cell, CELL_POLYGONS } from '@shared/level/cells'
import { ENTITY_KINDS, type EntityKind } from '@shared/level/entities'
import { drawCellIcon } from '@renderer/canvas/sprites/cells'
import { drawEntityIcon } from '@renderer/canvas/sprites/entities'
import type { Swatch } from '@renderer/workbench/ui'
import { CELL_BRUSHES } from '../cell-brushes'
import { drawShapeIcon } from '@renderer/canvas/sprites/shapes'
import { SHAPE_PRESETS } from '../shape-presets'
import { useToolbox } from '../toolbox-store'

const ENTITY_GROUPS: Partial<Record<string, string>> = {
  key: 'Items',
  switch: 'Items',
  ability: 'Abilities',
  teleporter: 'Items',
}

const SURFACE_CELLS: number[] = [Cell.conveyorLeft, Cell.conveyorRight, Cell.ice]

function getCellGroup(value: number): string | undefined {
  if (CELL_POLYGONS[value]) return 'Slopes'
  return SURFACE_CELLS.includes(value) ? 'Surfaces' : undefined
}

export const CELL_SWATCHES = CELL_BRUSHES.map(({ id, label, value }): Swatch => ({
  id: `paint.${id}`,
  label,
  // The slopes are the first group.
  order: CELL_POLYGONS[value] ? Cell.solid + 0.5 : value,
  group: getCellGroup(value),
  draw: (context, isDark) => drawCellIcon(context, value, isDark),
}))

export const ENTITY_SWATCHES = Object.entries(ENTITY_KINDS).map(([kind, { label }], index): Swatch => ({
  id: `place.${kind}`,
  label,
  order: 200 + index,
  group: ENTITY_GROUPS[kind],
  draw: (context, isDark) =>
    drawEntityIcon(context, { kind: kind as EntityKind, color: useToolbox().itemColour }, isDark),
}))

export const SHAPE_SWATCHES = SHAPE_PRESETS.map(({ id, label, group, createShape }, index): Swatch => ({
  id: `shape.${id}`,
  label,
  order: 100 + index,
  group,
  draw: (context, isDark) => drawShapeIcon(context, createShape(), isDark),
}))
