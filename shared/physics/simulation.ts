import { InputError } from '../errors'
import { COIN, FLOOR, HITBOX, PICKUP, SHAPE, SOLID, SWITCH } from '../level/cells'
import { intersectRegions, isSamePoint } from '../level/geometry'
import type { Point } from '../level/level'
import { DOWN, JUMP } from './buttons'
import { BLOCKED, Collider } from './collider'
import { MIN_PENETRATION } from './tolerances'
import { HurtboxQuery } from './hurtbox'
import type { MotionController, MotionTraits } from './model'
import { MODELS } from './models'
import type { Obstacle } from './obstacle-index'
import { parseParameterValue, type ParameterValue } from './parameters'
import { hashStateFields, type Player, type StateField } from './player'
import { checkBodySize, getParameter, getProfileScale, type Profile } from './profile'
import { ProfileVariants } from './profile-variants'
import { RoundedCorners } from './rounded-corners'
import { RuleSet } from './rule-set'
import { ShapeCollider } from './shape-collider'
import type { ObstacleStates } from './shape-queries'
import type { TickInput } from './simulation-rule'
import { getSlopeSpeedFactor } from './slope-speed'
import type { OverlapTest, World } from './world'

export interface PlayerSnapshot extends Record<string, ParameterValue> {
  x: number
  y: number
  vx: number
  vy: number
  grounded: boolean
}

/** One profile in one world. The play-test, arcs, search, replay and `simulate` all advance the player with `step`. */
export class Simulation {
  /** A cell's size in the profile's unit. */
  readonly tile: number
  readonly tickRate: number
  readonly traits: MotionTraits
  /** The level as this body collides with it: see `World.adaptToCorners`. */
  readonly world: World
  /** Null if the body is a box. */
  readonly corners: RoundedCorners | null
  readonly collider: Collider
  readonly hurtbox: HurtboxQuery
  readonly motion: MotionController
  /** A player whose `y` is at least this has fallen out of the level. */
  readonly fatalDepth: number
  /** The simulation of a player who has no abilities. See `getVariant`. */
  readonly base: Simulation
  private readonly variants: ProfileVariants<Simulation> | null
  private readonly rules: RuleSet
  private readonly searchKeyFields: readonly StateField[]
  private readonly input: TickInput = { buttons: 0, pressed: 0, isSubmerged: false }

  constructor(
    world: World,
    readonly profile: Profile,
    { fps, base }: { fps?: number; base?: Simulation } = {},
  ) {
    this.base = base ?? this
    const scale = getProfileScale(profile)
    this.tile = (scale.isInPixels && world.cellSize) || scale.tile / world.cellsPerTile
    checkBodySize(profile.values, this.tile, world.cellsPerTile)
    this.tickRate =
      fps === undefined
        ? scale.tickRate
        : Number(parseParameterValue('fps', getParameter(profile.model, 'tickRate'), fps))
    this.motion = MODELS[profile.model].createMotion(profile.values, this.tickRate)
    this.traits = this.motion.traits
    const { cornerRadii } = this.traits
    this.corners = cornerRadii && new RoundedCorners(cornerRadii, this.tile)
    this.world = world.adaptToCorners(this.corners && this.corners.radii)
    this.collider = this.createCollider()
    this.fatalDepth = world.edges.bottom === 'exit' ? Infinity : world.height * this.tile
    this.rules = new RuleSet(this)
    this.hurtbox = new HurtboxQuery(this.traits.hurtbox, this.collider, this.rules.hurtboxFlags)
    const { getProfile } = this.rules
    const createVariant = (changed: Profile) => new Simulation(world, changed, { fps, base: this })
    this.variants = base
      ? base.variants
      : getProfile
        ? new ProfileVariants<Simulation>(this, getProfile, createVariant)
        : null
    const mechanicFields = world.activeMechanics.flatMap(({ stateFields = [] }) => stateFields)
    this.searchKeyFields = [...this.motion.stateFields, ...mechanicFields].filter(({ searchKey }) => searchKey)
  }

