import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import { createTileRemapper, setAutoTiling } from '@shared/editing/art'
import { findLayouts, keepSlopeTiles } from '@shared/editing/auto-tile-layouts'
import { mapSlotTiles, replaceSlots, type AutoTileSlot } from '@shared/level/auto-tile-slots'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'

/** The auto-tiling rule of the active layer, and the sources that it can be filled from. */
export const useAutoTiling = defineStore('auto-tiling', () => {
  const canvas = useCanvas()
  const toolbox = useToolbox()
  const layer = computed(() => (toolbox.layer?.kind === 'tiles' ? toolbox.layer : null))
  const slots = computed(() => layer.value?.auto?.tiles ?? [])

  /** The layouts that the tiles chosen in the palette may be in. */
  const layouts = computed(() => (toolbox.tiles ? findLayouts(toolbox.tiles) : []))
  const preferredLayoutName = ref('')
  const layout = computed(
    () => layouts.value.find(({ name }) => name === preferredLayoutName.value) ?? layouts.value.at(0),
  )
  const chosenSlots = computed(() => (toolbox.tiles ? layout.value?.extractTiles(toolbox.tiles) : undefined))

  /** The terrains of all the level's tilesets, with the level's tile ids. */
  const terrains = computed(() =>
    (canvas.level?.art.tilesets ?? []).flatMap(({ terrains: ownTerrains = [], firstTile }) => {
      const remapTile = createTileRemapper((id) => id + firstTile - 1)
      return ownTerrains.map(({ name, tiles }) => ({ name, tiles: mapSlotTiles(tiles, remapTile) }))
    }),
  )

  function updateRule(cell: string | null, tiles?: AutoTileSlot[]): void {
    const isPatchChosen = (toolbox.tiles?.values.length ?? 0) > 1
    const defaultTiles = (isPatchChosen ? undefined : terrains.value.at(0)?.tiles) ?? chosenSlots.value
    canvas.editDocument((document) => setAutoTiling(document, toolbox.layerIndex!, { cell, tiles, defaultTiles }))
  }

  const setSlots = (tiles: AutoTileSlot[]) => updateRule(layer.value?.auto?.cell ?? 'solid', tiles)
  const setSlot = (index: number, slot: AutoTileSlot) => setSlots(replaceSlots(slots.value, [[index, slot]]))
  /** Replaces the rule with `tiles`, but keeps the slope tiles that they lack. */
  const applyTiles = (tiles: AutoTileSlot[]) => setSlots(keepSlopeTiles(tiles, slots.value))

  return {
    layer,
    slots,
    layouts,
    layout,
    preferredLayoutName,
    chosenSlots,
    terrains,
    updateRule,
    setSlots,
    setSlot,
    applyTiles,
  }
})
