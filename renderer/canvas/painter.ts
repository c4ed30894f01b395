import type { LevelDocument } from '@shared/editing/document'
import type { Level, Region } from '@shared/level/level'

/** Back to front. `front` holds the art that covers the player. */
export const LAYER_NAMES = ['level', 'play', 'front', 'overlay', 'tools'] as const
export type LayerName = (typeof LAYER_NAMES)[number]

export interface PaintFrame {
  /** One unit is one cell. Its state is restored after each painter. */
  context: CanvasRenderingContext2D
  document: LevelDocument
  level: Level
  /** The visible region, rounded outward to whole cells. It may extend outside the level. */
  visibleRegion: Region
  /** CSS pixels per cell. */
  scale: number
  /** Size of one CSS pixel in cells: a 2 px line has a `lineWidth` of `2 * pixelSize`. */
  pixelSize: number
  /** Device pixels per cell. */
  density: number
  isDark: boolean
}

/**
 * The default export of a `*.painter.ts` file. `paint` runs again when the view, the level or the theme changes, when
 * reactive state that any painter read changes, and after `requestRedraw`.
 */
export interface Painter {
  layer: LayerName | ((level: Level) => LayerName)
  /** Paint order within the layer, ascending. */
  order?: number
  isActive?(level: Level): boolean
  paint(frame: PaintFrame): void
}

export const hasFrontArt = ({ art }: Level): boolean => art.layers.some((layer) => layer.front && layer.visible)

/** The lowest layer that no art covers. */
export const getLayerAboveArt = (level: Level): LayerName => (hasFrontArt(level) ? 'front' : 'level')

export const definePainter = (painter: Painter): Painter => painter
