import { getPortableRole } from './characters'
import type { MapRules } from '../map/rules'
import { STANDARD_LEGEND } from './text-level'

/** Length of the prefix that is examined. */
const SAMPLE_CHARS = 65_536
const MIN_ROW_COUNT = 3

/**
 * Whether `text` uses a custom legend: the rules redefine a character or set `places`, or it is rectangular and most of
 * its characters are unknown. A few unknown characters are treated as typos, and rejected with their location.
 */
export function hasCustomLegend(text: string, { roles = {}, places }: MapRules): boolean {
  const isUnknownChar = (char: string) => !getPortableRole(char)
  const rows = text
    .slice(0, SAMPLE_CHARS)
    .split(/[\r\n]+/)
    .filter(Boolean)
  const nonEmptyChars = [...rows.join('').replace(/[. ]/g, '')]
  const unknownChars = nonEmptyChars.filter(isUnknownChar)
  const isRedefined = (char: string) => (roles[`char:${char}`] ?? getPortableRole(char)) !== getPortableRole(char)
  if (places || nonEmptyChars.some(isRedefined)) return true
  // With `.` for empty cells and no foreign character, `_`, `<` and `>` are ice and conveyors, however many there are.
  if (text.includes('.') && nonEmptyChars.every((char) => STANDARD_LEGEND.has(char))) return false
  const fullWidthRows = rows.filter((row) => row.length === rows[0].length)
  return (
    2 * unknownChars.length > nonEmptyChars.length &&
    rows.length >= MIN_ROW_COUNT &&
    fullWidthRows.length >= rows.length - 1
  )
}
