<script setup lang="ts">
import { ROLE_STYLES, ROLES, type ImportRole } from '@shared/formats/map/roles'
import { computed } from 'vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'

const props = defineProps<{
  label: string
  detail: string
  /** True for an unmodelled mechanic, whose `ignored` role is labelled "Open". */
  isMechanic?: boolean
}>()
const role = defineModel<ImportRole>({ required: true })

const options = computed(() =>
  ROLES.map((value) => ({ value, label: props.isMechanic && value === 'ignored' ? 'Open' : ROLE_STYLES[value].label })),
)
</script>

<template>
  <li class="role-row row" :class="{ dimmed: role === 'ignored' }">
    <span class="swatch" :class="role" :style="{ color: ROLE_STYLES[role].colour }" />
    <div class="grow" :title="`${label}\n${detail}`">
      <p class="truncate name">{{ label }}</p>
      <p class="truncate muted detail">{{ detail }}</p>
    </div>
    <SelectField v-model="role" :label="label" :options="options" />
  </li>
</template>

<style scoped>
.role-row {
  gap: 8px;
  padding: 3px 6px;
  border-radius: var(--radius);
}
.role-row:is(:hover, [aria-current='true']) {
  background: var(--hover);
}
.dimmed .name {
  color: var(--muted);
}
.detail {
  font-size: 11px;
}
.swatch {
  flex: none;
  width: 12px;
  height: 12px;
  border-radius: 3px;
  background: currentColor;
  box-shadow: 0 0 0 1px var(--border-strong);
}
.swatch.ignored {
  background: none;
}
.swatch.hatched {
  background: repeating-linear-gradient(135deg, currentColor 0 1.5px, transparent 1.5px 4px);
}
select {
  flex: none;
  width: 128px;
}
</style>