  private createCollider(): Collider {
    const { world, tile, traits } = this
    if (!(world.presentFlags & SHAPE)) return new Collider(world, tile, traits.width)
    // The rules do not exist yet, since they need the collider.
    const states: ObstacleStates = {
      isPresent: (obstacle, player) => this.rules.isPresent(obstacle, player),
      getOffset: (obstacle, player) => this.rules.getOffset(obstacle, player),
    }
    return new ShapeCollider(world, tile, traits.width, states, this.motion.createPlayer(), this.corners)
  }

  /** The simulation of this world whose profile has the abilities that `player` holds. `step` forwards to it. */
  getVariant(player: Player): Simulation {
    return this.variants ? this.variants.getVariant(player) : this
  }

  /** Lets the mechanics see a position that was set directly, as on a platform that will then carry the player. */
  finishPlacement(player: Player): void {
    this.rules.finishPlacement(player)
  }

  /** Puts `player` at rest on the bottom edge of `cell`, whatever is there. */
  placeAtRest(player: Player, cell: Point): void {
    player.x = (cell.x + 0.5) * this.tile - this.traits.width / 2
    player.y = (cell.y + 1) * this.tile - player.height
    player.vx = player.vy = 0
    player.grounded = (this.world.getFlags(cell.x, cell.y + 1) & FLOOR) !== 0 || this.collider.isOnShape(player)
    this.rules.finishPlacement(player)
  }

  /**
   * Returns a player at rest in `cell`, or null if the body overlaps a solid there. In the level's start, the body is
   * on the cell's bottom edge even if that is inside a shape. In any other cell it stands on the ground that is there.
   */
  trySpawn(cell: Point): Player | null {
    const { world, collider } = this
    const player = this.motion.createPlayer()
    player.height = this.traits.height
    this.placeAtRest(player, cell)
    if (world.start && isSamePoint(cell, world.start)) return this.isInSolidCell(player) ? null : player
    collider.standInCell(player, cell)
    this.rules.finishPlacement(player)
    return collider.getPlayerFlags(player) & SOLID ? null : player
  }

  private isInSolidCell(player: Player): boolean {
    const boxCollider = new Collider(this.world.adaptToCorners(null), this.tile, this.traits.width)
    return (boxCollider.getCellFlags(player) & SOLID) !== 0
  }

  spawn(cell: Point | null = this.world.start): Player {
    if (!cell) throw new InputError('the level has no start; place one where the player begins')
    const player = this.trySpawn(cell)
    if (player) return player
    const toTiles = (length: number) => Number((length / this.tile / this.world.cellsPerTile).toFixed(2))
    throw new InputError(
      `the start at cell ${cell.x}, ${cell.y} is inside a wall: the body is ${toTiles(this.traits.width)} × ${toTiles(this.traits.height)} tiles`,
    )
  }

  /** Advances `player` by one tick. It has no effect after a death or a win. */
  step(player: Player, buttons: number): void {
    if (player.outcome !== 'playing') return
    const variant = this.getVariant(player)
    if (variant !== this) return variant.step(player, buttons)
    if (player.frozenTicks > 0) {
      player.frozenTicks--
      return
    }
    const { rules, input, collider } = this
    const yBefore = player.y
    input.buttons = buttons
    input.pressed = buttons & ~player.heldButtons
    player.heldButtons = buttons

    const isMovedByRule = rules.hasTickHooks && rules.startTick(player, input)
    let flags = isMovedByRule ? BLOCKED : this.movePlayer(player)
    if (rules.hasTickHooks) rules.finishMove(player, player.y - yBefore)
    if (flags === BLOCKED) flags = collider.getPlayerFlags(player)
    if (player.y >= this.fatalDepth) player.outcome = 'dead'
    this.resolveContacts(player, flags, !isMovedByRule && player.y > yBefore)
    while (rules.hasTickHooks && rules.finishTick(player))
      this.resolveContacts(player, collider.getPlayerFlags(player), /* isDescending */ false)
  }

