import { CONDITIONAL_GOAL, GOAL, HITBOX } from '../level/cells'
import { isConditionalGoal } from '../level/entities'
import type { Point } from '../level/level'
import { EPSILON } from '../physics/tolerances'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { World } from '../physics/world'
import type { BoxContact } from '../state-space/bound-rule'
import type { ExpansionRecorder } from '../state-space/expansion-recorder'
import { getItemIndex } from './item-index'
import { getCoinCount, getKeyCount } from './item-state'
import { defineMechanic } from './mechanic'

/** What a player holds, or may hold. */
export interface Holdings {
  coinCount: number
  hasKey(color: string): boolean
}

export function getHoldings(world: World, player: Player): Holdings {
  return { coinCount: getCoinCount(player), hasKey: (color) => getKeyCount(world, player, color) > 0 }
}

/** Whether the conditions of a goal in `cell` are met. An exit has none. */
export function isGoalOpen(world: World, cell: Point, holdings: Holdings): boolean {
  const items = getItemIndex(world)
  const goals = world.containsCell(cell.x, cell.y)
    ? items.getEntitiesAt(cell).filter(({ kind }) => kind === 'goal')
    : []
  return (
    goals.length === 0 ||
    goals.some(
      (goal) =>
        holdings.coinCount >= items.getRequiredCoins(goal) &&
        (goal.requiredKey === undefined || holdings.hasKey(goal.requiredKey)),
    )
  )
}

/** Whether `Challenge.needsAllCoins` is met. */
export const meetsChallenge = (world: World, { coinCount }: Holdings): boolean =>
  !world.needsAllCoins || coinCount >= getItemIndex(world).coins.length

const NO_HOLDINGS: Holdings = { coinCount: 0, hasKey: () => false }

function triggersGoal(player: Player, simulation: Simulation): boolean {
  const { collider, world } = simulation
  const holdings = getHoldings(world, player)
  const right = collider.getLastCellIndex(player.x + collider.width)
  const bottom = collider.getLastCellIndex(player.y + player.height)
  for (let y = collider.getFirstCellIndex(player.y); y <= bottom; y++)
    for (let x = collider.getFirstCellIndex(player.x); x <= right; x++)
      if (simulation.triggersCell(player, x, y, GOAL) && isGoalOpen(world, { x, y }, holdings)) return true
  return false
}

/**
 * The positions from `x0` to `x1` that may be grounded. Without a landing, that takes a level move from the floor on
 * the tick before, when the player was in the source node.
 */
function getStandingInterval({ box, isGrounded }: BoxContact, recorder: ExpansionRecorder, x0: number, x1: number) {
  if (isGrounded) return { x0, x1 }
  const { source, maxGroundDx } = recorder
  const floorY = box.bottom + 1
  if (box.y1 < floorY - EPSILON || source.y0 > floorY + EPSILON || source.y1 < floorY - EPSILON) return null
  const interval = { x0: Math.max(x0, source.x0 - maxGroundDx), x1: Math.min(x1, source.x1 + maxGroundDx) }
  return interval.x0 <= interval.x1 ? interval : null
}

/** A goal or an exit edge. Overlapping it wins, given the coins and the key that it requires. */
export const goal = defineMechanic({
  id: 'goal',
  cells: [],
  flags: GOAL,
  preservesRunUp: true,

  simulate(simulation) {
    const { world } = simulation
    const hasConditions = world.entities.some(isConditionalGoal)
    return {
      onContact(player, flags) {
        if ((flags & HITBOX || hasConditions) && !triggersGoal(player, simulation)) return
        player.outcome = meetsChallenge(world, getHoldings(world, player)) ? 'won' : 'dead'
      },
    }
  },

  bound: ({ simulation: { world }, cells, nodes, recorder }) => ({
    contactFlags: GOAL | CONDITIONAL_GOAL,
    ...(world.entities.some(isConditionalGoal) && {
      maskFlags: (flags, x, y) =>
        flags & GOAL && !isGoalOpen(world, { x, y }, NO_HOLDINGS) ? (flags & ~GOAL) | CONDITIONAL_GOAL : flags,
    }),
    onContact(contact) {
      const { box } = contact
      contact.forEachCell(GOAL | CONDITIONAL_GOAL, recorder.addGoalEdge)
      // No span contains a winning position, but the winning tick may still stand in a foothold.
      const winning = cells.selectOverlapping(contact.intervals, box, GOAL)
      for (let index = 0; index < winning.length; index += 2) {
        const standing = getStandingInterval(contact, recorder, winning[index], winning[index + 1])
        if (standing) nodes.forEachFoothold(standing, box.bottom + 1, recorder.addFootholdEdge)
      }
      contact.intervals = cells.selectClear(contact.intervals, box, GOAL)
    },
    restrictSpan: (intervals, box) => cells.selectClear(intervals, box, GOAL),
  }),
})
