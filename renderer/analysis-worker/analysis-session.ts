import { Analysis } from '@shared/analysis/analysis'
import { createFindings, type AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import { findLandingCells } from '@shared/analysis/diagnosis/local-reach'
import {
  createGoallessSimulation,
  judgeGap,
  probeGap,
  type Probe,
  type ProbeContext,
} from '@shared/analysis/diagnosis/probe'
import { relocateGapEnds, type GapEnds } from '@shared/analysis/diagnosis/probe-ends'
import type { InspectedTarget } from '@shared/analysis/diagnosis/problem'
import type { Findings } from '@shared/analysis/diagnosis/problems'
import type { Task } from '@shared/analysis/diagnosis/tasks'
import type { Verdict } from '@shared/analysis/report/report'
import { hasAbilities } from '@shared/level/entities'
import { expandRegion } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { playInputs } from '@shared/playtest/runs'
import { createViewModel, type AnalysisViewModel } from './view-model'

export interface LoadedLevel {
  tabId: string
  input: AnalysisInput
  simulation: Simulation
  analysis: Analysis
  /** As of the latest view model, and null before the first. */
  findings: Findings | null
  /** The surroundings of the last edit, if it was small. */
  editedRegion?: Region
  /** For the gap probe. Created on first use. */
  probeSimulation?: Simulation
}

/** A view model is emitted once `editedRegion` has its verdicts, and otherwise at growing intervals. */
const FIRST_UPDATE_MS = 30
const MIN_UPDATE_INTERVAL_MS = 25
const MAX_UPDATE_INTERVAL_MS = 250
/** Rendering a large view model costs a frame, so the maximum interval grows by 1 ms for this many cells. */
const CELLS_PER_EXTRA_MS = 2000
/** The interval is at least this multiple of the time that the last view model took to build. */
const MIN_INTERVAL_TO_BUILD_RATIO = 6
const EDIT_MARGIN_CELLS = 12
const MAX_SMALL_EDIT_CELLS = 1000
/** The previous problem list is kept this long after an edit, so that it does not flicker during a stroke. */
const KEEP_PROBLEMS_MS = 600

/** The incremental analysis of the active level, and the queries that use it. */
export class AnalysisSession {
  loaded: LoadedLevel | null = null
  private latest: { tabId: string; viewModel: AnalysisViewModel } | null = null

  constructor(private readonly getTimeMs = () => performance.now()) {}

  /**
   * Loads `input` before it returns, so that later queries see it, and returns the stream of its view models.
   * If it throws, no level is loaded.
   */
  loadLevel(tabId: string, input: AnalysisInput): Generator<AnalysisViewModel | void> {
    const previous = this.loaded
    this.loaded = null
    this.loaded = updateLoadedLevel(previous, tabId, input)
    return this.streamViewModels(this.loaded)
  }

  /** The witness of the trap at `target` if it has one, and otherwise its proof. */
  getProof(target: InspectedTarget): Uint8Array | null {
    const analysis = this.loaded?.analysis
    if (!analysis || target.kind === 'checkpoint') return null
    const witness = target.kind === 'foothold' || target.kind === 'mechanic' ? analysis.getTrapInputs(target) : null
    if (witness || target.kind === 'mechanic') return witness
    return analysis.getProof(target)?.slice() ?? null
  }

  findLandingCells(platform: Region, focus: Point): Point[] {
    if (!this.loaded || !this.latest) return []
    const { report } = this.latest.viewModel
    const getProfileAt = (cell: Point) => this.getProfileAt(cell)!
    return findLandingCells({ terrain: this.loaded.input.level, report, getProfileAt }, platform, focus)
  }

  /** The profile with the abilities that the proof of `foothold` arrives with. Null if no level is loaded. */
  getProfileAt(foothold: Point): Profile | null {
    if (!this.loaded) return null
    const { simulation, analysis } = this.loaded
    const proof = hasAbilities(simulation.world) && analysis.getProof({ kind: 'foothold', ...foothold })
    return proof ? simulation.getVariant(playInputs(simulation, proof)).profile : simulation.profile
  }

  *probeGap(draggedEnds: GapEnds): Task<Probe | null> {
    if (!this.loaded) return null
    const ends = relocateGapEnds(this.loaded.simulation.world, draggedEnds)
    return ends && (yield* probeGap(createProbeContext(this.loaded), ends))
  }

  *judgeGap(ends: GapEnds): Task<Verdict | null> {
    return this.loaded && (yield* judgeGap(createProbeContext(this.loaded), ends))
  }

  private *streamViewModels(loaded: LoadedLevel): Generator<AnalysisViewModel | void> {
    const { analysis, input } = loaded
    const startMs = this.getTimeMs()
    const maxIntervalMs = MAX_UPDATE_INTERVAL_MS + input.level.cells.length / CELLS_PER_EXTRA_MS
    let dueMs = startMs + FIRST_UPDATE_MS
    let pendingRegion = loaded.editedRegion
    const task = analysis.runUntilSettled()
    while (!task.next().done) {
      const nowMs = this.getTimeMs()
      if (pendingRegion && !analysis.isPendingIn(pendingRegion)) {
        pendingRegion = undefined
        dueMs = nowMs
      }
      if (nowMs < dueMs) {
        yield
        continue
      }
      yield this.updateViewModel(loaded, startMs)
      const intervalMs = clamp((nowMs - startMs) / 2, MIN_UPDATE_INTERVAL_MS, maxIntervalMs)
      dueMs = nowMs + Math.max(intervalMs, MIN_INTERVAL_TO_BUILD_RATIO * (this.getTimeMs() - nowMs))
    }
    yield this.updateViewModel(loaded, startMs)
  }

  private updateViewModel(loaded: LoadedLevel, startMs: number): AnalysisViewModel {
    const { tabId, input, simulation, analysis } = loaded
    const previous = this.latest?.tabId === tabId ? this.latest.viewModel : null
    loaded.findings = createFindings(input, simulation, analysis.getReport())
    const viewModel = createViewModel(loaded.findings, previous, this.getTimeMs() - startMs < KEEP_PROBLEMS_MS)
    this.latest = { tabId, viewModel }
    return viewModel
  }
}

function updateLoadedLevel(previous: LoadedLevel | null, tabId: string, input: AnalysisInput): LoadedLevel {
  const { level, profile, effort, smallestWindowTicks } = input
  const options = { effort, smallestWindowTicks }
  const simulation = new Simulation(createWorld(level), profile)
  const isSameAnalysis =
    previous?.tabId === tabId &&
    previous.input.effort === effort &&
    previous.input.smallestWindowTicks === smallestWindowTicks
  if (!isSameAnalysis) return { tabId, input, simulation, analysis: new Analysis(simulation, options), findings: null }

  // Unlike a sum of edits, the diff of two simulations is correct whichever requests were skipped.
  const { analysis } = previous
  const diff = analysis.update(simulation)
  const isSmallEdit = diff.scope === 'local' && diff.region.width * diff.region.height <= MAX_SMALL_EDIT_CELLS
  const editedRegion = isSmallEdit ? expandRegion(diff.region, EDIT_MARGIN_CELLS) : undefined
  return { tabId, input, simulation, analysis, findings: null, editedRegion }
}

function createProbeContext(loaded: LoadedLevel): ProbeContext {
  loaded.probeSimulation ??= createGoallessSimulation(loaded.input.level, loaded.simulation.profile)
  return { simulation: loaded.probeSimulation, analysis: loaded.analysis, report: loaded.findings?.report ?? null }
}
