<script setup lang="ts">
import { useFeel } from '../feel-store'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useProfiles } from '@renderer/project/profile-store'
import { getTuningMetadata } from '@shared/feel/parameter-scaling'
import { listActiveParameters } from '@shared/physics/profile'
import { computed } from 'vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { provideFieldTarget } from '@renderer/workbench/components/field-context'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import JumpTargetSection from './JumpTargetSection.vue'
import CompareSection from './CompareSection.vue'
import FixturesSection from './FixturesSection.vue'
import FrameRates from './FrameRates.vue'
import GameMeasurement from './GameMeasurement.vue'
import JumpPlot from './plots/JumpPlot.vue'
import ParameterRow from './ParameterRow.vue'
import SpeedPlots from './plots/SpeedPlots.vue'
import TraceSection from './TraceSection.vue'

const profiles = useProfiles()
const feel = useFeel()
provideFieldTarget(() => profiles.activeProfile.id)
const documents = useDocuments()
const gameStore = useGame()

const isGamePlayer = computed(() => {
  const { game } = gameStore
  return game?.player && game.profile.id === profiles.activeProfile.id && profiles.activeProfile.gameValues
})
const primaryParameters = computed(() => {
  const { jumpExponents, speedParameters } = getTuningMetadata(profiles.activeProfile)
  return [...Object.keys(jumpExponents), ...speedParameters.slice(0, 1)]
})
const parameterGroups = computed(() => {
  const namesByGroup = new Map<string, string[]>()
  for (const [name, { group }] of listActiveParameters(profiles.activeProfile)) {
    if (primaryParameters.value.includes(name)) continue
    namesByGroup.set(group, [...(namesByGroup.get(group) ?? []), name])
  }
  return namesByGroup
})
</script>

<template>
  <div class="feel">
    <div class="top">
      <header class="row">
        <strong class="truncate">{{ profiles.activeProfile.name }}</strong>
        <span class="muted grow truncate" title="Tuning a preset makes a copy of it in the project">
          {{ profiles.isPreset(profiles.activeProfile.id) ? 'Preset' : '' }}
        </span>
        <CommandButton id="feel.gameNumbers" />
        <CommandButton id="feel.newProfile" />
      </header>
      <JumpPlot v-if="feel.measurements" :measurements="feel.measurements" />
      <p v-else class="error-message" role="alert">{{ feel.errorMessage }}</p>
    </div>
    <div class="main"><ParameterRow v-for="name in primaryParameters" :key="name" :name="name" /></div>
    <PanelSection v-if="isGamePlayer" title="In Godot">
      <GameMeasurement :profile="feel.throttledProfile" :game-scene="documents.activeDocument?.level.gameScene" />
    </PanelSection>
    <PanelSection v-if="feel.measurements" title="Asked and measured">
      <JumpTargetSection :measurements="feel.measurements" />
    </PanelSection>
    <PanelSection v-for="[group, names] in parameterGroups" :key="group" :title="group" collapsed>
      <ParameterRow v-for="name in names" :key="name" :name="name" />
    </PanelSection>
    <template v-if="feel.measurements && feel.throttledMeasurements">
      <PanelSection title="Speed over time" collapsed><SpeedPlots /></PanelSection>
      <PanelSection title="Frame rates" collapsed
        ><FrameRates :measurements="feel.throttledMeasurements"
      /></PanelSection>
      <PanelSection title="Compare" :collapsed="!feel.comparisonProfile"
        ><CompareSection :measurements="feel.measurements"
      /></PanelSection>
    </template>
    <FixturesSection />
    <TraceSection />
    <footer>
      <CommandButton id="feel.gameNumbers" show-label />
      <CommandButton id="export.controller" show-label>Export a controller…</CommandButton>
    </footer>
  </div>
</template>

<style scoped>
.top {
  padding: 4px 12px 8px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
}
/* Sticky, so that the plot stays visible while any slider is dragged. */
@media (min-height: 700px) {
  .top {
    position: sticky;
    z-index: 1;
    top: 0;
  }
  .feel :deep(:is(input, button, select)) {
    scroll-margin-top: 240px;
  }
}
header {
  height: 30px;
  margin-right: -4px;
}
strong {
  font-weight: 600;
}
.main {
  display: grid;
  gap: 6px;
  padding: 10px 12px;
  border-bottom: 1px solid var(--border);
}
footer {
  display: grid;
  gap: 6px;
  padding: 12px;
}
.main:empty {
  display: none;
}
.feel :deep(.error-message) {
  color: var(--danger);
}
.feel :deep(.advice) {
  color: var(--muted);
  font-size: 11px;
}
</style>
