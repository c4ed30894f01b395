import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type TilesetTerrain } from '../../level/art'
import {
  BLOB_MASKS,
  CORNER_BITS,
  createSlot,
  getBlobSlot,
  NEIGHBOUR_OFFSETS,
  reduceMask,
  replaceSlots,
  rotateMask,
  SIDE_BITS,
  type TileVariant,
} from '../../level/auto-tile-slots'
import type { TiledTileset, TiledWangSet } from './tiled-schema'

// Converts Tiled's terrain sets to auto-tiling rules. A Wang id has one colour for each of `NEIGHBOUR_OFFSETS`.

type WangTile = TiledWangSet['wangtiles'][number]

/** A tile, and the mask of the neighbours that it continues into. */
interface MaskedTile extends TileVariant {
  mask: number
}

/** By `NEIGHBOUR_OFFSETS`. The top costs most, since a wrong floor surface is the most visible. */
const MISMATCH_COSTS = [16, 1, 6, 1, 5, 1, 6, 1]

/** A set's type selects the positions of a Wang id that count. */
function getTypeBits({ type, wangtiles }: TiledWangSet): number {
  const usesBits = (bits: number) => wangtiles.some(({ wangid }) => getMask(wangid, (colour) => colour > 0) & bits)
  if (type === 'corner' || !usesBits(SIDE_BITS)) return CORNER_BITS
  return type === 'edge' || !usesBits(CORNER_BITS) ? SIDE_BITS : SIDE_BITS | CORNER_BITS
}

const getMask = (wangid: readonly number[], isSet: (colour: number) => boolean) =>
  wangid.reduce((mask, colour, bit) => (isSet(colour) ? mask | (1 << bit) : mask), 0)

/** The neighbour mask of a tile that has its colour at the positions `mask`, out of `typeBits`. */
function toNeighbourMask(mask: number, typeBits: number): number {
  if (typeBits === CORNER_BITS) return mask | rotateMask(mask, 1) | rotateMask(mask, 7)
  return reduceMask(typeBits === SIDE_BITS ? mask | CORNER_BITS : mask)
}

/** The tiles of `colour` that border on one other colour: none if there are such tiles, and else the commonest. */
function selectColourTiles(wangtiles: WangTile[], colour: number, typeBits: number): WangTile[] {
  const tilesByBorder = new Map<number, WangTile[]>()
  const innerTiles: WangTile[] = []
  for (const tile of wangtiles) {
    const colours = new Set(tile.wangid.filter((_, bit) => typeBits & (1 << bit)))
    if (!colours.delete(colour) || colours.size > 1) continue
    const [border] = colours
    if (border === undefined) innerTiles.push(tile)
    else if (tilesByBorder.has(border)) tilesByBorder.get(border)!.push(tile)
    else tilesByBorder.set(border, [tile])
  }
  const [commonestTiles = []] = [...tilesByBorder.values()].sort((a, b) => b.length - a.length)
  return [...innerTiles, ...(tilesByBorder.get(0) ?? commonestTiles)]
}

function flipMask(mask: number, flips: number): number {
  return NEIGHBOUR_OFFSETS.reduce((flippedMask, { dx, dy }, bit) => {
    if (!(mask & (1 << bit))) return flippedMask
    const [x, y] = flips & FLIP_DIAGONAL ? [dy, dx] : [dx, dy]
    const [flippedX, flippedY] = [flips & FLIP_X ? -x : x, flips & FLIP_Y ? -y : y]
    return flippedMask | (1 << NEIGHBOUR_OFFSETS.findIndex((other) => other.dx === flippedX && other.dy === flippedY))
  }, 0)
}

/** The combinations of flip bits, other than none, that `transformations` allow. */
function listAllowedFlips({ hflip, vflip, rotate }: NonNullable<TiledTileset['transformations']>): number[] {
  const rotations = rotate ? [0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y] : [0]
  const withFlipX = rotations.flatMap((flips) => (hflip ? [flips, flips ^ FLIP_X] : [flips]))
  return [...new Set(withFlipX.flatMap((flips) => (vflip ? [flips, flips ^ FLIP_Y] : [flips])))].filter(Boolean)
}

function addTransformedTiles(tiles: MaskedTile[], { transformations }: TiledTileset): MaskedTile[] {
  if (!transformations) return tiles
  const transformedTiles = listAllowedFlips(transformations).flatMap((flips) =>
    tiles.map(({ tile, weight, mask }) => ({ tile: (tile | flips) >>> 0, weight, mask: flipMask(mask, flips) })),
  )
  const excludedMasks = new Set(transformations.preferuntransformed ? tiles.map(({ mask }) => mask) : [])
  return [...tiles, ...transformedTiles.filter(({ mask }) => !excludedMasks.has(mask))]
}

const getMismatchCost = (a: number, b: number) =>
  MISMATCH_COSTS.reduce((sum, cost, bit) => ((a ^ b) & (1 << bit) ? sum + cost : sum), 0)

/** The tiles of the mask in `tiles` that is nearest to `mask`. Those of probability 0 count only if there is no other. */
function findNearestVariants(tiles: MaskedTile[], mask: number): TileVariant[] {
  const nearest = tiles.reduce((best, tile) =>
    getMismatchCost(tile.mask, mask) < getMismatchCost(best.mask, mask) ? tile : best,
  )
  const variants = tiles.filter((tile) => tile.mask === nearest.mask && tile.weight > 0)
  return (variants.length ? variants : [nearest]).map(({ tile, weight }) => ({ tile, weight }))
}

/** Before Tiled 1.5, a tileset has one list of terrains, and each tile names the terrain at its corners. */
function convertLegacyTerrains({ terrains, tiles }: TiledTileset): TiledWangSet {
  const wangtiles = tiles.flatMap(({ id, terrain }) => {
    if (!terrain) return []
    const [topLeft, topRight, bottomLeft, bottomRight] = terrain.map((index) => index + 1)
    return [{ tileid: id, wangid: [0, topRight, 0, bottomRight, 0, bottomLeft, 0, topLeft] }]
  })
  return { name: '', type: 'corner', colors: terrains, wangtiles }
}

/** One terrain for each colour of each terrain set that has tiles. */
export function readTerrains(tileset: TiledTileset): TilesetTerrain[] {
  const probabilities = new Map(tileset.tiles.map(({ id, probability }) => [id, probability]))
  return [...tileset.wangsets, convertLegacyTerrains(tileset)].flatMap((wangSet) => {
    const typeBits = getTypeBits(wangSet)
    return wangSet.colors.flatMap(({ name }, colourIndex) => {
      const colour = colourIndex + 1
      const ownTiles = selectColourTiles(wangSet.wangtiles, colour, typeBits).map(({ tileid, wangid }) => ({
        tile: tileid + 1,
        weight: probabilities.get(tileid) ?? 1,
        mask: toNeighbourMask(getMask(wangid, (other) => other === colour) & typeBits, typeBits),
      }))
      if (!ownTiles.length) return []
      const tiles = addTransformedTiles(ownTiles, tileset)
      const slots = BLOB_MASKS.map((mask) => [getBlobSlot(mask), createSlot(findNearestVariants(tiles, mask))] as const)
      const names = new Set([wangSet.name, name].filter(Boolean))
      return [{ name: [...names].join(': ') || `Terrain ${colour}`, tiles: replaceSlots([], slots) }]
    })
  })
}
