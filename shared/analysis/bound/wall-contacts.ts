import { MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundNode } from '../../state-space/bound-node'
import { MAY_BLOCK } from '../../state-space/cell-flag-index'
import { WALL_HEIGHT_QUANTUM } from '../../state-space/node-index'
import type { StateBox } from '../../state-space/state-box'
import type { BoundModel } from './bound-model'
import { ShapeWalls } from './shape-walls'

/**
 * Finds the walls that an expansion's boxes can jump from or slide on. It is sound because each edge leads to a node
 * that contains every position at which the wall was touched, with no more air moves spent than the box had.
 */
export class WallContacts {
  /** For each wall, and by spent air moves: the highest feet that touched it. */
  private readonly minFeetYs = new Map<BoundNode, number[]>()
  private readonly reach: number
  private readonly shapeWalls: ShapeWalls | null
  /** Wall jumps climb a single wall, so that where it is first touched makes no difference. */
  private readonly isWallClimbable: boolean

  constructor(private readonly model: BoundModel) {
    this.reach = model.trajectories.wallReach + 2 * MIN_PENETRATION
    this.shapeWalls = model.shapes.isEmpty ? null : new ShapeWalls(model)
    this.isWallClimbable = model.trajectories.getWallJumpLoss() < WALL_HEIGHT_QUANTUM
  }

  addBox(box: StateBox): void {
    const { cells } = this.model
    const { world } = cells
    this.shapeWalls?.forEachWall(box, (wall) => this.addWall(wall, box))
    const left = Math.max(0, cells.getFirstColumn(box.x0 - this.reach))
    const right = Math.min(world.width - 1, cells.getLastColumn(box.x1 + this.reach))
    const lastLeft = Math.min(right, cells.getFirstColumn(box.x0) - 1)
    const firstRight = Math.max(left, cells.getLastColumn(box.x1) + 1)
    if (left > lastLeft && firstRight > right) return
    for (let y = Math.max(box.top, -1); y <= Math.min(box.bottom, world.height); y++) {
      for (let x = left; x <= lastLeft; x++) if (cells.getFlags(x, y) & MAY_BLOCK) this.addCell(x, y, -1, box)
      for (let x = firstRight; x <= right; x++) if (cells.getFlags(x, y) & MAY_BLOCK) this.addCell(x, y, 1, box)
    }
  }

  private addCell(x: number, y: number, wallSide: number, box: StateBox): void {
    const { mode } = box
    const { rules, nodes, recorder } = this.model
    for (const rule of rules) {
      const node = rule.getWallNode?.(x, y, mode.stateId)
      if (node) return recorder.addEdge(node)
    }
    this.addWall(nodes.getWall(x, y, wallSide, mode.stateId), box)
  }

  private addWall(wall: BoundNode, { y0, mode }: StateBox): void {
    let minFeetYs = this.minFeetYs.get(wall)
    if (!minFeetYs) this.minFeetYs.set(wall, (minFeetYs = []))
    minFeetYs[mode.spentAirMovesId] = Math.min(y0, minFeetYs[mode.spentAirMovesId] ?? Infinity)
  }

  /** Adds an edge for each wall that was touched. Without `tracksHeight`, it leads to the whole of that wall's run. */
  flushEdges({ tracksHeight }: { tracksHeight: boolean }): void {
    const { nodes, recorder } = this.model
    const usesHeight = tracksHeight && !this.isWallClimbable
    recorder.isMuted = false
    for (const [wall, minFeetYs] of this.minFeetYs)
      minFeetYs.forEach((minFeetY, spentAirMovesId) => {
        const isSubsumed = spentAirMovesId > 0 && minFeetYs[0] <= (usesHeight ? minFeetY : Infinity)
        if (!isSubsumed) recorder.addEdge(nodes.restrictWall(wall, spentAirMovesId, usesHeight ? minFeetY : -Infinity))
      })
    this.clear()
  }

  clear(): void {
    this.minFeetYs.clear()
  }
}
