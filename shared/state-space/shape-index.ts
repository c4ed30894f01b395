import { FLOOR, SHAPE, SOLID } from '../level/cells'
import { isWalkable, type ConvexPolygon } from '../physics/convex-polygon'
import type { Obstacle } from '../physics/obstacle-index'
import type { Simulation } from '../physics/simulation'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { BoundRule, Presence } from './bound-rule'
import type { CellFlagIndex } from './cell-flag-index'
import type { HurtboxBounds } from './hurtbox-bounds'
import { outsetBounds } from './polygon-parts'
import type { PositionBounds } from './position-bounds'
import { growObstacle, INTERIOR_DEPTH, mayOverlap, type PositionObstacle } from './position-obstacle'
import type { StateTable } from './state-table'

/** In cells. A ladder is grabbed from MIN_PENETRATION above it. */
export const TOUCH_MARGIN = 2 * MIN_PENETRATION

export interface ShapeIndexOptions {
  simulation: Simulation
  cells: CellFlagIndex
  hurtbox: HurtboxBounds
  states: StateTable
  /** The flags of the obstacles that a living player cannot overlap. */
  deadlyFlags: number
}

/** The obstacles as the bound sees them in each discrete state. Floors that move are left to their mechanic. */
export class ShapeIndex {
  private presenceRules: readonly BoundRule[] = []
  private deadlyRules: readonly BoundRule[] = []
  /** By state. Null for an obstacle that is absent. */
  private obstacles: Map<Obstacle, PositionObstacle | null>[] = []
  /** By body height. */
  private readonly polygons = new Map<number, Map<Obstacle, ConvexPolygon>>()
  private readonly hitPolygons = new WeakMap<ConvexPolygon, ConvexPolygon>()
  private readonly candidates: Obstacle[] = []

  constructor(private readonly options: ShapeIndexOptions) {}

  /** Discards what it has derived from the last world. */
  reset(rules: readonly BoundRule[]): void {
    this.presenceRules = rules.filter((rule) => rule.getPresence)
    this.deadlyRules = rules.filter((rule) => rule.getDeadlyFlags)
    this.obstacles = []
    this.polygons.clear()
  }

  resetPresences(): void {
    this.obstacles = []
  }

  get isEmpty(): boolean {
    return !(this.options.cells.world.presentFlags & SHAPE)
  }

  /** False if no body within `bounds` touches a shape, moving or not. It is much quicker than `list`. */
  isNear(x0: number, x1: number, y0: number, y1: number, bodyHeight: number): boolean {
    const { cells } = this.options
    const { height } = cells.world
    const top = Math.max(-1, Math.min(Math.floor(y0 - bodyHeight), height))
    const bottom = Math.max(-1, Math.min(Math.floor(y1), height))
    return (cells.getOverlappedFlags(x0, x1, top, bottom) & SHAPE) !== 0
  }

  /** The obstacles with one of `mask` whose bounding box a body within `bounds` may touch. */
  list({ x0, x1, y0, y1 }: PositionBounds, stateId: number, mask: number): PositionObstacle[] {
    const { cells, states } = this.options
    const { candidates } = this
    const margin = 2 * INTERIOR_DEPTH
    const top = y0 - states.getBodyHeight(stateId) - margin
    const count = cells.world.obstacles.collect(
      x0 - margin,
      x1 + cells.bodyWidth + margin,
      top,
      y1 + margin,
      candidates,
    )
    const known = (this.obstacles[stateId] ??= new Map())
    const found: PositionObstacle[] = []
    for (let index = 0; index < count; index++) {
      const source = candidates[index]
      if (!(source.flags & mask)) continue
      let obstacle = known.get(source)
      if (obstacle === undefined) known.set(source, (obstacle = this.createObstacle(source, stateId)))
      if (obstacle) found.push(obstacle)
    }
    return found
  }

  /** The obstacles with one of `mask` that the body passes through, and may overlap or be flush with within `bounds`. */
  listTouched(bounds: PositionBounds, stateId: number, mask: number): PositionObstacle[] {
    if (!(this.options.cells.world.obstacleFlags & mask)) return []
    const outer = outsetBounds(bounds, TOUCH_MARGIN)
    return this.list(outer, stateId, mask).filter(
      ({ polygon, flags }) => !(flags & FLOOR) && mayOverlap(polygon, outer),
    )
  }

