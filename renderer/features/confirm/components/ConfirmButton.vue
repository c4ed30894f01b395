<script setup lang="ts">
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { useConfirmStore } from '../confirm-store'

const confirm = useConfirmStore()
</script>

<template>
  <CommandButton v-if="confirm.isGameLevel" id="confirm.run" show-label />
</template>
