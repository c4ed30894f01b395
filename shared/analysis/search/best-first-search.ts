import FlatQueue from 'flatqueue'
import { DASH, getHorizontalInput, JUMP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Envelope } from '../../physics/envelope'
import type { ReachEstimator } from './reach-estimator'
import type { DistanceField } from './distance-field'
import { ActionGenerator } from './action-generator'
import { REFERENCE_TICK_RATE, STEPS_PER_YIELD, type BestFirstConfig } from './search-config'
import type { PreparedProblem, SearchResult } from './search-problem'
import type { Timing } from './timing'

/** Maximum duration of an action that stays in its parent's bucket, in ticks at `REFERENCE_TICK_RATE`. */
const MAX_ACTION_TICKS = 16
/** The resolution of time near moving shapes. It is less than `MAX_ACTION_TICKS`, so that waiting reaches a new bucket. */
const PHASE_QUANTUM_TICKS = 12
const MAX_WALL_JUMP_SECONDS = 2

/** The step budget grows by this many traversals of the search window's width and height at top speed. */
const WINDOW_TRAVERSAL_COUNT = 8
/** Lower limit of the speed in that term, in tiles per tick. */
const MIN_TRAVERSAL_SPEED = 0.02
/** Building the distance field is charged as one step per 2^3 cells. */
const FIELD_COST_SHIFT = 3

const MIN_EXPECTED_STATE_COUNT = 64
/** The search stops when the state count reaches this fraction of the hash table's size. */
const MAX_LOAD_FACTOR = 0.7
/** Keeps a position on a bucket boundary from rounding down into the previous bucket. */
const BUCKET_EPSILON = 1e-6
/** XORed into the key of the last grounded state before an edge, so that it has a bucket of its own. */
const EDGE_KEY_SALT = 0x5bd1e995

/** Shortfalls are in tiles. This one is assigned to a state that can still launch. */
const NO_SHORTFALL = -1
/** A state whose shortfall is at most this has enough margin, and is not compared with its bucket's best state. */
const SUFFICIENT_SHORTFALL = -0.5
/** A state is added to an occupied bucket if it lowers the bucket's shortfall by more than this. */
const MIN_SHORTFALL_IMPROVEMENT = 0.02
/** Added to the shortfall to a waypoint, so that a state in range of the target itself ranks first. */
const WAYPOINT_SHORTFALL = 0.01

/** Terms of a state's priority, in cells of distance. */
const MAX_RELAUNCH_PENALTY = 2
const BASE_SHORTFALL_PENALTY = 6
const PENALTY_PER_SHORTFALL_TILE = 8
/** Otherwise the same states at ever later times would keep the search in the first local minimum. */
const PENALTY_PER_REVISIT = 4
const ELAPSED_TIME_WEIGHT = 0.1
/** The noise term is read from this many high bits of the bucket key. */
const NOISE_BITS = 10

/**
 * Best-first search over exact player states. Quantisation into buckets is used only to discard near-duplicates, so
 * every result replays exactly.
 */
export class BestFirstSearch {
  /** Cumulative cost of all searches, in simulation steps. */
  work = 0
  private readonly actions: ActionGenerator
  private readonly queue = new FlatQueue<number>()

  // The search tree, as parallel arrays by state index. A root's parent index is `-1 - startIndex`.
  private readonly states: Player[] = []
  private readonly parentIndices: number[] = []
  private readonly actionButtons: number[] = []
  private readonly actionTicks: number[] = []
  private readonly elapsedTicks: number[] = []
  private stateCount = 0
  /** States that are not expanded, since the way to them depends on the collision margin. */
  private readonly discardedIndices = new Set<number>()

  // An open-addressing hash table of the visited buckets. Key 0 marks an empty slot.
  private bucketKeys = new Int32Array(0)
  private bucketShortfalls = new Float32Array(0)
  private slotMask = 0
  /** By the key of a bucket without its phase. */
  private readonly phaseCounts = new Map<number, number>()

