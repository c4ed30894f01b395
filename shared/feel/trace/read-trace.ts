import Papa from 'papaparse'
import { InputError } from '../../errors'
import { LIMITS } from '../../limits'
import { BUTTON_LETTERS } from '../../physics/buttons'
import { getMedian } from './statistics'

/** Positions recorded in a game, in the game's unit. The y axis may point up or down. */
export interface PositionTrace {
  /** In seconds, or null if the file has no time column. */
  times: number[] | null
  ticks: number[] | null
  x: number[] | null
  y: number[]
  buttons: number[] | null
  /** Messages that state the assumptions made about the file. */
  notes: string[]
}

const COLUMN_PATTERNS = {
  tick: /^(physics|fixed)?(ticks?|steps?|updates?)(count|number)?$/,
  frame: /^(frames?(count|number)?|i|n|index)$/,
  time: /^(t|s|ms|msec|millis(econds)?|sec(ond)?s?|(game|elapsed|fixed)?time(stamp)?|elapsed)(s|sec(ond)?s?|ms|msec)?$/,
  x: /^(player|global|world|transform)*(pos(ition)?)?x(pos(ition)?)?(px|m)?$/,
  y: /^((player|global|world|transform)*(pos(ition)?)?y(pos(ition)?)?|height)(px|m)?$/,
  buttons: /^(buttons?|inputs?|keys)$/,
}
type ColumnRole = keyof typeof COLUMN_PATTERNS
type ColumnIndices = Partial<Record<ColumnRole, number>>

/** The column layout of a file without a header, by the number of numeric columns. */
const HEADERLESS_COLUMNS: Record<number, ColumnIndices> = {
  2: { x: 0, y: 1 },
  3: { time: 0, x: 1, y: 2 },
  4: { tick: 0, time: 1, x: 2, y: 3, buttons: 4 },
}

const MIN_ROWS = 6

/** Accepts a decimal comma, and the parentheses that engines print around a vector. Returns NaN for other text. */
function parseNumberCell(cell = ''): number {
  const text = cell.replace(/[\s()]/g, '').replace('−', '-')
  const hasDecimalComma = text.lastIndexOf(',') > text.lastIndexOf('.')
  const normalised = text.replace(hasDecimalComma ? /\.(?=\d{3}\b)/g : /,(?=\d{3}\b)/g, '').replace(',', '.')
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(normalised) && Number.isFinite(Number(normalised))
    ? Number(normalised)
    : NaN
}

function parseButtonsCell(cell = ''): number {
  const text = cell.trim().toUpperCase()
  if (/^\d{1,3}$/.test(text)) return Number(text)
  if (!/^[-LRUDJSX]*$/.test(text)) return NaN
  return [...text].reduce((mask, letter) => mask | (BUTTON_LETTERS[letter] ?? 0), 0)
}

