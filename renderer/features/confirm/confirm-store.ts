import { until } from '@vueuse/core'
import { dequal } from 'dequal'
import { defineStore } from 'pinia'
import { computed, shallowReactive } from 'vue'
import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { GameLevel, LevelConfirmation } from '@shared/engine/confirm/confirmation'
import { summariseRouteFailure } from '@shared/engine/confirm/describe-failure'
import type { GameSession, ProgressListener } from '@shared/engine/game-session'
import { InputError } from '@shared/errors'
import { createWorld } from '@shared/mechanics'
import { join } from '@shared/paths'
import { Simulation } from '@shared/physics/simulation'
import { runJob } from '@renderer/analysis-worker/client'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import { useEngineStore } from '@renderer/features/engine/engine-store'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useProject } from '@renderer/project/project-store'
import { showToast } from '@renderer/workbench/notifications'
import { useSettings } from '@renderer/workbench/settings-store'
import { getFailureRegion } from './failure-layout'

interface ConfirmationResult {
  confirmation: LevelConfirmation
  level: GameLevel
  /** The number of the level's coins, with those that have no proof. */
  coinCount: number
  /** What the result depends on. */
  input: AnalysisInput
  game: object | null
}

/** The result of following the active level's proofs in Godot. */
export const useConfirmStore = defineStore('confirm', () => {
  const analysis = useAnalysis()
  const documents = useDocuments()
  const engine = useEngineStore()
  const resultsByTab = shallowReactive(new WeakMap<Tab, ConfirmationResult>())

  const result = computed(() => (documents.activeTab && resultsByTab.get(documents.activeTab)) ?? null)
  const isGameLevel = computed(() => {
    void documents.revision
    return Boolean(documents.activeTab?.lattice && documents.activeDocument?.level.gameScene)
  })
  const hasRoute = computed(() => analysis.viewModel?.report.goal?.status === 'reachable')
  const hasProofs = computed(() => hasRoute.value || Boolean(analysis.viewModel?.verdictCounts.coins.reachable))
  const canConfirm = computed(() => isGameLevel.value && engine.canRunJob && hasProofs.value)
  const canWatch = computed(() => canConfirm.value && hasRoute.value)
  const isStale = computed(() => {
    void analysis.revision
    if (!result.value) return false
    if (analysis.errorMessage || useGame().game !== result.value.game) return true
    return !dequal(analysis.createInput(documents.activeDocument!.level), result.value.input)
  })

  const goalWarning = computed(() => {
    const route = result.value?.confirmation.route
    if (!route?.failure || isStale.value) return undefined
    return { text: 'Not confirmed', detail: summariseRouteFailure(route, route.failure) }
  })

  async function confirmTab(tab: Tab, session: GameSession, reportProgress: ProgressListener) {
    const { confirmLevel } = await import('@shared/engine/confirm/confirm-level')
    const { listExitPaths } = await import('@shared/engine/confirm/list-exits')
    reportProgress({ message: 'Finding proofs' })
    await until(() => analysis.isSettled).toBe(true)
    if (documents.activeTab !== tab) throw new InputError(`${tab.title} is no longer the active level`)
    if (analysis.errorMessage) throw new InputError(analysis.errorMessage)
    const input = structuredClone(analysis.createInput(tab.document.level))
    const coinCount = analysis.viewModel!.report.coins.length
    const { game } = useGame()
    const simulation = new Simulation(createWorld(input.level), input.profile)
    const scenePath = tab.document.level.gameScene!
    const sceneFilePath = join(game!.directory, scenePath)
    const exitPaths = await listExitPaths(sceneFilePath, useProject().createSource(sceneFilePath))
    const level = { scenePath, lattice: tab.lattice!, simulation, exitPaths }
    const proofs = (await runJob('getLevelProofs', undefined))!
    const confirmation = await confirmLevel(session, level, proofs, reportProgress)
    return { confirmation, level, coinCount, input, game }
  }

  async function confirmActiveLevel(): Promise<void> {
    const tab = documents.activeTab!
    const nextResult = await engine.runJob({ title: 'Confirming in Godot' }, (session, reportProgress) =>
      confirmTab(tab, session, reportProgress),
    )
    if (!nextResult) return
    resultsByTab.set(tab, nextResult)
    useSettings().showPanel('problems')
    const failure = nextResult.confirmation.route?.failure
    if (failure && documents.activeTab === tab) useViewport().revealRegion(getFailureRegion(failure))
  }

  /** Shows the run that the confirmation made, so it confirms first if there is no current result. */
  async function watchRoute(): Promise<void> {
    if (!result.value || isStale.value) await confirmActiveLevel()
    const route = result.value?.confirmation.route
    if (!route || isStale.value) return
    const { level } = result.value
    const watched = await engine.runJob({ title: 'Watching in Godot', isVisible: true }, async (session, report) => {
      report({ message: 'Playing the route' })
      return (await import('@shared/engine/confirm/watch-route')).watchRoute(session, level, route.gameInputs)
    })
    if (watched && route.isConfirmed && !watched.isGoalTouched)
      showToast('This run ended before the goal. The game may use random numbers.', {
        kind: 'warning',
      })
  }

  function closeResult(): void {
    if (documents.activeTab) resultsByTab.delete(documents.activeTab)
  }

  return {
    result,
    isStale,
    goalWarning,
    isGameLevel,
    canConfirm,
    canWatch,
    confirmActiveLevel,
    watchRoute,
    closeResult,
  }
})