  // Per profile unit. The initial values are fractions so that V8 stores these fields as doubles from the start.
  private bucketsPerUnit = 0.5
  private bucketsPerVx = 0.5
  private bucketsPerVy = 0.5

  private phaseQuantumTicks = 1

  private problem!: PreparedProblem
  private config!: BestFirstConfig
  private distanceField!: DistanceField
  /** Scratch copy of the state before the current tick. */
  private readonly previousState: Player

  constructor(
    private readonly simulation: Simulation,
    envelope: Envelope,
    private readonly estimator: ReachEstimator,
    private readonly timing: Timing | null,
  ) {
    this.actions = new ActionGenerator(simulation, envelope)
    this.previousState = simulation.motion.createPlayer()
  }

  /** Returns inputs from one of `problem.startStates` to a goal state, or null if none are found within the budget. */
  *findInputs(problem: PreparedProblem, config: BestFirstConfig): Generator<void, SearchResult | null> {
    const { marginFilter } = problem
    const workLimit = this.work + this.resetSearch(problem, config)
    for (let startIndex = 0; startIndex < problem.startStates.length; startIndex++) {
      const startState = problem.startStates[startIndex]
      if (problem.isGoalState(startState) && marginFilter?.accepts({ startIndex, inputs: [] }) !== false)
        return { startIndex, inputs: [] }
      this.getCandidateState().copyFrom(startState)
      this.enqueueCandidate(-1 - startIndex, 0, 0, this.getBucketKey(startState))
    }
    while (this.work < workLimit && this.queue.length > 0) {
      const goalIndex = this.expandStates(Math.min(workLimit, this.work + STEPS_PER_YIELD))
      if (goalIndex >= 0) {
        const result = this.reconstructPath(goalIndex)
        if (!marginFilter || marginFilter.accepts(result)) return result
        this.discardBranch(goalIndex, marginFilter.criticalTick)
        this.work += marginFilter.rejectionWork
      }
      if (this.work < workLimit && this.queue.length > 0) yield
    }
    return null
  }

  /** Discards every state that shares the path to `goalIndex` as far as the tick `tick`. */
  private discardBranch(goalIndex: number, tick: number): void {
    const { parentIndices, discardedIndices } = this
    let branchIndex = goalIndex
    while (this.elapsedTicks[parentIndices[branchIndex]] > tick) branchIndex = parentIndices[branchIndex]
    discardedIndices.add(branchIndex)
    for (let index = branchIndex + 1; index < this.stateCount; index++)
      if (discardedIndices.has(parentIndices[index])) discardedIndices.add(index)
  }

  /** Clears the tree, the queue and the hash table. Returns the step budget, which grows with the search window. */
  private resetSearch(problem: PreparedProblem, config: BestFirstConfig): number {
    const { simulation, estimator } = this
    this.problem = problem
    this.config = config
    this.distanceField = problem.distanceField

    const { bucketsPerCell, bucketsPerTopSpeed } = config
    this.bucketsPerUnit = bucketsPerCell / simulation.tile
    this.bucketsPerVx = bucketsPerTopSpeed / (estimator.topSpeed * estimator.vxPerTile)
    this.bucketsPerVy = bucketsPerTopSpeed / (estimator.jumpTable.launchDy * estimator.vyPerTile)
    this.phaseQuantumTicks = Math.ceil((PHASE_QUANTUM_TICKS * simulation.tickRate) / REFERENCE_TICK_RATE)

    const { width, height } = this.distanceField.window
    this.work += (width * height) >> FIELD_COST_SHIFT
    const baseSteps = config.steps * Math.max(1, simulation.tickRate / REFERENCE_TICK_RATE)
    const traversalSpeed = Math.max(MIN_TRAVERSAL_SPEED, estimator.topSpeed)
    const stepBudget = baseSteps + ((width + height) * WINDOW_TRAVERSAL_COUNT) / traversalSpeed

    this.resetHashTable(stepBudget / config.actionTicks + MIN_EXPECTED_STATE_COUNT)
    this.stateCount = 0
    this.queue.clear()
    if (this.discardedIndices.size > 0) this.discardedIndices.clear()
    if (this.timing) this.phaseCounts.clear()
    return stepBudget
  }

