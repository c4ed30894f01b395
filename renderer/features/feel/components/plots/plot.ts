import type { Point } from '@shared/level/level'

export interface Curve {
  /** The legend entry. A curve without a label is omitted from the legend. */
  label?: string
  /** In plot units, with y increasing upward. */
  points: Point[]
  colour: string
  style?: 'dashed' | 'dots' | 'filled'
}

/** Converts between plot units and CSS pixels. */
export interface PlotView {
  /** The x of the plot's right edge, in CSS pixels. */
  right: number
  toScreen(point: Point): Point
  toValue(point: Point): Point
}

const MAX_POINTS = 150

/** Returns SVG path data for about `MAX_POINTS` samples at most. A dot is a zero-length line with round caps. */
export function formatSvgPath({ points, style }: Curve, view: PlotView): string {
  const sampleInterval = Math.ceil(points.length / MAX_POINTS)
  return points
    .filter((_, index) => index % sampleInterval === 0 || index === points.length - 1)
    .map(view.toScreen)
    .map(({ x, y }, index) => {
      const coordinates = `${x.toFixed(1)} ${y.toFixed(1)}`
      return style === 'dots' ? `M${coordinates}h0` : `${index ? 'L' : 'M'}${coordinates}`
    })
    .join('')
}

/** The bounding box of `curves` and the origin. `right` and `top` are 1 where they would be 0. */
export function getCurveBounds(curves: Curve[]): { right: number; top: number; bottom: number } {
  const bounds = { right: 0, top: 0, bottom: 0 }
  for (const { points } of curves)
    for (const { x, y } of points) {
      bounds.right = Math.max(bounds.right, x)
      bounds.top = Math.max(bounds.top, y)
      bounds.bottom = Math.min(bounds.bottom, y)
    }
  return { ...bounds, right: bounds.right || 1, top: bounds.top || 1 }
}

/** The multiples of `step` from `min` to `max`, inclusive. */
export function listTickValues(min: number, max: number, step: number): number[] {
  const firstMultiple = Math.ceil(min / step)
  const tickCount = Math.max(0, Math.floor(max / step) - firstMultiple + 1)
  return Array.from({ length: tickCount }, (_, index) => (firstMultiple + index) * step)
}
