import { watchDebounced } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, shallowReactive, watch } from 'vue'
import type { DependentLevel } from '@shared/analysis/fixes/regression-check'
import { InputError } from '@shared/errors'
import { followGameProfile } from '@shared/formats/godot-game/game-profile'
import type { GameSummary } from '@shared/formats/godot-game/read-game'
import type { ReadResult } from '@shared/formats/read-context'
import type { Level } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import { CheckQueue, type CachedLevelCheck } from '@renderer/analysis-worker/check-queue'
import { startJob } from '@renderer/analysis-worker/client'
import { useAnalysis } from './analysis-store'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'

/** A level of the project, or an open one from outside it. */
export interface LevelRef {
  key: string
  name: string
  path: string | null
  tab?: Tab
}

/** Checks start once tuning or painting has paused for this long. */
const DEBOUNCE_MS = 250

/** The results of the background checks of every level, for the sidebar and for "Changed by tuning". */
export const useProjectChecks = defineStore('projectChecks', () => {
  const analysis = useAnalysis()
  const documents = useDocuments()
  const profiles = useProfiles()
  const project = useProject()
  const results = shallowReactive(new Map<string, CachedLevelCheck>())
  /** By profile key: each project profile as it was before the tuning that is being compared. */
  const baselines = shallowReactive(new Map<string, Profile>())
  /** For each baseline: the game as it was read at that time. */
  const baselineGames = new WeakMap<Profile, GameSummary | null>()

  const levelRefs = computed((): LevelRef[] => {
    const openLevels = documents.tabs.map((tab) => ({ key: tab.path ?? tab.id, name: tab.title, path: tab.path, tab }))
    const closedLevels = project.levels.filter(({ path }) => !documents.findTab(path))
    return [...openLevels, ...closedLevels.map(({ path, name }) => ({ key: path, name, path }))]
  })
  const isActive = ({ tab }: LevelRef) => tab !== undefined && tab === documents.activeTab

  /** Returns null unless the profile's values differ from its baseline's. */
  function getBaseline(profileId: string | null): Profile | null {
    const entry = profiles.findProjectProfile(profileId)
    const baseline = entry && baselines.get(entry.key)
    return baseline && JSON.stringify(baseline.values) !== JSON.stringify(entry.profile.values) ? baseline : null
  }

  /** The baseline with the overrides that `level` had, so that those do not count as changes. */
  function getLevelBaseline({ profile, gameScene }: Level): Profile | null {
    const baseline = getBaseline(profile)
    const levelProfile = baseline && baselineGames.get(baseline)?.levelProfiles.get(gameScene ?? '')
    return levelProfile ? followGameProfile(baseline, levelProfile) : baseline
  }

  async function readLevel({ tab, path }: LevelRef): Promise<Level> {
    const { level, mapErrorMessage }: Pick<ReadResult, 'level' | 'mapErrorMessage'> =
      tab?.document ?? (await project.readLevel(path ?? ''))
    // The file's own copy of the map may be out of date, and a sidebar row has no room for that warning.
    if (mapErrorMessage) throw new InputError(`the map that it follows cannot be read: ${mapErrorMessage}`)
    return level
  }

  const queue: CheckQueue<LevelRef, Level> = new CheckQueue<LevelRef, Level>({
    listStaleItems: () => [...staleLevels.value].sort((a, b) => Number(isActive(b)) - Number(isActive(a))),
    isBusy: ({ tab }) => tab?.document.hasOpenGesture ?? false,
    getContentDependencies({ tab, path }) {
      // The game gives its scenes their default profile and their overrides of it.
      const { game } = useGame()
      if (!tab) return [project.getLevelRevision(path ?? ''), project.settings.imports, game]
      void tab.revision
      return [tab.id, tab.document.version, project.entityTypes, game]
    },
    getSettingsDependencies: (id) => [profiles.findProfile(id), getBaseline(id), project.settings.smallestWindowTicks],
    readLevel,
    createRequest: (level) => ({ input: analysis.createInput(level), baseline: getLevelBaseline(level) }),
    startCheck: (request, listener) => startJob('checkLevel', request, listener),
    storeResult: ({ key }, result) => results.set(key, result),
  })

  /** The active level has its own analysis, and needs a check only to compare two profiles. */
  const needsCheck = (levelRef: LevelRef) => !isActive(levelRef) || getBaseline(profiles.activeProfile.id) !== null
  const staleLevels = computed(() =>
    levelRefs.value.filter(
      (levelRef) => needsCheck(levelRef) && !queue.isUpToDate(levelRef, results.get(levelRef.key)),
    ),
  )
  const staleKeys = computed(() => new Set(staleLevels.value.map(({ key }) => key)))

  /** The levels whose verdicts tuning has changed, those with losses first. The order is independent of the tabs. */
  const changedLevels = computed(() =>
    levelRefs.value
      .flatMap((levelRef) => {
        const { profileId = null, summary } = results.get(levelRef.key) ?? {}
        const usesProfile = !levelRef.tab || levelRef.tab.document.level.profile === profileId
        const changes = summary?.changes ?? []
        return changes.length && usesProfile && getBaseline(profileId) ? [{ levelRef, changes }] : []
      })
      .sort(
        (a, b) =>
          Number(b.changes[0].isLoss) - Number(a.changes[0].isLoss) || a.levelRef.key.localeCompare(b.levelRef.key),
      ),
  )
  const activeLevelChanges = computed(
    () => changedLevels.value.find(({ levelRef }) => isActive(levelRef))?.changes ?? [],
  )

  /** Undefined for a closed level that has not been read. */
  const getProfileId = ({ key, tab }: LevelRef) => (tab ? tab.document.level.profile : results.get(key)?.profileId)

  /** How many levels have yet to be compared. One that has not been read may use any profile. */
  const pendingComparisonCount = computed(
    () => staleLevels.value.map(getProfileId).filter((id) => id === undefined || getBaseline(id)).length,
  )
  const tunedProfiles = computed(() =>
    profiles.projectProfiles.map(({ profile }) => profile).filter(({ id }) => getBaseline(id)),
  )

  /** The other readable levels that a change to the active profile affects. A preset has none: it is copied first. */
  async function readDependentLevels(): Promise<DependentLevel[]> {
    const { id } = profiles.activeProfile
    if (profiles.isPreset(id)) return []
    const candidates = levelRefs.value.filter(
      (levelRef) => !isActive(levelRef) && (getProfileId(levelRef) === id || staleKeys.value.has(levelRef.key)),
    )
    const reads = await Promise.allSettled(candidates.map(readLevel))
    return reads.flatMap((read, index) =>
      read.status === 'fulfilled' && read.value.profile === id
        ? [{ name: candidates[index].name, input: analysis.createInput(read.value) }]
        : [],
    )
  }

  function acceptProfile({ key, profile }: ProjectProfile): void {
    baselines.set(key, profile)
    baselineGames.set(profile, useGame().game)
  }

  /** Makes the current profiles the baselines. */
  function acceptProfiles(): void {
    profiles.projectProfiles.forEach(acceptProfile)
  }

  // Synchronous, so that the copy of a preset is recorded before its first change.
  watch(
    () => profiles.projectProfiles,
    (entries) => {
      for (const entry of entries) if (!baselines.has(entry.key)) acceptProfile(entry)
    },
    { immediate: true, flush: 'sync' },
  )
  // The active level keeps its verdict when another becomes active.
  watch(
    () => analysis.isSettled && analysis.viewModel,
    (viewModel) => {
      const levelRef = levelRefs.value.find(isActive)
      if (!viewModel || !levelRef?.tab || needsCheck(levelRef)) return
      // The game's overview needs the causes of unknown verdicts, which only a background check lists.
      if (useGame().game) return
      const summary = { goal: viewModel.report.goal?.status ?? null, errorCount: analysis.errorCount, changes: [] }
      results.set(levelRef.key, { ...queue.getDependencies(levelRef, levelRef.tab.document.level.profile), summary })
    },
  )
  watchDebounced(staleLevels, () => queue.advance(), { debounce: DEBOUNCE_MS, immediate: true })
  watch(
    () => project.root,
    () => results.clear(),
  )

  return {
    results,
    staleKeys,
    changedLevels,
    activeLevelChanges,
    pendingComparisonCount,
    tunedProfiles,
    readDependentLevels,
    acceptProfile,
    acceptProfiles,
  }
})
