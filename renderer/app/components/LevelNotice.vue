<script setup lang="ts">
import { resolveDiskConflict } from '@renderer/features/files/disk-changes'
import { saveTab, saveTabAs } from '@renderer/features/files/save'
import { openPaths } from '@renderer/features/files/session'
import { openConnectionDialog, connectionFailure } from '@renderer/host/connection'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { TriangleAlert } from '@lucide/vue'
import { dirname } from 'pathe'
import { computed } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'

const CONFLICT_ACTIONS = {
  changed: { label: 'Choose…', resolveConflict: resolveDiskConflict },
  deleted: { label: 'Save it again', resolveConflict: saveTab },
  unreadable: { label: 'Save as…', resolveConflict: saveTabAs },
}

const documents = useDocuments()
const profiles = useProfiles()
const project = useProject()

/** The root of the innermost nested project that contains the active level. `foothold check` uses its settings. */
const innerProject = computed(() =>
  project.files
    .flatMap(({ kind, path }) => (kind === 'project' && path !== project.settingsPath ? dirname(path) : []))
    .sort()
    .findLast((directory) => documents.activeTab?.path?.startsWith(`${directory}/`)),
)

const notices = computed(() => {
  const tab = documents.activeTab
  const { missingId, activeProfile } = profiles
  const result: { text: string; label?: string; run?(): unknown }[] = []
  if (connectionFailure.value === 'stopped')
    result.push({
      text: 'This tab has lost its server, and cannot save.',
      label: 'Download…',
      run: openConnectionDialog,
    })
  if (tab?.diskConflict) {
    const { label, resolveConflict } = CONFLICT_ACTIONS[tab.diskConflict.kind]
    const prefix =
      tab.diskConflict.kind === 'unreadable' ? 'Its file can no longer be read, and is left untouched. ' : ''
    result.push({
      text: prefix + project.relativisePaths(tab.diskConflict.message),
      label,
      run: () => resolveConflict(tab),
    })
  }
  if (missingId)
    result.push({
      text: `The profile “${missingId}” is missing, so there are no verdicts. Play uses ${activeProfile.name} for now.`,
      label: `Use ${activeProfile.name}`,
      run: () => profiles.assignProfile(activeProfile.id),
    })
  const profileError = profiles.readErrors.get(profiles.findProjectProfile(profiles.selectedId)?.path ?? '')
  if (tab && profileError)
    result.push({
      text: `Verdicts and play use “${activeProfile.name}” without what its file now holds. ${project.relativisePaths(profileError)}`,
    })
  const innerRoot = innerProject.value
  if (innerRoot)
    result.push({
      text: `“${project.relativisePaths(innerRoot)}” is a project of its own. Its settings and import rules are not used here, so foothold check may differ.`,
      label: 'Open that project',
      run: () => openPaths({ project: innerRoot, files: tab?.path ? [tab.path] : [] }),
    })
  const outerRoot = project.listing?.outerProject
  if (outerRoot && !innerRoot && tab?.path?.startsWith(`${project.root}/`))
    result.push({
      text: `This directory is part of the project in ${outerRoot}. Its settings, profiles and import rules are not used here, so foothold check may differ. Open that directory to use them.`,
    })
  return result
})
</script>

<template>
  <div v-for="notice in notices" :key="notice.text" class="notice row" role="alert">
    <TriangleAlert :size="15" />
    <p class="grow">{{ notice.text }}</p>
    <BaseButton v-if="notice.run" @click="notice.run">{{ notice.label }}</BaseButton>
  </div>
</template>

<style scoped>
.notice {
  gap: 10px;
  padding: 6px 8px 6px 12px;
  border-bottom: 1px solid var(--border);
  background: color-mix(in srgb, var(--warn) 14%, var(--panel));
}
.notice > svg {
  color: var(--warn);
}
p {
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
