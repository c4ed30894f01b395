/** Returns `max` if `min` is greater than `max`. */
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)

export const getGreatestCommonDivisor = (a: number, b: number): number =>
  b === 0 ? a : getGreatestCommonDivisor(b, a % b)

export const getLeastCommonMultiple = (a: number, b: number): number => (a / getGreatestCommonDivisor(a, b)) * b

/** Hashes (`x`, `y`) to a number in [0, 1), so that decoration is identical in every redraw. */
export function sampleNoise(x: number, y: number): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 0x9e37, 0x165667b1)
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b)
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32
}
