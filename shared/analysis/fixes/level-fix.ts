import { FixSelector, type FixSearchResult } from './fix-selector'
import type { FixTrial, TerrainEdit } from './fix-trial'
import { listLevelFixCandidates } from './level-fix-candidates'
import { listPathFixCandidates } from './path-fix-candidates'
import { listShapeFixCandidates } from './shape-fix-candidates'
import type { Task } from '../diagnosis/tasks'

export interface LevelFix extends TerrainEdit {
  text: string
}

/** Finds the smallest candidate edit that is proved to open the way and adds no problem. */
export function* findLevelFix(trial: FixTrial): Task<FixSearchResult<LevelFix>> {
  const { question, miss } = trial
  const selector = new FixSelector<LevelFix>()
  const candidates = [listPathFixCandidates, listShapeFixCandidates, listLevelFixCandidates].flatMap((list) =>
    list(question, miss),
  )
  for (const { fix, bypassesMiss } of candidates.sort((a, b) => a.size - b.size)) {
    if (!bypassesMiss && !(yield* trial.resolvesMiss(fix))) continue
    selector.addCandidate(fix, yield* trial.verifyFix(fix))
    if (selector.isComplete) break
  }
  return selector.result
}
