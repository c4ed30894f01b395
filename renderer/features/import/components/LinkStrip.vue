<script setup lang="ts">
import { linkErrors, getMapPath, getStaleLinkNote } from '@renderer/features/files/linked-maps'
import { openImportDialog } from '../open-import'
import { useDocuments } from '@renderer/project/document-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { getNoteTexts } from '@shared/formats/read-context'
import { markStandIn } from '@shared/physics/assumed-player'
import { useProfiles } from '@renderer/project/profile-store'
import { Link2, TriangleAlert } from '@lucide/vue'
import { basename } from 'pathe'
import { computed } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import MissingPathPicker from './MissingPathPicker.vue'

const documents = useDocuments()
const playtest = usePlaytest()
const profiles = useProfiles()

const mapTab = computed(() => {
  const tab = documents.activeTab
  const mapPath = getMapPath(tab)
  return tab && mapPath ? { tab, mapPath } : null
})

const linkStatus = computed(() => {
  void documents.revision
  const tab = documents.activeTab
  if (!tab) return null
  const path = getMapPath(tab)
  const staleMessage = getStaleLinkNote(tab)
  const linkError = linkErrors.get(tab.id)
  const createWarning = (text: string, actionLabel: string | null) => ({ text, actionLabel, isWarning: true })
  if (staleMessage || linkError)
    return createWarning(staleMessage || `Showing the map as it last read. ${linkError}`, null)
  if (!path) return null
  const missingPath = tab.guessedMap?.missingPaths[0]
  if (missingPath) return createWarning(`${basename(missingPath)} cannot be read.`, 'Relink…')
  if (!tab.document.level.entities.some(({ kind }) => kind === 'start'))
    return createWarning('This map has no start.', 'Place the start…')
  if (tab.notes.some(({ code }) => code === 'goalOutside'))
    return createWarning('The goal lies outside this map.', 'Place the goal…')
  if (playtest.mode !== 'off') return null
  const { level } = tab.document
  if (markStandIn(profiles.getLevelProfile(level), level).isStandIn)
    return {
      text: 'No player is chosen, so nothing is ruled out.',
      actionLabel: 'Choose the player…',
      isWarning: false,
    }
  return {
    text: tab.isImported ? 'Linked' : `Follows ${basename(path)}`,
    actionLabel: 'Review the guess…',
    isWarning: false,
  }
})
</script>

<template>
  <div
    v-if="linkStatus"
    class="link floating row"
    :class="{ warning: linkStatus.isWarning }"
    :title="getNoteTexts(documents.activeTab?.notes ?? []).join('\n')"
  >
    <component :is="linkStatus.isWarning ? TriangleAlert : Link2" :size="14" />
    <p :class="{ truncate: !linkStatus.isWarning }">{{ linkStatus.text }}</p>
    <MissingPathPicker v-if="mapTab && !linkStatus.isWarning" v-bind="mapTab" />
    <BaseButton
      v-if="linkStatus.actionLabel"
      :variant="linkStatus.isWarning ? 'primary' : 'ghost'"
      @click="openImportDialog"
      >{{ linkStatus.actionLabel }}</BaseButton
    >
  </div>
</template>

<style scoped>
.link {
  align-self: flex-start;
  gap: 8px;
  max-width: max(60%, 250px);
  min-height: 34px;
  margin-left: 18px;
  padding: 3px 4px 3px 10px;
  color: var(--muted);
}
.warning {
  color: var(--text);
}
.warning > svg {
  color: var(--warn);
}
p {
  overflow-wrap: anywhere;
}
</style>
