<script setup lang="ts">
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { usePlaytest } from '../playtest-store'

const playtest = usePlaytest()
</script>

<template>
  <CommandButton :id="playtest.mode === 'off' ? 'play.start' : 'play.stop'" class="play" show-label variant="primary" />
</template>

<style scoped>
.play {
  min-width: 76px;
}
</style>
