import { DEADLY, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import type { Player } from '../physics/player'
import { ShapeCollider } from '../physics/shape-collider'
import type { Simulation } from '../physics/simulation'

/** The radii, in cells, of the successive searches for a free position. */
const SEARCH_RADII = [2, 8, 48]
/** Displacement costs relative to an upward move, which is preferred. */
const DOWNWARD_COST = 3
const SIDEWAYS_COST = 1.5

/** Returns `position`, and each position within `radius` cells where the box is flush with a cell boundary. */
function listGridPositions(position: number, size: number, tile: number, radius: number): number[] {
  const positions = [position]
  const cell = Math.floor(position / tile)
  for (let edge = cell - radius; edge <= cell + radius + Math.ceil(size / tile); edge++)
    positions.push(edge * tile, edge * tile - size)
  return positions
}

/** The positions straight above, below and beside `player` where the box is flush with a solid shape. */
function listShapePositions({ collider, tile }: Simulation, player: Player, radius: number): Point[] {
  if (!(collider instanceof ShapeCollider)) return []
  const { x, y, height } = player
  const box = { left: x / tile, right: (x + collider.width) / tile, top: y / tile, bottom: (y + height) / tile }
  const { queries } = collider
  queries.gather(box, radius, radius, player)
  return queries.placements.slice(0, queries.count).flatMap(({ obstacle, x: originX, y: originY }) => {
    if (!(obstacle.flags & SOLID)) return []
    const { top, bottom, left, right } = obstacle.polygon
    const columns = [box.left - originX, box.right - originX] as const
    const rows = [box.top - originY, box.bottom - originY] as const
    return [
      { x, y: (originY + top.getMinIn(...columns)) * tile - height },
      { x, y: (originY - bottom.getMinIn(...columns)) * tile },
      { x: (originX + left.getMinIn(...rows)) * tile - collider.width, y },
      { x: (originX - right.getMinIn(...rows)) * tile, y },
    ]
  })
}

/** The nearest position in which `player` overlaps neither a solid nor a hazard, or null if there is none. */
export function findFreePosition(simulation: Simulation, player: Player): Point | null {
  const { collider, tile, fatalDepth, hurtbox } = simulation
  const { height } = player
  let bestPosition: Point | null = null
  let minCost = Infinity
  function considerPosition(x: number, y: number): void {
    const cost = Math.abs(x - player.x) * SIDEWAYS_COST + Math.max(player.y - y, (y - player.y) * DOWNWARD_COST)
    if (cost >= minCost || y >= fatalDepth || collider.getBoxFlags(x, y, height, player) & SOLID) return
    if (hurtbox.getFlags({ x, y, height }, player) & DEADLY) return
    minCost = cost
    bestPosition = { x, y }
  }

  for (const radius of SEARCH_RADII) {
    for (const { x, y } of listShapePositions(simulation, player, radius)) considerPosition(x, y)
    const xs = listGridPositions(player.x, collider.width, tile, radius)
    for (const y of listGridPositions(player.y, height, tile, radius)) for (const x of xs) considerPosition(x, y)
    if (minCost !== Infinity) break
  }
  return bestPosition
}
