import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { TargetKind } from '../../state-space/bound-node'
import type { PositionBounds } from '../../state-space/position-bounds'
import { forEachTriggeredGoal, GoalGroups, type GoalGroup } from './goal-groups'
import type { MarginRequest } from './margin-filter'
import { MAX_LAG_TICKS, PerturbedPlayers } from './perturbed-players'

/** Inputs that are played from the end of `parent`. A proof is a chain of segments from the start. */
export interface Segment {
  readonly parent: Segment | null
  readonly inputs: Uint8Array
  readonly endState: Player
  /** Contains every position that it passes. */
  readonly dependencyBounds: PositionBounds
  /** Null in a tree that does not track margins. */
  endCopies: PerturbedPlayers | null
  /** The targets that it was the first to reach, or the first to reach robustly. */
  reachedTargetKeys: number[]
  /** It only replaces proofs that are not robust, and proves no further target. */
  isImprovement: boolean
  isValid: boolean
}

/** A target is reached after `tickCount` ticks of `segment`. */
interface ProofEnd {
  segment: Segment
  tickCount: number
}

/** The first proof of each target, by its key. */
class ProofEndMap extends Map<number, ProofEnd> {
  /** The goal cells among the keys, in the order in which they were reached. */
  readonly goalCells = new Map<number, Point>()
}

/** What a tree shares with its robust view. */
interface ProofStore {
  segments: Segment[]
  ends: ProofEndMap
  robustEnds: ProofEndMap
}

const isRobust = (segment: Segment): boolean => segment.endCopies?.isRobust ?? false

const KIND_INDICES: Record<TargetKind, number> = { foothold: 0, coin: 1, goal: 2, item: 3 }

/** The inputs from the start to `tickCount` ticks into `segment`. */
export function concatenateInputs(segment: Segment, tickCount = segment.inputs.length): Uint8Array {
  let offset = 0
  for (let ancestor = segment.parent; ancestor; ancestor = ancestor.parent) offset += ancestor.inputs.length
  const inputs = new Uint8Array(offset + tickCount)
  inputs.set(segment.inputs.subarray(0, tickCount), offset)
  for (let ancestor = segment.parent; ancestor; ancestor = ancestor.parent) {
    offset -= ancestor.inputs.length
    inputs.set(ancestor.inputs, offset)
  }
  return inputs
}

/**
 * The under-approximation. A target counts as reached only once inputs that reach it have been replayed here. If it
 * tracks margins, it also keeps the first robust proof of each target, and hands that out instead.
 */
export class ProofTree {
  private cachedGoalGroups: GoalGroups | null = null

  private constructor(
    private simulation: Simulation,
    readonly root: Segment,
    private readonly store: ProofStore,
    /** See `createRobustView`. */
    readonly isRobustView: boolean,
  ) {}

  static create(simulation: Simulation, startState: Player, tracksMargins = false): ProofTree {
    const root = createSegment(null, startState, [])
    if (tracksMargins) root.endCopies = PerturbedPlayers.create(simulation, startState)
    const store = { segments: [root], ends: new ProofEndMap(), robustEnds: new ProofEndMap() }
    const tree = new ProofTree(simulation, root, store, false)
    tree.replaySegment(root, root.endState)
    return tree
  }

  /**
   * The same tree, for a search that only improves its proofs. In it, `hasProof` is false exactly for the targets whose
   * proof is not robust, and new segments prove no further target.
   */
  createRobustView(): ProofTree {
    return new ProofTree(this.simulation, this.root, this.store, true)
  }

  get goalGroups(): GoalGroups {
    return (this.cachedGoalGroups ??= new GoalGroups(this.simulation.world))
  }

  get hasWin(): boolean {
    return this.isRobustView ? !this.isWinWithinMargin : this.store.ends.goalCells.size > 0
  }

  /** Whether a win is proved, and no proof of one is robust. */
  get isWinWithinMargin(): boolean {
    return this.store.ends.goalCells.size > 0 && this.store.robustEnds.goalCells.size === 0
  }

  /** Whether some target has a proof, and none that is robust. */
  get hasMarginalProof(): boolean {
    const { ends, robustEnds } = this.store
    for (const key of ends.keys()) if (!robustEnds.has(key) && !ends.goalCells.has(key)) return true
    return [...ends.goalCells.values()].some(({ x, y }) => this.isWithinMargin('goal', x, y))
  }

  private getKey(kind: TargetKind, x: number, y: number): number {
    return ((y + 1) * (this.simulation.world.width + 2) + x + 1) * 4 + KIND_INDICES[kind]
  }

