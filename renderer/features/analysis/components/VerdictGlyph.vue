<script setup lang="ts">
import { GLYPHS } from '../overlay/glyphs'
import { getOverlayColours } from '../overlay/style'
import { useSettings } from '@renderer/workbench/settings-store'

withDefaults(defineProps<{ verdictStyle: keyof typeof GLYPHS; size?: number }>(), { size: 13 })
const settings = useSettings()
</script>

<template>
  <svg :width="size" :height="size" viewBox="-5.5 -5.5 11 11" aria-hidden="true">
    <path :d="GLYPHS[verdictStyle]" :stroke="getOverlayColours(settings.isDark)[verdictStyle]" />
  </svg>
</template>

<style scoped>
path {
  fill: none;
  stroke-width: 1.6;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