  /** Sizes the table to the power of two that is 2 to 4 times `expectedStateCount`. */
  private resetHashTable(expectedStateCount: number): void {
    const slotCount = 2 << (32 - Math.clz32(expectedStateCount))
    if (slotCount > this.bucketKeys.length) {
      this.bucketKeys = new Int32Array(slotCount)
      this.bucketShortfalls = new Float32Array(slotCount)
    }
    this.bucketKeys.fill(0, 0, slotCount)
    this.slotMask = slotCount - 1
  }

  /** Expands queued states until `work` reaches `workLimit`. Returns the index of a goal state, or -1. */
  private expandStates(workLimit: number): number {
    const { actions, queue } = this
    const { excludedButtons } = this.problem
    const maxStateCount = this.slotMask * MAX_LOAD_FACTOR
    while (this.work < workLimit && queue.length > 0 && this.stateCount < maxStateCount) {
      const parentIndex = queue.pop()!
      if (this.discardedIndices.size > 0 && this.discardedIndices.has(parentIndex)) continue
      const parent = this.states[parentIndex]
      const parentKey = this.getBucketKey(parent)
      actions.generateActions(parent)
      const canWallJump = !parent.grounded && actions.isNearWall(parent)
      for (let i = 0; i < actions.actionCount; i++) {
        const buttons = actions.buttonMasks[i]
        if (buttons & excludedButtons) continue
        if (this.simulateAction(parentIndex, parentKey, buttons)) return this.stateCount - 1
        const isWallJump = canWallJump && buttons & ~parent.heldButtons & JUMP && getHorizontalInput(buttons) !== 0
        if (isWallJump && this.simulateWallJump(parentIndex, buttons)) return this.stateCount - 1
      }
    }
    if (this.stateCount >= maxStateCount) queue.clear()
    return -1
  }

  /** The pooled state at index `stateCount`. It is reused until `commitCandidate` adds it to the tree. */
  private getCandidateState(): Player {
    return (this.states[this.stateCount] ??= this.simulation.motion.createPlayer())
  }

