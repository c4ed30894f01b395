<!-- Browser host only: replaces the operating system's trash. -->
<script setup lang="ts">
import { host } from '@renderer/host'
import { closeDialog } from '@renderer/workbench/dialogs'
import { showToast } from '@renderer/workbench/notifications'
import type { TrashEntry } from '@shared/ipc'
import { Trash } from '@lucide/vue'
import { onMounted, shallowRef } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import EmptyState from '@renderer/workbench/components/EmptyState.vue'

const entries = shallowRef<TrashEntry[] | null>(null)
const loadEntries = async () => (entries.value = await host.listTrash())
onMounted(loadEntries)

const formatTime = (time: number) => new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })

async function restoreEntry({ id }: TrashEntry): Promise<void> {
  const path = await host.restoreFromTrash({ id }).finally(loadEntries)
  showToast(`Restored ${path}`, { kind: 'success' })
}
</script>

<template>
  <BaseDialog open title="Trash" :width="560" @update:open="closeDialog">
    <EmptyState v-if="entries?.length === 0" :icon="Trash" title="The trash is empty" />
    <ul v-else class="entries">
      <li v-for="entry in entries" :key="entry.id" class="row">
        <span class="grow truncate" :title="entry.relativePath">{{ entry.relativePath }}</span>
        <span class="muted">{{ formatTime(entry.time) }}</span>
        <BaseButton @click="restoreEntry(entry)">Restore</BaseButton>
      </li>
    </ul>
    <p class="muted">These files are in <code>.trash</code> in the served directory. Delete that to empty the trash.</p>
  </BaseDialog>
</template>

<style scoped>
.entries {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  max-height: 360px;
  overflow: auto;
}
</style>
