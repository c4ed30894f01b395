<script setup lang="ts">
import { useFeel } from '../feel-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { acceptActualValue } from '@shared/feel/fixtures'
import { formatInputs } from '@shared/physics/buttons'
import type { Fixture } from '@shared/physics/profile'
import { Check, Trash2, X } from '@lucide/vue'
import { computed, shallowRef } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import FixtureDialog from './dialogs/FixtureDialog.vue'

const feel = useFeel()
const playtest = usePlaytest()
const dialogProps = shallowRef<{ fixture?: Fixture; inputs: string } | null>(null)
const failingResults = computed(() => feel.fixtureResults.filter(({ holds }) => !holds))
const outdatedFixtures = computed(() =>
  failingResults.value.flatMap(({ fixture, actual }) => (actual === null ? [] : fixture)),
)

function removeFixture(fixture: Fixture): void {
  feel.tuneProfile('Remove fixture', (profile) => ({
    ...profile,
    fixtures: profile.fixtures.filter((other) => other !== fixture),
  }))
}

function acceptNewValues(): void {
  feel.tuneProfile('Accept new values', (profile) => ({
    ...profile,
    fixtures: profile.fixtures.map((fixture) =>
      outdatedFixtures.value.includes(fixture) ? acceptActualValue(profile, fixture) : fixture,
    ),
  }))
}
</script>

<template>
  <PanelSection title="Golden fixtures" collapsed>
    <template #actions>
      <span :class="failingResults.length ? 'error-message' : 'muted'" class="pass-count">
        {{ feel.fixtureResults.length - failingResults.length }} of {{ feel.fixtureResults.length }} hold
      </span>
    </template>
    <ul>
      <li v-for="({ fixture, holds, problem }, index) in feel.fixtureResults" :key="index" class="row">
        <Check v-if="holds" :size="14" color="var(--ok)" role="img" aria-label="Holds" />
        <X v-else :size="14" color="var(--danger)" role="img" aria-label="Broken" />
        <button type="button" class="grow" title="Edit" @click="dialogProps = { fixture, inputs: fixture.inputs }">
          {{ fixture.name }}
          <span v-if="problem" class="error-message">{{ problem }}</span>
        </button>
        <IconButton :icon="Trash2" :size="13" :label="`Remove: ${fixture.name}`" @click="removeFixture(fixture)" />
      </li>
    </ul>
    <BaseButton v-if="outdatedFixtures.length" @click="acceptNewValues">Accept the new values</BaseButton>
    <div class="row">
      <BaseButton class="grow" @click="dialogProps = { inputs: '30R' }">Type one…</BaseButton>
      <BaseButton
        class="grow"
        :disabled="!playtest.hasRun"
        title="Takes the buttons of your last play-test"
        @click="dialogProps = { inputs: formatInputs(playtest.getLastInputs() ?? []) }"
      >
        From play-test…
      </BaseButton>
    </div>
    <p class="advice">Facts on flat ground that must stay true. <code>foothold check</code> fails when one breaks.</p>
  </PanelSection>
  <FixtureDialog v-if="dialogProps" v-bind="dialogProps" @close="dialogProps = null" />
</template>

<style scoped>
.pass-count {
  padding-right: 4px;
  font-size: 11px;
}
li > .grow {
  padding: 2px 0;
  overflow-wrap: anywhere;
  text-align: left;
}
li .error-message {
  display: block;
  font-size: 11px;
}
.row > .button {
  flex: auto;
}
</style>
