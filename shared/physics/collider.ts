import { FLOOR, UNMODELLED, MAY_KILL, NO_CONTACT, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import type { Player } from './player'
import type { Box, Placement } from './shape-queries'
import { EPSILON, MIN_PENETRATION } from './tolerances'
import type { World } from './world'

export const BLOCKED = -1
export const NO_CELL = 0x3fffffff

/** Collision queries and moves for a box of one `width` among the cells of `world`. `ShapeCollider` adds shapes. */
export class Collider {
  protected readonly inverseTileSize: number

  constructor(
    readonly world: World,
    readonly tile: number,
    readonly width: number,
  ) {
    this.inverseTileSize = 1 / tile
  }

  /** The first column or row overlapped by a box that starts at `position`. */
  getFirstCellIndex(position: number): number {
    return Math.floor(position * this.inverseTileSize + EPSILON) | 0
  }

  /** The last column or row overlapped by a box that ends at `position`. */
  getLastCellIndex(position: number): number {
    return (Math.ceil(position * this.inverseTileSize - EPSILON) | 0) - 1
  }

  /** The union of the flags of what a rectangle overlaps. `player` decides which shapes are present, and where. */
  getRectangleFlags(x: number, y: number, width: number, height: number, _player?: Player): number {
    return this.world.getFlagsInRect(
      this.getFirstCellIndex(x),
      this.getLastCellIndex(x + width),
      this.getFirstCellIndex(y),
      this.getLastCellIndex(y + height),
    )
  }

  getBoxFlags(x: number, y: number, height: number, player?: Player): number {
    return this.getRectangleFlags(x, y, this.width, height, player)
  }

  getPlayerFlags(player: Player): number {
    return this.getCellFlags(player)
  }

  /** Like `getPlayerFlags`, without the shapes. */
  getCellFlags({ x, y, height }: Player): number {
    return this.world.getFlagsInRect(
      this.getFirstCellIndex(x),
      this.getLastCellIndex(x + this.width),
      this.getFirstCellIndex(y),
      this.getLastCellIndex(y + height),
    )
  }

  /** The union of the flags of the cells directly below the player's feet. */
  getFloorFlags(player: Player): number {
    const row = this.getLastCellIndex(player.y + player.height) + 1
    return this.world.getFlagsInRect(
      this.getFirstCellIndex(player.x),
      this.getLastCellIndex(player.x + this.width),
      row,
      row,
    )
  }

  /** Whether the player's feet are flush with the top of a cell that has one of `flags`. */
  isOnTopOf(player: Player, flags: number): boolean {
    return this.isFlushWithRow(player) && (this.getFloorFlags(player) & flags) !== 0
  }

  /** Visits each shape with one of `flags` that `box`, in cells, overlaps. `visit` must not use the collider. */
  forEachOverlappedShape(
    _box: Box,
    _flags: number,
    _player: Player | undefined,
    _visit: (placement: Placement) => void,
  ): void {}

  /** The player's box in cells. */
  getBox({ x, y, height }: Player): Box {
    const { tile } = this
    return { left: x / tile, right: (x + this.width) / tile, top: y / tile, bottom: (y + height) / tile }
  }

  isOnShape(_player: Player): boolean {
    return false
  }

  /** Rise over run of the ground just ahead of a grounded player, in `direction`. */
  getGroundGradient(_player: Player, _direction: number): number {
    return 0
  }

  /** Moves a player on the bottom edge of `cell` onto the ground of a shape in that cell, if it has any. */
  standInCell(_player: Player, _cell: Point): void {}

  protected isFlushWithRow({ y, height }: Player): boolean {
    return this.getFirstCellIndex(y + height) > this.getLastCellIndex(y + height)
  }

  /** Whether the box overlaps an UNMODELLED or MAY_KILL cell, or is flush with a NO_CONTACT cell. */
  touchesUnmodelled(player: Player): boolean {
    const { presentFlags } = this.world
    if (!(presentFlags & (UNMODELLED | MAY_KILL))) return false
    if (this.getPlayerFlags(player) & (UNMODELLED | MAY_KILL)) return true
    return (presentFlags & NO_CONTACT) !== 0 && this.isAdjacentToUnmodelled(player)
  }

  private isAdjacentToUnmodelled({ x, y, height }: Player): boolean {
    const margin = MIN_PENETRATION * this.tile
    const left = this.getFirstCellIndex(x - margin)
    const right = this.getLastCellIndex(x + this.width + margin)
    const top = this.getFirstCellIndex(y - margin)
    const bottom = this.getLastCellIndex(y + height + margin)
    return (this.world.getFlagsInRect(left, right, top, bottom) & NO_CONTACT) !== 0
  }

  /** Whether a solid cell is within `reach` on `side`. The level's edges do not count. */
  isNearWall(player: Player, side: number, reach: number): boolean {
    if (this.getLastCellIndex(player.y + player.height) < 0 || this.getFirstCellIndex(player.y) >= this.world.height)
      return false
    const column = this.findWallColumn(player, side * Math.max(reach, MIN_PENETRATION * this.tile))
    return column >= 0 && column < this.world.width
  }

  /**
   * Fast path for an airborne `move` without a collision. Applies it and returns the flags that the box then overlaps,
   * or returns BLOCKED and leaves `player` unchanged.
   */
  tryAirMove(player: Player, move: { dx: number; dy: number }): number {
    const { dx, dy } = move
    if (Math.abs(dx) > this.width / 2 || Math.abs(dy) > this.tile) return BLOCKED
    const toX = player.x + dx
    const toY = player.y + dy
    const left = this.getFirstCellIndex(toX)
    const right = this.getLastCellIndex(toX + this.width)
    const sweptFlags = this.world.getFlagsInRect(
      left,
      right,
      this.getFirstCellIndex(dy < 0 ? toY : player.y),
      this.getLastCellIndex((dy < 0 ? player.y : toY) + player.height),
    )
    if (sweptFlags & FLOOR) return BLOCKED
    player.x = toX
    player.y = toY
    return sweptFlags && this.getCellFlags(player)
  }

  /** Like `tryAirMove`, for a grounded player whose `move` hits no wall and stays on the floor. */
  tryGroundMove(player: Player, move: { dx: number; dy: number }): number {
    const { dx, dy } = move
    const feetY = player.y + player.height
    const bottom = this.getLastCellIndex(feetY)
    if (Math.abs(dx) > this.width / 2 || this.getLastCellIndex(feetY + dy) <= bottom) return BLOCKED
    const toX = player.x + dx
    const toY = (bottom + 1) * this.tile - player.height
    const left = this.getFirstCellIndex(toX)
    const right = this.getLastCellIndex(toX + this.width)
    if (toY !== player.y || !(this.world.getFlagsInRect(left, right, bottom + 1, bottom + 1) & FLOOR)) return BLOCKED
    const overlappedFlags = this.world.getFlagsInRect(left, right, this.getFirstCellIndex(toY), bottom)
    if (overlappedFlags & SOLID) return BLOCKED
    player.x = toX
    player.vy = 0
    return overlappedFlags
  }

  /** Moves by `dx`, stopping flush at a wall. Returns whether it was blocked. */
  moveX(player: Player, dx: number): boolean {
    if (dx === 0) return false
    const column = this.findWallColumn(player, dx)
    if (column === NO_CELL) player.x += dx
    else player.x = dx > 0 ? column * this.tile - this.width : (column + 1) * this.tile
    return column !== NO_CELL
  }

  /**
   * Moves by `dy`, stopping flush at a floor or ceiling that has none of `passableFlags`. Returns whether it was
   * blocked.
   */
  moveY(player: Player, dy: number, passableFlags = 0): boolean {
    const row = this.findBlockingRow(player, player.x, dy, passableFlags)
    if (row === NO_CELL) player.y += dy
    else player.y = dy > 0 ? row * this.tile - player.height : (row + 1) * this.tile
    return row !== NO_CELL
  }

  /** A rise by the player's own speed, which is the negative `dy`. Returns whether a ceiling has ended it. */
  moveUp(player: Player, dy: number): boolean {
    return this.moveY(player, dy)
  }

  /**
   * Keeps a player who was grounded at `fromY`, and has moved by `dx`, on a floor that descends. Returns whether it
   * found one. No floor of cells is near enough below another.
   */
  snapToFloor(_player: Player, _fromY: number, _dx: number): boolean {
    return false
  }

  /** Shifts the player horizontally by at most `reach`, if that avoids a ceiling corner during a rise by `dy`. */
  applyCornerCorrection(player: Player, dy: number, reach: number): void {
    const row = this.findBlockingRow(player, player.x, dy)
    if (row === NO_CELL) return
    const [first, last] = this.findSolidColumns(player, row)
    this.shiftPastCorner(player, first, last + 1, dy, reach)
  }

  /** The first and last solid cell of `row` in the player's columns, given that there is one. */
  protected findSolidColumns(player: Player, row: number): [number, number] {
    let first = this.getFirstCellIndex(player.x)
    let last = this.getLastCellIndex(player.x + this.width)
    while (!(this.world.getFlags(first, row) & SOLID)) first++
    while (!(this.world.getFlags(last, row) & SOLID)) last--
    return [first, last]
  }

  /** `left` and `right` are the ends of the ceiling, in cells. */
  protected shiftPastCorner(player: Player, left: number, right: number, dy: number, reach: number): void {
    if (player.vx <= 0 && this.tryCornerShift(player, left * this.tile - this.width, dy, reach)) return
    if (player.vx >= 0) this.tryCornerShift(player, right * this.tile, dy, reach)
  }

  private tryCornerShift(player: Player, x: number, dy: number, reach: number): boolean {
    const isClear = Math.abs(x - player.x) <= reach && this.isClearToShift(player, x, dy)
    if (isClear) player.x = x
    return isClear
  }

  protected isClearToShift(player: Player, x: number, dy: number): boolean {
    return this.findWallColumn(player, x - player.x) === NO_CELL && this.findBlockingRow(player, x, dy) === NO_CELL
  }

  protected findWallColumn(player: Player, dx: number): number {
    const { world } = this
    const direction = dx > 0 ? 1 : -1
    const from = dx > 0 ? this.getLastCellIndex(player.x + this.width) : this.getFirstCellIndex(player.x)
    const to = dx > 0 ? this.getLastCellIndex(player.x + this.width + dx) : this.getFirstCellIndex(player.x + dx)
    if (to === from) return NO_CELL
    const top = this.getFirstCellIndex(player.y)
    const bottom = this.getLastCellIndex(player.y + player.height)
    const end = dx > 0 ? Math.min(to, world.width) : Math.max(to, -1)
    const begin = dx > 0 ? Math.max(from + 1, -1) : Math.min(from - 1, world.width)
    for (let column = begin; dx > 0 ? column <= end : column >= end; column += direction)
      if (world.getFlagsInRect(column, column, top, bottom) & SOLID) return column
    return NO_CELL
  }

  protected findBlockingRow(player: Player, x: number, dy: number, passableFlags = 0): number {
    const { world } = this
    const direction = dy > 0 ? 1 : -1
    const from = dy > 0 ? this.getLastCellIndex(player.y + player.height) : this.getFirstCellIndex(player.y)
    const to = dy > 0 ? this.getLastCellIndex(player.y + player.height + dy) : this.getFirstCellIndex(player.y + dy)
    if (to === from) return NO_CELL
    const left = this.getFirstCellIndex(x)
    const right = this.getLastCellIndex(x + this.width)
    const end = dy > 0 ? Math.min(to, world.height) : Math.max(to, -1)
    const begin = dy > 0 ? Math.max(from + 1, -1) : Math.min(from - 1, world.height)
    const blockingFlags = dy > 0 ? FLOOR : SOLID
    for (let row = begin; dy > 0 ? row <= end : row >= end; row += direction)
      for (let column = left; column <= right; column++) {
        const flags = world.getFlags(column, row)
        if (flags & blockingFlags && !(flags & passableFlags)) return row
      }
    return NO_CELL
  }
}
