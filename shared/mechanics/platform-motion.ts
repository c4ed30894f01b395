import { FLOOR, MOVING, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import { MAX_WALKABLE_SLOPE } from '../physics/convex-polygon'
import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import type { ContactOutline } from '../physics/rounded-corners'
import { Box } from '../physics/shape-queries'
import type { Simulation } from '../physics/simulation'
import { EPSILON, MIN_PENETRATION } from '../physics/tolerances'
import { getMovers, type Mover } from './mover'

type Direction = 'up' | 'down' | 'left' | 'right'
const ALL_DIRECTIONS: readonly Direction[] = ['up', 'down', 'left', 'right']
const UPWARD: readonly Direction[] = ['up']

/** How far `box` must move in `direction` to be clear of the side of `outline` that faces that way. */
function getDepth({ polygon, insetX, insetTop }: ContactOutline, { x, y }: Point, box: Box, direction: Direction) {
  const left = box.left + insetX - x
  const right = box.right - insetX - x
  const top = box.top + insetTop - y
  const bottom = box.bottom - y
  if (direction === 'up') return bottom - polygon.top.getMinIn(left, right)
  if (direction === 'down') return -polygon.bottom.getMinIn(left, right) - top
  if (direction === 'left') return right - polygon.left.getMinIn(top, bottom)
  return -polygon.right.getMinIn(top, bottom) - left
}

/** Whether a move of `box` in `direction` is within the columns or the rows of `outline`. */
function isInLine({ polygon, insetX, insetTop }: ContactOutline, { x, y }: Point, box: Box, direction: Direction) {
  return direction === 'up' || direction === 'down'
    ? polygon.maxX + x > box.left + insetX + EPSILON && polygon.minX + x < box.right - insetX - EPSILON
    : polygon.maxY + y > box.top + insetTop + EPSILON && polygon.minY + y < box.bottom - EPSILON
}

/** What moving floors and walls do to a player at the start of a tick: carry, lift, push and crush. */
export class PlatformMotion {
  /** The shape that is moving the player, and so must not block that move. It is −1 at any other time. */
  actingShapeIndex = -1
  private readonly movers: ReadonlyMap<number, Mover>
  private readonly nearby: Obstacle[] = []
  private readonly initialBox = new Box()
  private readonly box = new Box()
  /** The result of `findPush`, in cells. */
  private pushDistance = 0.5

  constructor(private readonly simulation: Simulation) {
    this.movers = getMovers(simulation.world, simulation.tickRate)
  }

  /** The shapes are already where they are on this tick. */
  movePlayer(player: Player, carrier: Mover | undefined): void {
    const { collider, tile } = this.simulation
    if (!carrier && !(collider.getCellFlags(player) & MOVING)) return
    this.setBox(this.initialBox, player)
    if (carrier) {
      const { x: previousX, y: previousY } = carrier.getOffset(player, -1)
      const { x, y } = carrier.getOffset(player)
      this.actingShapeIndex = carrier.shapeIndex
      collider.moveX(player, (x - previousX) * tile)
      if (y > previousY) collider.moveY(player, (y - previousY) * tile)
      this.actingShapeIndex = -1
    }
    const { nearby } = this
    const count = this.selectNearbyFloors(player)
    for (let index = 0; index < count; index++) this.pushPlayer(player, nearby[index])
    // A later push can have moved the player back into an earlier shape.
    for (let index = 0; index < count; index++)
      if (nearby[index].flags & SOLID && this.findPush(player, nearby[index]) && this.pushDistance > MIN_PENETRATION)
        player.outcome = 'dead'
  }

  private setBox(box: Box, { x, y, height }: Player): Box {
    const { tile, collider } = this.simulation
    box.left = x / tile
    box.right = (x + collider.width) / tile
    box.top = y / tile
    box.bottom = (y + height) / tile
    return box
  }

  /**
   * Writes the moving floors and solids that are present, and whose swept bounds touch the player, to the start of
   * `nearby` in the order of the file. Returns their count.
   */
  private selectNearbyFloors(player: Player): number {
    const { simulation, nearby } = this
    const { left, right, top, bottom } = this.setBox(this.box, player)
    const candidateCount = simulation.world.obstacles.collect(left, right, top, bottom, nearby)
    let count = 0
    for (let index = 0; index < candidateCount; index++) {
      const obstacle = nearby[index]
      if (obstacle.isStatic || !(obstacle.flags & FLOOR) || !this.movers.has(obstacle.shapeIndex)) continue
      if (!simulation.isPresent(obstacle, player)) continue
      let position = count++
      for (; position > 0 && nearby[position - 1].shapeIndex > obstacle.shapeIndex; position--)
        nearby[position] = nearby[position - 1]
      nearby[position] = obstacle
    }
    return count
  }

  /** Of the sides of `obstacle` that have passed into the player on this tick, the one with the shortest way out. */
  private findPush(player: Player, obstacle: Obstacle): Direction | null {
    const { initialBox } = this
    const mover = this.movers.get(obstacle.shapeIndex)!
    const offset = mover.getOffset(player)
    const box = this.setBox(this.box, player)
    const outline = obstacle.getOutline(this.simulation.corners)
    let best: Direction | null = null
    this.pushDistance = Infinity
    for (const direction of obstacle.flags & SOLID ? ALL_DIRECTIONS : UPWARD) {
      if (!isInLine(outline, offset, box, direction)) continue
      const depth = getDepth(outline, offset, box, direction)
      if (depth <= EPSILON || getDepth(outline, mover.getOffset(player, -1), initialBox, direction) > EPSILON) continue
      // Ground lifts the player, even where a push to the side would be slightly shorter.
      if (depth * MAX_WALKABLE_SLOPE >= this.pushDistance) continue
      best = direction
      this.pushDistance = depth
    }
    return best
  }

  private pushPlayer(player: Player, obstacle: Obstacle): void {
    const { collider, tile } = this.simulation
    const direction = this.findPush(player, obstacle)
    if (!direction) return
    const distance = (direction === 'up' || direction === 'left' ? -tile : tile) * this.pushDistance
    this.actingShapeIndex = obstacle.shapeIndex
    const isVertical = direction === 'up' || direction === 'down'
    const isBlocked = isVertical ? collider.moveY(player, distance) : collider.moveX(player, distance)
    this.actingShapeIndex = -1
    if (direction !== 'up' || isBlocked) return
    player.grounded = true
    player.vy = 0
  }
}
