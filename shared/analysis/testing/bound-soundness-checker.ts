import { COIN } from '../../level/cells'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { runToCompletion } from '../../slices'
import { generateInputs } from '../../testing/long-run'
import type { BoundNode } from '../../state-space/bound-node'
import { SKY_ROW } from '../../state-space/cell-flag-index'
import { copyBounds, type PositionBounds } from '../../state-space/position-bounds'
import type { SeededRandom } from '../../testing/seeded-random'
import { Bound, MAX_REFINEMENT_LEVEL } from '../bound/bound'
import { BoundRefiner } from '../bound/bound-refiner'

/** In cells: five times the collider's `EPSILON`. */
const TOLERANCE = 5e-6
const TICKS_PER_ROUND = 90
const REPLACE_STATE_PROBABILITY = 0.05
const KEY_STATE_STRIDE = 8192

function containsPosition({ x0, x1, y0, y1 }: PositionBounds, x: number, y: number): boolean {
  return x >= x0 - TOLERANCE && x <= x1 + TOLERANCE && y >= y0 - TOLERANCE && y <= y1 + TOLERANCE
}

const getRow = (feetY: number): number => Math.max(SKY_ROW, Math.floor(feetY))

/** Bounds by discrete state and by the rows of their feet. */
class RowIndex<Item extends PositionBounds> {
  private readonly items = new Map<number, Item[]>()

  addItem(item: Item, stateId: number): void {
    for (let row = getRow(item.y0 - TOLERANCE); row <= getRow(item.y1 + TOLERANCE); row++)
      this.getItems(row, stateId).push(item)
  }

  getItems(row: number, stateId: number): Item[] {
    const key = stateId * KEY_STATE_STRIDE + row
    if (!this.items.has(key)) this.items.set(key, [])
    return this.items.get(key)!
  }
}

interface RecordedExpansion {
  boxes: RowIndex<PositionBounds>
  successorsByRow: RowIndex<BoundNode>
  successors: Set<BoundNode>
}

/** A simulated player, with the nodes whose expansions contain its position. */
interface TrackedPlayer {
  player: Player
  nodes: BoundNode[]
}

function formatNode({ kind, rule, x0, x1, y0, y1, stateId, spentAirMovesId }: BoundNode): string {
  return `${rule?.name ?? kind} ${x0}..${x1}, ${y0}..${y1} state ${stateId} spent ${spentAirMovesId}`
}

/** Checks each simulated tick against the bound's boxes, which finds errors far too small to change a verdict. */
export class BoundSoundnessChecker {
  tickCount = 0
  private readonly bound: Bound
  private readonly refiner: BoundRefiner | null = null
  private readonly expansions = new Map<BoundNode, RecordedExpansion>()

  /** Every node is refined to `refinementLevel` before it is used. */
  constructor(
    private readonly simulation: Simulation,
    private readonly refinementLevel = 0,
  ) {
    this.bound = new Bound(simulation)
    if (refinementLevel === 0) return
    this.refiner = new BoundRefiner(this.bound)
    this.refiner.reset(this.createStart().nodes, { workBudget: Infinity })
    runToCompletion(this.refiner.getGraph())
  }

  /** Runs `roundCount` random rollouts from archived states. Describes the first tick outside the bound, if any. */
  findCounterexample(random: SeededRandom, roundCount: number): string | null {
    const states = [this.createStart()]
    const indices = new Map<string, number>()
    const archiveState = ({ player, nodes }: TrackedPlayer) => {
      const [x, y] = this.getPosition(player).map(Math.round)
      const key = `${x} ${y} ${this.bound.states.getStateId(player)} ${player.grounded} ${player.vy < 0} ${player.airMoves}`
      if (indices.has(key) && random.nextFraction() > REPLACE_STATE_PROBABILITY) return
      if (!indices.has(key)) indices.set(key, states.length)
      states[indices.get(key)!] = { player: player.clone(), nodes }
    }
    for (let round = 0; round < roundCount; round++) {
      const inputs = generateInputs(random, TICKS_PER_ROUND)
      const counterexample = this.checkInputs(inputs, states[random.nextInteger(states.length)], archiveState)
      if (counterexample) return counterexample
    }
    return null
  }

  /** Describes the first tick of `inputs` that is outside the bound, or returns null. */
  checkInputs(inputs: Uint8Array, start = this.createStart(), onTick?: (state: TrackedPlayer) => void): string | null {
    const { world, tile } = this.simulation
    const tracked = { player: start.player.clone(), nodes: start.nodes }
    const { player } = tracked
    const previousState = player.clone()
    for (const buttons of inputs) {
      const { nodes } = tracked
      previousState.copyFrom(player)
      this.simulation.step(player, buttons)
      this.tickCount++
      const missingEvent = this.trackTick(tracked, previousState)
      if (missingEvent) {
        const [stateBefore, state] = [previousState, player].map((each) => this.simulation.describePlayer(each))
        return `${missingEvent}: ${JSON.stringify({ buttons, stateBefore, state, nodes: nodes.map(formatNode) })}`
      }
      if (player.outcome !== 'playing' || player.y >= world.height * tile || tracked.nodes.length === 0) break
      onTick?.(tracked)
    }
    return null
  }

  private createStart(): TrackedPlayer {
    const player = this.simulation.spawn()
    return { player, nodes: [this.bound.getNodeAt(player)] }
  }

  /** The bound clamps a position far beyond an open side to just outside it. */
  private getPosition({ x, y, height }: Player): [number, number] {
    const { tile } = this.simulation
    const { minX, maxX } = this.bound.model.cells
    return [Math.max(minX, Math.min(maxX, x / tile)), (y + height) / tile]
  }

