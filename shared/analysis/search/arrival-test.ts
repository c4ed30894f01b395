import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { isOnSpan } from '../../state-space/node-index'
import { forEachTriggeredGoal, type GoalGroups } from './goal-groups'
import type { AnalysisContext } from './analysis-context'

/** In cells. */
const POSITION_TOLERANCE = 1e-6

/** Returns a test for whether a real player has arrived at `node`. Without `goalGroups`, any win arrives at a goal. */
export function createArrivalTest(
  node: BoundNode,
  { simulation, bound }: AnalysisContext,
  goalGroups?: GoalGroups,
): (player: Player) => boolean {
  const { tile } = simulation
  const { rule } = node

  function isInside(player: Player): boolean {
    const x = player.x / tile
    if (x < node.x0 - POSITION_TOLERANCE || x > node.x1 + POSITION_TOLERANCE) return false
    const feetY = (player.y + player.height) / tile
    if (node.surface) return isOnSpan({ x0: x, x1: x, y0: feetY, y1: feetY }, node)
    return feetY >= node.y0 - POSITION_TOLERANCE && feetY <= node.y1 + POSITION_TOLERANCE
  }

  function visitsCell(method: 'forEachOccupiedFoothold' | 'forEachCoin' | 'forEachItem', player: Player): boolean {
    let isVisited = false
    simulation[method](player, (x, y) => (isVisited ||= x === node.column && y === node.row))
    return isVisited
  }

  function triggersGroup(player: Player, groups: GoalGroups): boolean {
    const group = groups.findGroupAt(node.column, node.row)
    let isTriggered = false
    forEachTriggeredGoal(simulation, player, (x, y) => (isTriggered ||= groups.findGroupAt(x, y) === group))
    return isTriggered
  }

  const isInState = (player: Player) => player.outcome === 'playing' && bound.states.getStateId(player) === node.stateId
  const isNearColumn = (player: Player) => Math.abs(player.x / tile - node.column) < bound.nodes.bodyWidth + 1

  if (node.kind === 'goal')
    return (player) => player.outcome === 'won' && (!goalGroups || triggersGroup(player, goalGroups))
  if (node.kind === 'coin') return (player) => isNearColumn(player) && visitsCell('forEachCoin', player)
  if (node.kind === 'item') return (player) => isNearColumn(player) && visitsCell('forEachItem', player)
  if (node.kind === 'foothold')
    return (player) => player.grounded && isInside(player) && visitsCell('forEachOccupiedFoothold', player)
  if (rule) return (player) => isInside(player) && (rule.isActingOn?.(player, node) ?? true) && isInState(player)
  return (player) => player.grounded && isInside(player) && isInState(player)
}
