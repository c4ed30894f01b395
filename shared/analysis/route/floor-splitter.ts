import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { BoundNode } from '../../state-space/bound-node'
import { listHazardZones } from './hazard-zones'

/** In cells. */
const MIN_PART_WIDTH = 0.25

/** Splits level spans where moving hazards begin and end, so that passing each hazard is a hop of its own. */
export class FloorSplitter {
  private readonly partsByFloor = new Map<BoundNode, BoundNode[]>()
  private readonly floorByPart = new Map<BoundNode, BoundNode>()

  constructor(private readonly simulation: Simulation) {}

  /** From left to right. It is `node` itself if no moving hazard comes near. */
  getParts(node: BoundNode): BoundNode[] {
    if (!this.partsByFloor.has(node)) this.partsByFloor.set(node, this.createParts(node))
    return this.partsByFloor.get(node)!
  }

  /** The node of the bound that `part` belongs to. */
  getFloor(part: BoundNode): BoundNode {
    return this.floorByPart.get(part) ?? part
  }

  /** Whether no moving hazard ever comes to the middle of `part`. */
  isSafe({ x0, x1, y0, y1 }: BoundNode): boolean {
    const x = (x0 + x1) / 2
    return listHazardZones(this.simulation, { x0: x, x1: x, y0, y1 }).length === 0
  }

  findPartUnder(floor: BoundNode, player: Player): BoundNode {
    const parts = this.getParts(floor)
    return parts.find(({ x1 }) => player.x / this.simulation.tile <= x1) ?? parts[parts.length - 1]
  }

  private createParts(node: BoundNode): BoundNode[] {
    if (node.kind !== 'span' || node.surface) return [node]
    const zoneEnds = listHazardZones(this.simulation, node).flatMap(({ x0, x1 }) => [x0, x1])
    const cuts = [node.x0]
    for (const x of zoneEnds.sort((a, b) => a - b))
      if (x > cuts[cuts.length - 1] + MIN_PART_WIDTH && x < node.x1 - MIN_PART_WIDTH) cuts.push(x)
    if (cuts.length === 1) return [node]
    const { kind, column, row, stateId, variant, y0, y1 } = node
    return cuts.map((x0, index) => {
      const bounds = { x0, x1: cuts.at(index + 1) ?? node.x1, y0, y1 }
      const part = new BoundNode({ kind, bounds, column, row, stateId, variant })
      this.floorByPart.set(part, node)
      return part
    })
  }
}
