import { clamp } from '../../numbers'
import { DASH, DOWN, getDirectionButton, JUMP, RUN, UP } from '../../physics/buttons'
import type { Envelope } from '../../physics/envelope'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { ReachEstimator } from './reach-estimator'
import type { RolloutArchive, RolloutSeed } from './rollout-archive'
import { REFERENCE_TICK_RATE } from './search-config'
import type { PreparedProblem } from './search-problem'
import type { SearchRandom } from './search-random'

// Durations, in ticks at `REFERENCE_TICK_RATE`.
const MAX_ROLLOUT_TICKS = 300
const MAX_RUN_TICKS = 45
const MAX_SHORT_HOLD_TICKS = 20
const MAX_DETOUR_TICKS = 30
const MAX_AIR_MOVE_DELAY_TICKS = 30
const MIN_WALL_JUMP_INTERVAL_TICKS = 4

const RUN_TOWARD_TARGET_PROBABILITY = 0.8
const EDGE_JUMP_PROBABILITY = 0.85
const FULL_HOLD_PROBABILITY = 0.65
const WALL_JUMP_PROBABILITY = 0.75
const RETURN_TO_WALL_PROBABILITY = 0.4
const SKIP_AIR_MOVE_PROBABILITY = 0.3
/** Otherwise the air move is timed from the launch. */
const APEX_AIR_MOVE_PROBABILITY = 0.8
// Cumulative probabilities of a launch's steering. The rest is a detour, and then the approach.
const APPROACH_THRESHOLD = 0.35
const HOLD_DIRECTION_THRESHOLD = 0.75
/** In cells: how far inside or outside the target's end the approach aims. */
const APPROACH_MARGIN = 0.1
/** In cells per tick at `REFERENCE_TICK_RATE`. */
const MAX_HELD_FALL_SPEED = 0.1
const RISING_ARCHIVE_INTERVAL = 3
const WINDOW_CHECK_INTERVAL = 8

/** What one search's rollouts share. */
export interface RolloutContext {
  problem: PreparedProblem
  archive: RolloutArchive
  random: SearchRandom
}

/**
 * A rollout that draws a plan for each launch, as a player makes one: how long to hold jump, how to steer, and when to
 * use an air move. Independent random actions seldom hold a full jump and then time a dash at its apex.
 */
export class PlannedRollout {
  /** The ticks that the last `runRollout` simulated. */
  tickCount = 0
  private context!: RolloutContext
  /** The corridor's node after the seed's, or else the problem's target. */
  private targetBounds!: PositionBounds
  private readonly player: Player
  private readonly previousState: Player
  private readonly tickScale: number
  // The plan. Ticks are indices into the rollout's inputs.
  private direction = 0
  /** `direction` is held until this tick, and then the player approaches the target. */
  private approachTick = 0
  private releaseTick = 0
  private launchTick = 0
  private jumpTick = 0
  private airMoveTick = 0
  /** If it is finite, `airMoveTick` is set this long after the rise ends. */
  private apexDelayTicks = 0

  constructor(
    private readonly simulation: Simulation,
    private readonly envelope: Envelope,
    private readonly estimator: ReachEstimator,
  ) {
    this.player = simulation.motion.createPlayer()
    this.previousState = simulation.motion.createPlayer()
    this.tickScale = simulation.tickRate / REFERENCE_TICK_RATE
  }

