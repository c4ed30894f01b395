import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, getDirectionButton, UP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Envelope } from '../../physics/envelope'
import type { ReachEstimator } from './reach-estimator'
import { PlannedRollout } from './planned-rollout'
import { reconstructPath, RolloutArchive, type RolloutSeed } from './rollout-archive'
import { SearchRandom } from './search-random'
import { ActionGenerator } from './action-generator'
import { SlotFinder } from './slot-finder'
import { REFERENCE_TICK_RATE, STEPS_PER_YIELD, type RolloutConfig } from './search-config'
import type { PreparedProblem, SearchResult } from './search-problem'

// Durations, in ticks at `REFERENCE_TICK_RATE`. A segment is a run of ticks with one random action.
const MAX_ROLLOUT_TICKS = 400
const MAX_GROUND_SEGMENT_TICKS = 60
const MAX_AIR_SEGMENT_TICKS = 120
const MIN_ALIGNMENT_TICKS = 45

/** A falling player is tested against the search window once in this many ticks. */
const WINDOW_CHECK_INTERVAL = 8
/** Maximum distance to the column boundary that an alignment segment steers to, in tiles. */
const MAX_ALIGNMENT_DISTANCE = 4

// Probabilities per rollout.
const CORRIDOR_PROBABILITY = 0.5
const PLANNED_ROLLOUT_PROBABILITY = 0.6
const EDGE_JUMP_PROBABILITY = 0.75
const SLOT_FINDER_PROBABILITY = 0.7
const RUN_PROBABILITY = 0.85
// Cumulative probabilities of a segment's steering. No direction is held between the last two.
const KEEP_DIRECTION_THRESHOLD = 0.35
const FOLLOW_FIELD_THRESHOLD = 0.7
const REVERSE_DIRECTION_THRESHOLD = 0.85
const ALIGN_TO_COLUMN_THRESHOLD = 0.9
// Probabilities per opportunity.
const STEER_ONLY_PROBABILITY = 0.6
const KEEP_JUMP_HELD_PROBABILITY = 0.7
const SLOT_JUMP_PROBABILITY = 0.6
const FULL_EDGE_JUMP_PROBABILITY = 0.6
const JUMP_BEFORE_COYOTE_TIME_PROBABILITY = 0.3
const ARCHIVE_GROUNDED_PROBABILITY = 0.04
const ARCHIVE_AIRBORNE_PROBABILITY = 0.3

/**
 * Deterministic random rollouts from an archive of states. They find the exact alignments that the best-first search's
 * quantisation discards, such as a jump from the last pixel of a ledge or the one launch speed that enters a slot.
 */
export class RandomRolloutSearch {
  /** Cumulative cost of all searches, in simulation steps. */
  work = 0
  private readonly random = new SearchRandom()
  /** Null for a profile whose jumps differ only in their steering. */
  private readonly plannedRollout: PlannedRollout | null
  private readonly actions: ActionGenerator
  /** Scratch copy of the state before the current tick. */
  private readonly previousState: Player
  private problem!: PreparedProblem
  private archive!: RolloutArchive
  private slotFinder: SlotFinder | null = null

  constructor(
    private readonly simulation: Simulation,
    private readonly envelope: Envelope,
    private readonly estimator: ReachEstimator,
  ) {
    this.actions = new ActionGenerator(simulation, envelope)
    const hasTimedMoves = simulation.traits.hasVariableJump || envelope.airMoves.count > 0 || envelope.wall !== null
    this.plannedRollout = hasTimedMoves ? new PlannedRollout(simulation, envelope, estimator) : null
    this.previousState = simulation.motion.createPlayer()
  }

  /** Returns inputs from one of `problem.startStates` to a goal state, or null if none are found within the budget. */
  *findInputs(problem: PreparedProblem, config: RolloutConfig): Generator<void, SearchResult | null> {
    const { marginFilter } = problem
    this.problem = problem
    this.slotFinder = SlotFinder.createForTarget(this.simulation, problem.targetBounds)
    const { random, plannedRollout } = this
    const archive = (this.archive = new RolloutArchive(this.simulation, this.estimator, problem, random))
    const context = { problem, archive, random }
    random.state = config.steps
    for (const [startIndex, player] of problem.startStates.entries()) {
      if (problem.isGoalState(player) && marginFilter?.accepts({ startIndex, inputs: [] }) !== false)
        return { startIndex, inputs: [] }
      archive.addState(player, null, [], startIndex)
    }

    const workLimit = this.work + config.steps * Math.max(1, this.simulation.tickRate / REFERENCE_TICK_RATE)
    let nextYieldWork = this.work + STEPS_PER_YIELD
    for (; this.work < workLimit && !archive.isEmpty; this.work++) {
      const corridorSeed =
        problem.corridor.length > 0 && random.drawBoolean(CORRIDOR_PROBABILITY) && archive.selectCorridorSeed()
      const seed = corridorSeed || archive.selectSeed()
      const isPlanned =
        plannedRollout && !this.simulation.isSupported(seed.player) && random.drawBoolean(PLANNED_ROLLOUT_PROBABILITY)
      const inputs = isPlanned ? plannedRollout.runRollout(seed, context) : this.runRollout(seed)
      if (isPlanned) this.work += plannedRollout.tickCount
      if (inputs) {
        const result = reconstructPath(seed, inputs)
        if (!marginFilter || marginFilter.accepts(result)) return result
        this.work += marginFilter.rejectionWork
      }
      if (this.work < nextYieldWork) continue
      yield
      nextYieldWork = this.work + STEPS_PER_YIELD
    }
    return null
  }

