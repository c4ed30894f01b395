import { watchDebounced } from '@vueuse/core'
import { computed, onScopeDispose, shallowReactive } from 'vue'
import type { Level } from '@shared/level/level'
import type { LevelCheckSummary } from '@renderer/analysis-worker/batch-jobs'
import { CheckQueue, type CachedLevelCheck } from '@renderer/analysis-worker/check-queue'
import { startJob } from '@renderer/analysis-worker/client'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import { useProjectChecks } from '@renderer/features/analysis/project-checks-store'
import { useProfiles } from '@renderer/project/profile-store'

const DEBOUNCE_MS = 50

/**
 * Decides only the goal of each level of `levelsByPath` whose full check is pending, ahead of all those checks. Returns a
 * function that gives the result for a path, while it is current.
 */
export function useGoalPreviews(levelsByPath: ReadonlyMap<string, Level>): (path: string) => LevelCheckSummary | null {
  const analysis = useAnalysis()
  const checks = useProjectChecks()
  const profiles = useProfiles()
  const results = shallowReactive(new Map<string, CachedLevelCheck>())
  let isDisposed = false

  const queue: CheckQueue<{ key: string }, Level> = new CheckQueue<{ key: string }, Level>({
    listStaleItems: () => (isDisposed ? [] : staleItems.value),
    isBusy: () => false,
    getContentDependencies({ key }) {
      const level = levelsByPath.get(key)
      return [level, level && profiles.getLevelProfile(level)]
    },
    getSettingsDependencies: () => [],
    readLevel: async ({ key }) => levelsByPath.get(key)!,
    createRequest: (level) => ({ input: analysis.createInput(level), baseline: null }),
    startCheck: (request, listener) => startJob('previewGoal', request, listener),
    storeResult: ({ key }, result) => results.set(key, result),
  })
  const isCurrent = (key: string) => queue.isUpToDate({ key }, results.get(key))
  const staleItems = computed(() =>
    [...levelsByPath.keys()].filter((key) => checks.staleKeys.has(key) && !isCurrent(key)).map((key) => ({ key })),
  )

  watchDebounced(staleItems, () => queue.advance(), { debounce: DEBOUNCE_MS })
  onScopeDispose(() => {
    isDisposed = true
    queue.advance()
  })
  return (path) => (isCurrent(path) ? results.get(path)!.summary : null)
}
