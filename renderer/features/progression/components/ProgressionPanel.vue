<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { computed } from 'vue'
import { formatVerdictCounts, countVerdicts } from '@shared/analysis/diagnosis/verdict-counts'
import type { ProgressionArea } from '@shared/analysis/progression-map/progression-map'
import { getCellRegion } from '@shared/level/geometry'
import { capitaliseFirstLetter, formatCount } from '@shared/text-format'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import FindingRow from '@renderer/features/analysis/components/FindingRow.vue'
import { useWorlds } from '@renderer/project/world-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import EmptyState from '@renderer/workbench/components/EmptyState.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { formatAreaLabel, listAreaFills } from '../area-style'
import { useProgression } from '../progression-store'
import ProgressionGraph from './ProgressionGraph.vue'

const analysis = useAnalysis()
const progression = useProgression()
const viewport = useViewport()
const worlds = useWorlds()

const excludedLabels = computed(() =>
  progression.itemGroups.filter(({ id }) => progression.excludedIds.includes(id)).map(({ label }) => label),
)

const sortedAreas = computed(() => progression.map?.areas.toSorted((a, b) => a.neededItemCount - b.neededItemCount))

function getSwatchBackground(area: ProgressionArea): string {
  const fills = listAreaFills(progression.map!, area)
  const stops = fills.map(
    (fill, index) => `${fill} ${(100 * index) / fills.length}% ${(100 * (index + 1)) / fills.length}%`,
  )
  return `linear-gradient(135deg, ${stops.join(', ')})`
}
</script>

<template>
  <EmptyState v-if="worlds.activeWorldPath" title="A room of a world" :icon="KeyRound">
    <p>Items are carried between rooms, so the world view shows which opens what.</p>
    <CommandButton id="view.world" show-label />
  </EmptyState>
  <EmptyState v-else-if="!progression.itemGroups.length" title="No items yet" :icon="KeyRound">
    <p>Place a key, a switch or an ability to see which item opens what.</p>
    <CommandButton id="place.key" show-label />
  </EmptyState>
  <PanelSection v-else-if="!progression.map || analysis.errorMessage" title="Progression">
    <p class="muted">{{ capitaliseFirstLetter(analysis.errorMessage ?? 'checking…') }}</p>
  </PanelSection>
  <div v-else :class="{ stale: progression.isStale }" :aria-busy="progression.isStale">
    <PanelSection title="Progression">
      <ProgressionGraph
        :map="progression.map"
        :excluded-ids="progression.excludedIds"
        :reduced-report="progression.reducedReport"
        @toggle="progression.toggleItem"
        @hover="progression.hoveredItemIndex = $event"
      />
      <p v-if="!excludedLabels.length" class="muted hint">Click an item to see the level without it.</p>
    </PanelSection>
    <PanelSection v-if="excludedLabels.length" :title="`Without ${excludedLabels.join(', ')}`">
      <ul v-if="progression.reducedReport">
        <FindingRow
          v-if="progression.reducedReport.goal"
          :text="`Goal ${progression.reducedReport.goal.status}`"
          :verdict-style="progression.reducedReport.goal.status"
        />
        <FindingRow :text="`Footholds: ${formatVerdictCounts(countVerdicts(progression.reducedReport).footholds)}`" />
      </ul>
      <p v-else class="muted">Checking…</p>
    </PanelSection>
    <PanelSection title="What each area needs">
      <ul aria-label="Areas">
        <li v-for="(area, index) in sortedAreas" :key="index">
          <button
            type="button"
            class="list-row area"
            @click="area.labelPosition && viewport.revealRegion(getCellRegion(area.labelPosition))"
          >
            <span class="swatch" :style="{ background: getSwatchBackground(area) }" />
            <span class="grow">{{ formatAreaLabel(progression.map, area) }}</span>
            <span class="muted">{{ formatCount(area.footholdCount, 'foothold') }}</span>
          </button>
        </li>
      </ul>
    </PanelSection>
  </div>
</template>

<style scoped>
.stale {
  opacity: 0.55;
  transition: opacity 0s 0.3s;
}
.hint {
  text-align: center;
}
.area {
  width: calc(100% + 12px);
  min-height: 25px;
  margin: 0 -6px;
  padding: 0 6px;
  overflow-wrap: anywhere;
}
.swatch {
  flex: none;
  width: 14px;
  height: 14px;
  border-radius: 4px;
}
</style>
