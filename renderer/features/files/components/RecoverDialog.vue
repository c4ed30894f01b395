<script setup lang="ts">
import { restoreSnapshots, listUnclaimedSnapshots } from '../recovery'
import { openPaths } from '../session'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { closeDialog } from '@renderer/workbench/dialogs'
import { promptConfirmation } from '@renderer/workbench/notifications'
import type { RecoverySnapshot } from '@shared/ipc'
import { CircleCheck } from '@lucide/vue'
import { onMounted, shallowRef } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import EmptyState from '@renderer/workbench/components/EmptyState.vue'

const snapshots = shallowRef<RecoverySnapshot[] | null>(null)
const loadSnapshots = async () => (snapshots.value = await listUnclaimedSnapshots())
onMounted(loadSnapshots)

/** Opens `snapshot` in its project if that is a recent project, and otherwise in an untitled tab. */
async function openSnapshot(snapshot: RecoverySnapshot): Promise<void> {
  closeDialog()
  const { project } = snapshot
  if (project && (await host.listRecentProjects()).includes(project)) await openPaths({ project, files: [] })
  const unclaimedSnapshots = await listUnclaimedSnapshots()
  if (!unclaimedSnapshots.some(({ id }) => id === snapshot.id)) return
  const [tab] = await restoreSnapshots([{ ...snapshot, path: null, baseHash: null }])
  if (tab) useDocuments().activateTab(tab)
}

async function discardSnapshot({ id, name }: RecoverySnapshot): Promise<void> {
  const title = `Discard the unsaved work on “${name}”?`
  const isConfirmed = await promptConfirmation({ title, action: 'Discard', isDestructive: true })
  if (!isConfirmed) return
  await host.deleteSnapshot({ id })
  await loadSnapshots()
}
</script>

<template>
  <BaseDialog open title="Unsaved work in other projects" :width="560" @update:open="closeDialog">
    <EmptyState v-if="snapshots?.length === 0" :icon="CircleCheck" title="There is none">
      Unsaved work in this project comes back by itself.
    </EmptyState>
    <div v-for="snapshot in snapshots" :key="snapshot.id" class="row">
      <div class="grow">
        <p class="truncate">
          {{ snapshot.name }} <span class="muted">{{ snapshot.kind }}</span>
        </p>
        <p class="truncate muted" :title="snapshot.project ?? ''">{{ snapshot.project ?? 'No project' }}</p>
      </div>
      <BaseButton variant="ghost" @click="discardSnapshot(snapshot)">Discard…</BaseButton>
      <BaseButton @click="openSnapshot(snapshot)">Open</BaseButton>
    </div>
  </BaseDialog>
</template>
