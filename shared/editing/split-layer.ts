import { dequal } from 'dequal'
import type { ArtLayer, TileLayer } from '../level/art'
import { getBoundsRegion, uniteRegions } from '../level/geometry'
import { findUnusedName } from '../text-format'
import { readBlock, getLayerBlock } from './block'
import type { Splice } from './splice'

// A splice whose size is not a multiple of the tile size misaligns the tiles after it, so they need a separate layer.

export const AXIS_FIELDS = {
  x: { offset: 'offsetX', length: 'columns', size: 'tileWidth' },
  y: { offset: 'offsetY', length: 'rows', size: 'tileHeight' },
} as const

const SHIFTED_SUFFIX_PATTERN = / \(shifted( \d+)?\)$/
const getBaseName = ({ name }: ArtLayer) => name.replace(SHIFTED_SUFFIX_PATTERN, '')

/** Splits `layer` into the tiles before the splice and the shifted tiles after it. The splice is in art pixels. */
export function splitLayer(layer: TileLayer, { axis, position, count, duplicatesLines }: Splice): TileLayer[] {
  const [offset, size] = [layer[AXIS_FIELDS[axis].offset], layer[AXIS_FIELDS[axis].size]]
  const filterTiles = (shouldKeep: (startPixel: number) => boolean | undefined) => {
    const getLineIndex = (tileIndex: number) =>
      axis === 'x' ? tileIndex % layer.columns : Math.floor(tileIndex / layer.columns)
    return {
      ...layer,
      tiles: layer.tiles.map((tile, tileIndex) =>
        tile && shouldKeep(offset + getLineIndex(tileIndex) * size) ? tile : 0,
      ),
    }
  }
  const endsInSplice = (startPixel: number) => startPixel + size <= position + Math.abs(count)
  const fixedLayer = filterTiles((startPixel) => startPixel < position || (duplicatesLines && endsInSplice(startPixel)))
  const shiftedLayer = {
    ...filterTiles((startPixel) => startPixel >= position && !(count < 0 && endsInSplice(startPixel))),
    [AXIS_FIELDS[axis].offset]: offset + count,
  }
  if (!shiftedLayer.tiles.some(Boolean)) return [fixedLayer]
  return fixedLayer.tiles.some(Boolean)
    ? [fixedLayer, { ...shiftedLayer, name: `${getBaseName(layer)} (shifted)` }]
    : [shiftedLayer]
}

const MERGE_FIELDS = [
  'tileWidth',
  'tileHeight',
  'front',
  'visible',
  'locked',
  'opacity',
  'tileScale',
  'tint',
  'parallax',
] as const

/**
 * Merges two layers. Returns null if their settings differ, their grids are misaligned, or two different tiles overlap.
 */
function mergeLayers(layer: ArtLayer, shiftedLayer: TileLayer): TileLayer | null {
  if (layer.kind !== 'tiles' || layer.auto || shiftedLayer.auto) return null
  if (MERGE_FIELDS.some((name) => !dequal(layer[name], shiftedLayer[name]))) return null
  const x = (shiftedLayer.offsetX - layer.offsetX) / layer.tileWidth
  const y = (shiftedLayer.offsetY - layer.offsetY) / layer.tileHeight
  if (!Number.isInteger(x) || !Number.isInteger(y)) return null
  const shiftedBounds = { x, y, width: shiftedLayer.columns, height: shiftedLayer.rows }
  const mergedBounds = uniteRegions(getBoundsRegion(getLayerBlock(layer)), shiftedBounds)
  const baseTiles = readBlock(getLayerBlock(layer), mergedBounds).values
  const shiftedTiles = readBlock(getLayerBlock(shiftedLayer), {
    ...mergedBounds,
    x: mergedBounds.x - x,
    y: mergedBounds.y - y,
  }).values
  if (shiftedTiles.some((tile, tileIndex) => tile && baseTiles[tileIndex] && baseTiles[tileIndex] !== tile)) return null
  return {
    ...layer,
    offsetX: layer.offsetX + mergedBounds.x * layer.tileWidth,
    offsetY: layer.offsetY + mergedBounds.y * layer.tileHeight,
    columns: mergedBounds.width,
    rows: mergedBounds.height,
    tiles: new Uint32Array(baseTiles).map((tile, tileIndex) => tile || shiftedTiles[tileIndex]),
  }
}

/** Merges each shifted layer into an adjacent earlier layer with the same base name. The others get unique names. */
export function mergeShiftedLayers(layers: readonly ArtLayer[]): ArtLayer[] {
  const result: ArtLayer[] = []
  const mergeOrAppend = (shiftedLayer: TileLayer) => {
    const baseName = getBaseName(shiftedLayer)
    for (let index = result.length - 1; index >= 0 && getBaseName(result[index]) === baseName; index--) {
      const mergedLayer = mergeLayers(result[index], shiftedLayer)
      if (!mergedLayer) continue
      result[index] = mergedLayer
      return
    }
    const formatName = (number: number) => `${baseName} (shifted${number > 1 ? ` ${number}` : ''})`
    const isNameUsed = (name: string) => result.some((other) => other.name === name)
    result.push(
      isNameUsed(shiftedLayer.name) ? { ...shiftedLayer, name: findUnusedName(formatName, isNameUsed) } : shiftedLayer,
    )
  }
  for (const layer of layers)
    if (layer.kind === 'tiles' && SHIFTED_SUFFIX_PATTERN.test(layer.name)) mergeOrAppend(layer)
    else result.push(layer)
  return result
}
