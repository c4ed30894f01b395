import { SOLID } from '../../level/cells'
import { MAX_WALKABLE_SLOPE } from '../../physics/convex-polygon'
import { EPSILON, MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundNode } from '../../state-space/bound-node'
import { CHUNK_ROWS } from '../../state-space/node-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import {
  listCertainSolids,
  listSlabBoundaries,
  selectOutside,
  type PositionObstacle,
} from '../../state-space/position-obstacle'
import type { BoxMode, StateBox } from '../../state-space/state-box'
import type { BoundModel } from './bound-model'

/** In cells. A face that is not vertical is divided into nodes that are no wider than this, besides the reach. */
const MAX_FACE_WIDTH = 0.25

/** The wall nodes of shapes: the positions beside each face that is steeper than ground. */
export class ShapeWalls {
  private readonly wallsByObstacle = new WeakMap<PositionObstacle, BoundNode[]>()

  constructor(private readonly model: BoundModel) {}

  /** Visits the wall nodes that contain a position of `box`. */
  forEachWall(box: StateBox, visit: (wall: BoundNode) => void): void {
    const { shapes, trajectories } = this.model
    const { y0, y1, mode } = box
    const x0 = box.x0 - trajectories.wallReach
    const x1 = box.x1 + trajectories.wallReach
    if (!shapes.isNear(x0, x1, y0, y1, mode.bodyHeight)) return
    for (const obstacle of shapes.list({ x0, x1, y0, y1 }, mode.stateId, SOLID)) {
      let walls = this.wallsByObstacle.get(obstacle)
      if (!walls) this.wallsByObstacle.set(obstacle, (walls = this.createWalls(obstacle, mode)))
      for (const wall of walls)
        if (wall.x0 <= box.x1 + EPSILON && wall.x1 >= box.x0 - EPSILON && wall.y0 <= y1 && wall.y1 >= y0) visit(wall)
    }
  }

  private createWalls({ polygon }: PositionObstacle, mode: BoxMode): BoundNode[] {
    const { nodes, trajectories } = this.model
    const walls: BoundNode[] = []
    for (const wallSide of [-1, 1]) {
      const side = wallSide > 0 ? polygon.left : polygon.right
      // A side maps y to x, so a segment has its y range in `x0` and `x1`.
      for (const { x0: top, x1: bottom, y0: topX, y1: bottomX } of side.listSegments()) {
        const width = Math.abs(bottomX - topX)
        if (width * MAX_WALKABLE_SLOPE >= bottom - top) continue
        const count = Math.ceil(Math.max((bottom - top) / CHUNK_ROWS, width / MAX_FACE_WIDTH))
        for (let index = 0; index < count; index++) {
          const [y0, y1] = [index, index + 1].map((each) => top + ((bottom - top) * each) / count)
          const xs = [y0, y1].flatMap((y) =>
            [0, trajectories.wallReach].map((gap) => wallSide * (side.getValue(y) - gap)),
          )
          const bounds = this.trimToClear({ x0: Math.min(...xs), x1: Math.max(...xs), y0, y1 }, mode)
          if (bounds) walls.push(nodes.getShapeWall(bounds, wallSide, mode.stateId))
        }
      }
    }
    return walls
  }

  /** Removes the top and bottom of `bounds` as far as they are buried. Returns null if all of it is. */
  private trimToClear(bounds: PositionBounds, mode: BoxMode): PositionBounds | null {
    const { model } = this
    const polygons = listCertainSolids(model.shapes.list(bounds, mode.stateId, SOLID))
    let [y0, y1] = [Infinity, -Infinity]
    model.forEachClearBox(bounds, mode, (box) => {
      const boundaries = listSlabBoundaries(box.y0, box.y1, polygons, MAX_FACE_WIDTH)
      for (let index = 1; index < boundaries.length; index++) {
        const [top, bottom] = [boundaries[index - 1], boundaries[index]]
        if (selectOutside([box.x0, box.x1], top, bottom, polygons).length === 0) continue
        y0 = Math.min(y0, top)
        y1 = Math.max(y1, bottom)
      }
    })
    return y1 - y0 > MIN_PENETRATION ? { ...bounds, y0: y0 + EPSILON, y1: y1 - EPSILON } : null
  }
}
