import { SOLID } from '../../level/cells'
import { DASH, DOWN, JUMP, getDirectionButton } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { AnalysisContext } from '../search/analysis-context'
import { isInModelledPlay } from '../search/walking'
import { getGroundY } from './ground'
import { getJumpControls } from './jump-controls'
import type { Landing } from './landing'
import type { Manoeuvre } from './manoeuvres'
import { getRideBounds } from './rides'

const MAX_PHASE_SECONDS = 15
const WAIT_SECONDS = 2 / 3
/** A player whose x has not changed for this many ticks is blocked. */
const BLOCKED_TICKS = 8

/** All in tiles. */
const MAX_TARGET_INSET = 2.5
const AROUND_CLEARANCE = 0.3
const STEERING_TOLERANCE = 0.15
const HEIGHT_TOLERANCE = 0.01
const FLOOR_HAZARD_HEIGHT = 1.01
/** Added to the estimated range of a jump, which ignores speed boosts and corner correction. */
const RANGE_PADDING = 0.75
const NO_AIR_MOVES: readonly number[] = []

/** From `tick`, counted from the start of the approach, `buttons` replace the manoeuvre's steering. */
export interface SteeringChange {
  tick: number
  buttons: number
}

export interface JumpScript {
  /** An index into the approach. */
  pressTick: number
  /** 0 for no jump. */
  holdTicks: number
  /** The buttons of air jumps and dashes. Each is pressed at the apex that follows the one before it. */
  airMoves?: readonly number[]
  /** Buttons that are held during the whole flight. */
  extraButtons?: number
  steeringChange?: SteeringChange
}

/**
 * Why a flight missed. `short`: it was high enough and fell short in open air, as an earlier press would too. `low`: it
 * did not get high enough. `obstructed`: it hit something or overshot, so a lower or slower jump may succeed.
 */
export type FlightFailure = 'short' | 'low' | 'obstructed'

/** Simulates the approach of one manoeuvre once, and flights from any tick of it. */
export class ManoeuvreRunner {
  /** The buttons of the approach, and the state before each of them. */
  private readonly approachInputs: number[] = []
  private readonly approachStates: Player[] = []
  /** The tick at which backing up ends. */
  private turnTick = 0
  private readonly maxPhaseTicks: number
  private readonly waitTicks: number
  /** Where the box's left edge is steered to, in tiles. */
  private readonly targetX: number
  /** The lowest that the landing ever is, in tiles. */
  private readonly lowestY: number
  private readonly scratchPlayer: Player

  constructor(
    private readonly context: AnalysisContext,
    startState: Player,
    private readonly landing: Landing,
    readonly manoeuvre: Manoeuvre,
    /** Storage for the approach's states. The next runner that is given the same array overwrites them. */
    private readonly statePool: Player[] = [],
  ) {
    const { tickRate } = context.simulation
    const { x0, x1 } = landing.bounds
    const inset = Math.min((x1 - x0) / 2, MAX_TARGET_INSET)
    this.targetX = manoeuvre.direction > 0 ? x0 + inset : x1 - inset
    this.lowestY = (landing.mover ? getRideBounds(context.simulation, landing.mover) : landing.bounds).y1
    this.maxPhaseTicks = MAX_PHASE_SECONDS * tickRate
    this.waitTicks = manoeuvre.style === 'wait' ? Math.round(WAIT_SECONDS * tickRate) : 0
    this.scratchPlayer = startState.clone()
    this.recordApproach(this.scratchPlayer)
  }

  get lastTick(): number {
    return this.approachStates.length - 1
  }

