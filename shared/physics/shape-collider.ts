import { FLOOR, ONE_WAY, SHAPE, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import { clamp } from '../numbers'
import { BLOCKED, Collider, NO_CELL } from './collider'
import { MAX_WALKABLE_SLOPE } from './convex-polygon'
import type { Obstacle } from './obstacle-index'
import type { Player } from './player'
import type { RoundedCorners } from './rounded-corners'
import { Box, ShapeQueries, type ObstacleStates, type Placement } from './shape-queries'
import { EPSILON, MIN_PENETRATION } from './tolerances'
import type { World } from './world'

/** In cells. */
export const MAX_SNAP_DISTANCE = 0.5
/** In cells. A player on a steep face who has less room than this to slide into is wedged, and so grounded. */
export const WEDGE_GAP = 1e-3
/** Each blocked slide at least halves the room that is left, so this is never reached before WEDGE_GAP. */
const MAX_SLIDE_COUNT = 64
/** In cells. */
const GRADIENT_PROBE_DISTANCE = 1e-3

/** The collider for a world that has shapes or slope cells. */
export class ShapeCollider extends Collider {
  /** The obstacles that stopped the last sweep. */
  readonly blockers: Placement[] = []
  blockerCount = 0
  /** Whether a cell also stopped it. */
  hasCellBlocker = false
  readonly queries: ShapeQueries
  private readonly box = new Box()
  private readonly movedBox = new Box()
  /** Where the last sweep ends, in the profile's unit. */
  private sweepEnd = 0.5

  constructor(
    world: World,
    tile: number,
    width: number,
    states: ObstacleStates,
    /** Stands for the player in a query that has none. */
    private readonly initialPlayer: Player,
    corners: RoundedCorners | null,
  ) {
    super(world, tile, width)
    this.queries = new ShapeQueries(world.obstacles, states, corners)
  }

  private setBox(box: Box, x: number, y: number, height: number): Box {
    const scale = this.inverseTileSize
    box.left = x * scale
    box.right = (x + this.width) * scale
    box.top = y * scale
    box.bottom = (y + height) * scale
    return box
  }

  private gather(player: Player, marginX: number, marginY: number): void {
    const box = this.setBox(this.box, player.x, player.y, player.height)
    this.queries.gather(box, marginX * this.inverseTileSize, marginY * this.inverseTileSize, player)
  }

  override getRectangleFlags(x: number, y: number, width: number, height: number, player = this.initialPlayer): number {
    const cellFlags = super.getRectangleFlags(x, y, width, height)
    if (!(cellFlags & SHAPE)) return cellFlags
    const box = this.setBox(this.movedBox, x, y, height)
    box.right = (x + width) * this.inverseTileSize
    this.queries.gather(box, 0, 0, player)
    return cellFlags | this.queries.getOverlappedFlags(box)
  }

  override getPlayerFlags(player: Player): number {
    return this.getRectangleFlags(player.x, player.y, this.width, player.height, player)
  }

  override forEachOverlappedShape(
    box: Box,
    flags: number,
    player: Player | undefined,
    visit: (placement: Placement) => void,
  ): void {
    const { queries } = this
    queries.gather(box, 0, 0, player ?? this.initialPlayer)
    for (let index = 0; index < queries.count; index++) {
      const placement = queries.placements[index]
      if (placement.obstacle.flags & flags && placement.getOverlapTop(box) !== Infinity) visit(placement)
    }
  }

  override getFloorFlags(player: Player): number {
    let flags = this.isFlushWithRow(player) ? super.getFloorFlags(player) : 0
    if (this.isOnShape(player))
      for (let index = 0; index < this.blockerCount; index++) flags |= this.blockers[index].obstacle.flags
    return flags
  }

  override isOnShape(player: Player): boolean {
    this.gather(player, 0, 0)
    return this.sweepY(player, 2 * EPSILON * this.tile) && this.blockerCount > 0 && this.getSlideSlope() === 0
  }

  override getGroundGradient(player: Player, direction: number): number {
    const { x, y } = player
    const run = GRADIENT_PROBE_DISTANCE * this.tile
    player.x += direction * run
    player.y -= 2 * run
    this.gather(player, 0, 4 * run)
    const hasFloor = this.sweepY(player, 4 * run) && this.getSlideSlope() === 0
    player.x = x
    player.y = y
    const gradient = (y - this.sweepEnd) / run
    return hasFloor && Math.abs(gradient) <= MAX_WALKABLE_SLOPE ? gradient : 0
  }

  override standInCell(player: Player, { x, y }: Point): void {
    const { tile, world } = this
    if (!(world.getFlags(x, y) & SHAPE) || (player.grounded && !(this.getPlayerFlags(player) & SOLID))) return
    const { x: centredX, y: bottomY } = player
    const surfaceXs = world.getFootholdSurfaces(x, y).flatMap(({ x0, x1 }) => {
      const [left, right] = [x0 * tile, x1 * tile]
      const inset = MIN_PENETRATION * tile
      return [(left + right - this.width) / 2, left + inset - this.width, right - inset]
    })
    for (player.x of [centredX, ...surfaceXs]) {
      player.y = bottomY - tile
      if (this.getPlayerFlags(player) & SOLID) continue
      this.gather(player, 0, tile)
      if (!this.sweepY(player, (1 + 2 * EPSILON) * tile) || this.getSlideSlope() !== 0) continue
      player.y = this.sweepEnd
      player.grounded = true
      return
    }
    player.x = centredX
    player.y = bottomY
  }

  override isOnTopOf(player: Player, flags: number): boolean {
    return (this.getFloorFlags(player) & flags) !== 0
  }

  override isNearWall(player: Player, side: number, reach: number): boolean {
    if (super.isNearWall(player, side, reach)) return true
    const distance = Math.max(reach, MIN_PENETRATION * this.tile)
    const { queries, box } = this
    this.gather(player, distance, 0)
    queries.sweepX(box, (side * distance) / this.tile)
    for (let index = 0; index < queries.count; index++) {
      const placement = queries.placements[index]
      if (placement.gap === Infinity) continue
      const face = placement.classifySideFace(box, side)
      if (face !== 'ground' && face !== 'ceiling') return true
    }
    return false
  }

  /**
   * Gathers the obstacles within the bounding box of `move`, which it leaves in `movedBox`. Returns the flags of the
   * cells in it.
   */
  private gatherAlong(player: Player, { dx, dy }: { dx: number; dy: number }): number {
    const x = Math.min(player.x, player.x + dx)
    const y = Math.min(player.y, player.y + dy)
    const height = player.height + Math.abs(dy)
    const flags = super.getRectangleFlags(x, y, this.width + Math.abs(dx), height)
    this.blockerCount = this.queries.count = 0
    if (!(flags & SHAPE)) return flags
    const box = this.setBox(this.movedBox, x, y, height)
    box.right += Math.abs(dx) * this.inverseTileSize
    this.queries.gather(box, 0, 0, player)
    return flags
  }

  override tryAirMove(player: Player, move: { dx: number; dy: number }): number {
    this.gatherAlong(player, move)
    return this.queries.mayTouch(this.movedBox) ? BLOCKED : super.tryAirMove(player, move)
  }

  override tryGroundMove(player: Player, move: { dx: number; dy: number }): number {
    const cellFlags = this.gatherAlong(player, move)
    if (this.queries.count === 0) return super.tryGroundMove(player, move)
    const isPressedDown = move.dy > MIN_PENETRATION * this.tile
    if (cellFlags & FLOOR || !isPressedDown || this.queries.corners || !this.isOnLevelGround(player, move.dx))
      return BLOCKED
    player.x += move.dx
    player.vy = 0
    return this.getCellFlags(player)
  }

  /** Whether every gathered obstacle is a still, level floor at the feet, and one is under them after a move by `dx`. */
  private isOnLevelGround({ x, y, height }: Player, dx: number): boolean {
    const { queries } = this
    const { left, right } = this.setBox(this.box, x + dx, y, height)
    let isSupported = false
    for (let index = 0; index < queries.count; index++) {
      const { minX, maxX, minY, flags, isStatic, isSloped } = queries.placements[index].obstacle
      if (!isStatic || !(flags & FLOOR) || isSloped || minY * this.tile - height !== y) return false
      isSupported ||= maxX > left + EPSILON && minX < right - EPSILON
    }
    return isSupported
  }

  /** Sets `sweepEnd` and the blockers for a move by `dx` among the gathered obstacles. Returns whether it is blocked. */
  private sweepX(player: Player, dx: number): boolean {
    const { tile } = this
    const box = this.setBox(this.box, player.x, player.y, player.height)
    const nearest = this.queries.sweepX(box, dx / tile)
    const column = this.findWallColumn(player, dx)
    const cellEdge = dx > 0 ? column : column + 1
    const cellGap = column === NO_CELL ? Infinity : dx > 0 ? cellEdge - box.right : box.left - cellEdge
    const edge = nearest && nearest.gap < cellGap ? nearest.edge : cellEdge
    const isBlocked = this.selectBlockers(nearest, cellGap)
    this.sweepEnd = !isBlocked ? player.x + dx : dx > 0 ? edge * tile - this.width : edge * tile
    return isBlocked
  }

  private sweepY(player: Player, dy: number, passableFlags = 0): boolean {
    const { tile } = this
    const box = this.setBox(this.box, player.x, player.y, player.height)
    const nearest = this.queries.sweepY(box, dy / tile, passableFlags)
    const row = this.findBlockingRow(player, player.x, dy, passableFlags)
    const cellEdge = dy > 0 ? row : row + 1
    const cellGap = row === NO_CELL ? Infinity : dy > 0 ? cellEdge - box.bottom : box.top - cellEdge
    const edge = nearest && nearest.gap < cellGap ? nearest.edge : cellEdge
    const isBlocked = this.selectBlockers(nearest, cellGap)
    this.sweepEnd = !isBlocked ? player.y + dy : dy > 0 ? edge * tile - player.height : edge * tile
    return isBlocked
  }

  private selectBlockers(nearest: Placement | null, cellGap: number): boolean {
    const { queries } = this
    const maxGap = Math.min(nearest ? nearest.gap : Infinity, cellGap) + EPSILON
    this.blockerCount = 0
    this.hasCellBlocker = cellGap !== Infinity && cellGap <= maxGap
    for (let index = 0; nearest && index < queries.count; index++)
      if (queries.placements[index].gap <= maxGap) this.blockers[this.blockerCount++] = queries.placements[index]
    return maxGap !== Infinity
  }

  /** The obstacles that stopped the last vertical move, or that the player was last snapped to. */
  listBlockers(): Obstacle[] {
    return this.blockers.slice(0, this.blockerCount).map(({ obstacle }) => obstacle)
  }

  override moveX(player: Player, dx: number): boolean {
    if (dx === 0) return false
    this.gather(player, Math.abs(dx), Math.abs(dx) * MAX_WALKABLE_SLOPE)
    const isBlocked = this.sweepX(player, dx)
    if (isBlocked && this.hasClimbableBlocker(dx) && this.tryClimb(player, dx)) return false
    player.x = this.sweepEnd
    return isBlocked
  }

  private hasClimbableBlocker(direction: number): boolean {
    let hasSlopedBlocker = false
    for (let index = 0; index < this.blockerCount; index++) {
      const blocker = this.blockers[index]
      if (!blocker.outline.isSloped) continue
      const face = blocker.classifySideFace(this.box, direction)
      if (face === 'steep') return false
      hasSlopedBlocker ||= blocker.obstacle.isSloped || face === 'ground'
    }
    return hasSlopedBlocker
  }

  /** Takes the whole of `dx`, and raises the box onto what it then overlaps, if that is low enough and leaves room. */
  private tryClimb(player: Player, dx: number): boolean {
    const { queries, box, tile } = this
    const x = player.x + dx
    const moved = this.setBox(this.movedBox, x, player.y, player.height)
    const run = Math.abs(dx) / tile
    let feetY = Math.min(moved.bottom, this.findEnteredSolidRow(player, x, player.y))
    let climbFactor = 1
    for (let index = 0; index < queries.count; index++) {
      const placement = queries.placements[index]
      const { flags } = placement.obstacle
      const { isSloped, polygon } = placement.outline
      const top = placement.getOverlapTop(moved)
      if (top === Infinity || placement.getOverlapTop(box) !== Infinity) continue
      const isOneWaySlope = flags & ONE_WAY && isSloped && moved.bottom - top <= run * polygon.climbFactor + EPSILON
      if (!(flags & SOLID) && !isOneWaySlope) continue
      feetY = Math.min(feetY, top)
      climbFactor = Math.max(climbFactor, polygon.climbFactor)
    }
    if (moved.bottom - feetY > run * climbFactor + EPSILON) return false

    const y = feetY * tile - player.height
    this.setBox(moved, x, y, player.height)
    if (this.findEnteredSolidRow(player, x, y) !== Infinity || this.passesThroughCells(player, x, y)) return false
    for (let index = 0; index < queries.count; index++) {
      const placement = queries.placements[index]
      const isEntered = placement.getOverlapTop(moved) !== Infinity && placement.getOverlapTop(box) === Infinity
      if (isEntered && placement.obstacle.flags & SOLID) return false
    }
    player.x = x
    player.y = y
    return true
  }

  /** Whether a climb to `x`, `y` is longer than the body, and a solid cell is in its way up or across. */
  private passesThroughCells(player: Player, x: number, y: number): boolean {
    const { width } = this
    const { height } = player
    const run = Math.abs(x - player.x)
    if (run <= Math.min(width, height)) return false
    const wayUp = super.getRectangleFlags(player.x, y, width, height + player.y - y)
    const wayAcross = super.getRectangleFlags(Math.min(x, player.x), y, width + run, height)
    return ((wayUp | wayAcross) & SOLID) !== 0
  }

  /** The highest row with a solid cell that the box would overlap at `x`, `y`, or Infinity. */
  private findEnteredSolidRow({ height }: Player, x: number, y: number): number {
    const left = this.getFirstCellIndex(x)
    const right = this.getLastCellIndex(x + this.width)
    for (let row = this.getFirstCellIndex(y), bottom = this.getLastCellIndex(y + height); row <= bottom; row++)
      if (this.world.getFlagsInRect(left, right, row, row) & SOLID) return row
    return Infinity
  }

  /** A downward move slides along steep faces, which do not count as blocking it unless the player is wedged. */
  override moveY(player: Player, dy: number, passableFlags = 0): boolean {
    return this.moveVertically(player, dy, passableFlags, /* slides */ dy > 0)
  }

  override moveUp(player: Player, dy: number): boolean {
    return this.moveVertically(player, dy, 0, /* slides */ true)
  }

  private moveVertically(player: Player, dy: number, passableFlags: number, slides: boolean): boolean {
    this.gather(player, Math.abs(dy), Math.abs(dy))
    const direction = dy > 0 ? 1 : -1
    const targetY = player.y + dy
    for (let slideCount = 0; ; slideCount++) {
      const isBlocked = this.sweepY(player, slideCount === 0 ? dy : targetY - player.y, passableFlags)
      player.y = this.sweepEnd
      const slope = isBlocked && slides ? this.getSlideSlope(direction) : 0
      if (slope === 0 || slideCount === MAX_SLIDE_COUNT) return isBlocked
      const remainder = (targetY - player.y) * direction
      if (remainder <= EPSILON * this.tile) return false
      const room = this.blockers[this.blockerCount - 1].getSlideRoom(this.box, direction) * this.tile
      if (!this.trySlide(player, clamp(remainder / slope, -room, room))) return true
    }
  }

  /**
   * The slope of the steep face that stopped the last sweep in `direction`, or 0 if something there is ground or a
   * ceiling. The whole underside of a moving shape is a ceiling.
   */
  private getSlideSlope(direction = 1): number {
    if (this.hasCellBlocker) return 0
    let slideSlope = 0
    for (let index = 0; index < this.blockerCount; index++) {
      const blocker = this.blockers[index]
      slideSlope = blocker.getFaceSlope(this.box, direction)
      if (Math.abs(slideSlope) <= MAX_WALKABLE_SLOPE || (direction < 0 && blocker.obstacle.shape?.path)) return 0
    }
    return slideSlope
  }

  /** Moves by `dx`, or by half of the room that there is. Returns false if the player is wedged. */
  private trySlide(player: Player, dx: number): boolean {
    const isBlocked = this.sweepX(player, dx)
    const room = this.sweepEnd - player.x
    if (isBlocked && Math.abs(room) < WEDGE_GAP * this.tile) return false
    player.x += isBlocked ? room / 2 : dx
    return true
  }

  override snapToFloor(player: Player, fromY: number, dx: number): boolean {
    const { queries, tile } = this
    const movedY = player.y
    const run = Math.min(Math.abs(dx), MAX_SNAP_DISTANCE * tile)
    player.y = fromY
    this.gather(player, 0, run * MAX_WALKABLE_SLOPE)
    let climbFactor = 1
    for (let index = 0; index < queries.count; index++) {
      const { obstacle, outline } = queries.placements[index]
      if (obstacle.flags & FLOOR) climbFactor = Math.max(climbFactor, outline.polygon.climbFactor)
    }
    const hasFloor = this.sweepY(player, run * climbFactor + 2 * EPSILON * tile) && this.getSlideSlope() === 0
    player.y = hasFloor ? this.sweepEnd : movedY
    return hasFloor
  }

  override applyCornerCorrection(player: Player, dy: number, reach: number): void {
    this.gather(player, reach, -dy)
    if (!this.sweepY(player, dy)) return
    let [left, right] = [Infinity, -Infinity]
    for (let index = 0; index < this.blockerCount; index++) {
      const { obstacle, x } = this.blockers[index]
      if (!obstacle.polygon.hasLevelBottom) return
      left = Math.min(left, obstacle.polygon.minX + x)
      right = Math.max(right, obstacle.polygon.maxX + x)
    }
    if (this.hasCellBlocker) {
      const [first, last] = this.findSolidColumns(player, this.findBlockingRow(player, player.x, dy))
      left = Math.min(left, first)
      right = Math.max(right, last + 1)
    }
    this.shiftPastCorner(player, left, right, dy, reach)
  }

  protected override isClearToShift(player: Player, x: number, dy: number): boolean {
    const fromX = player.x
    if (this.sweepX(player, x - fromX)) return false
    player.x = x
    const isBlocked = this.sweepY(player, dy)
    player.x = fromX
    return !isBlocked
  }
}
