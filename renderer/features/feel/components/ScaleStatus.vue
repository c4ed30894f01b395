<script setup lang="ts">
import { useFeel } from '../feel-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { formatScaleLine } from '@shared/feel/measure'

const feel = useFeel()
const settings = useSettings()
</script>

<template>
  <button
    type="button"
    class="scale"
    :class="{ invalid: !feel.measurements }"
    :title="feel.errorMessage || 'The scale in force, with the body and a standing jump in tiles'"
    @mousedown.prevent
    @click="settings.showPanel('feel')"
  >
    {{
      feel.measurements
        ? formatScaleLine(feel.measurements, feel.cellsPerTile)
        : `Tile ${feel.cellSize} px: the body does not suit it`
    }}
  </button>
</template>

<style scoped>
.scale {
  flex: none;
}
.scale:hover {
  color: var(--text);
}
.invalid {
  color: var(--danger);
}
</style>
