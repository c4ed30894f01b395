import type { Analysis } from '../../analysis/analysis'
import type { LevelProofs } from './confirmation'

/** The route and the coins' proofs of a settled analysis. */
export function getLevelProofs(analysis: Analysis): LevelProofs {
  const { goal, coins } = analysis.getReport()
  return {
    route: goal?.inputs ? { inputs: goal.inputs, jumps: goal.jumps ?? [] } : null,
    coins: coins.flatMap(({ x, y }) => {
      const inputs = analysis.getProof({ kind: 'coin', x, y })
      return inputs ? { x, y, inputs } : []
    }),
  }
}
