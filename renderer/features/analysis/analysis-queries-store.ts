import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Explanation } from '@shared/analysis/fixes/explanation'
import type { LevelFix } from '@shared/analysis/fixes/level-fix'
import type { Probe } from '@shared/analysis/diagnosis/probe'
import type { InspectedTarget, Problem } from '@shared/analysis/diagnosis/problem'
import { listMarkRegions, getVerdict } from '@shared/analysis/diagnosis/verdict-lookup'
import { formatTarget } from '@shared/analysis/diagnosis/format'
import { formatReplayLabel } from '@shared/analysis/presentation/trap-format'
import type { Verdict } from '@shared/analysis/report/report'
import { showCollision } from '@shared/editing/art'
import { COLLISION_LOCKED_MESSAGE } from '@shared/editing/art'
import { canEditCells } from '@shared/editing/clip'
import { removeShapes, replaceShape } from '@shared/editing/shape-edits'
import { shiftCell } from '@shared/editing/splice'
import { getCellRegion, getRegionBetween } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { capitaliseFirstLetter } from '@shared/text-format'
import { runJob, startJob } from '@renderer/analysis-worker/client'
import { addMark } from './marks'
import { showToast } from '@renderer/workbench/notifications'
import { useAnalysis } from './analysis-store'
import { onEdit, useDocuments } from '@renderer/project/document-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProjectChecks } from './project-checks-store'
import { useViewport } from '@renderer/canvas/viewport-store'

