import { decodeText } from '@shared/formats/common/source'
import { STANDARD_LEGEND } from '@shared/formats/text/text-level'
import { readBytes } from './read'

/** About 25% of the characters of prose are in the legend, and nearly 100% of those of a level with a typo. */
const MIN_LEGEND_CHARACTER_SHARE = 0.6

/** A grid with a typo has at least this share of valid cells, whichever letters or words it uses. */
const MIN_VALID_FIELD_SHARE = 0.8

/** Only this many leading characters of a file are examined. */
const SAMPLE_CHARACTER_COUNT = 10_000

async function isCellGrid(csvText: string): Promise<boolean> {
  const { isCellSymbol } = await import('@shared/formats/csv/read-csv')
  const fields = csvText
    .split(/[,;\t\r\n]/)
    .map((field) => field.replaceAll('"', '').trim())
    .filter(Boolean)
  return fields.filter(isCellSymbol).length >= MIN_VALID_FIELD_SHARE * fields.length
}

/** Whether the text or CSV file at `path` is something other than a grid of cells, such as a README or a data table. */
export async function isProseOrTable(path: string): Promise<boolean> {
  const sample = await readBytes(path).then(
    (bytes) => decodeText(bytes).slice(0, SAMPLE_CHARACTER_COUNT),
    () => '',
  )
  if (/\.csv$/i.test(path) && (await isCellGrid(sample))) return false
  const text = sample.replace(/\s/g, '')
  const legendCharacters = [...text].filter((char) => STANDARD_LEGEND.has(char) || /[\d,;-]/.test(char))
  return legendCharacters.length < MIN_LEGEND_CHARACTER_SHARE * text.length
}