  /** Those of `mask` that an obstacle has, if the body or the hurtbox within `bounds` may touch its bounding box. */
  getNearbyFlags(bounds: PositionBounds, stateId: number, mask: number): number {
    const { cells, hurtbox } = this.options
    if (!(cells.world.obstacleFlags & mask)) return 0
    const outer = outsetBounds(bounds, Math.max(hurtbox.outsetX, hurtbox.outsetTop) + TOUCH_MARGIN)
    const top = outer.y0 - this.options.states.getBodyHeight(stateId)
    const count = cells.world.obstacles.collect(outer.x0, outer.x1 + cells.bodyWidth, top, outer.y1, this.candidates)
    let flags = 0
    for (let index = 0; index < count; index++) flags |= this.candidates[index].flags
    return flags & mask
  }

  hasSteepFace(bounds: PositionBounds, stateId: number): boolean {
    return this.list(bounds, stateId, FLOOR).some(
      ({ polygon }) => !polygon.topSegments.every(isWalkable) || !polygon.bottomSegments.every(isWalkable),
    )
  }

  /** The obstacles that kill, and that a hurtbox within `bounds` may overlap. */
  listDeadly(bounds: PositionBounds, stateId: number): PositionObstacle[] {
    let { deadlyFlags } = this.options
    for (const rule of this.deadlyRules) deadlyFlags |= rule.getDeadlyFlags!(stateId)
    return this.listHitting(bounds, stateId, deadlyFlags)
  }

  /** The obstacles with one of `mask` that a hurtbox within `bounds` may overlap. */
  listHitting(bounds: PositionBounds, stateId: number, mask: number): PositionObstacle[] {
    const { hurtbox, cells } = this.options
    if (!(cells.world.obstacleFlags & mask)) return []
    const { x0, x1, y0, y1 } = bounds
    const outer = { x0: x0 - hurtbox.outsetX, x1: x1 + hurtbox.outsetX, y0: y0 - hurtbox.outsetTop, y1 }
    return this.list(outer, stateId, mask).filter((obstacle) =>
      mayOverlap(this.getHitPolygon(obstacle, stateId), bounds),
    )
  }

  /** The positions at which the hurtbox overlaps an obstacle. */
  getHitPolygon({ source, polygon }: PositionObstacle, stateId: number): ConvexPolygon {
    const { cells, hurtbox, states, simulation } = this.options
    if (!simulation.traits.hurtbox) return polygon
    let hitPolygon = this.hitPolygons.get(polygon)
    if (hitPolygon) return hitPolygon
    const outline = simulation.hurtbox.corners?.getOutline(source.polygon) ?? source.getOutline(null)
    const insetX = hurtbox.insetX - hurtbox.outsetX
    const height = states.getBodyHeight(stateId) - hurtbox.insetTop + hurtbox.outsetTop
    hitPolygon = growObstacle(source, outline, { left: insetX, right: cells.bodyWidth - insetX, height })
    this.hitPolygons.set(polygon, hitPolygon)
    return hitPolygon
  }

  private createObstacle(source: Obstacle, stateId: number): PositionObstacle | null {
    if (source.shape?.path && source.flags & FLOOR) return null
    const presence = source.isStatic ? 'certain' : this.getPresence(source, stateId)
    if (presence === 'absent') return null
    const polygon = this.getPolygon(source, stateId)
    const isCertain =
      presence === 'certain' && !source.shape?.path && !(source.flags & SOLID && this.containsStart(polygon))
    return { source, polygon, flags: source.flags, isCertain }
  }

  getPresence(obstacle: Obstacle, stateId: number): Presence {
    const presences = this.presenceRules.flatMap((rule) => rule.getPresence!(obstacle, stateId) ?? [])
    if (presences.includes('absent')) return 'absent'
    return presences.length === 0 || presences.includes('possible') ? 'possible' : 'certain'
  }

  private getPolygon(source: Obstacle, stateId: number): ConvexPolygon {
    const { cells, states, simulation } = this.options
    const height = states.getBodyHeight(stateId)
    const body = { left: 0, right: cells.bodyWidth, height }
    let polygons = this.polygons.get(height)
    if (!polygons) this.polygons.set(height, (polygons = new Map()))
    let polygon = polygons.get(source)
    if (!polygon) polygons.set(source, (polygon = growObstacle(source, source.getOutline(simulation.corners), body)))
    return polygon
  }

  /** An obstacle does not block a player who begins inside it, at the start or where a teleporter leads. */
  private containsStart(polygon: ConvexPolygon): boolean {
    const { world, bodyWidth } = this.options.cells
    const depth = INTERIOR_DEPTH / 4
    return world.entryCells.some((cell) => {
      const x = cell.x + (1 - bodyWidth) / 2
      const y = cell.y + 1
      return mayOverlap(polygon, { x0: x + depth, x1: x - depth, y0: y + depth, y1: y - depth })
    })
  }
}
