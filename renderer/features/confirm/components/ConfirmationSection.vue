<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { describeCoinFailures, describeRouteFailure, TOUCH_ONLY_TEXT } from '@shared/engine/confirm/describe-failure'
import { capitaliseFirstLetter } from '@shared/text-format'
import VerdictGlyph from '@renderer/features/analysis/components/VerdictGlyph.vue'
import { useDocuments } from '@renderer/project/document-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { useConfirmStore } from '../confirm-store'

const MAX_FAILURE_COUNT = 3

const confirm = useConfirmStore()
const documents = useDocuments()

const summary = computed(() => {
  if (!confirm.result) return null
  const { confirmation, coinCount } = confirm.result
  const { route, coins } = confirmation
  const isConfirmed = route ? route.isConfirmed : coins.every((coin) => coin.isConfirmed)
  const jumps = route?.jumps ?? []
  const counts = [
    jumps.length > 0 && `${jumps.filter(({ status }) => status === 'confirmed').length} of ${jumps.length} jumps`,
    coinCount > 0 && `${coins.filter((coin) => coin.isConfirmed).length} of ${coinCount} coins`,
  ]
  const routeFailures = route?.failure ? [describeRouteFailure(route, route.failure)] : []
  const notes = route?.isConfirmed && !route.hasExited ? [TOUCH_ONLY_TEXT] : []
  return {
    isConfirmed,
    title: `${route ? 'Route' : 'Coins'} ${isConfirmed ? 'confirmed' : 'not confirmed'} in Godot`,
    counts: counts.filter(Boolean).join(' · '),
    failures: [...routeFailures, ...notes, ...describeCoinFailures(coins)]
      .slice(0, MAX_FAILURE_COUNT)
      .map(capitaliseFirstLetter),
  }
})
</script>

<template>
  <PanelSection v-if="summary" title="Confirmation">
    <template #actions><IconButton :icon="X" label="Close" :size="14" @click="confirm.closeResult()" /></template>
    <div class="row" :class="{ stale: confirm.isStale }">
      <VerdictGlyph :verdict-style="summary.isConfirmed ? 'reachable' : 'unreachable'" />
      <strong>{{ summary.title }}</strong>
    </div>
    <p v-if="summary.counts" class="muted">{{ summary.counts }}</p>
    <p v-if="confirm.isStale">Out of date: the level, the player or the game has changed.</p>
    <template v-else>
      <p v-for="text in summary.failures" :key="text">{{ text }}.</p>
      <p v-if="documents.activeTab?.isDirty" class="muted">Godot ran the saved scene, without your edits here.</p>
    </template>
    <div v-if="confirm.isStale || confirm.result?.confirmation.route" class="row">
      <CommandButton v-if="confirm.isStale" id="confirm.run" show-label>Confirm again</CommandButton>
      <CommandButton v-else id="confirm.watch" show-label />
    </div>
  </PanelSection>
</template>

<style scoped>
.stale {
  opacity: 0.55;
}
p {
  margin: 0;
}
</style>