  /** Holds `buttons` until the player leaves the bucket `parentKey`. Returns true if a goal state was committed. */
  private simulateAction(parentIndex: number, parentKey: number, buttons: number): boolean {
    const { simulation, problem, previousState } = this
    const player = this.getCandidateState().copyFrom(this.states[parentIndex])
    const tickScale = simulation.tickRate / REFERENCE_TICK_RATE
    // Releasing jump at a wall lasts one tick, so that no height is lost before the next wall jump.
    const releasesJumpAtWall = player.heldButtons & ~buttons & JUMP && player.vy > 0 && this.actions.isNearWall(player)
    const minTicks = releasesJumpAtWall ? 1 : Math.max(1, Math.round(this.config.actionTicks * tickScale))
    const maxTicks = MAX_ACTION_TICKS * tickScale
    const sustainedButtons = buttons & ~this.actions.firstTickButtons
    let key = parentKey
    let ticks = 0
    while (ticks < minTicks || (key === parentKey && ticks < maxTicks) || player.frozenTicks > 0) {
      const wasGrounded = player.grounded
      if (wasGrounded && ticks > 0) previousState.copyFrom(player)
      simulation.step(player, ticks === 0 ? buttons : sustainedButtons)
      ticks++
      this.work++
      if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) return false
      if (problem.isGoalState(player)) {
        this.commitCandidate(parentIndex, buttons, ticks)
        return true
      }
      if (problem.isDeadEnd(player)) return false

      const isLaunch = wasGrounded && buttons & (JUMP | DASH)
      if (player.grounded !== wasGrounded && player.frozenTicks === 0 && !isLaunch) {
        // End the action on the first tick after a landing, or on the last tick before an edge, to branch there.
        if (wasGrounded && ticks > 1 && previousState.frozenTicks === 0) {
          player.copyFrom(previousState)
          ticks--
        }
        key = this.getBucketKey(player) ^ (wasGrounded ? EDGE_KEY_SALT : 0)
        break
      }
      if (ticks >= minTicks) key = this.getBucketKey(player)
    }
    this.enqueueCandidate(parentIndex, buttons, ticks, key)
    return false
  }

  /**
   * Holds `buttons` until the next wall or floor, as one action, because the heuristic worsens during the first part
   * of a wall jump. Returns true if a goal state was committed.
   */
  private simulateWallJump(parentIndex: number, buttons: number): boolean {
    const { simulation, actions, problem } = this
    const player = this.getCandidateState().copyFrom(this.states[parentIndex])
    let ticks = 0
    let hasLeftWall = false
    while (ticks < MAX_WALL_JUMP_SECONDS * simulation.tickRate && !player.grounded) {
      simulation.step(player, buttons)
      ticks++
      this.work++
      if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) return false
      if (problem.isGoalState(player)) {
        this.commitCandidate(parentIndex, buttons, ticks)
        return true
      }
      if (problem.isDeadEnd(player)) return false
      if (!actions.isNearWall(player)) hasLeftWall = true
      else if (hasLeftWall) break
    }
    this.enqueueCandidate(parentIndex, buttons, ticks, this.getBucketKey(player))
    return false
  }

  /** A 32-bit hash of the quantised position and velocity and of the discrete state. */
  private getBucketKey(player: Player): number {
    const { bucketsPerUnit, simulation } = this
    const { collider } = simulation
    const xBucket = Math.floor(player.x * bucketsPerUnit + BUCKET_EPSILON)
    const yBucket = Math.floor(player.y * bucketsPerUnit + BUCKET_EPSILON) | 0
    const vxBucket = Math.floor(player.vx * this.bucketsPerVx + 0.5)
    const vyBucket = Math.floor(player.vy * this.bucketsPerVy + 0.5) | 0
    // The right edge's column separates a body that is aligned with a gap from one that overlaps its side.
    const xHash = (Math.imul(xBucket, 0x9e3779b1) + collider.getLastCellIndex(player.x + collider.width)) | 0
    const discreteState =
      (player.grounded ? 1 : 0) | (player.heldButtons & JUMP ? 2 : 0) | (simulation.getStateKey(player) << 2)
    const motionHash = ((vxBucket << 14) + vyBucket + Math.imul(discreteState, 0x85ebca6b)) | 0
    return combineHash(combineHash(xHash, yBucket), motionHash)
  }

  /** Commits and queues the candidate state, unless it is outside the window or does not improve on its bucket. */
  private enqueueCandidate(parentIndex: number, buttons: number, ticks: number, key: number): void {
    const { bucketKeys, bucketShortfalls } = this
    const { tile } = this.simulation
    const player = this.states[this.stateCount]
    const shortfall = this.estimateShortfall(player)

    const positionKey = key || 1
    const phaseKey = this.timing?.getPhaseKey(player, this.phaseQuantumTicks)
    key = phaseKey ? combineHash(key, phaseKey) || 1 : positionKey
    const slot = this.findSlot(key)
    if (bucketKeys[slot] === key && parentIndex >= 0) {
      const bestShortfall = bucketShortfalls[slot]
      const isCloser = shortfall > SUFFICIENT_SHORTFALL && shortfall < bestShortfall - MIN_SHORTFALL_IMPROVEMENT
      const isFirstInRange = shortfall <= 0 && bestShortfall > 0
      if (!isCloser && !isFirstInRange) return
    }
    const distance = this.distanceField.getDistanceAt(player.x / tile, (player.y + player.height) / tile)
    if (distance === Infinity) return
    const isNewBucket = bucketKeys[slot] !== key
    bucketKeys[slot] = key
    const revisitPenalty = phaseKey ? this.countPhases(positionKey, isNewBucket) * PENALTY_PER_REVISIT : 0
    bucketShortfalls[slot] = shortfall
    const index = this.commitCandidate(parentIndex, buttons, ticks)

    let shortfallPenalty = 0
    if (shortfall > 0)
      shortfallPenalty = this.problem.allowsRelaunch
        ? Math.min(shortfall, MAX_RELAUNCH_PENALTY)
        : BASE_SHORTFALL_PENALTY + PENALTY_PER_SHORTFALL_TILE * shortfall
    const timePenalty = this.elapsedTicks[index] * this.estimator.topSpeed * ELAPSED_TIME_WEIGHT
    const noise = (this.config.noise * (key >>> (32 - NOISE_BITS))) / (1 << NOISE_BITS)
    this.queue.push(index, distance + shortfallPenalty + timePenalty + revisitPenalty + noise)
  }

  /** The slot that has `key`, or else the empty one that it belongs in. */
  private findSlot(key: number): number {
    const { bucketKeys, slotMask } = this
    let slot = key & slotMask
    while (bucketKeys[slot] !== 0 && bucketKeys[slot] !== key) slot = (slot + 1) & slotMask
    return slot
  }

  /** At how many other phases the bucket `positionKey` has been visited. */
  private countPhases(positionKey: number, isNewPhase: boolean): number {
    const count = (this.phaseCounts.get(positionKey) ?? 0) + Number(isNewPhase)
    this.phaseCounts.set(positionKey, count)
    return count - 1
  }

  /** Tiles by which the current trajectory is estimated to miss the target and every waypoint. Negative is a margin. */
  private estimateShortfall(player: Player): number {
    const { problem, estimator, simulation } = this
    if (problem.hasGlobalField || player.grounded || simulation.isSupported(player)) return NO_SHORTFALL
    // During coyote time, a jump can still replace the trajectory.
    if (player.coyoteTicks > 0) return NO_SHORTFALL
    let shortfall = estimator.estimateShortfall(player, problem.targetBounds, player.airMoves)
    for (let i = 0; i < problem.waypoints.length && shortfall > 0; i++) {
      const waypointShortfall = estimator.estimateShortfall(player, problem.waypoints[i], player.airMoves)
      shortfall = Math.min(shortfall, Math.max(0, waypointShortfall) + WAYPOINT_SHORTFALL)
    }
    return shortfall
  }

  /** Adds the candidate state to the tree, and returns its index. */
  private commitCandidate(parentIndex: number, buttons: number, ticks: number): number {
    const index = this.stateCount++
    this.parentIndices[index] = parentIndex
    this.actionButtons[index] = buttons
    this.actionTicks[index] = ticks
    this.elapsedTicks[index] = parentIndex < 0 ? 0 : this.elapsedTicks[parentIndex] + ticks
    return index
  }

  private reconstructPath(goalIndex: number): SearchResult {
    const reversedInputs: number[] = []
    let index = goalIndex
    while (this.parentIndices[index] >= 0) {
      const buttons = this.actionButtons[index]
      const sustainedButtons = buttons & ~this.actions.firstTickButtons
      for (let tick = 1; tick < this.actionTicks[index]; tick++) reversedInputs.push(sustainedButtons)
      reversedInputs.push(buttons)
      index = this.parentIndices[index]
    }
    return { startIndex: -1 - this.parentIndices[index], inputs: reversedInputs.reverse() }
  }
}

/** Mixes `value` into `hash` with two xorshift-multiply rounds. */
function combineHash(hash: number, value: number): number {
  const firstRound = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + value
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 13), 0x297a2d39)
  return secondRound ^ (secondRound >>> 16)
}
