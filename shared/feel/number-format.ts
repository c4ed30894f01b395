/** Rounding to this many significant digits removes only floating-point error. */
export const FULL_PRECISION_DIGITS = 12
const DEFAULT_DIGITS = 4
/** Smaller magnitudes are floating-point error, and are formatted as 0. */
const ZERO_THRESHOLD = 1e-9
const SIGNED_DECIMALS = 3
/** Smaller magnitudes round to 0 at SIGNED_DECIMALS. */
const SIGNED_ZERO_THRESHOLD = 0.0005

/** Rounds to `digits` significant digits, but never within the integer part. */
export function roundToDigits(value: number, digits = DEFAULT_DIGITS): number {
  return Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits))
}

/** Formats `value` for display, or returns a dash if it is not finite. */
export function formatNumber(value: number, digits = DEFAULT_DIGITS): string {
  if (!Number.isFinite(value)) return '–'
  if (Math.abs(value) < ZERO_THRESHOLD) return '0'
  return String(roundToDigits(value, digits))
}

/** Formats `value` with an explicit sign and three decimals. */
export function formatSignedNumber(value: number): string {
  if (Math.abs(value) < SIGNED_ZERO_THRESHOLD) return '0'
  const sign = value > 0 ? '+' : '−'
  return sign + Math.abs(value).toFixed(SIGNED_DECIMALS)
}
