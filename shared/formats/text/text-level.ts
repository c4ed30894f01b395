import { InputError } from '../../errors'
import { CELL_KINDS } from '../../level/cells'
import { ENTITY_KINDS, type EntityKind, type ItemKind } from '../../level/entities'
import { createLevel, type Level } from '../../level/level'
import { LIMITS } from '../../limits'

/** Maps each character to a cell value, or to an entity kind in an empty cell. */
export type TextLegend = ReadonlyMap<string, number | Exclude<EntityKind, ItemKind>>

const createCaseEntries = <Value>(char: string | null, legendEntry: Value): [string, Value][] =>
  char ? [char.toLowerCase(), char.toUpperCase()].map((variant) => [variant, legendEntry]) : []

export const STANDARD_LEGEND: TextLegend = new Map<string, number | Exclude<EntityKind, ItemKind>>([
  [' ', 0],
  ...CELL_KINDS.flatMap(({ char }, value) => createCaseEntries(char, value)),
  ...Object.entries(ENTITY_KINDS).flatMap(([kind, { char }]) =>
    createCaseEntries(char, kind as Exclude<EntityKind, ItemKind>),
  ),
])

/** Parses cells and entities without requiring a start, for the clipboard. */
export function parseTextGrid(text: string, legend = STANDARD_LEGEND): Level {
  // If dots denote empty cells, trailing whitespace is accidental and must not widen the level.
  const usesDots = text.includes('.')
  let end = usesDots ? text.trimEnd().length : text.length
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--
  if (end === 0) throw new InputError('the level is empty')
  const lines = text
    .slice(0, end)
    .split(/\r\n|\r|\n/, LIMITS.levelSide + 1)
    .map((line) => (usesDots ? line.trimEnd() : line))
  if (lines.length > LIMITS.levelSide)
    throw new InputError(`the level has more than the limit of ${LIMITS.levelSide} rows`)
  const columnCount = lines.reduce((maximum, line) => Math.max(maximum, line.length), 0)
  const level = createLevel(columnCount, lines.length)
  lines.forEach((line, y) => {
    let x = 0
    for (const char of line) {
      const legendEntry = legend.get(char)
      if (legendEntry === undefined) {
        const validCharacters = [...CELL_KINDS, ...Object.values(ENTITY_KINDS)]
          .flatMap((kind) => kind.char ?? [])
          .join(' ')
        throw new InputError(
          `${JSON.stringify(char)} is not a cell; replace it with one of ${validCharacters}, or map it with File > Import`,
          { line: y + 1, column: x + 1 },
        )
      }
      if (typeof legendEntry === 'number') level.cells[y * columnCount + x] = legendEntry
      else level.entities.push({ kind: legendEntry, x, y })
      x++
    }
  })
  return level
}

export function parseTextLevel(text: string, legend = STANDARD_LEGEND): Level {
  const level = parseTextGrid(text, legend)
  const [firstStart, secondStart] = level.entities.filter((entity) => entity.kind === 'start')
  if (!firstStart) throw new InputError('the level has no start; put one P where the player begins')
  if (secondStart)
    throw new InputError(`a second start; the first P is at line ${firstStart.y + 1}, column ${firstStart.x + 1}`, {
      line: secondStart.y + 1,
      column: secondStart.x + 1,
    })
  return level
}

/** An entity's character replaces that of its cell. */
export function formatTextLevel({
  width,
  height,
  cells,
  entities,
}: Pick<Level, 'width' | 'height' | 'cells' | 'entities'>): string {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (value): string => CELL_KINDS[value].char),
  )
  for (const { kind, x, y } of entities) {
    const { char } = ENTITY_KINDS[kind]
    if (char && rows[y]?.[x] && rows[y][x] !== ENTITY_KINDS.start.char) rows[y][x] = char
  }
  return rows.map((row) => `${row.join('')}\n`).join('')
}
