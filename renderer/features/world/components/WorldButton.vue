<script setup lang="ts">
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { useWorlds } from '@renderer/project/world-store'

const worlds = useWorlds()
</script>

<template>
  <CommandButton v-if="worlds.hasWorld" id="view.world" show-label />
</template>
