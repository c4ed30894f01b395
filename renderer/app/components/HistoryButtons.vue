<script setup lang="ts">
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
</script>

<template>
  <div class="row history">
    <CommandButton id="edit.undo" />
    <CommandButton id="edit.redo" />
  </div>
</template>

<style scoped>
.history {
  gap: 0;
  padding-right: 6px;
  border-right: 1px solid var(--border);
}
</style>
