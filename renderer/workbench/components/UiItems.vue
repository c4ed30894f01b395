<script setup lang="ts">
import { getUiItems, type UiSlot } from '../ui-registry'
import type { UiItem } from '../ui'

defineOptions({ inheritAttrs: false })
const props = defineProps<{ slotName: Exclude<UiSlot, 'swatches' | 'goalWarnings'>; side?: UiItem['side'] }>()
const items = getUiItems(props.slotName).filter((item) => !props.side || (item.side ?? 'left') === props.side)
</script>

<template>
  <component :is="item.component" v-for="(item, index) in items" :key="index" v-bind="$attrs" />
</template>
