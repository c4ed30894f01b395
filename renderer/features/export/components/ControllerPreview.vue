<script setup lang="ts">
import { useExport } from '../export-store'
import { reportError } from '@renderer/workbench/notifications'
import { ENGINES, type EngineId } from '@shared/formats/controller/engines'
import { computedAsync } from '@vueuse/core'
import { computed, ref } from 'vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'

const props = defineProps<{ engine: EngineId }>()
const exportStore = useExport()
const files = computedAsync(() => exportStore.createControllerFiles(props.engine), [], { onError: reportError })
const selectedName = ref('')
const selectedFile = computed(() => files.value.find(({ name }) => name === selectedName.value) ?? files.value.at(0))
const options = computed(() => files.value.map(({ name }) => ({ value: name, label: name })))
</script>

<template>
  <SegmentedField
    :model-value="selectedFile?.name ?? ''"
    label="File"
    :options="options"
    @update:model-value="selectedName = $event"
  />
  <pre :key="selectedFile?.name" tabindex="0" role="region" aria-label="Source code">{{ selectedFile?.content }}</pre>
  <p class="muted">{{ ENGINES[engine].setupInstruction }}</p>
</template>

<style scoped>
pre {
  flex: 1;
  min-height: 0;
  margin: 0;
  padding: 10px 12px;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--field);
  font: 11.5px/1.5 var(--mono);
  tab-size: 4;
  user-select: text;
}
</style>