  /** A goal cell is reached if any cell of its group is. */
  private findProofEnd(kind: TargetKind, x: number, y: number, ends = this.store.ends): ProofEnd | undefined {
    if (kind !== 'goal') return ends.get(this.getKey(kind, x, y))
    return ends.goalCells.size > 0 ? this.findWin(ends, this.goalGroups.findGroupAt(x, y)) : undefined
  }

  private findWin(ends = this.store.ends, group?: GoalGroup): ProofEnd | undefined {
    for (const [key, { x, y }] of ends.goalCells)
      if (!group || this.goalGroups.findGroupAt(x, y) === group) return ends.get(key)
    return undefined
  }

  hasProof(kind: TargetKind, x: number, y: number): boolean {
    return this.isRobustView ? !this.isWithinMargin(kind, x, y) : this.findProofEnd(kind, x, y) !== undefined
  }

  /** Whether the target has a proof, and none that is robust. */
  isWithinMargin(kind: TargetKind, x: number, y: number): boolean {
    return !this.findProofEnd(kind, x, y, this.store.robustEnds) && this.findProofEnd(kind, x, y) !== undefined
  }

  getProof(kind: TargetKind, { x, y }: Point): Uint8Array | null {
    const end = this.findProofEnd(kind, x, y, this.store.robustEnds) ?? this.findProofEnd(kind, x, y)
    return end ? concatenateInputs(end.segment, end.tickCount) : null
  }

  /** The first robust inputs that were found to win, at any goal, or else the first of any kind. */
  getWinningProof(): Uint8Array | null {
    const end = this.findWin(this.store.robustEnds) ?? this.findWin()
    return end ? concatenateInputs(end.segment, end.tickCount) : null
  }

  /** Whether a search may start at the end of `segment`. */
  canContinueFrom(segment: Segment): boolean {
    return !this.isRobustView || segment.endCopies!.canFollow(this.simulation, segment.endState)
  }

  /**
   * For a search from the ends of `starts`. Only the robust view makes one, so that the search which decides the
   * verdicts takes the same course whether margins are tracked or not.
   */
  createMarginRequest(starts: readonly Segment[]): MarginRequest | undefined {
    return this.isRobustView ? new Map(starts.map(({ endState, endCopies }) => [endState, endCopies!])) : undefined
  }

  /** The state in which the proof of a target reaches it. */
  getArrivalState(kind: TargetKind, { x, y }: Point): Player | null {
    const end = this.findProofEnd(kind, x, y)
    return end ? this.replayToEnd(end) : null
  }

  getWinningState(): Player | null {
    const end = this.findWin()
    return end ? this.replayToEnd(end) : null
  }

  private replayToEnd({ segment, tickCount }: ProofEnd): Player {
    const player = (segment.parent ?? segment).endState.clone()
    for (let tick = 0; tick < tickCount; tick++) this.simulation.step(player, segment.inputs[tick])
    return player
  }

  addSegment(parent: Segment, inputs: ArrayLike<number>): Segment {
    const segment = this.appendSegment(parent, inputs, this.isRobustView)
    if (!isRobust(segment) || segment.endState.outcome !== 'playing') return segment
    // A search stops on the first touch. A few more ticks give it room to spare.
    let hasMarginalTouch = false
    this.forEachTouchedKey(segment.endState, (key) => (hasMarginalTouch ||= !this.store.robustEnds.has(key)))
    if (hasMarginalTouch)
      this.appendSegment(segment, Array(MAX_LAG_TICKS).fill(segment.endState.heldButtons), /* isImprovement */ true)
    return segment
  }

  private appendSegment(parent: Segment, inputs: ArrayLike<number>, isImprovement: boolean): Segment {
    const segment = createSegment(parent, parent.endState, inputs)
    segment.isImprovement = isImprovement
    this.replaySegment(segment, segment.endState)
    this.store.segments.push(segment)
    return segment
  }

  /** Visits the key of each foothold, coin and item that `player` is at. */
  private forEachTouchedKey(player: Player, visit: (key: number) => void): void {
    const { simulation } = this
    simulation.forEachOccupiedFoothold(player, (x, y) => visit(this.getKey('foothold', x, y)))
    simulation.forEachCoin(player, (x, y) => visit(this.getKey('coin', x, y)))
    simulation.forEachItem(player, (x, y) => visit(this.getKey('item', x, y)))
  }

  private touchesKey(player: Player, key: number): boolean {
    let isTouching = false
    this.forEachTouchedKey(player, (touchedKey) => (isTouching ||= touchedKey === key))
    return isTouching
  }

