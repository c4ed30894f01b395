<script setup lang="ts">
import { activeDialog } from '@renderer/workbench/dialogs'
import WorldDialog from './WorldDialog.vue'
</script>

<template>
  <WorldDialog
    v-if="activeDialog?.name === 'world'"
    :key="activeDialog.path"
    :path="activeDialog.path"
    @close="activeDialog = null"
  />
</template>
