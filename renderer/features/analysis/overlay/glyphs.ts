import type { VerdictStyle } from '@shared/analysis/presentation/verdict-style'

/** SVG stroke path of each verdict's glyph, with coordinates in [−5, 5]. Used by the canvas and the panels. */
export const GLYPHS: Record<VerdictStyle | 'oneWay', string> = {
  reachable: 'M-3.6 0.2-1 2.8 3.8-2.8',
  unreachable: 'M-3-3 3 3M3-3-3 3',
  unknown: 'M-2.3-1.9A2.3 2.3 0 1 1 1 0.2C0.3 0.6 0 0.9 0 1.6M0 4.1V4.2',
  trap: 'M-3.8-2.8H3.8L0 3.8Z',
  withinMargin: 'M0-4V1.2M0 4V4.1',
  oneWay: 'M-3.4-3.6 0-0.4 3.4-3.6M-3.4 0.6 0 3.8 3.4 0.6',
}

const pathCache = new Map<string, Path2D>()

/** Appends the glyph `name` to `path`, centred on (`x`, `y`) and `size` units wide. */
export function addGlyph(path: Path2D, name: keyof typeof GLYPHS, x: number, y: number, size: number): void {
  const glyph = pathCache.get(name) ?? new Path2D(GLYPHS[name])
  pathCache.set(name, glyph)
  path.addPath(glyph, { a: size / 10, d: size / 10, e: x, f: y })
}
