<script setup lang="ts">
import { computed } from 'vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { usePlaytest } from '../playtest-store'
import ControlKeys from './ControlKeys.vue'
import PlayScore from './PlayScore.vue'
import PlayTimeline from './PlayTimeline.vue'

const SPEED_OPTIONS = [0.1, 0.25, 0.5, 1, 2, 4].map((value) => ({ value, label: `× ${value}` }))

const playtest = usePlaytest()
const scene = computed(() => {
  // `session.scene` is not reactive, so it is read again on each frame.
  void playtest.currentFrame
  return playtest.session?.scene
})
const hasWon = computed(() => playtest.currentFrame?.player.state.outcome === 'won')
</script>

<template>
  <section v-if="scene" class="strip floating" :aria-label="playtest.mode === 'play' ? 'Play-test' : 'Replay'">
    <div class="row">
      <CommandButton id="play.restart" />
      <CommandButton id="play.stepBack" />
      <CommandButton id="play.pause" />
      <CommandButton id="play.step" />
      <PlayTimeline />
      <SelectField v-model="playtest.speed" label="Speed" :options="SPEED_OPTIONS" />
    </div>
    <div class="row status-line">
      <template v-if="playtest.mode === 'replay'">
        <strong class="truncate grow">{{ playtest.replayLabel }}</strong>
        <CommandButton id="play.takeOver" show-label variant="ghost">Take over</CommandButton>
      </template>
      <template v-else-if="hasWon">
        <strong class="won">Goal!</strong>
        <span class="muted grow again"><kbd>Space</kbd> again</span>
        <CommandButton id="play.saveRun" show-label variant="ghost">Save run</CommandButton>
      </template>
      <template v-else>
        <ControlKeys :scene="scene" :player="playtest.currentFrame!.player.state" />
        <span class="grow" />
      </template>
      <PlayScore />
    </div>
  </section>
</template>

<style scoped>
.strip {
  align-self: center;
  width: min(100%, 600px);
  padding: 4px 8px 4px 6px;
  box-shadow: none;
  font-variant-numeric: tabular-nums;
  /* The strip changes on every tick. This limits the repaint to the strip. */
  contain: content;
  will-change: transform;
}
.row {
  flex-wrap: wrap;
}
.status-line {
  min-height: 28px;
  padding-left: 6px;
  font-size: 11.5px;
}
.again {
  min-width: max-content;
}
.won {
  color: var(--ok);
  font-size: 13px;
}
</style>
