<script setup lang="ts">
import { ref } from 'vue'
import type { TileLayer } from '@shared/level/art'
import { CELL_KINDS } from '@shared/level/cells'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { useAutoTiling } from '../auto-tiling-store'
import AutoTileSources from './AutoTileSources.vue'
import AutoTilingDialog from './AutoTilingDialog.vue'

// The noun precedes any qualifier: "Slope cells, up to the right".
const CELL_OPTIONS = [
  { value: null, label: 'Nothing' },
  ...CELL_KINDS.slice(1).map(({ id, label }) => ({ value: id, label: label.replace(/,|$/, ' cells$&') })),
]

defineProps<{ layer: TileLayer }>()
const autoTiling = useAutoTiling()
const isDialogOpen = ref(false)
</script>

<template>
  <PanelSection title="Auto-tiling">
    <fieldset :disabled="layer.locked">
      <FieldRow label="Follows">
        <SelectField
          class="grow"
          label="Auto-tiling follows"
          :options="CELL_OPTIONS"
          :model-value="layer.auto?.cell ?? null"
          @update:model-value="autoTiling.updateRule($event)"
        />
      </FieldRow>
      <template v-if="layer.auto">
        <AutoTileSources />
        <BaseButton @click="isDialogOpen = true">Slots, slopes and variants…</BaseButton>
      </template>
    </fieldset>
    <AutoTilingDialog v-if="isDialogOpen && layer.auto" :layer="layer" @close="isDialogOpen = false" />
  </PanelSection>
</template>

<style scoped>
fieldset {
  display: contents;
}
</style>
