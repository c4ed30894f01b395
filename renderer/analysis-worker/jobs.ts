import { analyseAllCoins } from '@shared/analysis/all-coins'
import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { Report } from '@shared/analysis/report/report'
import type { GapEnds } from '@shared/analysis/diagnosis/probe-ends'
import type { InspectedTarget } from '@shared/analysis/diagnosis/problem'
import { analyseWithoutItems, createProgressionMap } from '@shared/analysis/progression-map/progression-map'
import { getLevelProofs } from '@shared/engine/confirm/level-proofs'
import type { Point, Region } from '@shared/level/level'
import { AnalysisSession } from './analysis-session'
import { checkLevel, explainInLevel, previewGoal, type ExplanationRequest } from './batch-jobs'
import {
  serializeViewModel,
  deserializeInput,
  type SerializedAnalysisInput,
  type SerializedViewModel,
} from './serialization'
import type { AnalysisViewModel } from './view-model'
import { checkWorld } from './world-check'

const session = new AnalysisSession()

function* serializeViewModels(viewModels: Generator<AnalysisViewModel | void>): Generator<SerializedViewModel | void> {
  for (const viewModel of viewModels) yield viewModel ? serializeViewModel(viewModel) : undefined
}

/** The worker's jobs, in descending priority. Each yields its responses, and undefined between work slices. */
export const JOBS = {
  *getProof(target: InspectedTarget) {
    yield session.getProof(target)
  },
  *getLevelProofs() {
    yield session.loaded && getLevelProofs(session.loaded.analysis)
  },
  *getProfileAt(foothold: Point) {
    yield session.getProfileAt(foothold)
  },
  *probeGap(ends: GapEnds) {
    const probe = yield* session.probeGap(ends)
    yield probe
  },
  *findLandingCells({ platform, focus }: { platform: Region; focus: Point }) {
    yield session.findLandingCells(platform, focus)
  },
  loadLevel({ tabId, input }: { tabId: string; input: SerializedAnalysisInput }) {
    return serializeViewModels(session.loadLevel(tabId, deserializeInput(input)))
  },
  *judgeGap(ends: GapEnds) {
    const verdict = yield* session.judgeGap(ends)
    if (verdict) yield verdict
  },
  *explainTarget(request: ExplanationRequest) {
    yield* explainInLevel(session.loaded, request)
  },
  *analyseAllCoins() {
    const { loaded } = session
    if (loaded?.findings) yield yield* analyseAllCoins(loaded.input, loaded.findings.report)
  },
  *analyseWithoutItems(excludedIds: string[]) {
    if (session.loaded) yield yield* analyseWithoutItems(session.loaded.input, excludedIds)
  },
  *mapProgression() {
    const { loaded } = session
    if (loaded?.findings) yield yield* createProgressionMap(loaded.input, loaded.findings.report)
  },
  checkWorld,
  *mapWorldProgression({ input, report }: { input: AnalysisInput; report: Report }) {
    yield yield* createProgressionMap(input, report)
  },
  previewGoal,
  checkLevel,
}
