<script setup lang="ts">
import { renderLevelImage, getScaleToFit } from '@shared/formats/common/picture'
import { getBoundsRegion } from '@shared/level/geometry'
import type { Level } from '@shared/level/level'
import { isStaticShape } from '@shared/level/shapes'
import { findShapeSprites } from '@shared/level/sprite-owners'
import { useTemplateRef, watchPostEffect } from 'vue'
import { drawLevelPicture, drawMarkers, hasVisibleArt, MAX_PICTURE_CELLS } from '@renderer/canvas/art/level-picture'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { drawShape } from '@renderer/canvas/sprites/shapes'
import { useSettings } from '@renderer/workbench/settings-store'

const MAX_WIDTH = 560
const MAX_HEIGHT = 320
const MAX_CELL_PIXELS = 24
const MARKER_KINDS = ['start', 'goal', 'coin', 'checkpoint', 'key', 'switch', 'ability', 'teleporter'] as const

/** `includesArt` is whether the chosen format stores art. */
const props = defineProps<{ level: Level; includesArt: boolean }>()
const canvas = useTemplateRef('canvas')
const settings = useSettings()
const scale = getScaleToFit(props.level, MAX_WIDTH, MAX_HEIGHT, MAX_CELL_PIXELS)

function drawArt(context: CanvasRenderingContext2D): void {
  const { level } = props
  const region = getBoundsRegion(level)
  const density = Math.ceil(scale * devicePixelRatio)
  Object.assign(context.canvas, { width: level.width * density, height: level.height * density })
  drawLevelPicture(context, level, new TileImageCache(level.art.tilesets), region, density, settings.isDark)
  drawMarkers(context, level, region, density, settings.isDark, MARKER_KINDS)
  context.scale(density, density)
  for (const shape of level.shapes)
    if (!isStaticShape(shape) && !findShapeSprites(level.art, shape))
      drawShape(context, shape, density, settings.isDark)
}

watchPostEffect(() => {
  const { level, includesArt } = props
  const context = canvas.value?.getContext('2d')
  if (!context) return
  if (includesArt && hasVisibleArt(level) && level.width * level.height <= MAX_PICTURE_CELLS) return drawArt(context)
  const { width, height, data } = renderLevelImage(level, scale)
  Object.assign(context.canvas, { width, height })
  context.putImageData(new ImageData(data, width, height), 0, 0)
})
</script>

<template>
  <div class="frame">
    <canvas
      ref="canvas"
      :style="{ width: `${level.width * scale}px` }"
      role="img"
      aria-label="The level as it is exported"
    />
  </div>
</template>

<style scoped>
.frame {
  display: grid;
  flex: 1;
  min-height: 0;
  place-items: center;
  overflow: hidden;
  border-radius: var(--radius);
  background: var(--field);
}
canvas {
  border-radius: 3px;
  image-rendering: pixelated;
}
</style>