  /** Steps `player` until the coyote time has run out, the landing is reached or the way is blocked. */
  private recordApproach(player: Player): void {
    const { simulation, estimator, bound } = this.context
    const { backUpX, direction, runButton } = this.manoeuvre
    const states = this.approachStates
    const recordStep = (buttons: number) => {
      const pooledState = (this.statePool[states.length] ??= player.clone())
      states.push(pooledState.copyFrom(player))
      this.approachInputs.push(buttons)
      simulation.step(player, buttons)
    }
    const hasStoodStill = ({ x, vx }: Player) => (player.carrierIndex < 0 ? x === player.x : vx === 0)
    const isBlocked = () =>
      states.length > this.turnTick + this.waitTicks + BLOCKED_TICKS &&
      hasStoodStill(states[states.length - BLOCKED_TICKS]) &&
      player.vx === 0 &&
      player.frozenTicks === 0
    const canContinue = () => isInModelledPlay(simulation, player) && !isBlocked() && states.length < this.maxPhaseTicks

    const backward = getDirectionButton(-direction)
    while (
      backUpX !== null &&
      player.grounded &&
      canContinue() &&
      estimator.getSteeringButton(player, backUpX) === backward
    )
      recordStep(backward | runButton)
    this.turnTick = states.length

    let airborneTicks = 0
    while (
      canContinue() &&
      airborneTicks <= bound.trajectories.envelope.coyoteTicks &&
      !this.landing.isReached(player)
    ) {
      recordStep(this.getSteering(player, states.length))
      if (!player.grounded) airborneTicks++
    }
    this.context.routeWork += states.length * 2
  }

  private getSteering(player: Player, tick: number): number {
    const { direction, style, runButton } = this.manoeuvre
    if (style === 'constant') return getDirectionButton(direction) | runButton
    if (tick < this.waitTicks) return runButton

    const { estimator, simulation } = this.context
    const { bounds } = this.landing
    const speed = estimator.getDx(player)
    const isSlow = Math.abs(speed) <= 1.5 * estimator.groundAcceleration
    // Braking continues until the player is slow, so that the direction does not alternate every few ticks.
    if (!isSlow && player.heldButtons & getDirectionButton(-speed)) return getDirectionButton(-speed) | runButton

    const landingY = getGroundY(bounds, player.x / simulation.tile)
    const isBelowLanding = (player.y + player.height) / simulation.tile > landingY + 1e-6
    if (style === 'around' && isBelowLanding) {
      const besideX = direction > 0 ? bounds.x0 - AROUND_CLEARANCE : bounds.x1 + AROUND_CLEARANCE
      return estimator.getSteeringButton(player, besideX, STEERING_TOLERANCE) | runButton
    }
    const inset = Math.min((bounds.x1 - bounds.x0) / 2, MAX_TARGET_INSET)
    const tolerance = isSlow ? Math.max(0.1, inset * 0.6) : STEERING_TOLERANCE
    return estimator.getSteeringButton(player, this.targetX, tolerance) | runButton
  }

  /** The inputs of the approach and the flight if they reach the landing, or else why they do not. */
  simulateJump(script: JumpScript): number[] | FlightFailure {
    const { pressTick, holdTicks, airMoves = NO_AIR_MOVES, extraButtons = 0, steeringChange } = script
    if (pressTick < 0 || pressTick > this.lastTick) return 'low'
    const { simulation } = this.context
    const { landing } = this
    const takeOffState = this.approachStates[pressTick]
    const player = this.scratchPlayer.copyFrom(takeOffState)
    const landingY = getGroundY(landing.bounds, takeOffState.x / simulation.tile) * simulation.tile
    const maxFeetY = (this.lowestY + HEIGHT_TOLERANCE) * simulation.tile
    const flight: number[] = []
    let releaseTick = holdTicks
    let airMoveIndex = 0
    let pendingAirMove = airMoves.at(0) ?? 0
    let hasLeftGround = false
    let hasHitWall = false
    let apexX = player.x
    let apexY = player.y

    while (flight.length < this.maxPhaseTicks && !landing.isReached(player)) {
      const tick = pressTick + flight.length
      const hasSteeringChanged = steeringChange && tick >= steeringChange.tick
      let buttons = (hasSteeringChanged ? steeringChange.buttons : this.getSteering(player, tick)) | extraButtons
      // A level dash has no apex, so a later move waits until the player falls.
      const isAtApex = airMoveIndex === 0 ? player.vy >= 0 : player.vy > 0
      if (pendingAirMove && hasLeftGround && isAtApex && player.frozenTicks === 0) {
        if (player.heldButtons & pendingAirMove & (JUMP | DASH)) releaseTick = 0
        else {
          if (pendingAirMove & JUMP) releaseTick = flight.length + getJumpControls(this.context).maxHoldTicks
          buttons |= pendingAirMove
          pendingAirMove = airMoves.at(++airMoveIndex) ?? 0
        }
      }
      if (flight.length < releaseTick) buttons |= JUMP
      flight.push(buttons)
      const previousVx = player.vx
      simulation.step(player, buttons)

      if (player.y < apexY) {
        apexX = player.x
        apexY = player.y
      }
      hasHitWall ||= player.vx === 0 && previousVx !== 0 && player.y + player.height < landingY
      if (!isInModelledPlay(simulation, player)) break
      if (player.frozenTicks > 0) continue
      if (player.grounded && (hasLeftGround || player.vx === 0)) break
      hasLeftGround ||= !player.grounded
      const isBelowLanding = player.vy > 0 && player.y + player.height > maxFeetY
      if (!pendingAirMove && isBelowLanding && !landing.hasPassedAim?.(player)) break
    }
    this.context.routeWork += flight.length

    if (landing.isReached(player) && !simulation.collider.touchesUnmodelled(player))
      return this.approachInputs.slice(0, pressTick).concat(flight)
    const aboveApexY = apexY - HEIGHT_TOLERANCE * simulation.tile
    const hasHitCeiling =
      (simulation.collider.getBoxFlags(apexX, aboveApexY, takeOffState.height, player) & SOLID) !== 0
    if (hasHitWall || hasHitCeiling || !this.hasFallenShort(takeOffState, player)) return 'obstructed'
    const isHighEnough = takeOffState.grounded && apexY + player.height <= landingY
    return isHighEnough && !this.hasHigherTakeOffBefore(pressTick) ? 'short' : 'low'
  }