  /** Simulates one run-up and one airborne phase from `seed`. Returns the inputs if they reach a goal state. */
  private runRollout(seed: RolloutSeed): number[] | null {
    const { simulation, estimator, problem, previousState } = this
    const { tile, traits } = simulation
    const tickScale = simulation.tickRate / REFERENCE_TICK_RATE
    const player = seed.player.clone()
    const inputs: number[] = []
    const jumpsAtEdge = this.random.drawBoolean(EDGE_JUMP_PROBABILITY)
    const slotFinder = this.random.drawBoolean(SLOT_FINDER_PROBABILITY) ? this.slotFinder : null
    const runButton = this.random.drawBoolean(RUN_PROBABILITY) ? traits.buttons & RUN : 0
    let hasLeftGround = false

    while (inputs.length < MAX_ROLLOUT_TICKS * tickScale) {
      const steeringSample = this.random.drawFraction()
      const currentDirection = Math.sign(player.vx) || this.archive.getTargetDirection(player)
      let direction = 0
      if (steeringSample < KEEP_DIRECTION_THRESHOLD) direction = currentDirection
      else if (steeringSample < FOLLOW_FIELD_THRESHOLD) direction = this.archive.getTargetDirection(player)
      else if (steeringSample < REVERSE_DIRECTION_THRESHOLD) direction = -currentDirection
      // Oscillating around a column boundary passes through the one x at which the body fits a gap of its own width.
      const alignmentColumn =
        steeringSample > ALIGN_TO_COLUMN_THRESHOLD
          ? Math.round(player.x / tile + currentDirection * this.random.drawFraction() * MAX_ALIGNMENT_DISTANCE)
          : null
      let buttons = getDirectionButton(direction) | runButton
      if (!slotFinder?.hasAlignedSpeed(player)) buttons |= this.drawActionButtons(player, hasLeftGround)

      // The sample is cubed, so that most segments are short.
      const lengthSample = this.random.drawFraction()
      const minTicks = alignmentColumn === null || hasLeftGround ? 1 : MIN_ALIGNMENT_TICKS * tickScale
      const maxExtraTicks = hasLeftGround ? MAX_AIR_SEGMENT_TICKS : MAX_GROUND_SEGMENT_TICKS
      const segmentTicks = minTicks + lengthSample * lengthSample * lengthSample * maxExtraTicks * tickScale

      for (let remainingTicks = segmentTicks; remainingTicks >= 1; remainingTicks--) {
        if (alignmentColumn !== null)
          buttons = (buttons & ~(LEFT | RIGHT)) | estimator.getSteeringButton(player, alignmentColumn)
        const wasGrounded = player.grounded
        if (wasGrounded) {
          previousState.copyFrom(player)
          if (slotFinder?.isJumpAligned(player, buttons) && this.random.drawBoolean(SLOT_JUMP_PROBABILITY))
            buttons |= JUMP
        }
        simulation.step(player, buttons)

        const hasPassedEdge = wasGrounded && !(buttons & JUMP) && (!player.grounded || player.outcome === 'dead')
        if (jumpsAtEdge && hasPassedEdge && this.shouldJumpAtEdge()) {
          // Repeat the tick with jump pressed.
          buttons |= JUMP
          simulation.step(player.copyFrom(previousState), buttons)
          if (this.random.drawBoolean(FULL_EDGE_JUMP_PROBABILITY)) remainingTicks = MAX_AIR_SEGMENT_TICKS * tickScale
        }
        inputs.push(buttons)
        buttons &= ~this.actions.firstTickButtons
        this.work++

        if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) return null
        if (problem.isGoalState(player)) return inputs
        if (problem.isDeadEnd(player)) return null
        if (hasLeftGround && player.grounded) {
          this.archive.addState(player, seed, inputs)
          return null
        }
        hasLeftGround ||= !player.grounded

        if (!hasLeftGround && this.random.drawBoolean(ARCHIVE_GROUNDED_PROBABILITY))
          this.archive.addState(player, seed, inputs)
        const isWindowCheckDue = hasLeftGround && player.vy > 0 && inputs.length % WINDOW_CHECK_INTERVAL === 0
        if (isWindowCheckDue && this.archive.getFieldDistance(player) === Infinity) return null
      }

      const isAtTransit = problem.allowsRelaunch && (!this.envelope.wall || this.actions.isNearWall(player))
      const canRelaunch = !player.grounded && (isAtTransit || simulation.isSupported(player))
      if (canRelaunch && this.random.drawBoolean(ARCHIVE_AIRBORNE_PROBABILITY))
        this.archive.addState(player, seed, inputs)
    }
    return null
  }

  /** With coyote time the longest jump starts after the edge, so most presses are left to later segments. */
  private shouldJumpAtEdge(): boolean {
    return this.envelope.coyoteTicks === 0 || this.random.drawBoolean(JUMP_BEFORE_COYOTE_TIME_PROBABILITY)
  }

  /** Random buttons for a segment, other than left, right and run. */
  private drawActionButtons(player: Player, hasLeftGround: boolean): number {
    const { actions } = this
    if (!hasLeftGround && player.grounded) {
      if (this.random.drawBoolean(STEER_ONLY_PROBABILITY)) return 0
    } else if (player.heldButtons & JUMP && this.random.drawBoolean(KEEP_JUMP_HELD_PROBABILITY)) {
      return JUMP & ~actions.firstTickButtons
    }
    actions.generateActions(player)
    return actions.buttonMasks[this.random.drawIndex(actions.actionCount)] & (JUMP | DASH | UP | DOWN)
  }
}