/** The "Why not?" and gap probe queries on the active level. Their results are recomputed after each edit. */
export const useAnalysisQueries = defineStore('analysisQueries', () => {
  const analysis = useAnalysis()
  const documents = useDocuments()
  const profiles = useProfiles()

  /** The subject of "Why not?": a target without a proof, or a trapped foothold. */
  const explainedTarget = shallowRef<InspectedTarget | null>(null)
  const explanation = shallowRef<Explanation>({})
  const verdict = computed(
    () => explainedTarget.value && analysis.viewModel && getVerdict(analysis.viewModel.report, explainedTarget.value),
  )
  /** The level fix under the pointer, which the map previews. */
  const previewedFix = shallowRef<LevelFix | null>(null)
  let shouldRevealMiss = false
  let visitCount = 0

  const gap = shallowRef<{ from: Point; to: Point } | null>(null)
  const probe = shallowRef<Probe | null>(null)

  async function replayProof(target: InspectedTarget): Promise<void> {
    const { activeDocument } = documents
    const { revision } = analysis
    analysis.flushRequest()
    const inputs = await runJob('getProof', target)
    if (activeDocument !== documents.activeDocument || revision !== analysis.revision) return
    const targetVerdict = analysis.viewModel && getVerdict(analysis.viewModel.report, target)
    if (inputs) usePlaytest().startReplay(inputs, { label: formatReplayLabel(target, targetVerdict) })
    else showToast(`${capitaliseFirstLetter(formatTarget(target))} is still being checked.`)
  }

  function explainTarget(target: InspectedTarget): void {
    gap.value = null
    explainedTarget.value = target
    shouldRevealMiss = true
  }

  /** Handles a click: replays a reachable target, explains an unproved one, and does both for a trap. */
  async function inspectTarget(target: InspectedTarget): Promise<void> {
    const targetVerdict = analysis.viewModel && getVerdict(analysis.viewModel.report, target)
    if (!targetVerdict) return
    if (targetVerdict.status !== 'reachable' || targetVerdict.trap) explainTarget(target)
    else explainedTarget.value = null
    if (targetVerdict.status === 'reachable' && target.kind !== 'checkpoint') await replayProof(target)
  }

  function closeQueries(): void {
    explainedTarget.value = gap.value = null
  }

  /** Scrolls to the problem's region, and opens its explanation if it has one. */
  function showProblem({ kind, region, target }: Problem): void {
    closeQueries()
    if (region) useViewport().revealRegion(region)
    if (target && (kind === 'goal' || kind === 'coin' || kind === 'trap' || kind === 'checkpoint'))
      explainTarget(target)
  }

  /** Like `showProblem`, and replays the witness of a trap or a sequence break. */
  async function inspectProblem(problem: Problem): Promise<void> {
    showProblem(problem)
    if (problem.inputs) usePlaytest().startReplay(problem.inputs, { label: problem.text })
    else if (problem.kind === 'trap' && problem.target) await replayProof(problem.target)
  }

  function showNextProblem(): void {
    const locatedProblems = analysis.viewModel?.problems.filter(({ region }) => region) ?? []
    if (locatedProblems.length) showProblem(locatedProblems[visitCount++ % locatedProblems.length])
  }

  function applyLevelFix(): void {
    const document = documents.activeDocument
    const fix = explanation.value.levelFix?.fix
    if (!document || !fix) return
    if (!canEditCells(document.level)) return showToast(COLLISION_LOCKED_MESSAGE, { kind: 'warning' })
    document.transact(fix.text, () => {
      showCollision(document)
      for (const cell of fix.changes) document.paintCells(getCellRegion(cell), cell.value, fix.text)
      if (!fix.shapeChange) return
      const { index, shape } = fix.shapeChange
      const original = document.level.shapes[index]
      if (shape) replaceShape(document, original, shape, fix.text)
      else removeShapes(document, [original])
    })
  }

  function applyProfileFix(): void {
    const fix = explanation.value.profileFix?.fix
    if (fix) profiles.changeActiveProfile(fix.profile, { label: fix.text })
  }

  /** The regions that `markAsOutOfReach` adds. Empty for an exit edge, which has no cells. */
  const markableRegions = computed(() => {
    const document = documents.activeDocument
    const target = explainedTarget.value
    return document && target && analysis.viewModel
      ? listMarkRegions(document.level, analysis.viewModel.report, target)
      : []
  })

  function markAsOutOfReach(): void {
    const document = documents.activeDocument
    const regions = markableRegions.value
    document?.transact('Mark as out of reach', () => regions.forEach((region) => addMark(document, region)))
    closeQueries()
  }

  watch([explainedTarget, () => analysis.isSettled && analysis.revision], async ([target], _, onCleanup) => {
    explanation.value = {}
    previewedFix.value = null
    if (!target || !analysis.isSettled) return
    const hasTrap = Boolean(verdict.value?.trap)
    if (!verdict.value || (verdict.value.status === 'reachable' && !hasTrap)) {
      explainedTarget.value = null
      return
    }
    // A soft-lock is explained by its cause. The other two have no floor to measure a jump from.
    if (verdict.value.cause || target.kind === 'mechanic' || (target.kind === 'coin' && hasTrap)) {
      explanation.value = { miss: null }
      return
    }
    const onResponse = (nextExplanation: Explanation) => {
      explanation.value = nextExplanation
      if (shouldRevealMiss && nextExplanation.miss && usePlaytest().mode === 'off')
        useViewport().revealRegion(getRegionBetween(nextExplanation.miss.from, nextExplanation.miss.to))
      shouldRevealMiss = false
    }
    const onError = () => (explainedTarget.value = null)
    const controller = new AbortController()
    onCleanup(() => controller.abort())
    const dependentLevels = await useProjectChecks().readDependentLevels()
    if (controller.signal.aborted) return
    const request =
      target.kind === 'checkpoint' || (target.kind === 'foothold' && hasTrap)
        ? { target: { kind: 'goal' } as const, trap: target, dependentLevels }
        : { target, dependentLevels }
    controller.signal.onabort = startJob('explainTarget', request, { onResponse, onError })
  })

  // The probe uses the overlay's proofs and route, so it runs again once those are complete.
  watch(
    [gap, () => analysis.revision, () => analysis.viewModel?.report.settled && analysis.viewModel],
    ([ends], _, onCleanup) => {
      if (!ends) {
        probe.value = null
        return
      }
      explainedTarget.value = null
      analysis.flushRequest()
      const onError = () => (gap.value = null)
      function onResponse(probeResult: Probe | null): void {
        probe.value = probeResult
        if (!probeResult || probeResult.hop || probeResult.verdict) return
        const { from, to } = probeResult
        const setVerdict = (verdict: Verdict) => (probe.value = { ...probeResult, verdict })
        onCleanup(startJob('judgeGap', { from, to }, { onResponse: setVerdict, onError }))
      }
      onCleanup(startJob('probeGap', ends, { onResponse, onError }))
    },
  )
  watch(() => documents.activeDocument, closeQueries)
  onEdit(({ splices }) => {
    if (!splices) return
    const ends = gap.value
    const target = explainedTarget.value
    if (ends) gap.value = { from: shiftCell(ends.from, splices), to: shiftCell(ends.to, splices) }
    if (target && target.kind !== 'goal') explainedTarget.value = { ...target, ...shiftCell(target, splices) }
    else if (target?.cell) explainedTarget.value = { kind: 'goal', cell: shiftCell(target.cell, splices) }
  })

  return {
    explainedTarget,
    explanation,
    verdict,
    previewedFix,
    gap,
    probe,
    markableRegions,
    replayProof,
    explainTarget,
    inspectTarget,
    inspectProblem,
    showNextProblem,
    closeQueries,
    applyLevelFix,
    applyProfileFix,
    markAsOutOfReach,
  }
})
