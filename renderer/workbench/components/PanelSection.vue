<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { ref } from 'vue'

const props = defineProps<{ title: string; collapsed?: boolean }>()
const isOpen = ref(!props.collapsed)
</script>

<template>
  <section class="section" :aria-label="title">
    <header class="row">
      <button type="button" class="caption row grow" :aria-expanded="isOpen" @click="isOpen = !isOpen">
        <ChevronRight :size="12" :class="{ open: isOpen }" />{{ title }}
      </button>
      <slot name="actions" />
    </header>
    <div v-if="isOpen" class="body"><slot /></div>
  </section>
</template>

<style scoped>
.section {
  border-bottom: 1px solid var(--border);
}
header {
  gap: 2px;
  height: 34px;
  padding: 0 8px;
}
header > button.caption {
  gap: 4px;
  height: 100%;
}
.open {
  rotate: 90deg;
}
.body {
  display: flex;
  flex-direction: column;
  gap: 6px;
  padding: 0 12px 12px;
}
</style>