  /** Runs the model and moves the box. Returns the flags that it then overlaps, or BLOCKED if those are not known. */
  private movePlayer(player: Player): number {
    const { rules, input, collider, motion } = this
    if (this.tryDropThrough(player, input.buttons, input.pressed)) input.pressed &= ~JUMP
    if (rules.hasTickHooks) rules.prepareMove(player, input)
    motion.updateVelocity(player, input.buttons, input.pressed, collider, input.isSubmerged)
    if (rules.hasTickHooks) rules.adjustMove(player, motion)
    const { uphillSpeed } = this.traits
    if (uphillSpeed !== 'full' && player.grounded && motion.dy >= 0 && motion.dx !== 0)
      motion.dx *= getSlopeSpeedFactor(uphillSpeed, collider.getGroundGradient(player, Math.sign(motion.dx)))
    const flags = player.grounded ? collider.tryGroundMove(player, motion) : collider.tryAirMove(player, motion)
    if (flags === BLOCKED) this.moveWithCollision(player)
    else motion.onCollisionResolved(player, /* hitWall */ false, /* hitCeiling */ false)
    return flags
  }

  private tryDropThrough(player: Player, buttons: number, pressed: number): boolean {
    if (!this.traits.canDropThrough || !player.grounded || !(buttons & DOWN) || !(pressed & JUMP)) return false
    const floorFlags = this.collider.getFloorFlags(player)
    if (floorFlags & SOLID || !(floorFlags & FLOOR)) return false
    player.y += MIN_PENETRATION * this.tile
    player.grounded = false
    this.motion.interruptMoves(player)
    return true
  }

  private moveWithCollision(player: Player): void {
    const { motion, collider } = this
    const { dx, dy } = motion
    const hitWall = collider.moveX(player, dx)
    if (hitWall) player.vx = 0
    if (dy < 0 && this.traits.cornerCorrection > 0)
      collider.applyCornerCorrection(player, dy, this.traits.cornerCorrection)
    const { y: fromY, grounded: wasGrounded } = player
    const isBlocked = dy > 0 ? collider.moveY(player, dy) : dy < 0 && collider.moveUp(player, dy)
    // A move with dy = 0, as when moving before accelerating or dashing along a floor, stays grounded if on a floor.
    player.grounded = dy === 0 ? wasGrounded && collider.isOnTopOf(player, FLOOR) : isBlocked && dy > 0
    if (wasGrounded && !player.grounded && dy >= 0) player.grounded = collider.snapToFloor(player, fromY, dx)
    if (player.grounded) player.vy = 0
    motion.onCollisionResolved(player, hitWall, isBlocked && dy < 0)
  }

  private resolveContacts(player: Player, bodyFlags: number, isDescending: boolean): void {
    const { rules, hurtbox } = this
    let flags = bodyFlags
    if (this.traits.hurtbox && (flags & rules.hurtboxFlags || hurtbox.exceedsBody))
      flags = (flags & ~rules.hurtboxFlags) | hurtbox.getFlags(player, player)
    if (flags & rules.contactFlags) rules.applyContacts(player, flags, isDescending)
  }

  isPresent(obstacle: Obstacle, player: Player): boolean {
    return obstacle.isStatic || this.rules.isPresent(obstacle, player)
  }

  /** How far `obstacle` is from its own position, in cells, or null if it does not move. */
  getOffset(obstacle: Obstacle, player: Player): Readonly<Point> | null {
    return this.rules.getOffset(obstacle, player)
  }

  /** Whether a mechanic, and not the model, is moving the player. */
  isControlled(player: Player): boolean {
    return this.rules.hasTickHooks && this.rules.isControlling(player)
  }

