<script setup lang="ts">
import { MODELS } from '@shared/physics/models'
import type { NumberParameter } from '@shared/physics/parameters'
import { computed } from 'vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'

const props = defineProps<{ name: string; value: number; unit: string; engineParameterName?: string }>()
defineEmits<{ input: [value: number]; commit: [value: number] }>()

const PARAMETER_OVERRIDES: Partial<Record<string, Partial<NumberParameter>>> = {
  gravityScale: { label: 'Gravity scale', unit: '×' },
  terminalVelocity: { label: 'Speed limit (0 for none)' },
}
const parameter = computed(() => ({
  ...(MODELS.kinematic.parameters[props.name] as NumberParameter),
  ...PARAMETER_OVERRIDES[props.name],
}))
</script>

<template>
  <div class="field-row">
    <span class="muted">
      {{ parameter.label }}
      <code v-if="engineParameterName" class="truncate">{{ engineParameterName }}</code>
    </span>
    <NumberField
      :model-value="value"
      :label="parameter.label"
      :unit="parameter.unit.replace('{length}', unit === 'pixels' ? 'px' : 'm')"
      @update:model-value="$emit('input', $event)"
      @commit="$emit('commit', $event)"
    />
  </div>
</template>

<style scoped>
.field-row {
  display: grid;
  align-items: center;
  gap: 8px;
  line-height: 1.15;
}
code {
  display: block;
  color: var(--accent);
  font: 10px/1.3 var(--mono);
}
</style>
