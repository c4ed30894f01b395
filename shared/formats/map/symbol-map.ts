import { InputError } from '../../errors'
import { LIMITS } from '../../limits'
import { GridAllocator } from './art-builder'
import type { GameMap, MapElementType } from './game-map'

/** Arbitrary, since text and CSV formats have no pixel size. */
const NOMINAL_TILE_SIZE = 16

/** Splits `text` into lines. Throws if their count or length exceeds what a level of `LIMITS.levelSide` allows. */
export function splitGridLines(text: string, maxCellLength: number): string[] {
  const lines = text.split(/\r\n|\r|\n/, 2 * LIMITS.levelSide)
  const isTruncated = lines.length === 2 * LIMITS.levelSide
  if (isTruncated || lines.some((line) => line.length > maxCellLength * LIMITS.levelSide))
    throw new InputError(`a level is at most ${LIMITS.levelSide} cells each way, and this one is larger`)
  while (lines.at(-1) === '') lines.pop()
  return lines
}

/**
 * Creates a map from `rows` of symbols. `createDescriber` receives each symbol's count. An absent cell counts as a
 * space.
 */
export function createSymbolMap(
  rows: readonly (readonly string[])[],
  createDescriber: (
    counts: Map<string, number>,
  ) => (symbol: string) => Omit<MapElementType, 'types' | 'properties' | 'shapes'>,
): GameMap {
  if (!rows.length) throw new InputError('the file is empty')
  const columns = rows.reduce((maximum, row) => Math.max(maximum, row.length), 0)
  const values = new GridAllocator().allocateGrid(columns, rows.length)
  const valuesBySymbol = new Map<string, number>()
  const counts = [0]
  for (let index = 0; index < values.length; index++) {
    const symbol = rows[Math.floor(index / columns)][index % columns] || ' '
    if (!valuesBySymbol.has(symbol)) valuesBySymbol.set(symbol, counts.push(0) - 1)
    values[index] = valuesBySymbol.get(symbol)!
    counts[values[index]]++
  }
  const symbols = [...valuesBySymbol.keys()]
  const describeSymbol = createDescriber(new Map(symbols.map((symbol, index) => [symbol, counts[index + 1]])))
  const grid = {
    x: 0,
    y: 0,
    cellWidth: NOMINAL_TILE_SIZE,
    cellHeight: NOMINAL_TILE_SIZE,
    columns,
    rows: rows.length,
    values,
  }
  return {
    name: '',
    tileWidth: NOMINAL_TILE_SIZE,
    tileHeight: NOMINAL_TILE_SIZE,
    hasPixelSize: false,
    bounds: { x: 0, y: 0, width: columns * NOMINAL_TILE_SIZE, height: rows.length * NOMINAL_TILE_SIZE },
    properties: {},
    layers: [
      {
        kind: 'values',
        name: '',
        types: [],
        properties: {},
        grids: [grid],
        getElementType: (value) => ({ types: [], properties: {}, shapes: [], ...describeSymbol(symbols[value - 1]) }),
      },
    ],
    art: { background: null, tilesets: [], layers: [] },
    notes: [],
  }
}