  /** Whether a mechanic holds the player up, so that a jump is possible without a floor. */
  isSupported(player: Player): boolean {
    return this.rules.hasTickHooks && this.rules.isSupporting(player)
  }

  /** Distinguishes states that have the same position and velocity but different options. */
  getStateKey(player: Player): number {
    return hashStateFields(player, this.searchKeyFields, this.profile.values) ^ player.tables.searchKey
  }

  /** Clears the state of inactive mechanics in a player that comes from another simulation. */
  adoptPlayer(player: Player): void {
    for (const mechanic of this.world.mechanics)
      if (!this.world.activeMechanics.includes(mechanic)) mechanic.deactivate?.(player)
  }

  /** Whether the overlapped cell `x`, `y` has one of `flags`, and any hitbox there is overlapped too. */
  triggersCell(player: Player, x: number, y: number, flags: number): boolean {
    const { world } = this
    const cellFlags = world.getFlags(x, y)
    if (!(cellFlags & flags)) return false
    if (!(cellFlags & HITBOX)) return true
    return world.isTriggeredBy(x, y, flags, this.createOverlapTest(player))
  }

  private createOverlapTest(player: Player): OverlapTest {
    const { tile, traits, corners } = this.getVariant(player)
    const box = { x: player.x / tile, y: player.y / tile, width: traits.width / tile, height: player.height / tile }
    return (region) => intersectRegions(region, corners ? corners.narrowBox(box, region) : box) !== null
  }

  /** The state as `simulate` prints it. */
  describePlayer(player: Player): PlayerSnapshot {
    const { x, y, vx, vy, grounded } = player
    const mechanicStates = this.world.mechanics.map((mechanic) => mechanic.describe?.(player))
    return Object.assign(
      { x, y, vx, vy, grounded },
      ...mechanicStates,
      this.getVariant(player).motion.describeState(player),
    )
  }

  /** The centre of the box's bottom edge, in cells. */
  getFeetPosition(player: Player): Point {
    return {
      x: (player.x + this.getVariant(player).traits.width / 2) / this.tile,
      y: (player.y + player.height) / this.tile,
    }
  }

  /** Visits each cell of the level that a living player overlaps and that has one of `flags`. */
  forEachOverlappedCell(player: Player, flags: number, visit: (x: number, y: number) => void): void {
    const { collider, world } = this.getVariant(player)
    if (player.outcome === 'dead') return
    const right = collider.getLastCellIndex(player.x + collider.width)
    const bottom = collider.getLastCellIndex(player.y + player.height)
    for (let y = collider.getFirstCellIndex(player.y); y <= bottom; y++)
      for (let x = collider.getFirstCellIndex(player.x); x <= right; x++) {
        if (this.triggersCell(player, x, y, flags) && world.containsCell(x, y)) visit(x, y)
        if (flags & COIN && world.getFlags(x, y) & HITBOX)
          world.forEachAliasedCoin(x, y, this.createOverlapTest(player), visit)
      }
  }

  forEachCoin(player: Player, visit: (x: number, y: number) => void): void {
    if (this.world.presentFlags & COIN) this.forEachOverlappedCell(player, COIN, visit)
  }

  /** Visits each overlapped cell that has a key, an ability or a switch. */
  forEachItem(player: Player, visit: (x: number, y: number) => void): void {
    if (this.world.presentFlags & (PICKUP | SWITCH)) this.forEachOverlappedCell(player, PICKUP | SWITCH, visit)
  }

  /** Visits each foothold that the player stands in. */
  forEachOccupiedFoothold(player: Player, visit: (x: number, y: number) => void): void {
    const { collider } = this.getVariant(player)
    if (!player.grounded || player.outcome === 'dead') return
    const y = collider.getLastCellIndex(player.y + player.height)
    const right = collider.getLastCellIndex(player.x + collider.width)
    for (let x = collider.getFirstCellIndex(player.x); x <= right; x++) if (this.world.isFoothold(x, y)) visit(x, y)
  }
}
