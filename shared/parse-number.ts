import { InputError } from './errors'

export interface NumberConstraints {
  min?: number
  max?: number
  integer?: boolean
}

/** One separator and three digits, as in `1,200`: either a thousands separator or a decimal one. */
const AMBIGUOUS_PATTERN = /^[+-]?[1-9]\d{0,2}[,.]\d{3}$/
/** Groups of three digits with one kind of separator, and optionally a fraction after another kind. */
const GROUPED_PATTERN = /^([+-]?[1-9]\d{0,2}([,.\s'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[,.](\d*))?$/
const UNGROUPED_PATTERN = /^[+-]?(\d+[,.]?\d*|[,.]\d+)(e[+-]?\d+)?$/i

/** NaN if `text` is not a decimal number. */
function parseDecimal(text: string): number {
  if (UNGROUPED_PATTERN.test(text)) return Number(text.replace(',', '.'))
  const match = GROUPED_PATTERN.exec(text)
  if (!match) return NaN
  const [, groups, separator, fraction = ''] = match
  return Number(`${groups.replaceAll(separator, '')}.${fraction}`)
}

function resolveAmbiguity(label: string, text: string, integer: boolean): number {
  const asThousands = Number(text.replace(/[,.]/, ''))
  const asDecimal = Number(text.replace(',', '.'))
  const hasComma = text.includes(',')
  if (integer && hasComma) return asThousands
  // Fields display fractions with a point, so a point is a decimal separator wherever a fraction is valid.
  if (!integer && !hasComma) return asDecimal
  throw new InputError(`${label}: “${text}” could mean ${asThousands} or ${asDecimal}. Type one of those.`)
}

function describeRange(min: number, max: number): string {
  if (Number.isFinite(min) && Number.isFinite(max)) return ` from ${min} to ${max}`
  if (Number.isFinite(min)) return ` of at least ${min}`
  return Number.isFinite(max) ? ` of at most ${max}` : ''
}

/** Parses a typed number, with a decimal point or comma and optional thousands separators. Errors name `label`. */
export function parseNumber(label: string, input: string, constraints: NumberConstraints = {}): number {
  const { min = -Infinity, max = Infinity, integer = false } = constraints
  const text = input.normalize('NFKC').trim().replace('−', '-')
  const value = AMBIGUOUS_PATTERN.test(text) ? resolveAmbiguity(label, text, integer) : parseDecimal(text)
  const isWellFormed = integer ? Number.isInteger(value) : Number.isFinite(value)
  if (isWellFormed && value >= min && value <= max) return value
  throw new InputError(`${label} must be a ${integer ? 'whole ' : ''}number${describeRange(min, max)}.`)
}