  /** Plays `segment` on `player` and records what it reaches. Returns false if it touches something unmodelled. */
  private replaySegment(segment: Segment, player: Player): boolean {
    const { simulation } = this
    const { ends, robustEnds } = this.store
    const { dependencyBounds: bounds, inputs, parent } = segment
    if (parent?.endCopies) segment.endCopies = isRobust(parent) ? parent.endCopies.clone() : parent.endCopies
    const copies = segment.endCopies
    let tickCount = 0
    const recordEnd = (map: ProofEndMap, key: number, goalCell?: Point) => {
      if (map.has(key)) return
      map.set(key, { segment, tickCount })
      if (goalCell) map.goalCells.set(key, goalCell)
      segment.reachedTargetKeys.push(key)
    }
    const recordKey = (key: number) => {
      if (!segment.isImprovement) recordEnd(ends, key)
      if (!copies?.isRobust || robustEnds.has(key) || !ends.has(key)) return
      const isTouching = (copy: Player) => this.touchesKey(copy, key)
      // A win ends the run, so no later tick can give a copy that lags the same touch.
      const isRobustTouch =
        player.outcome === 'won'
          ? copies.willAllPass(simulation, player.heldButtons, isTouching)
          : copies.players.every(isTouching)
      if (isRobustTouch) recordEnd(robustEnds, key)
    }
    const recordGoal = (x: number, y: number) => {
      const key = this.getKey('goal', x, y)
      if (!segment.isImprovement) recordEnd(ends, key, { x, y })
      const isRobustWin = copies?.willAllPass(simulation, player.heldButtons, ({ outcome }) => outcome === 'won')
      if (isRobustWin && this.findProofEnd('goal', x, y)) recordEnd(robustEnds, key, { x, y })
    }

    for (;;) {
      const x = player.x / simulation.tile
      const feetY = (player.y + player.height) / simulation.tile
      bounds.x0 = Math.min(bounds.x0, x)
      bounds.x1 = Math.max(bounds.x1, x)
      bounds.y0 = Math.min(bounds.y0, feetY)
      bounds.y1 = Math.max(bounds.y1, feetY)
      if (tickCount > 0 && simulation.collider.touchesUnmodelled(player)) return false
      if (tickCount > 0 || !parent) {
        this.forEachTouchedKey(player, recordKey)
        if (player.outcome === 'won') forEachTriggeredGoal(simulation, player, recordGoal)
      }
      if (tickCount === inputs.length) return true
      const buttons = inputs[tickCount++]
      simulation.step(player, buttons)
      if (copies?.isRobust) copies.step(simulation, player, buttons)
    }
  }

  private removeProofEnds(segment: Segment): void {
    for (const key of segment.reachedTargetKeys.splice(0))
      for (const ends of [this.store.ends, this.store.robustEnds]) {
        if (ends.get(key)?.segment !== segment) continue
        ends.delete(key)
        ends.goalCells.delete(key)
      }
  }

  /** Drops the segments that lead neither to a proof nor to one of `keptSegments`. */
  removeUnusedSegments(keptSegments: Iterable<Segment>): void {
    const { store } = this
    const used = new Set<Segment | null>([this.root, ...keptSegments])
    for (const segment of store.segments.toReversed())
      if (used.has(segment) || segment.reachedTargetKeys.length > 0) used.add(segment).add(segment.parent)
    store.segments = store.segments.filter((segment) => used.has(segment))
  }

  /** Replays the segments that an edit may affect, and drops those that now end differently, with their descendants. */
  update(simulation: Simulation, isAffected: (bounds: PositionBounds) => boolean): void {
    const { store } = this
    this.simulation = simulation
    this.cachedGoalGroups = null
    const changedRobustness = new Set<Segment | null>()
    for (const segment of store.segments) {
      const { parent } = segment
      if (parent && !parent.isValid) segment.isValid = false
      else if (changedRobustness.has(parent) || isAffected(segment.dependencyBounds)) {
        const wasRobust = isRobust(segment)
        this.removeProofEnds(segment)
        const player = (parent ?? segment).endState.clone()
        segment.isValid = this.replaySegment(segment, player) && player.equals(segment.endState)
        if (isRobust(segment) !== wasRobust) changedRobustness.add(segment)
      }
      if (!segment.isValid) this.removeProofEnds(segment)
    }
    store.segments = store.segments.filter((segment) => segment.isValid)
  }
}

function createSegment(parent: Segment | null, startState: Player, inputs: ArrayLike<number>): Segment {
  return {
    parent,
    inputs: Uint8Array.from(inputs),
    endState: startState.clone(),
    endCopies: null,
    dependencyBounds: { x0: Infinity, x1: -Infinity, y0: Infinity, y1: -Infinity },
    reachedTargetKeys: [],
    isImprovement: false,
    isValid: true,
  }
}
