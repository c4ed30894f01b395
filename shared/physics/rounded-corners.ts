import type { Region } from '../level/level'
import type { Vertex } from '../level/polygon'
import { ConvexChain, ConvexPolygon } from './convex-polygon'
import { MIN_PENETRATION } from './tolerances'

export const BODY_SHAPES = ['box', 'capsule', 'circle'] as const
export type BodyShape = (typeof BODY_SHAPES)[number]

/** The radii of the four corners of a body or a hurtbox. */
export interface CornerRadii {
  x: number
  y: number
}

/** Returns null for a box. `height` is the Small height, so the corners are the same in every power state. */
export function getCornerRadii(shape: BodyShape, width: number, height: number): CornerRadii | null {
  if (shape === 'box') return null
  if (shape === 'circle') return { x: width / 2, y: height / 2 }
  const radius = Math.min(width, height) / 2
  return { x: radius, y: radius }
}

/** At 0°, 22.5°, 45°, 67.5° and 90°. `Math.sin` may differ between JavaScript engines, and `Math.sqrt` does not. */
const SINES = [0, Math.sqrt(2 - Math.SQRT2) / 2, Math.SQRT1_2, Math.sqrt(2 + Math.SQRT2) / 2, 1]

/** A quarter of a circle of radius 1, as four chords. */
const UNIT_CORNER = SINES.map((sine, index): Vertex => [sine, SINES[SINES.length - 1 - index]])

/** The share of each radius that a corner at 45° lies inside the box. A ledge is ground up to there. */
export const LEDGE_INSET_FACTOR = 1 - Math.SQRT1_2

/** The body touches an obstacle where its box, less the insets, touches `polygon`. In cells. */
export interface ContactOutline {
  readonly polygon: ConvexPolygon
  /** From the left side, and from the right. */
  readonly insetX: number
  readonly insetTop: number
  readonly isSloped: boolean
}

/** The corners of a capsule or a circle. Obstacles are grown by them, so that the rest of it is swept as a box. */
export class RoundedCorners {
  /** In cells. */
  readonly radii: CornerRadii
  private readonly offsets: Vertex[]
  private readonly outlines = new WeakMap<ConvexPolygon, ContactOutline>()
  /** From the vertical distance beyond the straight sides, to the horizontal distance from the box's side. */
  private readonly insets: ConvexChain

  /** `radii` are in the profile's unit, of which a cell has `tile`. */
  constructor(radii: CornerRadii, tile: number) {
    const [radiusX, radiusY] = [radii.x / tile, radii.y / tile]
    this.radii = { x: radiusX, y: radiusY }
    this.offsets = UNIT_CORNER.flatMap(([x, y]) =>
      [-radiusX * x, radiusX * x].flatMap((dx) => [1 - y, 1 + y].map((depth): Vertex => [dx, radiusY * depth])),
    )
    this.insets = new ConvexChain(UNIT_CORNER.map(([x, y]) => [radiusY * y, radiusX * (1 - x)]))
  }

  getOutline(polygon: ConvexPolygon): ContactOutline {
    let outline = this.outlines.get(polygon)
    if (outline) return outline
    const vertices = polygon.vertices.flatMap(([x, y]) => this.offsets.map(([dx, dy]): Vertex => [x + dx, y + dy]))
    const { x, y } = this.radii
    outline = { polygon: new ConvexPolygon(vertices), insetX: x, insetTop: 2 * y, isSloped: true }
    this.outlines.set(polygon, outline)
    return outline
  }

  /**
   * How far the outline of a box from `top` to `bottom` is inside each side, at its widest between `fromY` and `toY`.
   * Some width is left at the tip, so that it overlaps a cell when it is on the line between two.
   */
  getInset(top: number, bottom: number, fromY: number, toY: number): number {
    const { x, y } = this.radii
    const distance = Math.max(fromY - (bottom - y), top + y - toY)
    return Math.min(this.insets.getValue(distance), Math.max(0, x - MIN_PENETRATION))
  }

  /** The widest part of the outline of `box` that is level with `region`, extended to the height of `box`. */
  narrowBox(box: Region, region: Region): Region {
    const inset = this.getInset(box.y, box.y + box.height, region.y, region.y + region.height)
    return { ...box, x: box.x + inset, width: box.width - 2 * inset }
  }
}