function matchHeaderColumns(row: string[]): ColumnIndices {
  const names = row.map((cell) => cell.toLowerCase().replace(/[([].*|[^a-z]/g, ''))
  const matches = Object.entries(COLUMN_PATTERNS).map(([role, pattern]) => [
    role,
    names.findIndex((name) => pattern.test(name)),
  ])
  return Object.fromEntries(matches.filter(([, column]) => column !== -1))
}

function parseRows(text: string): string[][] {
  const lines = text.split(/\r\n?|\n/)
  if (lines.length > LIMITS.inputTicks) throw new InputError(`a recording has at most ${LIMITS.inputTicks} rows`)
  // The comma has the lowest priority, because rows with another delimiter may contain decimal commas.
  const nonEmptyLines = lines.filter((line) => line.trim())
  const delimiter = ['\t', ';', '|', ','].find(
    (candidate) => nonEmptyLines.filter((line) => line.includes(candidate)).length > nonEmptyLines.length / 2,
  )
  const { data } = Papa.parse<string[]>(lines.join('\n'), { delimiter: delimiter ?? ' ', newline: '\n' })
  return delimiter ? data : data.map((row) => row.filter(Boolean))
}

function findColumns(
  rows: string[][],
  notes: string[],
): { columns: ColumnIndices; header: string[]; firstRowIndex: number } {
  const countNumericCells = (row: string[]) => row.filter((cell) => !Number.isNaN(parseNumberCell(cell))).length
  const headerIndex = rows.findIndex((row) => matchHeaderColumns(row).y !== undefined)
  if (headerIndex >= 0)
    return { columns: matchHeaderColumns(rows[headerIndex]), header: rows[headerIndex], firstRowIndex: headerIndex + 1 }
  const firstRowIndex = rows.findIndex((row) => countNumericCells(row) >= 2)
  const columns = firstRowIndex < 0 ? undefined : HEADERLESS_COLUMNS[countNumericCells(rows[firstRowIndex].slice(0, 4))]
  const headerCellCount = rows[firstRowIndex - 1]?.filter((cell) => cell.trim()).length ?? 0
  if (!columns || headerCellCount > 1)
    throw new InputError('no column is named y; the header should be like "time,x,y" or "tick,time,x,y,buttons"')
  const roles = Object.keys(columns).filter((role) => role !== 'buttons')
  notes.push(`There is no header, so the columns are read as ${roles.join(', ')}.`)
  return { columns, header: [], firstRowIndex }
}

/** Infers the time unit from the median step: exactly 1 means ticks, and 2 or more means milliseconds. */
function normaliseTimeUnit(trace: PositionTrace, timeHeader = ''): PositionTrace {
  const { times, notes } = trace
  if (!times) return trace
  const step = getMedian(times.slice(1).map((time, index) => time - times[index]))
  const hasMillisecondHeader = /ms|milli/i.test(timeHeader)
  if (step === 1 && !hasMillisecondHeader) return { ...trace, times: null, ticks: trace.ticks ?? times }
  if (step < 2 && !(hasMillisecondHeader && step > 0.5)) return trace
  return { ...trace, times: times.map((time) => time / 1000), notes: [...notes, 'Times are read as milliseconds.'] }
}

export function readTrace(text: string): PositionTrace {
  const rows = parseRows(text)
  const notes: string[] = []
  const { columns, header, firstRowIndex } = findColumns(rows, notes)
  // With a time column, a frame column may count rendered frames instead of physics ticks.
  const tick = columns.tick ?? (columns.time === undefined ? columns.frame : undefined)
  const columnsByRole = { tick, time: columns.time, x: columns.x, y: columns.y }
  const numericColumns = Object.entries(columnsByRole).filter(
    (entry): entry is [string, number] => entry[1] !== undefined,
  )
  const series: Record<string, number[]> = Object.fromEntries(numericColumns.map(([role]) => [role, []]))
  const buttons: number[] = []
  const clockColumn = columnsByRole.time ?? columnsByRole.tick
  const lastRowIndex = rows.findLastIndex((row) => row.some((cell) => cell.trim()))

  let previousTime = -Infinity
  for (let index = firstRowIndex; index <= lastRowIndex; index++) {
    const row = rows[index]
    const invalidColumns = numericColumns.filter(([, column]) => Number.isNaN(parseNumberCell(row[column])))
    // Skips titles and log messages, which have no numeric column, and a truncated last row.
    if (invalidColumns.length === numericColumns.length || (invalidColumns.length && index === lastRowIndex)) continue
    const location = { line: index + 1 }
    for (const [role, column] of invalidColumns)
      throw new InputError(
        `${role} must be a number, not ${JSON.stringify((row[column] ?? '').slice(0, 30))}`,
        location,
      )
    const currentTime = clockColumn === undefined ? index : parseNumberCell(row[clockColumn])
    if (currentTime < previousTime)
      throw new InputError('time goes backward here; keep one recording to a file, in order', location)
    if (currentTime === previousTime) continue
    previousTime = currentTime
    for (const [role, column] of numericColumns) series[role].push(parseNumberCell(row[column]))
    buttons.push(parseButtonsCell(row[columns.buttons ?? -1]))
  }
  if (series.y.length < MIN_ROWS)
    throw new InputError(`a recording needs at least ${MIN_ROWS} positions, and this has ${series.y.length}`)
  if (clockColumn === undefined) notes.push('There is no time column, so each row is one tick.')
  if (buttons.some(Number.isNaN)) notes.push('The buttons are not letters from L R U D J S X, and are left out.')
  const hasButtons = buttons.some(Boolean) && !buttons.some(Number.isNaN)
  const trace = { times: series.time ?? null, ticks: series.tick ?? null, x: series.x ?? null, y: series.y, notes }
  return normaliseTimeUnit({ ...trace, buttons: hasButtons ? buttons : null }, header[columns.time ?? -1])
}
