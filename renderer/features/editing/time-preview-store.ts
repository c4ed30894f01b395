import { useRafFn } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import type { Point } from '@shared/level/level'
import { PathTimeline } from '@shared/level/path'
import { isStaticShape, type Shape } from '@shared/level/shapes'
import { getLeastCommonMultiple } from '@shared/numbers'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { getProfileScale } from '@shared/physics/profile'

const ZERO_OFFSET: Point = { x: 0, y: 0 }
/** The scrubber covers the common period of all paths if that is at most this long, and otherwise the longest one. */
const MAX_COMMON_PERIOD_SECONDS = 60

/** The tick at which moving shapes are shown while editing. A path with a trigger is shown as if it ran from tick 0. */
export const useTimePreview = defineStore('timePreview', () => {
  const canvas = useCanvas()
  const profiles = useProfiles()
  const playtest = usePlaytest()
  /** Fractional during an animation. */
  const tick = ref(0)
  const isAnimating = ref(false)
  const tickRate = computed(() => getProfileScale(profiles.activeProfile).tickRate)
  const shapes = computed(() => canvas.level?.shapes)
  /** The shapes that are drawn in each frame instead of being cached. */
  const dynamicShapes = computed(() => (shapes.value ?? []).filter((shape) => !isStaticShape(shape)))
  const timelines = computed(() => {
    const movingShapes = dynamicShapes.value.filter(({ path }) => path)
    return new Map(
      movingShapes.map((shape) => [shape, new PathTimeline(shape.path!, tickRate.value, shape.offsetSeconds)]),
    )
  })
  const isAvailable = computed(() => timelines.value.size > 0 && playtest.mode === 'off')
  const periodTicks = computed(() => {
    let [commonPeriod, longestPeriod] = [1, 1]
    for (const { periodTicks: period } of timelines.value.values()) {
      longestPeriod = Math.max(longestPeriod, period)
      if (commonPeriod <= MAX_COMMON_PERIOD_SECONDS * tickRate.value)
        commonPeriod = getLeastCommonMultiple(commonPeriod, period)
    }
    return commonPeriod <= MAX_COMMON_PERIOD_SECONDS * tickRate.value ? commonPeriod : longestPeriod
  })

  const getOffset = (shape: Shape): Point => timelines.value.get(shape)?.getOffset(tick.value) ?? ZERO_OFFSET

  function seekTick(nextTick: number): void {
    isAnimating.value = false
    tick.value = nextTick
  }

  function toggleAnimation(): void {
    if (isAnimating.value) seekTick(Math.round(tick.value))
    else isAnimating.value = true
  }

  const { pause, resume } = useRafFn(({ delta }) => (tick.value += (delta / 1000) * tickRate.value), {
    immediate: false,
  })
  watch(
    () => isAnimating.value && isAvailable.value,
    (isRunning) => (isRunning ? resume() : pause()),
  )
  watch(
    () => canvas.document,
    () => seekTick(0),
  )

  return { tick, tickRate, isAnimating, isAvailable, periodTicks, dynamicShapes, getOffset, seekTick, toggleAnimation }
})
