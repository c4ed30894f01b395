import { InputError } from '../../errors'
import type { Region } from '../../level/level'
import type { GameMap, GridLayer, MapLayer, MapObject, MapElementType, MapPath, MapShape } from './game-map'
import type { ImportRole } from './roles'

/** Far above the size of any real tileset. */
const MAX_TILE_TYPES = 100_000

/** The smallest unit that has a role: one object, or all tiles of one type in one layer. */
export interface MapElement {
  layer: MapLayer
  elementType: MapElementType
  object: MapObject | null
  /** Its value in the layer's grids, or 0 for an object. */
  value: number
  count: number
  /** Length of its exposed top edge, in cells. */
  floorLength: number
  role: ImportRole
  reason: string
  /** The name or property that distinguishes it from the rest of its layer. */
  hint: { text: string; isName: boolean } | null
  /** Its layer or its name shows that it is only drawn. */
  isDecoration?: boolean
  /** Neither it nor its layer has a telling name or property. */
  isUnclassified?: boolean
  /** Of a spring, in tiles per second, if the game's script gives it. */
  springSpeed?: number
  /** Of a crumbling block that really falls, and may carry the player down. */
  fallDelaySeconds?: number
  /** The path that its properties or another object give it. */
  path?: MapPath
  /** Replaces the shapes of an object that only draws a track. */
  shapes?: MapShape[]
  /** What `path` and `shapes` assume, each to follow "treating it as". */
  assumptions?: string[]
  /** It moves, and the map does not give its exact path. */
  isMoving?: boolean
  /** While it is hatched, it may move a player who touches it to any position. */
  mayTransport?: boolean
  /** It moves, and the map gives only its saved position. */
  isPathUnknown?: boolean
  /** Links a key or a switch with what it opens. Undefined stands for the default colour. */
  color?: string
  /** Of a goal: it needs the key of `color`. */
  requiresKey?: boolean
  /** Of a goal, from its script. */
  requiredCoins?: number | 'all'
  /** Of a goal: the game state that it needs besides coins and a key. */
  condition?: string
  /** Of a body with a path: the switch of `color` starts it. */
  isStartedBySwitch?: boolean
  /** Of a teleporter: where the player arrives, in map pixels. */
  destination?: Region
  /** Another teleporter leads to it. */
  isDestination?: boolean
  /** It is a key, switch, ability or teleporter that Foothold exported, so its properties are complete. */
  isExportedItem?: boolean
}

const UNCLASSIFIED = { role: 'ignored', reason: 'nothing says what it is', hint: null } as const

function collectTileElements(layer: GridLayer): MapElement[] {
  const elements = new Map<number, MapElement>()
  let element: MapElement | undefined
  for (const { values, columns } of layer.grids)
    for (let index = 0; index < values.length; index++) {
      const value = values[index]
      if (!value) continue
      if (element?.value !== value) element = elements.get(value)
      if (!element) {
        if (elements.size >= MAX_TILE_TYPES)
          throw new InputError(`a layer has more than ${MAX_TILE_TYPES} kinds of tile`)
        element = {
          ...UNCLASSIFIED,
          layer,
          elementType: layer.getElementType(value),
          object: null,
          value,
          count: 0,
          floorLength: 0,
        }
        elements.set(value, element)
      }
      element.count++
      if (index >= columns && !values[index - columns]) element.floorLength++
    }
  return [...elements.values()]
}

/** Returns the unclassified elements of each layer of `map`. */
export function collectElements(map: GameMap): MapElement[][] {
  return map.layers.map((layer) =>
    layer.kind === 'objects'
      ? layer.objects.map((object) => {
          const floorLength = object.box.width / map.tileWidth
          return { ...UNCLASSIFIED, layer, elementType: object, object, value: 0, count: 1, floorLength }
        })
      : collectTileElements(layer),
  )
}

export function sumElements(elements: readonly MapElement[], measure: 'count' | 'floorLength' = 'count'): number {
  return elements.reduce((sum, element) => sum + element[measure], 0)
}

export function findMaxBy<Item>(items: readonly Item[], getScore: (item: Item) => number): Item | undefined {
  let best: { item: Item; size: number } | undefined
  for (const item of items) {
    const next = { item, size: getScore(item) }
    if (!best || next.size > best.size) best = next
  }
  return best?.item
}

/** Yields the map bounds of each instance of `elements`: an object's box, or a tile's cell. */
export function* iterateElementBounds(elements: readonly MapElement[]): Generator<[MapElement, Region]> {
  const tiles = new Map<GridLayer, Map<number, MapElement>>()
  for (const element of elements) {
    if (element.object) yield [element, element.object.box]
    else if (element.layer.kind !== 'objects') {
      const elementsByValue = tiles.get(element.layer) ?? new Map<number, MapElement>()
      elementsByValue.set(element.value, element)
      tiles.set(element.layer, elementsByValue)
    }
  }
  for (const [{ grids }, elementsByValue] of tiles)
    for (const { x, y, cellWidth: width, cellHeight: height, columns, values } of grids)
      for (let index = 0; index < values.length; index++) {
        const element = values[index] && elementsByValue.get(values[index])
        if (element)
          yield [
            element,
            { x: x + (index % columns) * width, y: y + Math.floor(index / columns) * height, width, height },
          ]
      }
}
