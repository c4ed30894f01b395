import type { Player } from '../../physics/player'
import { getProfileScale } from '../../physics/profile'
import type { Simulation } from '../../physics/simulation'

/** Godot keeps 0.08 px around a body, and stops it up to that much again short of a face. */
export const COLLISION_MARGIN_PIXELS = 0.2
/** For a level and a profile that name no size in pixels. */
const DEFAULT_CELL_PIXELS = 16
/** The signs of the offsets, which are the same on both axes. */
const OFFSET_SIGNS = [-1, 1]
/** In margins. A copy this near, with the same velocity and footing, moves in step with the player. */
const IN_STEP_MARGINS = 3
/** In tiles. A copy that is further from the player has taken another way. */
const MAX_DISTANCE_TILES = 1
/** In tiles. A copy that stands this near to the player has made the same move. */
const MAX_REJOIN_TILES = 0.25
/** A copy may arrive this many ticks after the player. */
export const MAX_LAG_TICKS = 3
const IN_STEP = -1

/** The collision margin in the profile's unit. */
function getCollisionMargin({ profile, tile, world }: Simulation): number {
  if (getProfileScale(profile).isInPixels) return COLLISION_MARGIN_PIXELS
  return (COLLISION_MARGIN_PIXELS * tile) / (world.cellSize ?? DEFAULT_CELL_PIXELS / world.cellsPerTile)
}

/**
 * Copies of a player that get the same inputs, and are kept a collision margin away from it: one up and to the left, and
 * one down and to the right. Inputs are **robust** while both keep up, and so do not depend on that much of a ledge, a
 * wall, a ceiling or a hazard. Landing or meeting a wall a tick early or late is allowed.
 */
export class PerturbedPlayers {
  /** Ticks since the creation of these copies, or of those that they were cloned from. */
  tickCount = 0
  private hasDiverged = false
  /** Consecutive ticks on which a copy has been far away. A teleporter that it enters late puts it there briefly. */
  private distantTickCount = 0

  private constructor(
    readonly players: readonly Player[],
    /** For each copy, the tick on which it fell out of step. */
    private readonly outOfStepTicks: number[],
    private readonly margin: number,
  ) {}

  static create(simulation: Simulation, player: Player): PerturbedPlayers {
    const margin = getCollisionMargin(simulation)
    const { collider } = simulation.getVariant(player)
    const isAtWall = OFFSET_SIGNS.some((side) => collider.isNearWall(player, side, 0))
    const players = OFFSET_SIGNS.map((sign) => {
      const copy = player.clone()
      if (!isAtWall) collider.moveX(copy, sign * margin)
      return copy
    })
    return new PerturbedPlayers(
      players,
      OFFSET_SIGNS.map(() => IN_STEP),
      margin,
    )
  }

  /** `tickCount` starts again from 0. */
  clone(): PerturbedPlayers {
    const players = this.players.map((player) => player.clone())
    const outOfStepTicks = this.outOfStepTicks.map((tick) => Math.min(tick, 0))
    const { hasDiverged, distantTickCount } = this
    return Object.assign(new PerturbedPlayers(players, outOfStepTicks, this.margin), { hasDiverged, distantTickCount })
  }

  get isRobust(): boolean {
    return !this.hasDiverged
  }

  /** The first tick whose result depended on the margin and has not been made up for, or else the last tick. */
  get criticalTick(): number {
    return Math.min(Math.max(0, this.tickCount - 1), ...this.outOfStepTicks.filter((tick) => tick !== IN_STEP))
  }

