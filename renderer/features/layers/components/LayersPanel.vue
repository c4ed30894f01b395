<script setup lang="ts">
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import AutoTiling from './AutoTiling.vue'
import LayerList from './LayerList.vue'
import StampList from './StampList.vue'
import TileAnimation from './TileAnimation.vue'
import TilesetSection from './TilesetSection.vue'

const toolbox = useToolbox()
</script>

<template>
  <LayerList />
  <TilesetSection />
  <AutoTiling v-if="toolbox.layer?.kind === 'tiles'" :layer="toolbox.layer" />
  <TileAnimation />
  <StampList />
</template>
