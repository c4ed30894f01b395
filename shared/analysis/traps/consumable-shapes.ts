import { listActiveMechanics } from '../../mechanics'
import type { ShapeConsumption } from '../../mechanics/mechanic'
import type { Obstacle } from '../../physics/obstacle-index'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Bound } from '../bound/bound'

/** A copy of `player` who has used up every consumable cell. */
export function consumeCells({ model }: Bound, player: Player): Player {
  const exhausted = player.clone()
  const consumableFlags = model.combineFlags((mechanic) => mechanic.consumableFlags)
  model.cells.world.forEachCellWithFlags(consumableFlags, (x, y) => {
    if (!player.hasCollected(x, y)) exhausted.collectedCells = { x, y, previous: exhausted.collectedCells }
  })
  return exhausted
}

/** The shapes of a level that a player can remove for good. */
export class ConsumableShapes {
  private readonly entries: { obstacle: Obstacle; rule: ShapeConsumption }[]

  constructor(private readonly simulation: Simulation) {
    const { world } = simulation
    this.entries = listActiveMechanics(world).flatMap(({ shapeConsumption: rule }) =>
      rule ? world.obstacles.all.filter(rule.isConsumable).map((obstacle) => ({ obstacle, rule })) : [],
    )
  }

  get isEmpty(): boolean {
    return this.entries.length === 0
  }

  /** Those that `player` has not yet begun to use up. */
  listIntact(player: Player): Obstacle[] {
    const { tickRate } = this.simulation
    return this.entries.flatMap(({ obstacle, rule }) => (rule.isIntact(obstacle, player, tickRate) ? obstacle : []))
  }

  listRemoved(player: Player): Obstacle[] {
    return this.entries.flatMap(({ obstacle }) => (this.simulation.isPresent(obstacle, player) ? [] : obstacle))
  }

  /** Whether one is used up, but still present for a while. */
  hasPendingRemoval(player: Player): boolean {
    return this.listIntact(player).length + this.listRemoved(player).length < this.entries.length
  }

  /** Whether `after`, a later state of `before`, has used up a further cell or shape. */
  hasConsumedSince(before: Player, after: Player): boolean {
    return (
      after.collectedCells !== before.collectedCells || this.listIntact(after).length < this.listIntact(before).length
    )
  }

  removeAll(player: Player): void {
    for (const { obstacle, rule } of this.entries) rule.remove(obstacle, player)
  }
}
