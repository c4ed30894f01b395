import { GOAL } from '../../level/cells'
import { getCellRegion, uniteRegions } from '../../level/geometry'
import { SIDES, type Point, type Region, type Side } from '../../level/level'
import { clamp } from '../../numbers'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'

/** Goal cells that touch, at a side or a corner, or else one exit edge. Reaching any of its cells reaches it. */
export interface GoalGroup {
  /** For an exit, the row or column just outside the level. */
  region: Region
  /** One of its cells: the first in reading order. */
  cell: Point
  exitSide?: Side
}

function getExitRegion({ width, height }: World, side: Side): Region {
  if (side === 'left' || side === 'right') return { x: side === 'left' ? -1 : width, y: 0, width: 1, height }
  return { x: 0, y: side === 'top' ? -1 : height, width, height: 1 }
}

export class GoalGroups {
  readonly groups: GoalGroup[] = []
  private readonly groupsByCell = new Map<number, GoalGroup>()

  constructor(private readonly world: World) {
    const cells = world.entities.filter(({ kind, x, y }) => kind === 'goal' && world.containsCell(x, y))
    for (const { x, y } of cells.sort((a, b) => a.y - b.y || a.x - b.x))
      if (!this.findGroupAt(x, y)) this.addConnectedCells({ x, y })
    for (const exitSide of SIDES.filter((side) => world.edges[side] === 'exit')) {
      const region = getExitRegion(world, exitSide)
      this.groups.push({ region, cell: { x: region.x, y: region.y }, exitSide })
    }
  }

  private addConnectedCells(first: Point): void {
    const { world, groupsByCell } = this
    const group = { region: getCellRegion(first), cell: first }
    this.groups.push(group)
    groupsByCell.set(first.y * world.width + first.x, group)
    const queue = [first]
    for (const cell of queue)
      for (let y = cell.y - 1; y <= cell.y + 1; y++)
        for (let x = cell.x - 1; x <= cell.x + 1; x++) {
          if (!world.containsCell(x, y) || !(world.getFlags(x, y) & GOAL) || groupsByCell.has(y * world.width + x))
            continue
          groupsByCell.set(y * world.width + x, group)
          group.region = uniteRegions(group.region, getCellRegion({ x, y }))
          queue.push({ x, y })
        }
  }

  findGroupAt(x: number, y: number): GoalGroup | undefined {
    const { world } = this
    if (world.containsCell(x, y)) return this.groupsByCell.get(y * world.width + x)
    // As in `World`, the left and right edges own the corners.
    const side = x < 0 ? 'left' : x >= world.width ? 'right' : y < 0 ? 'top' : 'bottom'
    return this.groups.find(({ exitSide }) => exitSide === side)
  }
}

/** Visits each goal cell that a player triggers. A cell beyond an exit is clamped to the ring around the level. */
export function forEachTriggeredGoal(
  simulation: Simulation,
  player: Player,
  visit: (x: number, y: number) => void,
): void {
  const { collider, world } = simulation
  const right = collider.getLastCellIndex(player.x + collider.width)
  const bottom = collider.getLastCellIndex(player.y + player.height)
  for (let y = collider.getFirstCellIndex(player.y); y <= bottom; y++)
    for (let x = collider.getFirstCellIndex(player.x); x <= right; x++)
      if (simulation.triggersCell(player, x, y, GOAL)) visit(clamp(x, -1, world.width), clamp(y, -1, world.height))
}
