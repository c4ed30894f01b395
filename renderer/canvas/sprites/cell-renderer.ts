import type { CanvasPalette } from './palette'
import type { Context2D } from './primitives'

/** Draws one cell kind. A kind without a renderer is drawn as a square of its colour. */
export interface CellRenderer {
  /** Returns a variant in [0, 256), or null to draw nothing. `noise` is in [0, 1) and is constant per cell position. */
  getVariant?(getNeighbour: (dx: number, dy: number) => number, noise: number): number | null
  /** Draws in a unit square. */
  draw(context: Context2D, variant: number, colours: CanvasPalette): void
}
