import { tryResizeBody } from '../../mechanics/abilities'
import { copyItemState } from '../../mechanics/item-state'
import { clamp } from '../../numbers'
import type { Player } from '../../physics/player'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundNode } from '../../state-space/bound-node'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest } from '../search/walking'
import { createItemStateTest } from './stage-contexts'

/** The positions on `span`, as fractions of its width, that are tried. */
const SPAN_FRACTIONS = [0.5, 0.1, 0.9]

/**
 * A player at rest on `span` with the item state of `holder`, whose context is `context`. `restingStates` are real
 * states with the span's discrete state. One that is on the span is preferred, since it is safe from what moves.
 */
export function createSyntheticPlayer(
  context: AnalysisContext,
  span: BoundNode,
  { holder, restingStates }: { holder: Player; restingStates: readonly Player[] },
): Player | null {
  const { simulation, bound, estimator } = context
  const { tile } = simulation
  const hasItemState = createItemStateTest(holder)
  const isOnSpan = (player: Player) => hasItemState(player) && bound.nodes.findSpanUnder(player) === span
  function replaceItems(state: Player): Player | null {
    const player = state.clone()
    copyItemState(holder, player)
    return tryResizeBody(player, simulation.getVariant(state), simulation) ? player : null
  }
  /** Waits until no timer runs, and returns whether `player` is then at rest on `span`. */
  function settlePlayer(player: Player): boolean {
    do simulation.step(player, 0)
    while (bound.states.hasRunningTimer(player) && isOnSpan(player))
    return player.grounded && brakeToRest(simulation, estimator, player) !== null && isOnSpan(player)
  }

  for (const state of restingStates) {
    const isInColumns = state.x >= span.x0 * tile && state.x <= span.x1 * tile
    const isInRow = Math.abs((state.y + state.height) / tile - span.y1) < 1
    const player = isInColumns && isInRow && simulation.getVariant(state) === simulation && replaceItems(state)
    if (player && settlePlayer(player)) return player
  }
  for (const fraction of restingStates.length > 0 ? SPAN_FRACTIONS : []) {
    const player = replaceItems(restingStates[0])
    if (!player) continue
    const x = span.x0 + fraction * (span.x1 - span.x0)
    const cell = { x: Math.floor(x + bound.nodes.bodyWidth / 2), y: span.row }
    simulation.placeAtRest(player, cell)
    if (span.surface) simulation.collider.standInCell(player, cell)
    else {
      player.x = clamp(x, span.x0 + MIN_PENETRATION, span.x1 - MIN_PENETRATION) * tile
      player.y = span.y1 * tile - player.height
      player.grounded = true
    }
    simulation.finishPlacement(player)
    if (settlePlayer(player)) return player
  }
  return null
}
