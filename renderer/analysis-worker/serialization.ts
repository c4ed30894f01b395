import type { MergedReport } from '@shared/analysis/presentation/stale-verdicts'
import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { Entity } from '@shared/level/entities'
import type { AnalysisViewModel } from './view-model'

const VALUES_PER_COIN = 3

// Structured cloning of thousands of small objects blocks the window for a frame. Strings and typed arrays do not.

type CoinVerdict = MergedReport['coins'][number]

export interface SerializedAnalysisInput extends AnalysisInput {
  entities: string
}

export interface SerializedViewModel extends AnalysisViewModel {
  coinVerdicts: Omit<CoinVerdict, 'x' | 'y'>[]
  /** For each coin: x, y and an index into `coinVerdicts`. */
  coins: Uint16Array
}

/** Keyed by identity: `level.entities` is replaced, never mutated. */
const entityJsonCache = new WeakMap<Entity[], string>()

export function serializeInput(input: AnalysisInput): SerializedAnalysisInput {
  const { entities } = input.level
  const entitiesJson = entityJsonCache.get(entities) ?? JSON.stringify(entities)
  entityJsonCache.set(entities, entitiesJson)
  return { ...input, level: { ...input.level, entities: [] }, entities: entitiesJson }
}

export const deserializeInput = ({ entities, ...input }: SerializedAnalysisInput): AnalysisInput => ({
  ...input,
  level: { ...input.level, entities: JSON.parse(entities) as Entity[] },
})

export function serializeViewModel(viewModel: AnalysisViewModel): SerializedViewModel {
  const coinVerdicts: SerializedViewModel['coinVerdicts'] = []
  const coins = new Uint16Array(VALUES_PER_COIN * viewModel.report.coins.length)
  viewModel.report.coins.forEach(({ x, y, status, reason, withinMargin, trap, stale }, index) => {
    let verdictIndex = coinVerdicts.findIndex(
      (verdict) =>
        verdict.status === status &&
        verdict.reason === reason &&
        verdict.withinMargin === withinMargin &&
        verdict.trap === trap &&
        verdict.stale === stale,
    )
    if (verdictIndex < 0) verdictIndex = coinVerdicts.push({ status, reason, withinMargin, trap, stale }) - 1
    coins.set([x, y, verdictIndex], VALUES_PER_COIN * index)
  })
  return { ...viewModel, report: { ...viewModel.report, coins: [] }, coinVerdicts, coins }
}

export function deserializeViewModel({ coinVerdicts, coins, ...viewModel }: SerializedViewModel): AnalysisViewModel {
  for (let offset = 0; offset < coins.length; offset += VALUES_PER_COIN) {
    const { status, reason, withinMargin, trap, stale } = coinVerdicts[coins[offset + 2]]
    viewModel.report.coins.push({ x: coins[offset], y: coins[offset + 1], status, reason, withinMargin, trap, stale })
  }
  return viewModel
}
