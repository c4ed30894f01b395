<script setup lang="ts">
import type { MapRules } from '@shared/formats/map/rules'
import { EDGE_KINDS, SIDES, type EdgeKind, type Side } from '@shared/level/level'
import { capitaliseFirstLetter } from '@shared/text-format'
import { computed, inject } from 'vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { IMPORT_DRAFT_KEY } from '../draft'

type WinCondition = NonNullable<MapRules['win']>

const WIN_OPTIONS: { value: WinCondition; label: string }[] = [
  { value: 'goal', label: 'Reaching a goal' },
  { value: 'allCoins', label: 'All coins' },
]
const EDGE_OPTIONS = EDGE_KINDS.map((value) => ({ value, label: capitaliseFirstLetter(value) }))

const { builtMap, rules, changeRules } = inject(IMPORT_DRAFT_KEY)!

const winCondition = computed((): WinCondition =>
  builtMap.value.level.entities.some(({ requiredCoins }) => requiredCoins === 'all')
    ? 'allCoins'
    : (rules.value.win ?? 'goal'),
)
const setEdge = (side: Side, kind: EdgeKind) => changeRules({ edges: { ...rules.value.edges, [side]: kind } })
</script>

<template>
  <div class="win-settings">
    <label>
      <span class="caption">Won by</span>
      <SelectField
        label="Won by"
        :options="WIN_OPTIONS"
        :model-value="winCondition"
        @update:model-value="changeRules({ win: $event })"
      />
    </label>
    <label v-for="side in SIDES" :key="side">
      <span class="caption">{{ capitaliseFirstLetter(side) }} edge</span>
      <SelectField
        :label="`${capitaliseFirstLetter(side)} edge`"
        :options="EDGE_OPTIONS"
        :model-value="builtMap.level.edges[side]"
        @update:model-value="setEdge(side, $event)"
      />
    </label>
  </div>
</template>

<style scoped>
.win-settings {
  display: grid;
  grid-template-columns: minmax(0, 3fr) repeat(4, minmax(0, 2fr));
  gap: 8px;
}
label {
  display: grid;
  gap: 4px;
}
</style>
