import { expect, test } from 'vitest'
import { JUMP, RIGHT } from '../../physics/buttons'
import { decodeText } from '../../formats/common/source'
import { readTrace } from './read-trace'

const TIMES = [0, 0.02, 0.04, 0.06, 0.08, 0.1]
const X = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]
const Y = [0, -1.25, -2, -2, -1.25, 0]
const formatRows = (format) => TIMES.map((time, row) => format(time, X[row], Y[row], row)).join('\n')
const ROWS = formatRows((...row) => row.slice(0, 3).join(','))
const CLEAN_TRACE = `time,x,y\n${ROWS}\n`

test.each([
  ['as it is', CLEAN_TRACE],
  [
    'with CRLF and a byte-order mark',
    decodeText(new TextEncoder().encode(`\uFEFF${CLEAN_TRACE.replaceAll('\n', '\r\n')}`)),
  ],
  ['with semicolons and decimal commas', CLEAN_TRACE.replaceAll(',', ';').replaceAll('.', ',')],
  ['with quoted decimal commas', CLEAN_TRACE.replace(/[^,\n]+/g, (cell) => `"${cell.replace('.', ',')}"`)],
  ['with exponents', CLEAN_TRACE.replace(/-?[\d.]+/g, (cell) => Number(cell).toExponential())],
  ['with tabs', CLEAN_TRACE.replaceAll(',', '\t')],
  ['with spaces', CLEAN_TRACE.replaceAll(',', '  ')],
  ['with trailing commas and empty rows', CLEAN_TRACE.replaceAll('\n', ',\n,,,\n')],
  ['under a title and among log messages', `Jump test, take 2\n\n${CLEAN_TRACE.replace('0.04', 'Saved!\n0.04')}Done`],
  ['with other names', `Time (s),Player Pos X [px],position.y\n${ROWS}`],
  ['in another order, with more columns', `vy,y,state,t,x\n${formatRows((time, x, y) => `9,${y},air,${time},${x}`)}`],
  ['in milliseconds', `time,x,y\n${formatRows((time, x, y) => `${Math.round(time * 1000)},${x},${y}`)}`],
  ['with no header', ROWS],
  ['as an engine prints a vector', formatRows((time, x, y) => `${time}, (${x}, ${y})`)],
  ['cut off in its last row', `${CLEAN_TRACE}0.12,7`],
  ['with a row twice', CLEAN_TRACE.replace(/0\.04.*\n/, '$&$&')],
])('reads a recording %s', (_, text) => {
  expect(readTrace(text)).toMatchObject({ times: TIMES, x: X, y: Y, buttons: null })
})

test('reads ticks, and buttons as letters or as a mask', () => {
  for (const buttons of ['RJ', 'jr', RIGHT | JUMP]) {
    const text = `tick,time,x,y,buttons\n${formatRows((time, x, y, row) => [row, time, x, y, row ? buttons : '-'].join())}`
    expect(readTrace(text)).toMatchObject({ ticks: [0, 1, 2, 3, 4, 5], buttons: [0, 6, 6, 6, 6, 6], notes: [] })
  }
})

test('reports its assumptions in notes', () => {
  expect(readTrace(formatRows((_, x, y) => `${x},${y}`)).notes.join(' ')).toMatch(/read as x, y.*each row is one tick/)
  expect(readTrace(`t,y,input\n${formatRows((time, _, y) => `${time},${y},jump`)}`).notes[0]).toMatch(/left out/)
})

test.each([
  ['', /no column is named y/],
  [`when,across,up\n${ROWS}`, /no column is named y/],
  ['time,x,y\n0,0,0\n', /at least 6 positions, and this has 1/],
  [CLEAN_TRACE.replace('2.5', 'NaN'), /^line 3: x must be a number, not "NaN"/],
  [CLEAN_TRACE + ROWS, /^line 8: time goes backward/],
])('rejects %j', (text, message) => {
  expect(() => readTrace(text)).toThrow(message)
})
