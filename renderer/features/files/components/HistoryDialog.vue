<script setup lang="ts">
import { getErrorMessage } from '@shared/errors'
import { readSavedVersion, restoreSavedVersion, type SavedVersion } from '../history'
import { host } from '@renderer/host'
import { useProfiles } from '@renderer/project/profile-store'
import { getFileStem } from '@renderer/project/project-store'
import { closeDialog } from '@renderer/workbench/dialogs'
import { showToast } from '@renderer/workbench/notifications'
import type { HistoryEntry } from '@shared/ipc'
import { formatTimeAgo } from '@vueuse/core'
import { History } from '@lucide/vue'
import { computed, onMounted, ref, shallowRef } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import EmptyState from '@renderer/workbench/components/EmptyState.vue'
import LevelThumbnail from './LevelThumbnail.vue'

const props = defineProps<{ path: string }>()
const entries = shallowRef<HistoryEntry[] | null>(null)
const selectedId = ref('')
const version = shallowRef<SavedVersion | null>(null)
const errorMessage = ref('')
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

const differences = computed(() => {
  if (!version.value || !('profile' in version.value)) return []
  const currentValues: Record<string, unknown> = useProfiles().findProfile(version.value.profile.id)?.values ?? {}
  return Object.entries(version.value.profile.values).flatMap(([name, savedValue]) =>
    savedValue === currentValues[name] ? [] : `${name}: ${savedValue} (now ${currentValues[name] ?? 'unused'})`,
  )
})

async function selectVersion(id: string): Promise<void> {
  selectedId.value = id
  const result = await readSavedVersion(props.path, id).catch(getErrorMessage)
  if (selectedId.value !== id) return
  version.value = typeof result === 'string' ? null : result
  errorMessage.value = typeof result === 'string' ? result : ''
}

async function restoreSelectedVersion(): Promise<void> {
  if (!version.value) return
  await restoreSavedVersion(props.path, version.value)
  closeDialog()
  showToast('Restored. Save to keep it, or undo.', { kind: 'success' })
}

onMounted(async () => {
  entries.value = await host.listHistory({ path: props.path })
  if (entries.value.length) await selectVersion(entries.value[0].id)
})
</script>

<template>
  <BaseDialog open :title="`Earlier saves of “${getFileStem(path)}”`" :width="780" @update:open="closeDialog">
    <EmptyState v-if="entries?.length === 0" :icon="History" title="No earlier saves yet">
      Each save from now on is kept here, outside the project directory.
    </EmptyState>
    <div v-else class="history">
      <ul aria-label="Saves">
        <li v-for="{ id, time } in entries" :key="id">
          <button type="button" class="list-row" :aria-current="id === selectedId" @click="selectVersion(id)">
            <span
              >{{ formatTimeAgo(new Date(time)) }}<br /><small class="muted">{{ dateFormat.format(time) }}</small></span
            >
          </button>
        </li>
      </ul>
      <LevelThumbnail
        v-if="version && 'level' in version"
        :level="version.level"
        :path="path"
        :width="530"
        :height="340"
      />
      <ul v-else-if="version" aria-label="Differences">
        <li v-for="line in differences" :key="line">{{ line }}</li>
        <li v-if="!differences.length" class="muted">Its values are the same as now.</li>
      </ul>
      <EmptyState v-else-if="errorMessage" title="This version cannot be read">{{ errorMessage }}</EmptyState>
    </div>
    <template #footer>
      <BaseButton variant="ghost" @click="closeDialog">Cancel</BaseButton>
      <BaseButton variant="primary" :disabled="!version" @click="restoreSelectedVersion">Restore</BaseButton>
    </template>
  </BaseDialog>
</template>

<style scoped>
.history {
  display: grid;
  grid-template: 340px / 200px minmax(0, 1fr);
  gap: 14px;
}
ul {
  overflow-y: auto;
}
.list-row {
  padding-block: 5px;
}
</style>
