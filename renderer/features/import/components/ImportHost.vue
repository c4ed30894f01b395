<script setup lang="ts">
import type { ImportDraft } from '../draft'
import { importTarget } from '../target'
import { reportError } from '@renderer/workbench/notifications'
import { defineAsyncComponent, shallowRef, watch } from 'vue'

const ImportDialog = defineAsyncComponent(() => import('./ImportDialog.vue'))
const draft = shallowRef<ImportDraft | null>(null)

watch(importTarget, async (target) => {
  draft.value = null
  if (!target) return
  try {
    const { createImportDraft } = await import('../draft')
    const createdDraft = await createImportDraft(target.path, target.level)
    if (importTarget.value === target) draft.value = createdDraft
  } catch (error) {
    importTarget.value = null
    reportError(error)
  }
})
</script>

<template>
  <ImportDialog v-if="draft" :draft="draft" @close="importTarget = null" />
</template>
