import { markStandIn } from '@shared/physics/assumed-player'
import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue'
import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import { countProblems } from '@shared/analysis/diagnosis/problems'
import type { LevelDocument } from '@shared/editing/document'
import { InputError } from '@shared/errors'
import type { Level } from '@shared/level/level'
import { pickAnalysedFields, PROBLEM_FIELDS } from '@renderer/analysis-worker/analysis-input'
import { onWorkerCrash, requestWorkerThrottle, startJob, type CancelJob } from '@renderer/analysis-worker/client'
import { serializeInput, deserializeViewModel } from '@renderer/analysis-worker/serialization'
import { getMinRequestIntervalMs, RequestScheduler } from '@renderer/analysis-worker/request-scheduler'
import type { AnalysisViewModel } from '@renderer/analysis-worker/view-model'
import { onEdit, useDocuments } from '@renderer/project/document-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'

/** `increaseEffort` multiplies the search budget by this. */
const EFFORT_STEP = 4
const MAX_EFFORT = 256

/** The verdicts of the active level, kept up to date by the worker. */
export const useAnalysis = defineStore('analysis', () => {
  const documents = useDocuments()
  const profiles = useProfiles()
  const project = useProject()

  const viewModel = shallowRef<AnalysisViewModel | null>(null)
  /** Why the level cannot be analysed, such as that it has no start. */
  const errorMessage = ref<string | null>(null)
  /** Incremented by each change that the verdicts depend on. */
  const revision = ref(0)
  const resultRevision = ref(-1)
  const isSettled = computed(() => resultRevision.value === revision.value && (viewModel.value?.report.settled ?? true))
  const errorCount = computed(() => (errorMessage.value ? 1 : (viewModel.value?.errorCount ?? 0)))

  const efforts = shallowReactive(new WeakMap<LevelDocument, number>())
  const effort = computed(() => (documents.activeDocument && efforts.get(documents.activeDocument)) ?? 1)
  const hasUnknownVerdicts = computed(() => {
    if (!isSettled.value || !viewModel.value) return false
    const { report, verdictCounts, problems } = viewModel.value
    const unknownCount = verdictCounts.footholds.unknown + verdictCounts.coins.unknown
    return report.goal?.status === 'unknown' || unknownCount > 0 || countProblems(problems, 'warning') > 0
  })
  const canIncreaseEffort = computed(() => hasUnknownVerdicts.value && effort.value < MAX_EFFORT)

  const showOverlay = usePersistedSetting('analysis.overlay', true)
  /** Set while another view draws in place of the verdicts. */
  const isOverlayReplaced = ref(false)
  const showRoute = usePersistedSetting('analysis.route', true)
  const showArcs = usePersistedSetting('analysis.arcs', true)

  let cancelRequest: CancelJob | null = null
  let sentProfile = profiles.activeProfile
  const scheduler = new RequestScheduler({
    sendRequest,
    getMinIntervalMs(responseMs) {
      const { activeDocument } = documents
      const isFirstDraw = !viewModel.value && !errorMessage.value
      return getMinRequestIntervalMs({
        responseMs,
        cellCount: activeDocument?.level.cells.length ?? 0,
        isWindowBusy: activeDocument?.hasOpenGesture || usePlaytest().mode === 'play' || isFirstDraw,
        hasProfileChanged: profiles.activeProfile !== sentProfile,
      })
    },
    reportFailure: (message) => setResult(null, `the analysis stopped (${message})`),
    onRevision(nextRevision) {
      revision.value = nextRevision
      requestWorkerThrottle()
    },
  })

  function createInput(level: Level, effort = 1): AnalysisInput {
    if (profiles.isProfileMissing(level))
      throw new InputError(`the profile ${JSON.stringify(level.profile)} is missing`)
    const { smallestWindowTicks } = project.settings
    const profile = markStandIn(profiles.getLevelProfile(level), level)
    return { level: pickAnalysedFields(level), profile, smallestWindowTicks, effort }
  }

  function setResult(result: AnalysisViewModel | null, message: string | null = null): void {
    viewModel.value = result
    errorMessage.value = message
    resultRevision.value = scheduler.sentRevision
  }

  function handleResponse(result: AnalysisViewModel | null, message: string | null = null): void {
    setResult(result, message)
    scheduler.handleResponse(result?.report.settled ?? false)
  }

  function sendRequest(): boolean {
    cancelRequest?.()
    sentProfile = profiles.activeProfile
    const tab = documents.activeTab
    if (!tab) {
      setResult(null)
      return false
    }
    try {
      const request = { tabId: tab.id, input: serializeInput(createInput(tab.document.level, effort.value)) }
      cancelRequest = startJob('loadLevel', request, {
        onResponse: (serialized) => handleResponse(deserializeViewModel(serialized)),
        onError: (error) => error instanceof InputError && handleResponse(null, error.message),
      })
      return true
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      setResult(null, error.message)
      return false
    }
  }

  function increaseEffort(): void {
    if (documents.activeDocument) efforts.set(documents.activeDocument, effort.value * EFFORT_STEP)
  }

  watch(
    () => documents.activeDocument,
    () => {
      cancelRequest?.()
      viewModel.value = errorMessage.value = null
      scheduler.reset()
    },
    { immediate: true, flush: 'sync' },
  )
  onEdit(({ affectsPhysics, fields }, document) => {
    if (!affectsPhysics && !fields.some((field) => PROBLEM_FIELDS.includes(field))) return
    // A larger budget would make every stroke slow.
    if (affectsPhysics) efforts.delete(document)
    scheduler.invalidate()
    // Without waiting for the microtask, so that the worker starts while the window redraws.
    scheduler.schedule()
  })
  watch(
    () => profiles.activeProfile,
    () => documents.activeDocument && efforts.delete(documents.activeDocument),
  )
  watch(
    [() => profiles.activeProfile, () => profiles.missingId, () => project.settings.smallestWindowTicks, effort],
    () => scheduler.invalidate(),
  )
  onWorkerCrash((message) => scheduler.handleCrash(message))

  return {
    viewModel,
    errorMessage,
    revision,
    isSettled,
    errorCount,
    effort,
    hasUnknownVerdicts,
    canIncreaseEffort,
    showOverlay,
    isOverlayReplaced,
    showRoute,
    showArcs,
    createInput,
    increaseEffort,
    flushRequest: () => scheduler.flush(),
  }
})