  /** Follows `player`, which has just been stepped with `buttons`. */
  step(simulation: Simulation, player: Player, buttons: number): void {
    let isAnyDistant = false
    for (let index = 0; index < this.players.length; index++) {
      const copy = this.players[index]
      simulation.step(copy, buttons)
      const distance = Math.max(Math.abs(copy.x - player.x), Math.abs(copy.y + copy.height - player.y - player.height))
      const isInStep =
        distance <= IN_STEP_MARGINS * this.margin &&
        copy.grounded === player.grounded &&
        copy.vx === player.vx &&
        copy.vy === player.vy
      if (!isInStep && this.outOfStepTicks[index] === IN_STEP) this.outOfStepTicks[index] = this.tickCount
      const distanceTiles = distance / simulation.tile / simulation.world.cellsPerTile
      this.hasDiverged ||= copy.outcome === 'dead'
      isAnyDistant ||= distanceTiles > MAX_DISTANCE_TILES
      if (copy.outcome !== 'playing' || player.outcome !== 'playing') continue
      if (
        this.outOfStepTicks[index] !== IN_STEP &&
        distanceTiles <= MAX_REJOIN_TILES &&
        canRejoin(simulation, copy, player)
      ) {
        copy.copyFrom(player)
        this.outOfStepTicks[index] = IN_STEP
      }
      this.restoreOffset(simulation, copy, player, OFFSET_SIGNS[index] * this.margin)
    }
    this.distantTickCount = isAnyDistant ? this.distantTickCount + 1 : 0
    this.hasDiverged ||= this.distantTickCount > MAX_LAG_TICKS
    this.tickCount++
  }

  /** A wall or a floor that stops both removes the offset on that axis. It comes back once the player moves on. */
  private restoreOffset(simulation: Simulation, copy: Player, player: Player, offset: number): void {
    const { collider } = simulation.getVariant(copy)
    if (player.vx !== 0 && Math.abs(copy.x - player.x) < this.margin / 2) collider.moveX(copy, offset)
    const isInFlight = !player.grounded && !copy.grounded && player.vy !== 0
    if (isInFlight && Math.abs(copy.y - player.y) < this.margin / 2) collider.moveY(copy, offset)
  }

  /**
   * Whether further inputs can be robust after those that led to `player`. If it stands, each copy must be in step, or
   * be so within MAX_LAG_TICKS: one that has just missed the ledge is still near.
   */
  canFollow(simulation: Simulation, player: Player): boolean {
    const areInStep = ({ outOfStepTicks }: PerturbedPlayers) => outOfStepTicks.every((tick) => tick === IN_STEP)
    if (!this.isRobust) return false
    if (!player.grounded || player.outcome !== 'playing' || areInStep(this)) return true
    const [later, copies] = [player.clone(), this.clone()]
    for (let tick = 0; tick < player.frozenTicks + MAX_LAG_TICKS && !areInStep(copies); tick++) {
      simulation.step(later, player.heldButtons)
      copies.step(simulation, later, player.heldButtons)
    }
    return copies.isRobust && (areInStep(copies) || later.outcome === 'won')
  }

  /** Whether every copy passes `test`, now or after holding `buttons` for up to MAX_LAG_TICKS. */
  willAllPass(simulation: Simulation, buttons: number, test: (player: Player) => boolean): boolean {
    const willPass = (copy: Player) => {
      if (test(copy)) return true
      const later = copy.clone()
      for (let tick = 0; tick < MAX_LAG_TICKS; tick++) {
        simulation.step(later, buttons)
        if (later.outcome === 'dead') return false
        if (test(later)) return true
      }
      return false
    }
    return this.isRobust && this.players.every(willPass)
  }
}

/** Whether both stand, or both are on a ladder, with the same items and moves. */
function canRejoin(simulation: Simulation, copy: Player, player: Player): boolean {
  const isHeld = (each: Player) => each.frozenTicks === 0 && (each.grounded || simulation.isControlled(each))
  return isHeld(copy) && isHeld(player) && simulation.getStateKey(copy) === simulation.getStateKey(player)
}

/** Plays `inputs` from `start`, beside clones of `copies`. It stops early if those diverge. */
export function followInputs(
  simulation: Simulation,
  start: Player,
  inputs: ArrayLike<number>,
  copies = PerturbedPlayers.create(simulation, start),
): { player: Player; copies: PerturbedPlayers } {
  const player = start.clone()
  const followers = copies.clone()
  for (let tick = 0; tick < inputs.length && followers.isRobust; tick++) {
    simulation.step(player, inputs[tick])
    followers.step(simulation, player, inputs[tick])
  }
  return { player, copies: followers }
}
