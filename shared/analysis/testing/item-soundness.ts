import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { runToCompletion } from '../../slices'
import type { SeededRandom } from '../../testing/seeded-random'
import { BoundResult } from '../bound/bound-result'
import { ItemBound, type Closure, type RefinementPolicy } from '../progression/item-bound'
import { ItemCatalogue } from '../progression/item-catalogue'
import { OrderedBound } from '../progression/ordered-bound'
import { PossibleItems } from '../progression/possible-items'
import type { Target } from '../report/report'
import { createSettledAnalysis, listFootholds } from './analyse'
import { isValidProof, runRandomRollouts } from './random-play'

function isAllowed(result: BoundResult, target: Target): boolean {
  if (result.unboundedReason) return true
  if (target.kind === 'goal') return result.anyGoalFlags !== 0
  return (
    (target.kind === 'coin' ? result.getCoinFlags(target.x, target.y) : result.getFootholdFlags(target.x, target.y)) !==
    0
  )
}

/** The fixed point and the ordered bound from `player`, as far as each exists. No proof guides them. */
function computeBounds(itemBound: ItemBound, player: Player, level: number): Map<string, BoundResult> {
  const { catalogue } = itemBound
  const policy: RefinementPolicy | null = level > 0 ? { level, isProved: () => false, isInQuestion: () => true } : null
  const results = new Map<string, BoundResult>()
  const items = new PossibleItems(catalogue, player)
  const origins = runToCompletion(itemBound.findFixedPoint(player, items, policy))
  if (!origins) return results

  const [fixedPoint, ordered] = [new BoundResult(catalogue.world), new BoundResult(catalogue.world)]
  function* addClosure(result: BoundResult, closure: Closure): Generator<void, boolean> {
    yield* result.addClosure(closure, {
      knowsReturns: false,
      isOpenGoal: (node) => itemBound.mayWinAt(node, closure.items),
    })
    return true
  }
  for (const origin of origins)
    runToCompletion(addClosure(fixedPoint, runToCompletion(itemBound.getClosure(origin, items, policy))))
  results.set('the fixed point', fixedPoint)
  const visit = (closure: Closure) => addClosure(ordered, closure)
  if (runToCompletion(new OrderedBound(itemBound, items, policy, 1).visitClosures(player, visit)))
    results.set('the ordered bound', ordered)
  return results
}

/** Describes a target that random play reaches outside the bound, from the start or from a later state at rest. */
export function findItemBoundCounterexample(
  simulation: Simulation,
  random: SeededRandom,
  { roundCount = 300, level = 0 } = {},
): string | null {
  const itemBound = new ItemBound(new ItemCatalogue(simulation), 1)
  const restingStates = runRandomRollouts(simulation, random, roundCount).states.filter(
    ({ grounded, vx }) => grounded && vx === 0,
  )
  for (const start of [simulation.spawn(), ...restingStates.slice(-1)]) {
    const { reachedTargets } = runRandomRollouts(simulation, random, roundCount, start)
    for (const [name, result] of computeBounds(itemBound, start, level)) {
      const missed = reachedTargets.find((target) => !isAllowed(result, target))
      if (missed)
        return `${name} from ${JSON.stringify(simulation.describePlayer(start))} lacks ${JSON.stringify(missed)}`
    }
  }
  return null
}

/** Describes a proof that does not replay, or a trap from which random play wins. */
export function findItemVerdictCounterexample(
  simulation: Simulation,
  random: SeededRandom,
  roundCount = 300,
): string | null {
  const analysis = createSettledAnalysis(simulation, { skipWindows: true })
  const report = analysis.getReport()
  if (report.goal?.status === 'reachable' && !isValidProof(simulation, report.goal.inputs, { kind: 'goal' }))
    return 'the win does not replay'
  for (const { x, y, status } of listFootholds(report)) {
    const target = { kind: 'foothold', x, y } as const
    if (status === 'reachable' && !isValidProof(simulation, analysis.getProof(target), target))
      return `the proof of ${x}, ${y} does not replay`
  }
  for (const { x, y, trap, kind } of report.trapSites) {
    if (trap === 'unknown' || kind !== 'floor') continue
    const player = simulation.spawn()
    for (const buttons of analysis.getTrapInputs({ x, y })!) simulation.step(player, buttons)
    if (!player.grounded || player.outcome !== 'playing')
      return `the run into the trap at ${x}, ${y} does not end on a floor`
    const { reachedTargets, hasDied } = runRandomRollouts(simulation, random, roundCount, player)
    if (reachedTargets.some((target) => target.kind === 'goal')) return `a run wins from the trap at ${x}, ${y}`
    if (trap === 'stuck' && hasDied) return `a run dies from the trap at ${x}, ${y}`
  }
  return null
}
