import type { ArtLayer, Parallax } from './art'
import type { Point } from './level'

/** An auto-tiled layer shows the collision cells, so it has no parallax, whatever its `parallax` field holds. */
export const getLayerParallax = (layer: ArtLayer): Parallax | undefined =>
  layer.kind === 'tiles' && layer.auto ? undefined : layer.parallax

/** Returns undefined if the factors `x` and `y` move a layer with the level. */
export const createParallax = ({ x, y }: Point, origin: Point): Parallax | undefined =>
  x === 1 && y === 1 ? undefined : { x, y, originX: origin.x, originY: origin.y }

/** In art pixels: a point `p` of the layer is drawn at `p * scale + offset` when the view is centred on `viewCentre`. */
export function getParallaxOffset({ x, y, originX, originY, scale = 1 }: Parallax, viewCentre: Point): Point {
  return {
    x: (1 - x) * (viewCentre.x - originX) + (1 - scale) * originX,
    y: (1 - y) * (viewCentre.y - originY) + (1 - scale) * originY,
  }
}

/** Returns `layer` with its parallax origin, if it has one, mapped by `mapPoint`. */
export function mapParallaxOrigin<Layer extends ArtLayer>(layer: Layer, mapPoint: (origin: Point) => Point): Layer {
  if (!layer.parallax) return layer
  const { x, y } = mapPoint({ x: layer.parallax.originX, y: layer.parallax.originY })
  return { ...layer, parallax: { ...layer.parallax, originX: x, originY: y } }
}
