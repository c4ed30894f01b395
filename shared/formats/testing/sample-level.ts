import type { Level } from '../../level/level'
import { parseLevelFile } from '../foothold/level-file'
import { formatCellRow, getRowViews } from '../foothold/rows'
import sample from '../foothold/samples/version-1.level.json?raw'
import { createRgbaImage, fillBox } from '../common/picture'
import { encodePng } from '../common/encode-png'

/** Contains every kind of cell, entity and art, and names that need escaping. */
export const createSampleLevel = (): Level => parseLevelFile(sample)

/** Each pixel has a unique colour, so that any flip or offset is detectable. */
function createGradientPng(width: number, height: number): Uint8Array {
  const image = createRgbaImage(width, height)
  const toHexByte = (value: number) => (value * 7).toString(16).padStart(2, '0')
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) fillBox(image, { x, y, width: 1, height: 1 }, `#${toHexByte(x)}${toHexByte(y)}80`)
  return encodePng(image)
}

export const SAMPLE_IMAGES = { 'art/rock.png': createGradientPng(36, 36), 'art/tree.png': createGradientPng(12, 20) }

/** Returns the fields that must survive an export to an engine and a re-import. */
export function getRoundTripFields({
  width,
  height,
  cells,
  cellSize,
  cellsPerTile = 1,
  profile,
  edges,
  entities,
  shapes,
}: Level) {
  const sortedEntities = [...entities].sort((a, b) => a.y - b.y || a.x - b.x)
  return {
    width,
    height,
    cells: getRowViews(cells, width, height).map(formatCellRow),
    cellSize,
    cellsPerTile,
    profile,
    edges,
    entities: sortedEntities,
    shapes,
  }
}
