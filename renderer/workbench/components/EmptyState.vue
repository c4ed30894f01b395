<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ title: string; icon?: Component }>()
</script>

<template>
  <div class="empty muted">
    <component :is="icon" v-if="icon" :size="26" :stroke-width="1.4" />
    <strong>{{ title }}</strong>
    <slot />
  </div>
</template>

<style scoped>
.empty {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 8px;
  padding: 28px 20px;
  text-align: center;
}
strong {
  color: var(--text);
  font-weight: 500;
}
</style>
