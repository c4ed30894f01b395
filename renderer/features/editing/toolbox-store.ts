import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import { createUnitBlock, type GridBlock } from '@shared/editing/block'
import { isEditable } from '@shared/editing/art'
import type { LevelClip } from '@shared/editing/clip'
import type { ArtLayer } from '@shared/level/art'
import { Cell } from '@shared/level/cells'
import { DEFAULT_ITEM_COLOR, type Entity } from '@shared/level/entities'
import { createEntityTemplate, findEntityType, listActiveTypes } from '@shared/level/entity-types'
import { rebaseArtPaths } from '@shared/level/image-paths'
import type { Point } from '@shared/level/level'
import { getToolById } from '@renderer/canvas/tool-registry'
import { commitAndBlurField } from '@renderer/workbench/pending-input'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProject } from '@renderer/project/project-store'
import { useSelection } from './selection-store'

export const BRUSH_SIZES = { min: 1, max: 16 } as const

/** What the entity tool places. A key or a switch takes its colour from `itemColour`. */
export type EntityTemplate = Omit<Entity, 'x' | 'y'>

interface ActiveStamp {
  clip: LevelClip
  isSingleUse: boolean
  /** The file that the image paths of `clip` are relative to. */
  sourcePath: string
}

/**
 * Finds `previousLayer` by content identity, then by name: undo replaces the layer object, and a resize its content.
 */
function findLayerIndex(layers: readonly ArtLayer[], previousLayer: ArtLayer): number | null {
  const getContent = (layer: ArtLayer) => (layer.kind === 'tiles' ? layer.tiles : layer.sprites)
  const indices = [
    layers.findIndex((layer) => getContent(layer) === getContent(previousLayer)),
    layers.findIndex(({ name }) => name === previousLayer.name),
  ]
  return indices.find((index) => index >= 0) ?? null
}

/** The active tool, its brush content and its target layer. */
export const useToolbox = defineStore('toolbox', () => {
  const canvas = useCanvas()
  const toolId = ref<string | null>(null)
  const tool = computed(() => getToolById(toolId.value))
  /** The last paint tool other than the eraser. */
  let paintingToolId = 'brush'

  const brushSize = ref(1)
  const cells = shallowRef<GridBlock>(createUnitBlock(Cell.solid))
  const tiles = shallowRef<GridBlock | null>(null)
  const entityTemplate = shallowRef<EntityTemplate>({ kind: 'coin' })
  /** The colour of the next key, door, switch or switch block. */
  const itemColour = ref(DEFAULT_ITEM_COLOR)
  /** The stamp tool's content. `isSingleUse` is true for a pasted clip, and false for a saved stamp. */
  const activeStamp = shallowRef<ActiveStamp | null>(null)
  /** `activeStamp.clip`, with its image paths relative to the active level. */
  const stampClip = computed(
    () =>
      activeStamp.value && rebaseArtPaths(activeStamp.value.clip, activeStamp.value.sourcePath, useImages().levelPath),
  )
  /** The end point of the last stroke, where a connecting line starts. */
  const lastStrokeEnd = shallowRef<Point | null>(null)

  /** An index into the art's layers, or null for the collision layer. */
  const layerIndex = ref<number | null>(null)
  const layer = computed((): ArtLayer | null => canvas.level?.art.layers[layerIndex.value ?? -1] ?? null)

  function selectTool(id: string): void {
    // Tool buttons do not take the focus, and a change of tool may unmount the focused field.
    commitAndBlurField()
    toolId.value = id
    if (!tool.value.isPaintTool) return
    useSelection().setSelection(null)
    if (id !== 'eraser') paintingToolId = id
  }

  function selectCells(block: GridBlock): void {
    selectTool(paintingToolId)
    cells.value = block
    layerIndex.value = null
  }

  function selectTiles(block: GridBlock): void {
    tiles.value = block
    selectTool(paintingToolId)
  }

  function selectLayer(index: number | null): void {
    selectTool(tool.value.isPaintTool ? tool.value.id : paintingToolId)
    layerIndex.value = index
  }

  function selectEntityTemplate(template: EntityTemplate): void {
    entityTemplate.value = template
    selectTool('entity')
  }

  function selectStamp(stamp: ActiveStamp): void {
    activeStamp.value = stamp
    selectTool('stamp')
    useSelection().setSelection(null)
  }

  watch(
    () => useProject().entityTypes,
    (types) => {
      if (!entityTemplate.value.properties) return
      const type = findEntityType(listActiveTypes(types), entityTemplate.value)
      entityTemplate.value = type ? createEntityTemplate(type) : { kind: 'coin' }
    },
  )
  watchEffect(() => {
    const isPlaying = canvas.isEntityHidden !== null
    // A selection and a stamp act on every editable layer.
    const actsOnAllLayers = tool.value.id === 'select' || tool.value.id === 'stamp'
    const isTarget = (other: ArtLayer) => other === layer.value || (actsOnAllLayers && isEditable(other))
    const parallaxLayers = canvas.level?.art.layers.filter(({ kind, parallax }) => kind === 'tiles' && parallax) ?? []
    canvas.pinnedLayers = isPlaying ? [] : parallaxLayers.filter(isTarget)
  })
  watch(layerIndex, () => (lastStrokeEnd.value = null))
  watch(
    () => canvas.level?.art.layers ?? [],
    (layers, previousLayers) => {
      const previousLayer = previousLayers[layerIndex.value ?? -1]
      if (previousLayer) layerIndex.value = findLayerIndex(layers, previousLayer)
    },
    { flush: 'sync' },
  )
  // Tile ids and layer indices are specific to one level.
  watch(
    () => canvas.document,
    () => {
      layerIndex.value = null
      tiles.value = null
      lastStrokeEnd.value = null
    },
  )

  return {
    tool,
    brushSize,
    cells,
    tiles,
    entityTemplate,
    itemColour,
    activeStamp,
    stampClip,
    lastStrokeEnd,
    layerIndex,
    layer,
    selectTool,
    selectCells,
    selectTiles,
    selectLayer,
    selectEntityTemplate,
    selectStamp,
  }
})
