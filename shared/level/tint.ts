import { clamp } from '../numbers'

/** Red, green, blue and alpha factors, from 0 to 1. */
export type ColourFactors = readonly number[]

export const NO_TINT: ColourFactors = [1, 1, 1, 1]

export const multiplyColours = (a: ColourFactors, b: ColourFactors): ColourFactors =>
  a.map((factor, channel) => factor * (b[channel] ?? 1))

/** Returns `#rrggbb`. Alpha is ignored. */
export function formatColour(factors: ColourFactors): string {
  const bytes = factors.slice(0, 3).map((factor) => Math.round(255 * clamp(factor, 0, 1)))
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`
}

/** Returns `#rrggbb`, or undefined for white, which changes nothing. */
export function formatTint(factors: ColourFactors): string | undefined {
  const colour = formatColour(factors)
  return colour === '#ffffff' ? undefined : colour
}

/** The red, green and blue factors of `#rrggbb`. */
export const parseTint = (tint = '#ffffff'): number[] =>
  [1, 3, 5].map((offset) => parseInt(tint.slice(offset, offset + 2), 16) / 255)
