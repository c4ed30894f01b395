import { ImagePlus } from '@lucide/vue'
import { getMapPath } from '@renderer/features/files/linked-maps'
import { openImportDialog } from '@renderer/features/import/open-import'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { useDocuments } from '@renderer/project/document-store'
import { useTilesets } from './tileset-store'
import { defineCommand } from '@renderer/workbench/command'

export const addTilesetCommand = defineCommand({
  id: 'art.addTileset',
  label: 'Add a tileset…',
  menu: 'Level',
  order: 600,
  icon: ImagePlus,
  isEnabled: hasLevel,
  run: () => useTilesets().pickTileset(),
})

export const addLayerCommand = defineCommand({
  id: 'art.addLayer',
  label: 'Add an art layer',
  menu: 'Level',
  order: 610,
  isEnabled: hasLevel,
  run: () => useTilesets().addTileLayer(),
})

export const relinkCommand = defineCommand({
  id: 'art.relink',
  label: 'Relink a missing image…',
  menu: 'Level',
  order: 620,
  isEnabled: () => useTilesets().missingImages.length > 0,
  // A linked level's tilesets are replaced on each reload of its map, so only an import rule persists.
  run: () =>
    getMapPath(useDocuments().activeTab)
      ? openImportDialog()
      : useTilesets().relinkMissingImage(useTilesets().missingImages[0]),
})
