<script setup lang="ts">
import { computed } from 'vue'
import SliderField from '@renderer/workbench/components/SliderField.vue'
import { usePlaytest } from '../playtest-store'

const playtest = usePlaytest()
const range = computed(() => {
  const { session, currentFrame } = playtest
  if (!session || !currentFrame) return null
  const { timeline, index, lastSeekableIndex, scene } = session
  const { tickRate } = scene.simulation
  // Relative to `timeline.firstIndex`, so that the slider's `min` is constant and never clamps the value in an update.
  const sliderRange = {
    offset: index - timeline.firstIndex,
    length: lastSeekableIndex - timeline.firstIndex,
    firstIndex: timeline.firstIndex,
  }
  return {
    ...sliderRange,
    time: playtest.isPaused
      ? `tick ${currentFrame.recordedTicks}`
      : `${(currentFrame.recordedTicks / tickRate).toFixed(1)} s`,
  }
})
</script>

<template>
  <template v-if="range">
    <SliderField
      class="timeline"
      label="Timeline"
      :min="0"
      :max="range.length"
      :step="1"
      :model-value="range.offset"
      @pointerdown="playtest.isPaused = true"
      @update:model-value="playtest.seekFrame(range.firstIndex + $event)"
    />
    <span class="time muted" role="timer" aria-label="Time of this attempt">{{ range.time }}</span>
  </template>
</template>

<style scoped>
.timeline {
  flex: 1 0 100px;
}
.time {
  min-width: 58px;
  text-align: right;
  white-space: nowrap;
}
</style>
