<script setup lang="ts">
import type { VerdictChange } from '@shared/analysis/diagnosis/verdict-changes'
import { formatCount } from '@shared/text-format'
import { useDocuments } from '@renderer/project/document-store'
import { useProjectChecks, type LevelRef } from '../project-checks-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { nextTick } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import FindingRow from './FindingRow.vue'

const MAX_CHANGES_PER_LEVEL = 6

const documents = useDocuments()
const checks = useProjectChecks()

async function showChange({ tab, path }: LevelRef, { bounds }: VerdictChange): Promise<void> {
  if (tab) documents.activateTab(tab)
  else if (path) await documents.openLevel(path)
  await nextTick()
  if (bounds) useViewport().revealRegion(bounds)
}
</script>

<template>
  <PanelSection v-if="checks.tunedProfiles.length" title="Changed by tuning">
    <template #actions>
      <BaseButton
        variant="ghost"
        title="Compare with the profile as it is now from here on"
        @click="checks.acceptProfiles()"
        >Accept</BaseButton
      >
    </template>
    <p v-if="checks.pendingComparisonCount" class="muted">
      Rechecking {{ formatCount(checks.pendingComparisonCount, 'level') }}…
    </p>
    <p v-else-if="!checks.changedLevels.length" class="muted">
      Tuning {{ checks.tunedProfiles.map(({ name }) => name).join(' and ') }} has changed no verdict.
    </p>
    <ul
      v-for="{ levelRef, changes } in checks.changedLevels"
      :key="levelRef.key"
      :aria-label="`Changes in ${levelRef.name}`"
    >
      <li class="name truncate">{{ levelRef.name }}</li>
      <FindingRow
        v-for="change in changes.slice(0, MAX_CHANGES_PER_LEVEL)"
        :key="change.text"
        :text="change.text"
        :verdict-style="change.isLoss ? 'unreachable' : 'reachable'"
        :navigate="() => showChange(levelRef, change)"
      />
      <li v-if="changes.length > MAX_CHANGES_PER_LEVEL" class="muted">
        and {{ changes.length - MAX_CHANGES_PER_LEVEL }} more on the map
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
.name {
  font-weight: 600;
}
</style>