  /** The boxes that are visited in expanding `node` during `action`. */
  private recordBoxes(node: BoundNode, action: () => void): RowIndex<PositionBounds> {
    const { resolver, model } = this.bound
    const boxes = new RowIndex<PositionBounds>()
    resolver.onBoxVisited = (box) => model.recorder.source === node && boxes.addItem(copyBounds(box), box.mode.stateId)
    action()
    resolver.onBoxVisited = null
    return boxes
  }

  private getExpansion(node: BoundNode): RecordedExpansion {
    const { bound, refiner } = this
    const cachedExpansion = this.expansions.get(node)
    if (cachedExpansion) return cachedExpansion

    node.expansion = null
    let boxes = this.recordBoxes(node, () => bound.getExpansion(node))
    for (let level = 1; refiner && level <= this.refinementLevel; level++) {
      const coarseExpansion = bound.getExpansion(node)
      const { successors } = coarseExpansion
      const successor = successors[this.expansions.size % successors.length]
      const refinedBoxes = this.recordBoxes(node, () => runToCompletion(refiner.refineNode(node, successor)))
      // The last level only removes edges, so the boxes of the level before it still apply.
      if (node.expansion !== coarseExpansion && level < MAX_REFINEMENT_LEVEL) boxes = refinedBoxes
    }

    const expansion = {
      boxes,
      successorsByRow: new RowIndex<BoundNode>(),
      successors: new Set(bound.getSuccessors(node)),
    }
    for (const successor of expansion.successors)
      if (!successor.isTarget) expansion.successorsByRow.addItem(successor, successor.stateId)
    this.expansions.set(node, expansion)
    return expansion
  }

  /** Adds the successors that the player has entered, or whose fall boundary it has crossed, on this tick. */
  private extendNodes({ player, nodes }: TrackedPlayer, previousState: Player): BoundNode[] {
    const [x, y] = this.getPosition(player)
    const [xBefore, yBefore] = this.getPosition(previousState)
    const stateIds = new Set([previousState, player].map((state) => this.bound.states.getStateId(state)))
    const extendedNodes = new Set(nodes)
    for (const node of extendedNodes)
      for (let row = getRow(Math.min(y, yBefore)); row <= getRow(Math.max(y, yBefore)); row++)
        for (const stateId of stateIds)
          for (const successor of this.getExpansion(node).successorsByRow.getItems(row, stateId)) {
            const isEntered = containsPosition(successor, x, successor.kind === 'fallBoundary' ? successor.y0 : y)
            if (isEntered || containsPosition(successor, xBefore, yBefore)) extendedNodes.add(successor)
          }
    return [...extendedNodes]
  }

  private findMissedTarget(player: Player, nodes: BoundNode[], span: BoundNode | null): string | null {
    const index = this.bound.nodes
    const hasEdgeTo = (target: BoundNode) => nodes.some((node) => this.getExpansion(node).successors.has(target))
    const hasSuccessor = (matches: (node: BoundNode) => boolean) =>
      nodes.some((node) => node.expansion!.successors.some(matches))
    let missingEvent: string | null = null
    this.simulation.forEachOverlappedCell(player, COIN, (column, row) => {
      if (!hasEdgeTo(index.getTarget('coin', column, row))) missingEvent = 'a coin'
    })
    this.simulation.forEachOccupiedFoothold(player, (column, row) => {
      const isSpanOver = (node: BoundNode) =>
        node.kind === 'span' && node.row === row && node.x0 < column + 1 && node.x1 + index.bodyWidth > column
      if (
        !span &&
        !hasEdgeTo(index.getTarget('foothold', column, row)) &&
        !hasSuccessor(isSpanOver) &&
        !nodes.some(isSpanOver)
      )
        missingEvent = 'a foothold'
    })
    return player.outcome === 'won' && !hasSuccessor(({ kind }) => kind === 'goal') ? 'a win' : missingEvent
  }

  /** Updates `tracked.nodes`, which becomes empty after an unbounded expansion. Names the event that the bound lacks. */
  private trackTick(tracked: TrackedPlayer, previousState: Player): string | null {
    const { player } = tracked
    const nodes = this.extendNodes(tracked, previousState)
    tracked.nodes = []
    if (nodes.some((node) => node.expansion!.isUnbounded)) return null
    if (player.outcome === 'dead') return nodes.some((node) => node.expansion!.canDie) ? null : 'a death'

    const span = this.bound.nodes.findSpanUnder(player)
    const missedTarget = this.findMissedTarget(player, nodes, span)
    if (missedTarget || player.outcome === 'won') return missedTarget
    // A span takes in positions up to SURFACE_TOLERANCE from it, which is more than TOLERANCE.
    const leadsToSpan = (node: BoundNode) => node === span || this.getExpansion(node).successors.has(span!)
    if (span && !nodes.some(leadsToSpan)) return 'a landing'

    const [x, y] = this.getPosition(player)
    const stateId = this.bound.states.getStateId(player)
    const containsPlayer = (node: BoundNode) =>
      this.getExpansion(node)
        .boxes.getItems(getRow(y), stateId)
        .some((box) => containsPosition(box, x, y))
    tracked.nodes = span && !this.simulation.isControlled(player) ? [span] : nodes.filter(containsPlayer)
    const hasLeftLevel = player.y >= this.simulation.world.height * this.simulation.tile
    return tracked.nodes.length > 0 || hasLeftLevel ? null : 'a position'
  }
}
