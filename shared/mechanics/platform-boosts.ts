import { BoundNode, type NodeRule } from '../state-space/bound-node'
import type { BoundContext } from '../state-space/bound-rule'
import { growBounds, uniteBounds } from '../state-space/position-bounds'
import type { TrajectoryBound } from '../state-space/trajectory-bound'
import type { Mover } from './mover'

/** The bound for a profile that keeps a platform's vertical velocity on leaving it. */
export class PlatformBoosts {
  private readonly nodesByPlatform = new WeakMap<BoundNode, BoundNode[]>()

  constructor(private readonly context: BoundContext) {}

  /** Adds the nodes that follow the tick on which a player leaves `platform`, which is the top of `mover`. */
  addEdges(platform: BoundNode, mover: Mover): void {
    const { nodes, recorder } = this.context
    let known = this.nodesByPlatform.get(platform)
    if (!known || known.some(({ isRemoved }) => isRemoved)) {
      this.nodesByPlatform.set(platform, (known = this.createNodes(platform, mover)))
      for (const node of known) nodes.getTable(node.rule!, node.stateId).set(0, 0, [node])
    }
    known.forEach(recorder.addEdge)
  }

  private createNodes(platform: BoundNode, mover: Mover): BoundNode[] {
    const { trajectories, simulation } = this.context
    const { createBoostedFlight, coyoteTicks } = trajectories.envelope
    const { maxStep } = mover.sweptPath
    if (!createBoostedFlight || maxStep.y === 0) return []

    const createNode = (trajectory: TrajectoryBound | null, sideways: number, up: number, down: number) => {
      const rule: NodeRule = { name: 'moving platform', getRole: () => 'transit', getTrajectory: () => trajectory }
      const parts = platform.parts!.map((part) => growBounds(part, sideways, up, down))
      const { column, row, stateId } = platform
      return new BoundNode({ kind: 'mechanic', rule, bounds: parts.reduce(uniteBounds), parts, column, row, stateId })
    }
    const carryDistance = this.context.getCarryDistance(platform)
    const { maxAbsDx, minDy } = trajectories.jump.getStep(0)
    const sideways = maxAbsDx + carryDistance + simulation.traits.cornerCorrection / simulation.tile
    // The tick that leaves may also climb a slope.
    const [up, down] = [sideways - minDy, trajectories.fall.getStep(0).maxDy + sideways]
    const maxSpeed = maxStep.y * simulation.tile * simulation.traits.vyPerStep
    const flight = createNode(trajectories.createBound(createBoostedFlight(maxSpeed)), sideways, up, down)
    if (coyoteTicks === 0) return [flight]

    // A jump can still begin after a few ticks of a boosted fall.
    const drift = coyoteTicks * maxStep.y
    const fall = coyoteTicks * trajectories.fall.getStep(coyoteTicks).maxDy
    return [flight, createNode(null, coyoteTicks * maxAbsDx + sideways, drift + sideways, drift + fall + down)]
  }
}
