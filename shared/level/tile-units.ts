import { formatCount } from '../text-format'
import type { Size } from './geometry'
import type { Level } from './level'

/** Positions are cell indices, but every length shown to the user is in tiles. A finer grid has several cells per tile. */
export type GridScale = Pick<Level, 'cellsPerTile'>

export const convertCellsToTiles = (cellCount: number, { cellsPerTile = 1 }: GridScale): number =>
  cellCount / cellsPerTile

export const convertTilesToCells = (tileCount: number, { cellsPerTile = 1 }: GridScale): number =>
  tileCount * cellsPerTile

const roundToTiles = (cellCount: number, scale: GridScale): number =>
  Number(convertCellsToTiles(cellCount, scale).toFixed(2))

/** Formats a length given in cells, as in "1.25 tiles". */
export const formatLength = (cellCount: number, scale: GridScale): string =>
  formatCount(roundToTiles(cellCount, scale), 'tile')

/** Formats a size given in cells as tiles, without the unit, as in "4 × 1.5". */
export const formatSize = ({ width, height }: Size, scale: GridScale): string =>
  `${roundToTiles(width, scale)} × ${roundToTiles(height, scale)}`
