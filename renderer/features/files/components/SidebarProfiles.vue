<script setup lang="ts">
import { deleteProfile, renameProfile } from '../manage-profiles'
import { revertProfile, saveProfile } from '../profile-files'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { activeDialog } from '@renderer/workbench/dialogs'
import { showToast } from '@renderer/workbench/notifications'
import { FileWarning, SlidersHorizontal } from '@lucide/vue'
import ContextActions from '@renderer/workbench/components/ContextActions.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'

const profiles = useProfiles()
const project = useProject()

function getContextActions(entry: ProjectProfile) {
  const { path, profile } = entry
  const { root } = project
  return {
    Save: isUnsaved(entry) && root !== null && (() => saveProfile(entry, root)),
    'Revert to saved': isUnsaved(entry) && path !== null && (() => revertProfile(entry)),
    'Rename…': () => renameProfile(entry),
    Duplicate: () => profiles.addProfile(profile, 'Duplicate profile'),
    'Earlier saves…': path !== null && (() => (activeDialog.value = { name: 'history', path })),
    [path ? 'Move to trash…' : 'Discard…']: () => deleteProfile(entry),
  }
}
</script>

<template>
  <PanelSection v-if="profiles.projectProfiles.length || profiles.readErrors.size" title="Profiles" class="profiles">
    <ul>
      <ContextActions v-for="entry in profiles.projectProfiles" :key="entry.key" :actions="getContextActions(entry)">
        <li>
          <button
            type="button"
            class="list-row"
            title="Click to use it in this level. Right-click for more."
            :aria-current="entry.profile.id === profiles.activeProfile.id"
            @mousedown.left.prevent
            @click="profiles.assignProfile(entry.profile.id)"
            @keydown.f2.prevent="renameProfile(entry)"
          >
            <SlidersHorizontal :size="14" class="muted" />
            <span class="truncate">{{ entry.profile.name }}</span>
            <span v-if="isUnsaved(entry)" class="unsaved-dot" role="img" aria-label="unsaved" />
          </button>
        </li>
      </ContextActions>
      <li v-for="[path, errorMessage] in profiles.readErrors" :key="path">
        <button
          type="button"
          class="list-row muted"
          :title="errorMessage"
          @click="showToast(errorMessage, { kind: 'error' })"
        >
          <FileWarning :size="14" class="read-error" aria-label="Cannot be read" />
          <span class="truncate">{{ getFileStem(path) }}</span>
        </button>
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
section.profiles {
  flex: none;
  border-top: 1px solid var(--border);
  border-bottom: 0;
}
ul {
  max-height: 170px;
  margin: 0 -6px -6px;
  overflow-y: auto;
}
.read-error {
  color: var(--warn);
}
</style>
