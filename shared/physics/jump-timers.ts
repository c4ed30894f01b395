import { declareState, type Player } from './player'

declare module './player' {
  interface Player {
    coyoteTicks: number
    bufferTicks: number
    sustainTicks: number
    /** Air jumps and dashes that are left. */
    airMoves: number
  }
}

export const JUMP_STATE = declareState({
  coyoteTicks: { initial: 0, searchKey: 'isPositive' },
  bufferTicks: { initial: 0 },
  sustainTicks: { initial: 0, searchKey: 'isPositive' },
  airMoves: { initial: 0, searchKey: 'value' },
})

/** Counts down the coyote time, and returns whether a jump from the ground is allowed on this tick. */
export function advanceCoyoteTimer(player: Player, coyoteTicks: number): boolean {
  const isAllowed = player.grounded || player.coyoteTicks > 0
  player.coyoteTicks = player.grounded ? coyoteTicks : Math.max(0, player.coyoteTicks - 1)
  return isAllowed
}

/** Counts down the jump buffer, and returns whether a jump is requested on this tick. */
export function advanceBufferTimer(player: Player, isPressed: boolean, bufferTicks: number): boolean {
  const isRequested = isPressed || player.bufferTicks > 0
  player.bufferTicks = isPressed ? bufferTicks : Math.max(0, player.bufferTicks - 1)
  return isRequested
}

/** Counts down the sustain, which a release ends, and returns whether it applies on this tick. */
export function advanceSustainTimer(player: Player, isJumpHeld: boolean): boolean {
  const isSustained = isJumpHeld && player.sustainTicks > 0
  player.sustainTicks = isSustained ? player.sustainTicks - 1 : 0
  return isSustained
}

export function clearJumpTimers(player: Player): void {
  player.coyoteTicks = player.bufferTicks = player.sustainTicks = 0
}
