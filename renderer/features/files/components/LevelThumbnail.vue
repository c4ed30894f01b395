<script setup lang="ts">
import { useSettings } from '@renderer/workbench/settings-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { drawLevelPicture, drawMarkers, hasVisibleArt, MAX_PICTURE_CELLS } from '@renderer/canvas/art/level-picture'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import type { Level, Region } from '@shared/level/level'
import { renderLevelImage } from '@shared/formats/common/picture'
import { clamp } from '@shared/numbers'
import { useTemplateRef, watch } from 'vue'

/** In CSS pixels per cell. */
const MIN_CELL_PIXELS = 1.5
/** Art needs more pixels than flat colours to be made out. */
const MIN_ART_CELL_PIXELS = 2.5
/** Image pixels per CSS pixel. */
const OVERSAMPLING = 2
const TRANSPARENT = '#00000000'

/**
 * `width` and `height` are in CSS pixels. With `shouldCrop`, a long level is cropped to the region around its start.
 * `path` is the level's file.
 */
const props = defineProps<{
  level: Level
  path: string
  width: number
  height: number
  revision?: number
  shouldCrop?: boolean
}>()
const canvas = useTemplateRef('canvas')
const settings = useSettings()

const images = useImages()
/** The tiles of the last drawing, if it showed art. */
let tileImages: TileImageCache | null = null

function drawArt(element: HTMLCanvasElement, region: Region, density: number): void {
  const { level, path } = props
  Object.assign(element, { width: region.width * density, height: region.height * density })
  const context = element.getContext('2d')
  if (!context) return
  tileImages = new TileImageCache(level.art.tilesets, path)
  context.translate(-region.x * density, -region.y * density)
  drawLevelPicture(context, level, tileImages, region, density, settings.isDark)
  drawMarkers(context, level, region, density, settings.isDark, ['start', 'goal', 'coin'])
}

function drawThumbnail(): void {
  const element = canvas.value
  if (!element) return
  const { level, shouldCrop } = props
  const scales = [props.width / level.width, props.height / level.height]
  const hasArt = hasVisibleArt(level)
  const flatCellPixels = clamp(shouldCrop ? MIN_CELL_PIXELS : 0, Math.min(...scales), Math.max(...scales))
  const cellPixels = hasArt && shouldCrop ? Math.max(MIN_ART_CELL_PIXELS, ...scales) : flatCellPixels
  const start = level.entities.find(({ kind }) => kind === 'start') ?? { x: 0, y: 0 }
  const width = Math.min(level.width, Math.ceil(props.width / cellPixels))
  const height = Math.min(level.height, Math.ceil(props.height / cellPixels))
  const x = clamp(start.x - (width >> 1), 0, level.width - width)
  const y = clamp(start.y - (height >> 1), 0, level.height - height)
  const exactScale = cellPixels * OVERSAMPLING
  const scale = exactScale > 1 ? Math.ceil(exactScale) : exactScale
  tileImages = null
  if (hasArt && width * height <= MAX_PICTURE_CELLS) return drawArt(element, { x, y, width, height }, Math.ceil(scale))
  const image = renderLevelImage(level, scale, TRANSPARENT, { x, y, width, height })
  Object.assign(element, { width: image.width, height: image.height })
  element.getContext('2d')?.putImageData(new ImageData(image.data, image.width, image.height), 0, 0)
}

watch([canvas, () => props.level, () => props.revision, () => settings.isDark], drawThumbnail, { flush: 'post' })
watch(
  () => images.revision,
  () => tileImages?.isOutdated && drawThumbnail(),
)
</script>

<template>
  <canvas ref="canvas" class="thumbnail" :class="{ dark: settings.isDark }" aria-hidden="true" />
</template>

<style scoped>
.thumbnail {
  display: block;
  width: 100%;
  height: 100%;
  border-radius: 5px;
  background: linear-gradient(#c3d6f0, #dde8f6);
  object-fit: contain;
}
.dark {
  background: linear-gradient(#121829, #222b44);
}
</style>
