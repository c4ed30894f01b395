import { declareState, type Player } from '../player'

declare module '../player' {
  interface Player {
    /** −1 or 1. */
    facing: number
    /** Ticks for which a wall jump steers, in the direction faced. */
    steeringLockTicks: number
    sliding: boolean
    /** How many of `airMoves` are dashes. The others are air jumps. */
    dashesLeft: number
    /** Ticks that are left of the current dash. */
    dashTicks: number
    /** The unit vector of the last dash. */
    dashX: number
    dashY: number
  }
}

/** The state that wall.ts and dash.ts update. */
export const WALL_DASH_STATE = declareState({
  facing: { initial: 1 },
  steeringLockTicks: { initial: 0, searchKey: 'isPositive' },
  sliding: { initial: false },
  dashesLeft: { initial: 0, searchKey: 'value' },
  dashTicks: { initial: 0, searchKey: 'isPositive' },
  dashX: { initial: 0 },
  dashY: { initial: 0 },
})

export function refillAirMoves(player: Player, airJumpCount: number, dashCount: number): void {
  player.airMoves = airJumpCount + dashCount
  player.dashesLeft = dashCount
}
