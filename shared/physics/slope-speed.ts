export const UPHILL_SPEEDS = ['full', 'projected', 'constant'] as const
export type UphillSpeed = (typeof UPHILL_SPEEDS)[number]

/** The share of a horizontal move that is made on ground of `gradient`, which is positive uphill. */
export function getSlopeSpeedFactor(uphillSpeed: UphillSpeed, gradient: number): number {
  const cosineSquared = 1 / (1 + gradient * gradient)
  if (uphillSpeed === 'constant') return Math.sqrt(cosineSquared)
  return uphillSpeed === 'projected' && gradient > 0 ? cosineSquared : 1
}
