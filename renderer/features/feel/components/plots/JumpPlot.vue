<script setup lang="ts">
import { useFeel } from '../../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useTrace } from '../../trace-store'
import { applyHandleDrag, getJumpHandles, type JumpHandle } from '@shared/feel/drag'
import { formatNumber } from '@shared/feel/number-format'
import { getTuningMetadata } from '@shared/feel/parameter-scaling'
import type { FeelMeasurements } from '@shared/feel/measure'
import { traceAirMoves, traceWallJump } from '@shared/feel/move-paths'
import type { Point } from '@shared/level/level'
import { computed } from 'vue'
import CurvePlot from './CurvePlot.vue'
import type { Curve, PlotView } from './plot'
import { useTuningDrag } from '../../tuning-drag'

const HINTS: Record<JumpHandle, string> = {
  apex: 'Drag up for height, and sideways for rise time',
  landing: 'Drag sideways for a quicker or slower fall',
}
const ARROW_DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
}
const KEY_STEP_TILES = 0.1
/** A drag that deviates from one axis by at most this distance changes only that axis. */
const AXIS_LOCK_PIXELS = 5

const props = defineProps<{ measurements: FeelMeasurements }>()
const feel = useFeel()
const profiles = useProfiles()
const trace = useTrace()
const { isDragging, beginDrag, updateDrag } = useTuningDrag()

const curves = computed((): Curve[] => {
  const { standing, running, tapped } = props.measurements.jumps
  const comparisonJump = feel.comparisonMeasurements?.jumps.running
  const isTapLower = tapped.apexTiles !== running.apexTiles
  const airMoves = traceAirMoves(profiles.activeProfile, feel.conditions)
  const wallJump = traceWallJump(profiles.activeProfile, feel.conditions)
  const candidates: (Curve | null | undefined)[] = [
    { label: 'Running', points: running.path, colour: 'var(--accent)', style: 'filled' },
    { label: 'Standing', points: standing.path, colour: 'var(--text)' },
    {
      label: isTapLower ? 'Tapped' : 'Tapped (the same)',
      points: tapped.path,
      colour: 'var(--accent)',
      style: 'dashed',
    },
    airMoves && { label: 'Air moves', points: airMoves, colour: 'var(--text)', style: 'dashed' },
    wallJump && { label: 'Wall jump', points: wallJump, colour: 'var(--ok)', style: 'dashed' },
    comparisonJump && { label: feel.comparisonProfile?.name, points: comparisonJump.path, colour: 'var(--warn)' },
    trace.loadedTrace && {
      label: 'Recorded',
      points: trace.loadedTrace.jump.samples,
      colour: 'var(--ok)',
      style: 'dots',
    },
  ]
  return candidates.flatMap((curve) => curve ?? [])
})

const handlePositions = computed(() => getJumpHandles(props.measurements.jumps.running))
const handles = computed((): JumpHandle[] => {
  const isDraggable =
    props.measurements.jumps.running.landed &&
    Object.keys(getTuningMetadata(profiles.activeProfile).jumpExponents).length > 0
  return isDraggable ? ['apex', 'landing'] : []
})

let dragStart: { pointer: Point; handlePosition: Point } | null = null

function handlePointerDown(event: PointerEvent, handle: JumpHandle): void {
  const element = event.currentTarget as Element
  element.setPointerCapture(event.pointerId)
  dragStart = { pointer: { x: event.clientX, y: event.clientY }, handlePosition: handlePositions.value[handle] }
  beginDrag()
}

function handlePointerMove(event: PointerEvent, handle: JumpHandle, view: PlotView): void {
  if (!dragStart || !isDragging.value) return
  const { pointer, handlePosition } = dragStart
  const [dx, dy] = [event.clientX - pointer.x, event.clientY - pointer.y]
  const screenStart = view.toScreen(handlePosition)
  const { x, y } = view.toValue({ x: screenStart.x + dx, y: screenStart.y + dy })
  const exceedsAxisLock = (offset: number, otherAxisOffset: number) =>
    Math.abs(offset) > Math.min(AXIS_LOCK_PIXELS, Math.abs(otherAxisOffset))
  moveHandle(handle, {
    x: exceedsAxisLock(dx, dy) ? x : handlePosition.x,
    y: exceedsAxisLock(dy, dx) ? y : handlePosition.y,
  })
}

function handleKeyDown(event: KeyboardEvent, handle: JumpHandle): void {
  const direction = ARROW_DIRECTIONS[event.key]
  if (!direction) return
  event.preventDefault()
  const { x, y } = handlePositions.value[handle]
  moveHandle(handle, { x: x + direction.x * KEY_STEP_TILES, y: y + direction.y * KEY_STEP_TILES })
}

function moveHandle(handle: JumpHandle, target: Point): void {
  updateDrag(`Drag the ${handle}`, (initialProfile) => applyHandleDrag(initialProfile, handle, target, feel.conditions))
}

const LABEL_WIDTH = 30
const formatTranslation = ({ x, y }: Point) => `translate(${x} ${y})`
const formatHandleValue = (handle: JumpHandle) =>
  formatNumber(handle === 'apex' ? handlePositions.value.apex.y : handlePositions.value.landing.x, 3)
</script>

<template>
  <CurvePlot
    v-slot="{ view }"
    label="The jump, in tiles"
    uses-tile-units
    :curves="curves"
    :height="164"
    :frozen="isDragging"
  >
    <path
      class="cap"
      :transform="formatTranslation(view.toScreen({ x: 0, y: measurements.jumps.standing.apexTiles }))"
      d="M-3 0h6"
    />
    <g
      v-for="handle in handles"
      :key="handle"
      :class="handle"
      :transform="formatTranslation(view.toScreen(handlePositions[handle]))"
    >
      <text
        :x="handle === 'apex' ? 10 : Math.min(7, view.right - view.toScreen(handlePositions.landing).x - LABEL_WIDTH)"
        :y="handle === 'apex' ? -4 : -8"
        >{{ formatHandleValue(handle) }}</text
      >
      <circle class="knob" r="5" />
      <circle
        class="grip"
        r="12"
        tabindex="0"
        role="slider"
        :aria-label="`Jump ${handle}`"
        :aria-valuenow="Number(formatHandleValue(handle))"
        :aria-valuetext="`${formatHandleValue(handle)} tiles`"
        @pointerdown.left.prevent="handlePointerDown($event, handle)"
        @pointermove="handlePointerMove($event, handle, view)"
        @keydown="handleKeyDown($event, handle)"
      >
        <title>{{ HINTS[handle] }}</title>
      </circle>
    </g>
  </CurvePlot>
</template>

<style scoped>
.cap {
  stroke: var(--text);
  stroke-width: 1.6;
}
text {
  fill: var(--text);
  font-size: 10.5px;
  font-weight: 600;
}
.knob {
  fill: var(--raised);
  stroke: var(--accent);
  stroke-width: 2.2;
}
.grip {
  outline: none;
  fill: transparent;
  cursor: move;
  touch-action: none;
}
.grip:is(:hover, :focus-visible) {
  fill: var(--accent-soft);
}
.grip:focus-visible {
  stroke: var(--accent);
}
.landing .grip {
  cursor: ew-resize;
}
</style>
