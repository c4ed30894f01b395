import { DASH, JUMP, UP } from './buttons'
import type { MotionTraits } from './model'

/**
 * Lists sequences that use every air move, with one button mask per move: the air jumps before or after the dashes, and
 * all dashes in one of `dashDirections`. Directions with UP are skipped if the model does not read UP.
 */
export function listAirMoveSequences(traits: MotionTraits, dashDirections: readonly number[]): number[][] {
  const jumps = Array<number>(traits.airJumpCount).fill(JUMP)
  if (traits.dashCount === 0) return jumps.length > 0 ? [jumps] : []
  const usableDirections = dashDirections.filter((direction) => traits.buttons & UP || !(direction & UP))
  return usableDirections.flatMap((direction) => {
    const dashes = Array<number>(traits.dashCount).fill(DASH | direction)
    return jumps.length > 0 ? [jumps.concat(dashes), dashes.concat(jumps)] : [dashes]
  })
}
