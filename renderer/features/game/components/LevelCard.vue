<script setup lang="ts">
import { computed } from 'vue'
import type { Level } from '@shared/level/level'
import { findStandingBody } from '@shared/playtest/standing-body'
import { createWorld } from '@shared/mechanics'
import { rebaseLevelPaths } from '@shared/level/image-paths'
import { formatCount } from '@shared/text-format'
import type { LevelCheckSummary } from '@renderer/analysis-worker/batch-jobs'
import VerdictGlyph from '@renderer/features/analysis/components/VerdictGlyph.vue'
import { useProjectChecks } from '@renderer/features/analysis/project-checks-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProject, type ProjectLevel } from '@renderer/project/project-store'
import { drawLevelPreview } from '../draw-level-preview'
import GameCanvas from './GameCanvas.vue'

const props = defineProps<{ file: ProjectLevel; level?: Level; goalPreview: LevelCheckSummary | null }>()
const checks = useProjectChecks()
const documents = useDocuments()
const images = useImages()
const profiles = useProfiles()
const project = useProject()

const body = computed(
  () => props.level && findStandingBody(createWorld(props.level), profiles.getLevelProfile(props.level)),
)

function drawPreview(context: CanvasRenderingContext2D, isDark: boolean): void {
  if (props.level)
    drawLevelPreview(
      context,
      rebaseLevelPaths(props.level, props.file.path, images.levelPath),
      body.value ?? null,
      isDark,
    )
}

const isPreview = computed(() => checks.staleKeys.has(props.file.path) && !!props.goalPreview?.goal)
const result = computed((): { summary: LevelCheckSummary | null; errorMessage?: string } | undefined =>
  isPreview.value ? { summary: props.goalPreview } : checks.results.get(props.file.path),
)
const coinText = computed(() => {
  const { reachable = 0, unreachable = 0, unknown = 0 } = result.value?.summary?.coinCounts ?? {}
  const coinCount = reachable + unreachable + unknown
  return coinCount > 0 ? `${reachable} of ${formatCount(coinCount, 'coin')} reachable` : 'No goal'
})
const verdictText = computed(() => {
  if (!result.value) return 'Checking…'
  const { summary, errorMessage } = result.value
  if (!summary) return `Not checked: ${errorMessage}`
  const goalText = summary.goal ? `Goal ${summary.goal}${summary.isGoalConditional ? ' if open' : ''}` : coinText.value
  if (isPreview.value) return `${goalText} · checking…`
  // A goal that is not reachable is itself one of the errors.
  const otherErrorCount = summary.errorCount - (summary.goal && summary.goal !== 'reachable' ? 1 : 0)
  return otherErrorCount > 0 ? `${goalText} · ${formatCount(otherErrorCount, 'problem')}` : goalText
})
const losses = computed(() => {
  const { changes = [] } = checks.changedLevels.find(({ levelRef }) => levelRef.key === props.file.path) ?? {}
  return changes.filter(({ isLoss }) => isLoss).map(({ text }) => text)
})
</script>

<template>
  <button
    type="button"
    class="level-card"
    :class="{ broken: losses.length > 0 }"
    :title="`${project.relativisePaths(file.path)}\n${verdictText}`"
    @click="documents.openLevel(file.path)"
  >
    <GameCanvas class="picture" :draw="drawPreview" />
    <span class="name truncate">{{ file.name }}</span>
    <span class="verdict row muted" :class="{ stale: checks.staleKeys.has(file.path) && !isPreview }">
      <VerdictGlyph v-if="result?.summary?.goal" :verdict-style="result.summary.goal" :size="12" />
      <span class="grow">{{ verdictText }}</span>
    </span>
    <span v-if="losses.length > 0" class="loss truncate" :title="losses.join('\n')"
      >Worse since the player changed</span
    >
  </button>
</template>

<style scoped>
.level-card {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 2px;
  padding: 6px 6px 8px;
  border: 1px solid var(--border);
  border-radius: 10px;
  background: var(--panel);
  text-align: left;
}
.broken {
  border-color: var(--danger);
}
.loss {
  color: var(--danger);
  font-size: 11px;
}
.level-card:hover {
  border-color: var(--accent);
}
.picture {
  aspect-ratio: 16 / 9;
  max-height: 280px;
  margin-bottom: 5px;
  border-radius: 5px;
}
.name,
.verdict,
.loss {
  padding: 0 5px;
}
.name {
  font-weight: 600;
}
.stale {
  opacity: 0.55;
}
</style>
