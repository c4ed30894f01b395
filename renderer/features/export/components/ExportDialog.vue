<script setup lang="ts">
import { useDocuments } from '@renderer/project/document-store'
import { EXPORT_TARGETS, useExport } from '../export-store'
import { useProfiles } from '@renderer/project/profile-store'
import { reportError } from '@renderer/workbench/notifications'
import { ref } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import ControllerPreview from './ControllerPreview.vue'
import LevelPreview from './LevelPreview.vue'

const exportStore = useExport()
const documents = useDocuments()
const profiles = useProfiles()
const isExporting = ref(false)

async function runExport(): Promise<void> {
  if (isExporting.value) return
  isExporting.value = true
  await exportStore.exportFiles().catch(reportError)
  isExporting.value = false
}
</script>

<template>
  <BaseDialog
    v-if="exportStore.isOpen && documents.activeDocument"
    v-model:open="exportStore.isOpen"
    title="Export"
    :width="860"
  >
    <div class="export">
      <div role="radiogroup" aria-label="Export as" class="targets" @keydown.enter.prevent="runExport">
        <template v-for="(targets, kind) in EXPORT_TARGETS" :key="kind">
          <h3 class="caption truncate">
            {{ kind }} ·
            {{ kind === 'level' ? documents.activeTab?.title : (profiles.missingId ?? profiles.activeProfile.name) }}
          </h3>
          <label v-for="{ id, label } in targets" :key="id" class="list-row">
            <input v-model="exportStore.target" type="radio" name="export-target" :value="id" />
            <span class="grow">{{ label }}</span>
            <span v-if="kind === 'level'" class="muted">{{ id }}</span>
          </label>
        </template>
      </div>
      <p v-if="exportStore.errorMessage" role="alert">{{ exportStore.errorMessage }}</p>
      <div v-else class="detail">
        <ControllerPreview v-if="exportStore.engine" :engine="exportStore.engine" />
        <LevelPreview v-else :level="documents.activeDocument.level" :includes-art="exportStore.includesArt" />
        <p v-if="exportStore.omittedFeatures.length">
          <span class="omitted-label">{{ exportStore.engine ? 'Left to your game:' : 'Leaves out:' }}</span>
          {{ exportStore.omittedFeatures.join('; ') }}.
        </p>
        <p v-else class="muted">Nothing is left out.</p>
      </div>
    </div>
    <template #footer>
      <BaseButton variant="ghost" @click="exportStore.isOpen = false">Cancel</BaseButton>
      <BaseButton variant="primary" :disabled="isExporting || !!exportStore.errorMessage" @click="runExport">{{
        isExporting ? 'Exporting…' : 'Export…'
      }}</BaseButton>
    </template>
  </BaseDialog>
</template>

<style scoped>
.export {
  display: grid;
  grid-template-columns: 210px minmax(0, 1fr);
  gap: 18px;
  height: 420px;
}
.targets h3 {
  padding: 4px 8px 6px;
}
.targets label + h3 {
  margin-top: 14px;
}
.targets input {
  position: absolute;
  opacity: 0;
}
.targets label:has(:checked) {
  background: var(--accent-soft);
  color: var(--accent);
}
.targets label:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
.detail {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
}
[role='alert'],
.omitted-label {
  color: var(--warn);
  font-weight: 600;
}
</style>
