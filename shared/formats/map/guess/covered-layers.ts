import { iterateElementBounds, type MapElement } from '../elements'
import type { MapLayer } from '../game-map'

/** Collision is often drawn only on the outer tiles of the art. */
const MIN_COVERED_RATIO = 0.3

const listPositionKeys = (elements: readonly MapElement[]) =>
  Array.from(iterateElementBounds(elements), ([, { x, y }]) => `${x} ${y}`)

/** The layers of which many tiles are at the position of one of `collision`, and so are its art. */
export function findCoveredLayers(layers: readonly MapElement[][], collision: readonly MapElement[]): Set<MapLayer> {
  if (!layers.length) return new Set()
  const collisionKeys = new Set(listPositionKeys(collision))
  const isCovered = (elements: MapElement[]) => {
    const keys = listPositionKeys(elements)
    return keys.filter((key) => collisionKeys.has(key)).length >= MIN_COVERED_RATIO * keys.length
  }
  return new Set(layers.filter(isCovered).map(([{ layer }]) => layer))
}
