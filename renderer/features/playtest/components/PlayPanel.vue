<script setup lang="ts">
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import { usePlaytest } from '../playtest-store'
import SavedRuns from './SavedRuns.vue'
import StartItems from './StartItems.vue'

const CONTROLS = [
  { action: 'Move, climb', keys: ['Arrows', 'WASD'], gamepadButtons: 'Stick, D-pad' },
  { action: 'Jump, swim', keys: ['Space', 'Z'], gamepadButtons: 'A' },
  { action: 'Run', keys: ['Shift'], gamepadButtons: 'X, RT' },
  { action: 'Dash', keys: ['X', 'C'], gamepadButtons: 'B, RB' },
]

const playtest = usePlaytest()
</script>

<template>
  <PanelSection title="Play from">
    <div class="origins row">
      <CommandButton id="play.start" show-label>Start</CommandButton>
      <CommandButton id="play.fromCheckpoint" show-label>Checkpoint</CommandButton>
      <CommandButton id="play.fromCursor" show-label>Here</CommandButton>
    </div>
    <StartItems />
  </PanelSection>
  <SavedRuns />
  <PanelSection title="Show">
    <FieldRow label="Trail" hint="A dot a tick, with take-offs and deaths marked">
      <SwitchField v-model="playtest.showTrail" label="Trail" />
      <CommandButton v-if="playtest.trailSession" id="play.clearTrail" show-label variant="ghost">Clear</CommandButton>
    </FieldRow>
    <FieldRow label="Read-out" hint="Hitbox, velocity, state and buttons">
      <SwitchField v-model="playtest.showReadout" label="Read-out" />
    </FieldRow>
    <FieldRow label="Camera frame" hint="What your game’s camera would see">
      <SwitchField v-model="playtest.showCameraFrame" label="Camera frame" />
    </FieldRow>
    <FieldRow v-if="playtest.showCameraFrame" label="Size in tiles">
      <NumberField
        v-for="dimension in ['width', 'height'] as const"
        :key="dimension"
        :label="`Camera ${dimension}`"
        :min="1"
        :max="1000"
        :model-value="playtest.cameraFrameSize[dimension]"
        @update:model-value="playtest.cameraFrameSize = { ...playtest.cameraFrameSize, [dimension]: $event }"
      />
    </FieldRow>
  </PanelSection>
  <PanelSection title="Controls">
    <div v-for="{ action, keys, gamepadButtons } in CONTROLS" :key="action" class="control">
      <span class="muted">{{ action }}</span>
      <span class="row"
        ><kbd v-for="key in keys" :key="key">{{ key }}</kbd></span
      >
      <span class="muted" title="On a gamepad">{{ gamepadButtons }}</span>
    </div>
  </PanelSection>
</template>

<style scoped>
.origins > * {
  flex: auto;
}
.control {
  display: grid;
  grid-template-columns: 80px 1fr auto;
  align-items: center;
  gap: 6px;
}
</style>
