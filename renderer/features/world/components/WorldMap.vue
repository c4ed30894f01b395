<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef, watch } from 'vue'
import { getRoomVerdict } from '@shared/analysis/presentation/room-verdict'
import type { ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import type { ComposedWorld } from '@shared/formats/world/compose-world'
import { intersectRegions, roundRegionOutward, uniteRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { WorldCheck } from '@renderer/analysis-worker/world-check'
import { createCamera } from '@renderer/canvas/camera'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import { getScreenPoint } from '@renderer/canvas/navigation'
import VerdictGlyph from '@renderer/features/analysis/components/VerdictGlyph.vue'
import { useWorldCheck } from '@renderer/features/analysis/world-check-store'
import { drawAreaLabels, drawAreas } from '@renderer/features/progression/draw-areas'
import { useDocuments } from '@renderer/project/document-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { drawRoomFootholds, drawWorldEntities } from '../draw-world'
import { renderRoomPicture } from '../room-picture'
import { openRoom } from '../open-room'

const MARGIN_PIXELS = 14
const MAX_SCALE = 32
const ZOOM_PER_WHEEL_PIXEL = 0.002

const props = defineProps<{
  world: ComposedWorld
  check: WorldCheck | null
  /** Drawn in place of the footholds' verdicts. */
  progression: ProgressionMap | null
  hoveredItemIndex: number | null
}>()
const documents = useDocuments()
const settings = useSettings()
const worldCheck = useWorldCheck()
const root = useTemplateRef('root')
const { width, height } = useElementSize(root)

const bounds = computed(() => props.world.rooms.map(({ region }) => region).reduce(uniteRegions))
const fitScale = computed(() => {
  const getAxisScale = (pixels: number, cells: number) => Math.max(pixels - 2 * MARGIN_PIXELS, 1) / cells
  return Math.min(
    getAxisScale(width.value, bounds.value.width),
    getAxisScale(height.value, bounds.value.height),
    MAX_SCALE,
  )
})
const camera = createCamera({
  width,
  height,
  initialScale: 1,
  clampScale: (scale) => clamp(scale, fitScale.value, MAX_SCALE),
})

function fitWorld(): void {
  const { x, y, width, height } = bounds.value
  camera.centreOn({ x: x + width / 2, y: y + height / 2 }, fitScale.value)
}
watch(fitScale, fitWorld, { immediate: true })

function zoomAtPointer(event: WheelEvent): void {
  camera.zoomTo(camera.scale.value * Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL), getScreenPoint(event, root.value!))
  if (camera.scale.value === fitScale.value) fitWorld()
}

const pictures = computed(() =>
  props.world.rooms.map((_, index) => renderRoomPicture(props.world, index, settings.isDark)),
)
const verdicts = computed(() => worldCheck.roomSummaries.map(getRoomVerdict))

function getScreenBox(region: Region) {
  const { x, y } = camera.toScreen(region)
  const [boxWidth, boxHeight] = [region.width, region.height].map((cells) => `${cells * camera.scale.value}px`)
  return { left: `${x}px`, top: `${y}px`, width: boxWidth, height: boxHeight }
}

function drawWorld(context: CanvasRenderingContext2D): void {
  const { world, check, progression, hoveredItemIndex } = props
  const [scale, visible] = [camera.scale.value, camera.visible.value]
  const frame = { context, visibleRegion: roundRegionOutward(visible), pixelSize: 1 / scale, isDark: settings.isDark }
  context.scale(scale, scale)
  context.translate(-visible.x, -visible.y)
  context.imageSmoothingQuality = 'high'
  const roomArea = new Path2D()
  world.rooms.forEach((room, index) => {
    const region = roundRegionOutward(room.region)
    if (!intersectRegions(region, visible)) return
    roomArea.rect(region.x, region.y, region.width, region.height)
    context.drawImage(pictures.value[index], region.x, region.y, region.width, region.height)
    if (check && !progression) drawRoomFootholds(frame, check.report, region)
  })
  const isEmphasised = ({ itemIndices }: { itemIndices: number[] }) =>
    hoveredItemIndex === null || itemIndices.includes(hoveredItemIndex)
  if (progression) {
    context.save()
    context.clip(roomArea)
    drawAreas(frame, progression, (area) => (isEmphasised(area) ? 'normal' : 'dimmed'))
    context.restore()
  }
  drawWorldEntities(frame, world.level)
  if (progression && hoveredItemIndex !== null)
    drawAreaLabels(frame, progression, progression.areas.filter(isEmphasised))
}
</script>

<template>
  <div ref="root" class="map" role="group" aria-label="Rooms" @wheel.prevent="zoomAtPointer">
    <ReactiveCanvas v-if="width" class="picture" :width="width" :height="height" :draw="drawWorld" />
    <button
      v-for="(room, index) in world.rooms"
      :key="index"
      type="button"
      class="room"
      :class="verdicts[index]?.status"
      :style="getScreenBox(room.region)"
      :title="verdicts[index] ? `${room.name}: ${verdicts[index].text}` : room.name"
      :aria-label="verdicts[index] ? `${room.name}: ${verdicts[index].text}` : room.name"
      :aria-current="room.path !== undefined && room.path === documents.activeTab?.path"
      @click="openRoom(room)"
    >
      <span class="name row">
        <VerdictGlyph v-if="verdicts[index]?.status" :verdict-style="verdicts[index].status" />
        <span class="truncate">{{ room.name }}</span>
        <span v-if="verdicts[index]?.errorCount" class="count">{{ verdicts[index].errorCount }}</span>
      </span>
    </button>
  </div>
</template>

<style scoped>
.map {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: clip;
  border-radius: 8px;
  background: var(--canvas);
}
.picture,
.room,
.name {
  position: absolute;
}
.room {
  overflow: hidden;
  border: 1px solid var(--canvas);
}
.room.unreachable {
  background: var(--backdrop);
}
.room:hover,
.room[aria-current='true'] {
  box-shadow: 0 0 0 2px var(--accent) inset;
}
.room:hover {
  background: var(--accent-soft);
}
.name {
  top: 4px;
  left: 4px;
  gap: 4px;
  max-width: calc(100% - 8px);
  padding: 1px 7px 1px 5px;
  border-radius: 10px;
  background: var(--raised);
  font-size: 11px;
  font-weight: 600;
}
.count {
  flex: none;
  padding: 0 4px;
  border-radius: 8px;
  background: var(--danger);
  color: var(--on-accent);
  font-size: 10px;
}
</style>
