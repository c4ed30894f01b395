<script setup lang="ts">
import { Pause, Play } from '@lucide/vue'
import { computed } from 'vue'
import { useCommands } from '@renderer/workbench/command-store'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SliderField from '@renderer/workbench/components/SliderField.vue'
import { useTimePreview } from '../time-preview-store'

const preview = useTimePreview()
const commands = useCommands()
const tick = computed(() => Math.round(preview.tick))
/** Wraps round once the tick is past the end of the slider. */
const sliderTick = computed(() => (tick.value > preview.periodTicks ? tick.value % preview.periodTicks : tick.value))
</script>

<template>
  <section v-if="preview.isAvailable" class="scrubber floating row" aria-label="Time scrubber">
    <IconButton
      :icon="preview.isAnimating ? Pause : Play"
      :label="preview.isAnimating ? 'Pause the animation' : 'Animate moving shapes'"
      :shortcut="commands.formatShortcut('view.animate')"
      @click="preview.toggleAnimation"
    />
    <SliderField
      label="Time"
      :min="0"
      :max="preview.periodTicks"
      :step="1"
      :model-value="sliderTick"
      @update:model-value="preview.seekTick"
    />
    <span class="seconds muted">{{ (tick / preview.tickRate).toFixed(2) }} s</span>
    <NumberField
      class="tick"
      label="Tick"
      unit="tick"
      integer
      :min="0"
      :model-value="tick"
      @focusin="preview.seekTick(tick)"
      @update:model-value="preview.seekTick"
    />
  </section>
</template>

<style scoped>
.scrubber {
  align-self: flex-start;
  margin-left: 14px;
  width: min(100% - 14px, 380px);
  padding: 4px;
  box-shadow: none;
  font-variant-numeric: tabular-nums;
  /* Limits the repaint of an animation to the strip. */
  contain: content;
}
.seconds {
  flex: none;
  min-width: 44px;
  text-align: right;
}
.scrubber .tick {
  flex: none;
  width: 80px;
}
</style>
