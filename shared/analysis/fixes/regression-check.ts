import type { Profile } from '../../physics/profile'
import { tryAnalyseLevel, type AnalysisInput } from '../diagnosis/level-check'
import { findNewProblems } from '../diagnosis/problem-diff'
import type { Problem } from '../diagnosis/problem'
import { listProblems, type Findings } from '../diagnosis/problems'
import type { Task } from '../diagnosis/tasks'
import { isLatentProblem } from './latent-problems'

/** Another level that uses the same project profile, so that a change to the profile affects it. */
export interface DependentLevel {
  name: string
  input: AnalysisInput
}

/** Compares the problems after a candidate fix with those before it. */
export class RegressionCheck {
  private readonly baselines = new Map<AnalysisInput, { findings: Findings; problems: Problem[] } | null>()

  /** `findings` are those of `input`. Passing them saves one analysis. */
  constructor(
    readonly input: AnalysisInput,
    private readonly dependentLevels: DependentLevel[] = [],
    findings?: Findings,
  ) {
    if (findings) this.baselines.set(input, { findings, problems: listProblems(findings) })
  }

  /** The text of the first problem that `after` adds to this level or, through its profile, to a dependent level. */
  *findRegression(after: Findings): Task<string | null> {
    const ownProblem = yield* this.findNewProblem(this.input, after)
    if (ownProblem) return ownProblem.text
    const { profile } = after.simulation
    return profile === this.input.profile ? null : yield* this.findDependentRegression(profile)
  }

  private *findDependentRegression(profile: Profile): Task<string | null> {
    for (const { name, input } of this.dependentLevels) {
      const after = yield* tryAnalyseLevel({ ...input, profile })
      const problem = after && (yield* this.findNewProblem(input, after))
      if (problem) return `${problem.text} (in ${name})`
    }
    return null
  }

  private *findNewProblem(input: AnalysisInput, after: Findings): Task<Problem | undefined> {
    if (!this.baselines.has(input)) {
      const before = yield* tryAnalyseLevel(input)
      this.baselines.set(input, before && { findings: before, problems: listProblems(before) })
    }
    const baseline = this.baselines.get(input)
    for (const problem of findNewProblems(baseline?.problems ?? [], listProblems(after), input.level))
      if (!baseline || !(yield* isLatentProblem(problem, baseline.findings, after))) return problem
    return undefined
  }
}
