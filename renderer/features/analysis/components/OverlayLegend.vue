<script setup lang="ts">
import { MAX_HARSH_WINDOW_MS, MAX_TIGHT_WINDOW_MS } from '@shared/analysis/presentation/window-grades'
import { ARC_STYLES } from '../overlay/paths'
import { getOverlayColours } from '../overlay/style'
import { useSettings } from '@renderer/workbench/settings-store'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import VerdictGlyph from './VerdictGlyph.vue'

const VERDICT_LABELS = {
  reachable: 'Reachable',
  withinMargin: 'Within margin',
  unreachable: 'Unreachable',
  unknown: 'Unknown',
  trap: 'Trap',
  oneWay: 'No way back',
}
const GRADE_LABELS = {
  easy: 'Easy jump',
  tight: `${MAX_TIGHT_WINDOW_MS} ms or less`,
  harsh: `${MAX_HARSH_WINDOW_MS} ms or less`,
}
const settings = useSettings()
</script>

<template>
  <PanelSection title="Legend">
    <ul class="muted">
      <li v-for="(label, verdictStyle) in VERDICT_LABELS" :key="verdictStyle" class="row">
        <VerdictGlyph :verdict-style="verdictStyle" />{{ label }}
      </li>
    </ul>
    <ul class="muted arcs">
      <li v-for="(label, grade) in GRADE_LABELS" :key="grade" class="row">
        <svg width="26" height="13" aria-hidden="true">
          <path
            d="M2 11Q13-5 24 11"
            :stroke="getOverlayColours(settings.isDark)[grade]"
            :stroke-width="ARC_STYLES[grade].width"
            :stroke-dasharray="ARC_STYLES[grade].dash.join(' ')"
          />
        </svg>
        {{ label }}
      </li>
    </ul>
  </PanelSection>
</template>

<style scoped>
:deep(.body) {
  display: grid;
  grid-template-columns: 1fr 1.2fr;
  align-items: start;
}
ul {
  display: grid;
  gap: 3px;
}
.row {
  gap: 8px;
}
.arcs path {
  fill: none;
  stroke-linecap: round;
}
</style>
