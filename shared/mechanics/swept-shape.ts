import { FLOOR, SOLID } from '../level/cells'
import { MAX_WALKABLE_SLOPE } from '../physics/convex-polygon'
import type { ContactOutline } from '../physics/rounded-corners'
import type { BoundContext } from '../state-space/bound-rule'
import { addBounds, uniteBounds, type PositionBounds } from '../state-space/position-bounds'
import type { Mover } from './mover'

/** The positions at which a body of `bodyWidth` stands on `outline`, at the offset 0. */
export function getTopBounds({ polygon, insetX }: ContactOutline, bodyWidth: number): PositionBounds {
  const { minX, maxX, minY, top } = polygon
  return { x0: minX - bodyWidth + insetX, x1: maxX - insetX, y0: minY, y1: Math.max(...top.vs) }
}

/** A moving floor or solid at every time, as sets of the player's positions. */
export class SweptShape {
  readonly isSolid: boolean
  readonly isSloped: boolean
  /** A move near it may climb a slope, and so end higher than it began. */
  readonly isNearSlope: boolean
  /** How far up a slope beside it the shape can carry or push the player in one tick. */
  readonly maxClimb: number
  /** At the offset 0: where the player stands on it, and where the player touches any part of it that blocks. */
  readonly top: PositionBounds
  readonly body: PositionBounds
  /** The same two for each piece of the shape and of its path. */
  readonly topParts: readonly PositionBounds[]
  readonly bodyParts: readonly PositionBounds[]
  /** Where the head is flush with its underside. */
  readonly bottomParts: readonly PositionBounds[]
  /** Contains all of `bodyParts`. */
  readonly region: PositionBounds

  constructor(
    readonly mover: Mover,
    { cells, simulation }: BoundContext,
    bodyHeight: number,
  ) {
    const { obstacles, sweptPath } = mover
    const { world, bodyWidth } = cells
    const { corners } = simulation
    const outlines = obstacles.map((obstacle) => obstacle.getOutline(corners))
    this.isSolid = (obstacles[0].flags & SOLID) !== 0
    this.isSloped = outlines.some(({ isSloped }) => isSloped)
    const margin = bodyWidth + bodyHeight + sweptPath.maxStep.x + 1
    this.isNearSlope = obstacles.some(({ minX, maxX, minY, maxY }) =>
      world.obstacles
        .list(minX - margin, maxX + margin, minY - margin, maxY + margin)
        .some((other) => other.flags & FLOOR && other.getOutline(corners).isSloped),
    )
    this.maxClimb = this.isNearSlope ? sweptPath.maxStep.x * MAX_WALKABLE_SLOPE : 0

    const tops = outlines.map((outline) => getTopBounds(outline, bodyWidth))
    const bottoms = outlines.map(({ polygon, insetTop }, index) => ({
      ...tops[index],
      y0: bodyHeight - insetTop - Math.max(...polygon.bottom.vs),
      y1: bodyHeight - insetTop + polygon.maxY,
    }))
    const bodies = this.isSolid ? tops.map((top, index) => uniteBounds(top, bottoms[index])) : tops
    const sweep = (list: PositionBounds[]) =>
      list.flatMap((bounds) => sweptPath.pieces.map((piece) => addBounds(bounds, piece)))
    this.top = tops.reduce(uniteBounds)
    this.body = bodies.reduce(uniteBounds)
    this.topParts = sweep(tops)
    this.bodyParts = sweep(bodies)
    this.bottomParts = sweep(bottoms)
    this.region = this.bodyParts.reduce(uniteBounds)
  }
}