  /** Simulates from `seed` until the next landing. Returns the inputs if they reach a goal state. */
  runRollout(seed: RolloutSeed, context: RolloutContext): number[] | null {
    const { simulation, player, previousState } = this
    const { problem, archive } = context
    const inputs: number[] = []
    this.context = context
    this.targetBounds = (seed.corridorIndex >= 0 && problem.corridor[seed.corridorIndex + 1]) || problem.targetBounds
    player.copyFrom(seed.player)
    this.planStart()
    let hasLeftGround = !player.grounded

    for (let tick = 0; tick < MAX_ROLLOUT_TICKS * this.tickScale; tick++) {
      this.tickCount = tick + 1
      if (hasLeftGround) this.updatePlanInAir(tick, seed, inputs)
      else previousState.copyFrom(player)
      let buttons = this.getButtons(tick) & ~problem.excludedButtons
      simulation.step(player, buttons)

      const hasPassedEdge = !hasLeftGround && !(buttons & JUMP) && (!player.grounded || player.outcome === 'dead')
      if (hasPassedEdge && this.planEdge(tick)) {
        buttons = this.getButtons(tick) & ~problem.excludedButtons
        simulation.step(player.copyFrom(previousState), buttons)
      }
      inputs.push(buttons)

      if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) return null
      if (problem.isGoalState(player)) return inputs
      if (problem.isDeadEnd(player)) return null
      if (hasLeftGround && (player.grounded || simulation.isSupported(player))) {
        archive.addState(player, seed, inputs)
        return null
      }
      hasLeftGround ||= !player.grounded
      if (player.vy > 0 && tick % WINDOW_CHECK_INTERVAL === 0 && archive.getFieldDistance(player) === Infinity)
        return null
    }
    return null
  }

  /** A duration of up to `maxTicks`. The sample is squared, so that short ones, where each tick counts, are common. */
  private drawTicks(maxTicks: number): number {
    const sample = this.context.random.drawFraction()
    return Math.floor(sample * sample * maxTicks * this.tickScale)
  }

  private drawDirection(): number {
    const { archive, random, problem } = this.context
    const { x0, x1 } = this.targetBounds
    const offset = (x0 + x1) / 2 - this.player.x / this.simulation.tile
    const isFinalTarget = this.targetBounds === problem.targetBounds
    const direction = (isFinalTarget ? archive.getTargetDirection(this.player) : Math.sign(offset)) || 1
    return random.drawBoolean(RUN_TOWARD_TARGET_PROBABILITY) ? direction : -direction
  }

  private planStart(): void {
    const { player, context } = this
    this.launchTick = -Infinity
    this.direction = this.drawDirection()
    this.approachTick = this.airMoveTick = this.apexDelayTicks = this.jumpTick = Infinity
    this.releaseTick = 0
    if (player.grounded) this.jumpTick = context.random.drawIndex(MAX_RUN_TICKS * this.tickScale)
    else this.planAirMove(0)
  }

  /** The player has just run off the floor. Returns true if that tick must be repeated with a jump. */
  private planEdge(tick: number): boolean {
    const { random } = this.context
    if (!random.drawBoolean(EDGE_JUMP_PROBABILITY)) {
      this.jumpTick = Infinity
      this.planSteering(tick)
      this.planAirMove(tick)
      return false
    }
    const coyoteTicks = this.player.outcome === 'dead' ? 0 : this.envelope.coyoteTicks
    this.jumpTick = tick + random.drawIndex(coyoteTicks + 1)
    return this.jumpTick === tick
  }

  private planSteering(tick: number): void {
    const sample = this.context.random.drawFraction()
    if (sample < APPROACH_THRESHOLD) this.approachTick = tick
    else if (sample < HOLD_DIRECTION_THRESHOLD) this.approachTick = Infinity
    else {
      this.direction = this.context.random.drawIndex(3) - 1
      this.approachTick = tick + this.context.random.drawIndex(MAX_DETOUR_TICKS * this.tickScale)
    }
  }

  private planAirMove(tick: number): void {
    const { random } = this.context
    this.airMoveTick = this.apexDelayTicks = Infinity
    if (this.envelope.airMoves.count === 0 || random.drawBoolean(SKIP_AIR_MOVE_PROBABILITY)) return
    if (random.drawBoolean(APEX_AIR_MOVE_PROBABILITY)) this.apexDelayTicks = this.drawTicks(MAX_AIR_MOVE_DELAY_TICKS)
    else this.airMoveTick = tick + 2 + random.drawIndex(MAX_AIR_MOVE_DELAY_TICKS * this.tickScale)
  }

  private planLaunch(tick: number): void {
    const isFullHold = this.context.random.drawBoolean(FULL_HOLD_PROBABILITY)
    this.launchTick = tick
    this.jumpTick = Infinity
    this.releaseTick = isFullHold ? Infinity : tick + 1 + this.drawTicks(MAX_SHORT_HOLD_TICKS)
    this.planSteering(tick)
    this.planAirMove(tick)
  }

  private findWallSide(): number {
    const { wall } = this.envelope
    const { collider } = this.simulation
    if (!wall?.jump) return 0
    return collider.isNearWall(this.player, 1, wall.reach)
      ? 1
      : -Number(collider.isNearWall(this.player, -1, wall.reach))
  }

  private updatePlanInAir(tick: number, seed: RolloutSeed, inputs: number[]): void {
    const { player } = this
    const { archive, random } = this.context
    if (player.dashTicks > 0) return
    if (player.vy < 0) {
      const isArchived =
        tick > this.launchTick + MIN_WALL_JUMP_INTERVAL_TICKS * this.tickScale && tick % RISING_ARCHIVE_INTERVAL === 1
      if (tick === 0 && this.findWallSide() !== 0) this.jumpTick = 0
      else if (isArchived && this.findWallSide() !== 0) archive.addState(player, seed, inputs)
      return
    }
    if (this.apexDelayTicks < Infinity) {
      this.airMoveTick = tick + this.apexDelayTicks
      this.apexDelayTicks = Infinity
    }
    const isWallJumpDue =
      this.jumpTick === Infinity && tick >= this.launchTick + MIN_WALL_JUMP_INTERVAL_TICKS * this.tickScale
    if (!isWallJumpDue || this.findWallSide() === 0) return
    if (tick > 0) archive.addState(player, seed, inputs)
    if (tick === 0 || random.drawBoolean(WALL_JUMP_PROBABILITY)) this.jumpTick = tick
    else this.launchTick = tick + MAX_DETOUR_TICKS * this.tickScale
  }

  private getButtons(tick: number): number {
    const { player, simulation } = this
    const { random } = this.context
    const runButton = simulation.traits.buttons & RUN
    if (tick >= this.airMoveTick && player.airMoves > 0 && player.dashTicks === 0) {
      const airJumpsLeft = player.airMoves - player.dashesLeft
      this.airMoveTick = Infinity
      if (random.drawIndex(player.airMoves) >= airJumpsLeft) return this.startDash(tick)
      this.jumpTick = tick
    }

    if (tick >= this.jumpTick) {
      // A press needs a tick without the button.
      if (player.heldButtons & JUMP) return this.getSteering(tick) | runButton
      const wallSide = player.grounded ? 0 : this.findWallSide()
      if (wallSide !== 0) this.direction = -wallSide
      this.planLaunch(tick)
      if (wallSide !== 0 && random.drawBoolean(RETURN_TO_WALL_PROBABILITY)) {
        this.direction = wallSide
        this.approachTick = Infinity
      }
    }
    // Releasing early in the fall costs no height, and lets the next press come without a delay.
    if (tick > this.launchTick && this.estimator.getDy(player) * this.tickScale > MAX_HELD_FALL_SPEED)
      this.releaseTick = 0
    return this.getSteering(tick) | runButton | (tick < this.releaseTick ? JUMP : 0)
  }

  /** Aims mostly upward while the target is above, and mostly across otherwise. */
  private startDash(tick: number): number {
    const { player, simulation } = this
    const { random } = this.context
    const isTargetAbove = (player.y + player.height) / simulation.tile > this.targetBounds.y1
    const sample = random.drawFraction()
    this.direction = this.drawDirection()
    let aim = getDirectionButton(this.direction)
    if (simulation.traits.buttons & UP) {
      if (sample < (isTargetAbove ? 0.45 : 0.05)) aim = UP
      else if (sample < (isTargetAbove ? 0.85 : 0.45)) aim |= UP
      else if (sample > 0.95) aim |= DOWN
    }
    this.launchTick = tick
    this.planSteering(tick)
    this.planAirMove(tick)
    return DASH | aim | (player.heldButtons & JUMP)
  }

  /** The approach stays beside the target while below it, and moves over it once above. */
  private getSteering(tick: number): number {
    if (tick < this.approachTick) return getDirectionButton(this.direction)
    const { player, simulation } = this
    const { x0, x1, y0, y1 } = this.targetBounds
    const x = player.x / simulation.tile
    const isBelowFloor = y0 === y1 && (player.y + player.height) / simulation.tile > y1
    const inset = Math.min(APPROACH_MARGIN, (x1 - x0) / 2)
    if (!isBelowFloor) return this.estimator.getSteeringButton(player, clamp(x, x0 + inset, x1 - inset))
    return this.estimator.getSteeringButton(player, x < (x0 + x1) / 2 ? x0 - APPROACH_MARGIN : x1 + APPROACH_MARGIN)
  }
}
