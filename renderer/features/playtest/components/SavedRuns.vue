<script setup lang="ts">
import { CircleCheck, CircleX, RefreshCw, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { getErrorMessage } from '@shared/errors'
import { Simulation } from '@shared/physics/simulation'
import { checkRuns } from '@shared/playtest/runs'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { acceptRun, deleteRun } from '../saved-runs'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '../playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { reportError } from '@renderer/workbench/notifications'

const canvas = useCanvas()
const playtest = usePlaytest()
const profiles = useProfiles()
const runs = computed(() => canvas.level?.runs ?? [])
const checkResult = computed(() => {
  // Results with the fallback profile would be meaningless for these runs.
  if (profiles.missingId) return { checks: [], errorMessage: `The profile “${profiles.missingId}” is missing.` }
  try {
    const world = runs.value.length ? playtest.world : null
    return { checks: world ? checkRuns(new Simulation(world, profiles.activeProfile), runs.value) : [] }
  } catch (error) {
    return { checks: [], errorMessage: getErrorMessage(error) }
  }
})
const rows = computed(() => runs.value.map((run, index) => ({ run, check: checkResult.value.checks.at(index) })))

function replayRun(inputs: string, label: string): void {
  try {
    playtest.startReplay(inputs, { label })
  } catch (error) {
    reportError(error)
  }
}
</script>

<template>
  <PanelSection title="Saved runs">
    <ul v-if="rows.length" aria-label="Saved runs">
      <li v-for="({ run, check }, index) in rows" :key="index" class="row">
        <button type="button" class="list-row grow" title="Watch it" @click="replayRun(run.inputs, run.name)">
          <CircleCheck v-if="check?.holds" :size="15" class="holds" role="img" aria-label="Holds" />
          <CircleX v-else :size="15" class="broken" role="img" :aria-label="check ? 'Broken' : 'Not checked'" />
          <span class="run-text grow">
            <span class="truncate">{{ run.name }}</span>
            <span class="muted">{{ check?.message ?? checkResult.errorMessage }}</span>
          </span>
        </button>
        <IconButton
          v-if="check && !check.holds"
          :icon="RefreshCw"
          :label="`Accept how ${run.name} ends now`"
          @click="acceptRun(run, check)"
        />
        <IconButton :icon="Trash2" :label="`Delete ${run.name}`" @click="deleteRun(run)" />
      </li>
    </ul>
    <p v-else class="muted">
      Play from the start, then save the run. An edit that changes how it ends is reported here and by
      <code>foothold check</code>.
    </p>
    <CommandButton id="play.saveRun" show-label />
  </PanelSection>
</template>

<style scoped>
li {
  gap: 0;
}
.run-text {
  display: grid;
  padding: 3px 0;
}
.run-text .muted {
  font-size: 11.5px;
}
.holds {
  color: var(--ok);
}
.broken {
  color: var(--danger);
}
</style>
