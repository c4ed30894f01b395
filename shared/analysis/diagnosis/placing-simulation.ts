import type { Point } from '../../level/level'
import type { CollectedCellList, Player } from '../../physics/player'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import { placePlayer } from '../route/placement'

function translateCells(cells: CollectedCellList | null, origin: Point): CollectedCellList | null {
  return cells && { x: cells.x - origin.x, y: cells.y - origin.y, previous: translateCells(cells.previous, origin) }
}

/**
 * A simulation that spawns players with `placePlayer`. Every sampled jump and search that starts at a cell then starts
 * in the state of `template`, such as Big or with a key, and on the platform that passes through that cell.
 */
export class PlacingSimulation extends Simulation {
  private readonly template: Player | null

  /** `template` is at rest, or null for the initial state. `origin` is the position of a cropped `world`. */
  constructor(world: World, profile: Profile, template: Player | null = null, origin: Point = { x: 0, y: 0 }) {
    super(world, profile)
    this.template = template?.clone() ?? null
    if (this.template) this.template.collectedCells = translateCells(this.template.collectedCells, origin)
  }

  override trySpawn(cell: Point): Player | null {
    return placePlayer(this, cell, this.template)
  }
}