  /** From higher on a slope, a jump can go further. */
  private hasHigherTakeOffBefore(pressTick: number): boolean {
    const minY = this.approachStates[pressTick].y - HEIGHT_TOLERANCE * this.context.simulation.tile
    for (let tick = this.turnTick; tick < pressTick; tick++) if (this.approachStates[tick].y < minY) return true
    return false
  }

  /** Whether a flight ended before the landing, on the way down, and not on something above the lower platform. */
  private hasFallenShort(takeOffState: Player, endState: Player): boolean {
    const { tile } = this.context.simulation
    const { bounds } = this.landing
    const x = endState.x / tile
    const isBeforeLanding = this.manoeuvre.direction > 0 ? x <= bounds.x0 + 1e-6 : x >= bounds.x1 - 1e-6
    if (!isBeforeLanding || endState.vy < 0) return false
    const feetY = (endState.y + endState.height) / tile
    const takeOffY = (takeOffState.y + takeOffState.height) / tile
    const isAtTakeOffHeight = endState.grounded && Math.abs(feetY - takeOffY) < HEIGHT_TOLERANCE
    return isAtTakeOffHeight || feetY >= bounds.y1 - FLOOR_HAZARD_HEIGHT
  }

  getApproachInputs(tickCount: number): number[] {
    return this.approachInputs.slice(0, tickCount)
  }

  /** Walks off the end of the approach without a press. */
  simulateWalk(): number[] | FlightFailure {
    return this.simulateJump({ pressTick: this.lastTick, holdTicks: 0 })
  }

  /** Presses DOWN and JUMP at the end of the approach, to drop through a one-way floor. */
  simulateDropThrough(): number[] | FlightFailure {
    return this.simulateJump({ pressTick: this.lastTick, holdTicks: 1, extraButtons: DOWN })
  }

  /** The ticks of the approach from which the landing may be in range, the latest first. */
  listPressTicks({ withAirMove }: { withAirMove: boolean }): number[] {
    const { estimator, simulation } = this.context
    // `slack` includes an estimate for one air move, which a fast dash can exceed.
    const jumpLength = estimator.jumpTable.getTickAtDepth(0) * estimator.topSpeed
    const minSlack = withAirMove ? -jumpLength : estimator.airMoveReach - RANGE_PADDING
    const lastTick = this.waitTicks > 0 ? Math.min(this.lastTick, this.waitTicks - 1) : this.lastTick
    const pressTicks: number[] = []
    for (let tick = lastTick; tick >= this.turnTick; tick--) {
      const state = this.approachStates[tick]
      const x = state.x / simulation.tile
      const feetY = (state.y + state.height) / simulation.tile
      const slack = estimator.estimateMargin({ x0: x, x1: x, y0: feetY, y1: feetY }, this.landing.bounds)
      if (slack > minSlack && !(state.heldButtons & JUMP)) pressTicks.push(tick)
    }
    return pressTicks
  }
}
