import { InputError } from '../../errors'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID_MASK } from '../../level/art'
import { CELL_KINDS } from '../../level/cells'

const CELL_CODES = CELL_KINDS.map(({ char }) => char.charCodeAt(0))
const CELL_BY_CODE = new Int8Array(128).fill(-1)
CELL_CODES.forEach((code, value) => (CELL_BY_CODE[code] = value))

/** Returns the rows of `grid` as subarray views. */
export function getRowViews<Grid extends Uint8Array | Uint32Array>(grid: Grid, width: number, height: number): Grid[] {
  return Array.from({ length: height }, (_, y) => grid.subarray(y * width, (y + 1) * width) as Grid)
}

export function formatCellRow(row: Uint8Array): string {
  return new TextDecoder().decode(row.map((value) => CELL_CODES[value]))
}

export function readCellRow(text: string, row: Uint8Array): void {
  if (text.length !== row.length) throw new InputError(`${text.length} cells in a level that is ${row.length} wide`)
  for (let x = 0; x < row.length; x++) {
    const value = CELL_BY_CODE[text.charCodeAt(x)] ?? -1
    if (value < 0) {
      const validCharacters = CELL_KINDS.map(({ char }) => char).join(' ')
      throw new InputError(`${JSON.stringify(text[x])} at x = ${x} is not one of the cells ${validCharacters}`)
    }
    row[x] = value
  }
}

const FLIP_BIT_BY_LETTER: Record<string, number> = { h: FLIP_X, v: FLIP_Y, d: FLIP_DIAGONAL }

function formatTileToken(tile: number): string {
  if (tile <= TILE_ID_MASK) return `${tile}`
  return `${tile & TILE_ID_MASK}${tile & FLIP_X ? 'h' : ''}${tile & FLIP_Y ? 'v' : ''}${tile & FLIP_DIAGONAL ? 'd' : ''}`
}

/** Run-length encodes `row`. `0*12 7 8h` is twelve empty cells, tile 7, and tile 8 flipped horizontally. */
export function formatTileRow(row: Uint8Array | Uint32Array): string {
  const tokens: string[] = []
  for (let x = 0, end = 0; x < row.length; x = end) {
    while (row[end] === row[x]) end++
    tokens.push(end - x > 1 ? `${formatTileToken(row[x])}*${end - x}` : formatTileToken(row[x]))
  }
  return tokens.join(' ')
}

const [SPACE, ASTERISK, ZERO] = [...' *0'].map((char) => char.charCodeAt(0))

/** Decodes `text` into `row`. It scans characters instead of splitting, since a large level has millions of tokens. */
export function readTileRow(text: string, row: Uint8Array | Uint32Array): void {
  let x = 0
  /** The tile before a `*`, while its run length is being parsed. */
  let runTile: number | null = null
  for (let offset = 0; offset < text.length || runTile !== null;) {
    const start = offset
    let value = 0
    for (let digit; offset < text.length && (digit = text.charCodeAt(offset) - ZERO) >= 0 && digit <= 9; offset++)
      value = value * 10 + digit
    if (offset === start || value > TILE_ID_MASK)
      throw new InputError(`expected a tile such as 7, 7h or 7*3 at character ${start + 1}`)
    if (runTile !== null) {
      if (runTile) row.fill(runTile, x, x + value)
      x += value
      runTile = null
    } else {
      while (offset < text.length && text.charCodeAt(offset) > ZERO + 9 && text[offset] in FLIP_BIT_BY_LETTER)
        value |= FLIP_BIT_BY_LETTER[text[offset++]]
      if (offset < text.length && text.charCodeAt(offset) === ASTERISK) {
        runTile = value
        offset++
        continue
      }
      row[x++] = value
    }
    while (offset < text.length && text.charCodeAt(offset) === SPACE) offset++
  }
  if (x !== row.length) throw new InputError(`${x} tiles in a layer that is ${row.length} wide`)
}
