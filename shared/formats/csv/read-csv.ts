import Papa from 'papaparse'
import { InputError } from '../../errors'
import { CHAR_BY_CODE, START_CODE } from './cell-codes'
import type { MapReader, MapElementType } from '../map/game-map'
import { findMaxBy } from '../map/elements'
import { classifyName } from '../map/guess/keywords'
import { createCharacterGuesser, getStandardRole } from '../text/characters'
import { splitGridLines, createSymbolMap } from '../map/symbol-map'

const MAX_CELL_LENGTH = 16
const NUMBER_PATTERN = /^[-+]?\d+(\.\d*)?(e\+?\d+)?$/i

/** Returns the symbol for an empty cell: −1 in Tiled's export, where 0 is the first tile, and otherwise usually 0. */
function findEmptySymbol(counts: Map<string, number>): string | undefined {
  const numbers = [...counts.keys()].filter((symbol) => NUMBER_PATTERN.test(symbol))
  return (
    ['-1', '0'].find((symbol) => counts.has(symbol)) ??
    (counts.has(' ') ? undefined : findMaxBy(numbers, (symbol) => counts.get(symbol)!))
  )
}

function normaliseField(field: string): string {
  const text = field.normalize('NFKC').trim()
  return text.length > 1 && NUMBER_PATTERN.test(text) ? String(Number(text)) : text
}

export const isCellSymbol = (text: string) =>
  text.length <= 2 || NUMBER_PATTERN.test(text) || text === 'empty' || classifyName(text) !== null

export const readCsv: MapReader = (text) => {
  const { data, errors } = Papa.parse<string[]>(splitGridLines(text, MAX_CELL_LENGTH).join('\n'), {
    delimitersToGuess: [',', ';', '\t'],
    delimiter: '',
  })
  const quoteError = errors.find(({ type }) => type === 'Quotes')
  if (quoteError) throw new InputError('a quote is not closed', { line: (quoteError.row ?? 0) + 1 })
  const rows = data.map((fields, y) => {
    const row = fields.map(normaliseField)
    const x = row.findIndex((symbol) => !isCellSymbol(symbol))
    if (x >= 0)
      throw new InputError(
        `${JSON.stringify(row[x].slice(0, 20))} is not a cell; a grid holds numbers or single characters, and no headings`,
        { line: y + 1, column: x + 1 },
      )
    return row
  })
  // A trailing comma adds no column. A line of only separators is an empty row; a blank line is skipped.
  const hasExplicitEmptyCells = rows.some((row) => row.includes('0') || row.includes('-1'))
  for (const row of rows) while (row.at(-1) === '') row.pop()
  const gridRows = rows.filter((row, y) => row.length || data[y].length > 1)
  // Spreadsheets pad their export with such lines, so trailing ones are dropped.
  while (hasExplicitEmptyCells && gridRows.at(-1)?.length === 0) gridRows.pop()
  return createSymbolMap(gridRows, (counts) => {
    const emptySymbol = findEmptySymbol(counts)
    const guessCharacterRole = createCharacterGuesser(counts)
    const isFootholdExport =
      counts.get(String(START_CODE)) === 1 && [...counts.keys()].every((symbol) => CHAR_BY_CODE.has(Number(symbol)))
    const guessSymbolRole = (symbol: string): MapElementType['knownRole'] => {
      if (isFootholdExport)
        return { role: getStandardRole(CHAR_BY_CODE.get(Number(symbol))!)!, reason: "Foothold's own numbers" }
      if (symbol === emptySymbol || symbol === 'empty') return { role: 'ignored', reason: 'empty' }
      if (NUMBER_PATTERN.test(symbol)) return { role: 'solid', reason: `not ${emptySymbol ?? 'blank'}` }
      return symbol.length > 2 ? undefined : guessCharacterRole(symbol)
    }
    return (symbol) => ({
      id: `value:${symbol.trim() || 'blank'}`,
      name: symbol.trim() || 'blank',
      knownRole: guessSymbolRole(symbol),
    })
  })
}
