<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue'
import { computed } from 'vue'
import { getWindowGrade } from '@shared/analysis/presentation/window-grades'
import { UNKNOWN_REASON_LABELS } from '@shared/analysis/diagnosis/format'
import type { Status } from '@shared/analysis/report/report'
import { formatCount } from '@shared/text-format'
import { useAnalysis } from '../analysis-store'
import { useProject } from '@renderer/project/project-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { getUiItems } from '@renderer/workbench/ui-registry'
import { useWorlds } from '@renderer/project/world-store'
import { useWorldCheck } from '../world-check-store'
import VerdictGlyph from './VerdictGlyph.vue'

const analysis = useAnalysis()
const project = useProject()
const worlds = useWorlds()
const worldCheck = useWorldCheck()
const goal = computed(() => (worlds.activeWorldPath ? undefined : analysis.viewModel?.report.goal))
const isSettled = computed(() => (worlds.activeWorldPath ? worldCheck.isSettled : analysis.isSettled))

const warning = computed(() =>
  goal.value?.status === 'reachable'
    ? getUiItems('goalWarnings')
        .map((item) => item.getWarning())
        .find(Boolean)
    : undefined,
)

interface Display {
  text: string
  detail?: string
  verdictStyle?: Status
  colourClass?: string
}

const COLOUR_CLASSES = { reachable: 'ok', unreachable: 'danger', unknown: 'warn' }

/** In a room, the goal is that of the whole world. */
function getWorldDisplay(): Display {
  const { errorMessage, result } = worldCheck
  if (errorMessage) return { text: 'Goal unknown', detail: errorMessage, verdictStyle: 'unknown', colourClass: 'warn' }
  if (!result?.check) return { text: 'Checking…' }
  const status = result.check.report.goal?.status
  if (!status) return { text: 'No goal', detail: 'in the world' }
  return { text: `Goal ${status}`, detail: 'in the world', verdictStyle: status, colourClass: COLOUR_CLASSES[status] }
}

const display = computed((): Display => {
  if (worlds.activeWorldPath) return getWorldDisplay()
  const { errorMessage, viewModel } = analysis
  if (errorMessage) return { text: 'Goal unknown', detail: errorMessage, verdictStyle: 'unknown', colourClass: 'warn' }
  if (!viewModel || goal.value?.reason === 'pending') return { text: 'Checking…' }
  if (!goal.value)
    return {
      text: 'No goal',
      detail: `${formatCount(viewModel.verdictCounts.footholds.reachable, 'foothold')} reachable`,
    }
  const { status, reason, tightestWindowTicks: ticks } = goal.value
  const text = `Goal ${status}`
  if (status !== 'reachable')
    return {
      text,
      detail: reason && UNKNOWN_REASON_LABELS[reason],
      verdictStyle: status,
      colourClass: reason ? 'warn' : 'danger',
    }
  if (warning.value) return { ...warning.value, verdictStyle: 'unknown', colourClass: 'warn' }
  if (goal.value.condition) return { text, detail: 'if it is open', verdictStyle: status, colourClass: 'warn' }
  const isHarsh = ticks && getWindowGrade(ticks, viewModel.tickRate, project.settings.smallestWindowTicks) === 'harsh'
  return {
    text,
    verdictStyle: status,
    colourClass: isHarsh ? 'warn' : 'ok',
    detail: isHarsh ? `best window found: ${formatCount(ticks, 'tick')}` : undefined,
  }
})

const actionLabel = computed(() => {
  if (!goal.value || warning.value) return 'Show problems'
  return goal.value.status === 'reachable' ? 'Watch the route' : 'See why not'
})
const runAction = () =>
  goal.value && !warning.value
    ? useAnalysisQueries().inspectTarget({ kind: 'goal' })
    : useSettings().showPanel('problems')
</script>

<template>
  <div role="status" class="status-container" :aria-busy="!isSettled">
    <button
      type="button"
      class="verdict row"
      :class="[display.colourClass, { stale: goal?.stale }]"
      :title="actionLabel"
      @mousedown.prevent
      @click="runAction"
    >
      <span class="status-icon">
        <VerdictGlyph v-if="display.verdictStyle" :verdict-style="display.verdictStyle" class="glyph" />
        <LoaderCircle v-if="!isSettled" :size="13" class="spinner" />
      </span>
      <strong>{{ display.text }}</strong>
      <span v-if="display.detail" class="truncate"> · {{ display.detail }}</span>
    </button>
  </div>
</template>

<style scoped>
.status-container {
  flex: 100 1 150px;
  width: 150px;
  min-width: 0;
}
.verdict {
  --tone: var(--muted);
  gap: 4px;
  max-width: 100%;
  height: var(--control);
  padding: 0 11px 0 8px;
  border-radius: 13px;
  background: color-mix(in srgb, var(--tone) 13%, transparent);
  color: var(--tone);
  white-space: nowrap;
}
.verdict:hover {
  background: color-mix(in srgb, var(--tone) 22%, transparent);
}
.ok {
  --tone: var(--ok);
}
.warn {
  --tone: var(--warn);
}
.danger {
  --tone: var(--danger);
}
.stale {
  opacity: 0.55;
}
strong {
  font-weight: 600;
}
.status-icon {
  display: grid;
  flex: none;
  margin-right: 2px;
}
.status-icon > * {
  grid-area: 1 / 1;
}
/* Delays the spinner, so that it does not replace the glyph during a short analysis. */
.spinner {
  opacity: 0;
  animation: spin 1s 0.3s steps(8) infinite;
}
[aria-busy='true'] .glyph {
  animation: hide 0s 0.3s forwards;
}
@keyframes spin {
  from {
    opacity: 1;
  }
  to {
    opacity: 1;
    rotate: 1turn;
  }
}
@keyframes hide {
  to {
    opacity: 0;
  }
}
</style>
