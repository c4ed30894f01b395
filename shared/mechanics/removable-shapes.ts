import { REMOVABLE, REMOVAL_REACH } from '../level/cells'
import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import { Placement, type Box } from '../physics/shape-queries'
import type { Simulation } from '../physics/simulation'
import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import type { StateBox } from '../state-space/state-box'

// What locks and breakable blocks share: a player who touches such a shape may remove it for good.

const placement = new Placement()

export function getPlayerBox({ tile, traits }: Simulation, { x, y, height }: Player): Box {
  return { left: x / tile, right: (x + traits.width) / tile, top: y / tile, bottom: (y + height) / tile }
}

/** The obstacles that are present for `player` and that `box` overlaps, in the order of the level's shapes. */
export function listOverlappedObstacles(simulation: Simulation, player: Player, box: Box): Obstacle[] {
  const isOverlapped = (obstacle: Obstacle) => {
    if (obstacle.isStatic || !simulation.isPresent(obstacle, player)) return false
    const offset = simulation.getOffset(obstacle, player)
    placement.obstacle = obstacle
    placement.outline = obstacle.getOutline(null)
    placement.x = obstacle.origin.x + (offset?.x ?? 0)
    placement.y = obstacle.origin.y + (offset?.y ?? 0)
    return placement.getOverlapTop(box) !== Infinity
  }
  const candidates = simulation.world.obstacles.list(box.left, box.right, box.top, box.bottom)
  return candidates.filter(isOverlapped).sort((a, b) => a.shapeIndex - b.shapeIndex)
}

/** Adds an edge to the node of each obstacle that a box may touch, if `mayRemove` holds for the two. */
export function createRemovalRule(
  { cells, nodes, recorder, assumptions }: BoundContext,
  mayRemove: (obstacle: Obstacle, box: StateBox) => boolean,
): BoundRule {
  return {
    contactFlags: REMOVABLE,
    getPresence: ({ shapeIndex }) => assumptions?.presences.get(shapeIndex) ?? null,
    onContact({ box }) {
      const obstacles = cells.world.obstacles.list(
        box.x0 - REMOVAL_REACH,
        box.x1 + cells.bodyWidth + REMOVAL_REACH,
        box.y0 - box.mode.bodyHeight - REMOVAL_REACH,
        box.y1 + REMOVAL_REACH,
      )
      for (const obstacle of obstacles) if (mayRemove(obstacle, box)) recorder.addEdge(nodes.getShapeTarget(obstacle))
    },
  }
}
