<script setup lang="ts">
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useSelection } from '@renderer/features/editing/selection-store'
import EntityInspector from './EntityInspector.vue'
import LevelEdges from './LevelEdges.vue'
import LevelProperties from './LevelProperties.vue'
import LevelSettings from './LevelSettings.vue'
import RegionActions from './RegionActions.vue'
import ShapeInspector from './ShapeInspector.vue'

const canvas = useCanvas()
const selection = useSelection()
</script>

<template>
  <EntityInspector v-if="selection.entity" :entity="selection.entity" />
  <ShapeInspector v-if="selection.shape" :shape="selection.shape" />
  <RegionActions v-if="selection.region" :region="selection.region" />
  <template v-if="canvas.level">
    <LevelProperties :level="canvas.level" />
    <LevelSettings :level="canvas.level" />
    <LevelEdges :level="canvas.level" />
  </template>
</template>
