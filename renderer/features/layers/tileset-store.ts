import { basename, dirname, relative, resolve } from 'pathe'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import {
  addLayer,
  addTileset,
  appendTileset,
  listTilesetImages,
  relinkImage,
  replaceTileset,
  getSheetDimensions,
  type SheetLayout,
} from '@shared/editing/art'
import type { GridBlock } from '@shared/editing/block'
import type { LevelDocument } from '@shared/editing/document'
import { getFileKind, splitFileName } from '@shared/file-kinds'
import { ReferenceResolver } from '@shared/formats/map/references'
import type { SheetTileset } from '@shared/level/art'
import { mapTilesetImages } from '@shared/level/image-paths'
import { decodeImage } from '@renderer/canvas/art/decode-image'
import { host } from '@renderer/host'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProject } from '@renderer/project/project-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'

/** The host rejects a longer dialog title. */
const MAX_TITLE_LENGTH = 200

/** The state of the tileset dialog. `origin` is the path of a new image, or the tileset being edited. */
export interface TilesetDraft {
  document: LevelDocument
  name: string
  image: ImageBitmap
  layout: SheetLayout
  origin: string | SheetTileset
}

/** The active level's tilesets, the one selected in the palette, and the actions that add, edit and relink them. */
export const useTilesets = defineStore('tilesets', () => {
  const canvas = useCanvas()
  const images = useImages()
  const project = useProject()
  const toolbox = useToolbox()
  const allTilesets = computed(() => canvas.level?.art.tilesets ?? [])
  const selectedIndex = ref(0)
  const selectedTileset = computed(() => allTilesets.value[selectedIndex.value] ?? allTilesets.value.at(0) ?? null)
  const draft = shallowRef<TilesetDraft | null>(null)
  const missingImages = computed(() => [
    ...new Set(
      allTilesets.value.flatMap((tileset) =>
        listTilesetImages(tileset).filter((path) => images.getImage(path, tileset.transparent).state === 'missing'),
      ),
    ),
  ])

  /** Returns `path` relative to the level. An image outside the project is first copied to the level's directory. */
  async function importImage(path: string): Promise<string> {
    const directory = dirname(images.levelPath)
    const isInProject = project.root !== null && path.startsWith(`${project.root}/`)
    return relative(directory, isInProject ? path : (await host.copyFile({ path, directory })).path)
  }

  /** Adds and selects a layer with the tile size of `selectedTileset`. */
  function addTileLayer(): void {
    canvas.editDocument((document) => {
      const tileSize = document.level.art.pixelsPerCell
      const { tileWidth, tileHeight } =
        selectedTileset.value?.kind === 'sheet' ? selectedTileset.value : { tileWidth: tileSize, tileHeight: tileSize }
      toolbox.selectLayer(addLayer(document, tileWidth, tileHeight))
    })
  }

  /** Selects `block` for painting. If the active layer is not a tile layer, selects or adds one. */
  function selectTiles(block: GridBlock): void {
    if (toolbox.layer?.kind !== 'tiles') {
      const index = canvas.level?.art.layers.findLastIndex((layer) => layer.kind === 'tiles' && !layer.auto) ?? -1
      if (index < 0) addTileLayer()
      else toolbox.selectLayer(index)
    }
    toolbox.selectTiles(block)
  }

  function showLastTileset({ level }: LevelDocument): void {
    selectedIndex.value = level.art.tilesets.length - 1
    useSettings().showPanel('layers')
  }

  /** Adds the Tiled tileset at `path`, with its animations and terrains. */
  async function addTiledTileset(document: LevelDocument, path: string): Promise<void> {
    const { readTilesetFile } = await import('@shared/formats/tiled/read-tilesets')
    const tileset = await readTilesetFile(new ReferenceResolver(path, project.createSource(path)))
    const importedPaths = new Map<string, string>()
    for (const image of listTilesetImages(tileset)) {
      // Reading an image through its tileset also permits copying it.
      await host.readReferenced({ from: path, path: image })
      importedPaths.set(image, await importImage(resolve(dirname(path), image)))
    }
    appendTileset(
      document,
      mapTilesetImages(tileset, (image) => importedPaths.get(image)!),
    )
    showLastTileset(document)
  }

  async function pickTileset(): Promise<void> {
    const { document } = canvas
    const path = document && (await host.pickFile({ kind: 'tileset', title: 'Add a tileset' }))
    if (!document || !path) return
    if (getFileKind(path) !== 'image') return addTiledTileset(document, path)
    const image = await decodeImage((await host.readFile({ path })).bytes, path)
    const tileSize = Math.min(Math.round(document.level.art.pixelsPerCell), image.width, image.height)
    const layout = { tileWidth: tileSize, tileHeight: tileSize, margin: 0, spacing: 0 }
    draft.value = { document, name: splitFileName(basename(path)).stem, image, layout, origin: path }
  }

  function editTileset(tileset: SheetTileset): void {
    const { document } = canvas
    const image = images.getImage(tileset.image, tileset.transparent).source
    const { name, tileWidth, tileHeight, margin, spacing } = tileset
    if (document && image)
      draft.value = { document, name, image, layout: { tileWidth, tileHeight, margin, spacing }, origin: tileset }
  }

  async function applyDraft(): Promise<void> {
    if (!draft.value) return
    const { document, name, image, layout, origin } = draft.value
    const sheet = { name, ...layout, ...getSheetDimensions(image, layout) }
    draft.value = null
    if (typeof origin !== 'string') return replaceTileset(document, origin, { ...origin, ...sheet })
    addTileset(document, { ...sheet, image: await importImage(origin) })
    showLastTileset(document)
  }

  async function relinkMissingImage(image: string): Promise<void> {
    const { document } = canvas
    const path = await host.pickFile({ kind: 'image', title: `Find ${basename(image)}`.slice(0, MAX_TITLE_LENGTH) })
    if (!document || !path) return
    relinkImage(document, image, await importImage(path))
    images.retryMissingImages()
  }

  return {
    allTilesets,
    selectedIndex,
    selectedTileset,
    draft,
    missingImages,
    addTileLayer,
    selectTiles,
    pickTileset,
    editTileset,
    applyDraft,
    relinkMissingImage,
  }
})
