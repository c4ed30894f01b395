import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import { summariseRooms } from '@shared/analysis/diagnosis/room-summaries'
import { getErrorMessage } from '@shared/errors'
import type { ComposedWorld } from '@shared/formats/world/compose-world'
import type { WorldCheck } from '@renderer/analysis-worker/world-check'
import { startJob } from '@renderer/analysis-worker/client'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { useWorlds } from '@renderer/project/world-store'
import { activeDialog } from '@renderer/workbench/dialogs'
import { useAnalysis } from './analysis-store'

/** A check starts once editing has paused for this long. */
const DEBOUNCE_MS = 200

/** The verdicts of the world that the world view shows, or else of the one that the active level is a room of. */
export const useWorldCheck = defineStore('worldCheck', () => {
  const analysis = useAnalysis()
  const documents = useDocuments()
  const profiles = useProfiles()
  const project = useProject()
  const worlds = useWorlds()

  /** `check` is null until the first verdicts of a world arrive. After an edit, both stay until the next ones do. */
  const result = shallowRef<{ world: ComposedWorld; input: AnalysisInput; check: WorldCheck | null } | null>(null)
  const errorMessage = ref<string | null>(null)
  const isStale = ref(false)
  const isSettled = computed(() => !isStale.value && (result.value?.check?.report.settled ?? true))
  /** Computed only while the world view is open. */
  const progression = shallowRef<ProgressionMap | null>(null)

  const isViewOpen = computed(() => activeDialog.value?.name === 'world')
  /** Undefined if there is no world file, as for an imported map of several rooms. */
  const worldPath = computed(() =>
    activeDialog.value?.name === 'world' ? activeDialog.value.path : worlds.activeWorldPath,
  )
  const worldKey = computed(() => worldPath.value ?? (isViewOpen.value ? documents.activeTab?.id : undefined))
  const roomSummaries = computed(() => {
    const { world, check } = result.value ?? {}
    return world && check ? summariseRooms(world.rooms, check.report, check.problems) : []
  })
  const findRoomSummary = (path?: string | null) => roomSummaries.value.find(({ room }) => path && room.path === path)
  const activeRoomSummary = computed(() => findRoomSummary(documents.activeTab?.path))

  async function checkWorld(signal: AbortSignal): Promise<void> {
    const world = await worlds.loadWorld(worldPath.value)
    if (signal.aborted) return
    const input = analysis.createInput(world.level)
    result.value ??= { world, input, check: null }
    errorMessage.value = null
    function onResponse(check: WorldCheck): void {
      result.value = { world, input, check }
      isStale.value = false
    }
    signal.onabort = startJob('checkWorld', input, { onResponse, onError: reportFailure })
  }

  function reportFailure(error: unknown): void {
    errorMessage.value = project.relativisePaths(getErrorMessage(error))
    result.value = null
    isStale.value = false
  }

  watch(worldKey, () => (result.value = errorMessage.value = null), { flush: 'sync' })
  watch(
    [
      worldKey,
      () => worlds.getWorldRevision(worldPath.value),
      () => profiles.activeProfile,
      () => project.settings.smallestWindowTicks,
    ],
    ([key], _, onCleanup) => {
      if (key === undefined) return
      isStale.value = true
      const controller = new AbortController()
      const { signal } = controller
      const startCheck = () => checkWorld(signal).catch((error) => signal.aborted || reportFailure(error))
      const timer = setTimeout(startCheck, isViewOpen.value ? 0 : DEBOUNCE_MS)
      onCleanup(() => {
        clearTimeout(timer)
        controller.abort()
      })
    },
    { immediate: true },
  )

  watch([result, () => isViewOpen.value && isSettled.value], ([current, isNeeded], [previous], onCleanup) => {
    if (current !== previous) progression.value = null
    if (!isNeeded || progression.value || !current?.check?.report.items.length) return
    const request = { input: current.input, report: current.check.report }
    const onResponse = (map: ProgressionMap) => (progression.value = map)
    onCleanup(startJob('mapWorldProgression', request, { onResponse, onError: reportFailure }))
  })

  return { result, progression, errorMessage, isSettled, isStale, roomSummaries, activeRoomSummary, findRoomSummary }
})
