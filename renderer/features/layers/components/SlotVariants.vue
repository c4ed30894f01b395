<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { createSlot, listVariants, type TileVariant } from '@shared/level/auto-tile-slots'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import { useAutoTiling } from '../auto-tiling-store'
import type { SlotDescription } from '../slot-groups'
import TileSwatch from './TileSwatch.vue'

const MAX_WEIGHT = 1000

const props = defineProps<{ description: SlotDescription }>()
const autoTiling = useAutoTiling()
const toolbox = useToolbox()
const variants = computed(() => listVariants(autoTiling.slots[props.description.index]))
const totalWeight = computed(() => variants.value.reduce((sum, { weight }) => sum + weight, 0))
const newVariants = computed(() =>
  [...new Set(toolbox.tiles?.values)]
    .filter((tile) => tile && !variants.value.some((variant) => variant.tile === tile))
    .map((tile) => ({ tile, weight: 1 })),
)

const setVariants = (list: TileVariant[]) => autoTiling.setSlot(props.description.index, createSlot(list))
const setWeight = (index: number, weight: number) =>
  setVariants(variants.value.with(index, { ...variants.value[index], weight }))
const formatShare = (weight: number) => `${Math.round((100 * weight) / (totalWeight.value || 1))}%`
</script>

<template>
  <strong>{{ description.label }}</strong>
  <ul>
    <li v-for="({ tile, weight }, index) in variants" :key="`${description.index} ${tile}`" class="row">
      <TileSwatch :tile="tile" :size="24" />
      <template v-if="variants.length > 1">
        <NumberField
          class="weight"
          :label="`Weight of variant ${index + 1}`"
          :min="0"
          :max="MAX_WEIGHT"
          :model-value="weight"
          @update:model-value="setWeight(index, $event)"
        />
        <span class="muted grow">{{ formatShare(weight) }}</span>
      </template>
      <IconButton :icon="X" :label="`Remove variant ${index + 1}`" @click="setVariants(variants.toSpliced(index, 1))" />
    </li>
  </ul>
  <BaseButton :disabled="!newVariants.length" @click="setVariants([...variants, ...newVariants])">
    {{ variants.length ? 'Add chosen tiles as variants' : 'Put chosen tiles in this slot' }}
  </BaseButton>
</template>

<style scoped>
ul {
  display: grid;
  max-height: 140px;
  gap: 2px;
  overflow-y: auto;
}
.row > .weight {
  flex: none;
  width: 72px;
}
</style>
