<script setup lang="ts">
import { computed, ref, shallowReactive, watch } from 'vue'
import { rankQuestions, type LevelStatus } from '@shared/analysis/diagnosis/questions'
import { InputError } from '@shared/errors'
import { rebaseLevelPaths } from '@shared/level/image-paths'
import type { Level } from '@shared/level/level'
import { findPlayerSprites } from '@shared/level/sprite-owners'
import { listStaleParameters, listUndecodedParameters } from '@shared/physics/undecoded-values'
import { formatCount } from '@shared/text-format'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProjectChecks } from '@renderer/features/analysis/project-checks-store'
import type { GameSummary } from '@shared/formats/godot-game/read-game'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { useGoalPreviews } from '../goal-previews'
import LevelCard from './LevelCard.vue'
import PlayerCard from './PlayerCard.vue'
import QuestionRow from './QuestionRow.vue'

const MAX_QUESTION_COUNT = 3
const COLLAPSED_LEVEL_COUNT = 6

const props = defineProps<{ game: GameSummary }>()
const checks = useProjectChecks()
const images = useImages()
const profiles = useProfiles()
const project = useProject()
const areLevelsExpanded = ref(false)
const levelsByPath = shallowReactive(new Map<string, Level>())
const getGoalPreview = useGoalPreviews(levelsByPath)

const profile = computed(() => profiles.findProfile(props.game.profile.id) ?? props.game.profile)
const playerArt = computed(() => {
  const [path, level] = [...levelsByPath].find(([, { art }]) => findPlayerSprites(art)) ?? []
  return path && level ? rebaseLevelPaths(level, path, images.levelPath).art : undefined
})
const visibleFiles = computed(() =>
  project.levels.slice(0, areLevelsExpanded.value ? undefined : COLLAPSED_LEVEL_COUNT),
)
const pendingCount = computed(() => project.levels.filter(({ path }) => checks.staleKeys.has(path)).length)
const progressText = computed(() => {
  const levelCount = project.levels.length
  if (pendingCount.value > 0) return `${levelCount - pendingCount.value} of ${levelCount} checked…`
  const goals = project.levels.flatMap(({ path }) => checks.results.get(path)?.summary?.goal ?? [])
  const reachableCount = goals.filter((goal) => goal === 'reachable').length
  return goals.length > 0 ? `${reachableCount} of ${formatCount(goals.length, 'goal')} reachable` : ''
})

function getLevelStatus(path: string): LevelStatus {
  const summary = checks.results.get(path)?.summary
  const level = levelsByPath.get(path)
  const hasEntity = (kind: string) => level?.entities.some((entity) => entity.kind === kind)
  const stillUndecoded = (summary?.undecodedParameters ?? []).filter(
    (name) => profile.value.evidence[name]?.grade === 'undecoded',
  )
  // The player's card asks for one new measurement instead.
  const staleNames = listStaleParameters(profile.value)
  const undecodedParameters = [...new Set([...listUndecodedParameters(profile.value), ...stillUndecoded])].filter(
    (name) => !staleNames.includes(name),
  )
  const status: LevelStatus = { path, causes: summary?.unknownCauses ?? [], undecodedParameters }
  if (level?.isImported && !hasEntity('start')) status.missingMarker = 'start'
  else if (level?.isImported && summary?.goal === null && !hasEntity('coin')) status.missingMarker = 'goal'
  return status
}
const questions = computed(() => rankQuestions(project.levels.map(({ path }) => getLevelStatus(path))))

watch(
  [
    () => project.levels.map(({ path }) => path + project.getLevelRevision(path)).join(),
    () => project.settings.imports,
  ],
  async (_values, _previousValues, onCleanup) => {
    let isCancelled = false
    onCleanup(() => (isCancelled = true))
    for (const { path } of project.levels)
      try {
        const { level } = await project.readLevel(path)
        if (isCancelled) return
        levelsByPath.set(path, level)
      } catch (error) {
        // The level's card shows the same error, from its check.
        if (!(error instanceof InputError)) throw error
        levelsByPath.delete(path)
      }
  },
  { immediate: true },
)
</script>

<template>
  <div class="game-screen">
    <div class="page">
      <header class="row">
        <h1 class="grow truncate">{{ project.name }}</h1>
        <CommandButton id="file.openProject" />
        <CommandButton id="file.new" />
      </header>
      <section aria-label="Player">
        <h2 class="row">
          Player <span class="grow truncate muted">{{ game.player?.scenePath ?? 'none was found' }}</span>
        </h2>
        <PlayerCard :profile="profile" :art="playerArt" :can-measure="game.player !== null && !!profile.gameValues" />
      </section>
      <div class="column">
        <section aria-label="Levels">
          <h2 class="row">
            Levels <span class="grow truncate muted" role="status">{{ progressText }}</span>
          </h2>
          <div class="levels">
            <LevelCard
              v-for="file in visibleFiles"
              :key="file.path"
              :file="file"
              :level="levelsByPath.get(file.path)"
              :goal-preview="getGoalPreview(file.path)"
            />
          </div>
          <p v-if="project.levels.length === 0" class="muted">No scene with a level was found.</p>
          <BaseButton
            v-if="project.levels.length > COLLAPSED_LEVEL_COUNT"
            class="expander"
            variant="ghost"
            @click="areLevelsExpanded = !areLevelsExpanded"
          >
            {{ areLevelsExpanded ? 'Show fewer' : `Show all ${formatCount(project.levels.length, 'level')}` }}
          </BaseButton>
        </section>
        <section v-if="questions.length > 0 || pendingCount === 0" aria-label="Questions">
          <h2 class="row">
            Questions
            <span v-if="questions.length === 0" class="muted">none</span>
            <span v-else-if="questions.length > MAX_QUESTION_COUNT" class="muted"
              >{{ MAX_QUESTION_COUNT }} of {{ questions.length }}</span
            >
          </h2>
          <ol v-if="questions.length > 0">
            <QuestionRow
              v-for="question in questions.slice(0, MAX_QUESTION_COUNT)"
              :key="question.kind + question.subject"
              :question="question"
              :profile="profile"
            />
          </ol>
        </section>
      </div>
    </div>
  </div>
</template>

<style scoped>
.game-screen {
  flex: 1;
  min-height: 0;
  padding: 24px 40px;
  overflow-y: auto;
}
.page {
  display: grid;
  grid-template-columns: minmax(0, 4fr) minmax(0, 5fr);
  gap: 14px 32px;
  max-width: 1160px;
  margin: 0 auto;
}
header {
  grid-column: 1 / -1;
}
h1 {
  font-size: 24px;
  font-weight: 650;
  letter-spacing: -0.02em;
}
h2.row {
  gap: 10px;
  align-items: baseline;
  margin-bottom: 8px;
  font-size: 13px;
  font-weight: 600;
}
h2 span {
  font-size: 12px;
  font-weight: 400;
}
.column {
  display: flex;
  flex-direction: column;
  gap: 20px;
}
.levels {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
  gap: 10px;
}
.expander {
  margin-top: 6px;
}
ol {
  margin: 0;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: 10px;
  background: var(--panel);
}
@media (max-width: 960px) {
  .page {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
