import { cutSegment } from '../../physics/convex-polygon'
import { EPSILON } from '../../physics/tolerances'
import { forEachSlice } from '../../state-space/clear-boxes'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { PositionObstacle } from '../../state-space/position-obstacle'
import type { BoxMode } from '../../state-space/state-box'

interface Landing {
  mode: BoxMode
  x0: number
  x1: number
}

/** The ranges of each obstacle's top that an expansion's boxes come down on. */
export class ShapeLandings {
  private readonly landings = new Map<PositionObstacle, Landing[]>()

  add(obstacle: PositionObstacle, mode: BoxMode, from: number, to: number): void {
    const x0 = Math.max(from, obstacle.polygon.minX + EPSILON / 2)
    const x1 = Math.min(to, obstacle.polygon.maxX - EPSILON / 2)
    if (x0 > x1) return
    let landings = this.landings.get(obstacle)
    if (!landings) this.landings.set(obstacle, (landings = []))
    for (const landing of landings) {
      if (landing.mode !== mode || landing.x0 > x1 || landing.x1 < x0) continue
      landing.x0 = Math.min(landing.x0, x0)
      landing.x1 = Math.max(landing.x1, x1)
      return
    }
    landings.push({ mode, x0, x1 })
  }

  /** Covers the landings with bounds that are each at most `sliceHeight` high. */
  forEachSlice(sliceHeight: number, visit: (bounds: PositionBounds, mode: BoxMode) => void): void {
    for (const [{ polygon }, landings] of this.landings)
      for (const { mode, x0, x1 } of landings)
        for (const edge of polygon.topSegments) {
          if (edge.x0 > x1 || edge.x1 < x0) continue
          const part = cutSegment(edge, Math.max(x0, edge.x0), Math.min(x1, edge.x1))
          forEachSlice(part, sliceHeight, (bounds) => visit(bounds, mode))
        }
  }

  clear(): void {
    this.landings.clear()
  }
}
