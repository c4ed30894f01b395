<script setup lang="ts">
import { CirclePlay } from '@lucide/vue'
import { computed } from 'vue'
import { formatAllCoins } from '@shared/analysis/diagnosis/progression-problems'
import { getCellRegion, uniteRegions } from '@shared/level/geometry'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useViewport } from '@renderer/canvas/viewport-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import { useAllCoins } from '../all-coins-store'
import FindingRow from './FindingRow.vue'

const TITLE = 'One run for every coin'

const allCoins = useAllCoins()
const playtest = usePlaytest()
const viewport = useViewport()
const blamedRegions = computed(() =>
  (allCoins.verdict?.exclusiveCoins ?? allCoins.verdict?.unreachedCoins ?? []).map(getCellRegion),
)
</script>

<template>
  <PanelSection v-if="allCoins.isApplicable" :title="TITLE">
    <template #actions><SwitchField v-model="allCoins.isRequested" :label="TITLE" /></template>
    <template v-if="allCoins.verdict">
      <ul>
        <FindingRow
          :text="capitaliseFirstLetter(formatAllCoins(allCoins.verdict))"
          :verdict-style="allCoins.verdict.status"
          :navigate="blamedRegions.length ? () => viewport.revealRegion(blamedRegions.reduce(uniteRegions)) : undefined"
        />
      </ul>
      <div v-if="allCoins.verdict.inputs" class="row">
        <BaseButton :icon="CirclePlay" @click="playtest.startReplay(allCoins.verdict.inputs, { label: TITLE })">
          Watch the run
        </BaseButton>
      </div>
    </template>
    <p v-else-if="allCoins.isRequested" class="muted">Checking…</p>
  </PanelSection>
</template>
