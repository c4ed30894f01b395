<script setup lang="ts">
import { X } from '@lucide/vue'
import { InputError, attachFilePath } from '@shared/errors'
import type { SavedStamp } from '@shared/formats/foothold/project-file'
import { parseStamp } from '@shared/editing/stamp'
import { rebaseArtPaths } from '@shared/level/image-paths'
import { drawClipArt } from '@renderer/canvas/art/layers'
import { drawCells } from '@renderer/canvas/sprites/cells'
import { getEntitySprite } from '@renderer/canvas/sprites/entities'
import type { Context2D } from '@renderer/canvas/sprites/primitives'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProject } from '@renderer/project/project-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { drawShape } from '@renderer/canvas/sprites/shapes'

/** In CSS pixels. */
const THUMBNAIL_SIZE = { width: 76, height: 48 }
const MAX_CELL_PIXELS = 16

const canvas = useCanvas()
const project = useProject()
const toolbox = useToolbox()
const images = useImages()

/** Draws nothing if `stamp` is malformed. `selectStamp` reports that error. */
function drawThumbnail(context: Context2D, stamp: SavedStamp): void {
  try {
    const clip = rebaseArtPaths(parseStamp(stamp), project.settingsPath, images.levelPath)
    const { width, height, cells, entities } = clip
    const { canvas: target } = context
    const fitScale = Math.min(
      target.width / width,
      target.height / height,
      (MAX_CELL_PIXELS * target.width) / THUMBNAIL_SIZE.width,
    )
    const cellPixels = Math.max(Math.floor(fitScale), 1)
    const visibleRegion = { x: 0, y: 0, width: Math.min(width, target.width), height: Math.min(height, target.height) }
    const offsetX = (target.width - visibleRegion.width * cellPixels) >> 1
    const offsetY = (target.height - visibleRegion.height * cellPixels) >> 1
    context.resetTransform()
    context.translate(offsetX, offsetY)
    if (cells) drawCells(context, cells, visibleRegion, cellPixels, canvas.isDark, 0)
    context.save()
    context.scale(cellPixels, cellPixels)
    for (const shape of clip.shapes) drawShape(context, shape, cellPixels, canvas.isDark, visibleRegion)
    context.restore()
    drawClipArt(context, clip, visibleRegion, cellPixels)
    for (const entity of entities)
      context.drawImage(
        getEntitySprite(entity, cellPixels, canvas.isDark),
        entity.x * cellPixels,
        entity.y * cellPixels,
      )
  } catch (error) {
    if (!(error instanceof InputError)) throw error
  }
}

function selectStamp(stamp: SavedStamp): void {
  try {
    toolbox.selectStamp({ clip: parseStamp(stamp), sourcePath: project.settingsPath, isSingleUse: false })
  } catch (error) {
    reportError(attachFilePath(`The stamp “${stamp.name}”`, error))
  }
}

async function deleteStamp(stamp: SavedStamp): Promise<void> {
  await project.updateSettings({ stamps: project.settings.stamps.filter((other) => other !== stamp) })
  const restoreStamp = () => project.updateSettings({ stamps: [...project.settings.stamps, stamp] }).catch(reportError)
  showToast(`Deleted the stamp “${stamp.name}”.`, { action: { label: 'Undo', run: restoreStamp } })
}
</script>

<template>
  <PanelSection title="Stamps">
    <template #actions><CommandButton id="edit.saveStamp" /></template>
    <ul v-if="project.settings.stamps.length" class="stamps">
      <li v-for="(stamp, index) in project.settings.stamps" :key="index">
        <button type="button" class="stamp" :title="stamp.name" @mousedown.prevent @click="selectStamp(stamp)">
          <ReactiveCanvas v-bind="THUMBNAIL_SIZE" :draw="(context) => drawThumbnail(context, stamp)" />
          <span class="truncate">{{ stamp.name }}</span>
        </button>
        <IconButton
          class="remove"
          :icon="X"
          :size="12"
          :label="`Delete stamp ${stamp.name}`"
          @click="deleteStamp(stamp).catch(reportError)"
        />
      </li>
    </ul>
    <p v-else class="muted">Select a piece of a level and save it here, to use it anywhere in the project.</p>
  </PanelSection>
</template>

<style scoped>
.stamps {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(84px, 1fr));
  gap: 6px;
}
li {
  position: relative;
}
.stamp {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  justify-items: center;
  width: 100%;
  padding: 6px 4px 3px;
  border-radius: var(--radius);
  background: var(--field);
}
.stamp:hover {
  background: var(--accent-soft);
}
.stamp span {
  max-width: 100%;
}
li .remove {
  position: absolute;
  top: 0;
  right: 0;
  width: 20px;
  height: 20px;
  opacity: 0;
}
li:is(:hover, :focus-within) .remove {
  opacity: 1;
}
</style>
