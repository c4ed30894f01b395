import type { Point } from '@shared/level/level'
import type { PlaytestBody } from '@shared/playtest/body'
import type { PlaytestFrame, PlaytestSession } from '@shared/playtest/session'

/** Per-frame state. It is not reactive, to avoid the tracking cost. */
export const renderState = {
  /** Interpolation factor in [0, 1] from the previous tick to the current one. */
  tickProgress: 1,
  /** Elapsed game time, for idle animations. */
  seconds: 0,
  /** Time since the win or the end of a replay. */
  secondsSinceEnd: 0,
}

/** Interpolates the feet of the selected body between the previous and the current tick, except at a spawn. */
export function interpolateFeet(
  session: PlaytestSession,
  selectBody: (frame: PlaytestFrame) => PlaytestBody | undefined,
): Point | null {
  const { currentFrame, index, timeline } = session
  const to = selectBody(currentFrame)?.feet
  const from =
    currentFrame.event === 'spawn' || index === timeline.firstIndex ? to : selectBody(timeline.at(index - 1))?.feet
  if (!from || !to) return to ?? null
  return {
    x: from.x + (to.x - from.x) * renderState.tickProgress,
    y: from.y + (to.y - from.y) * renderState.tickProgress,
  }
}

/** Half a cell above the player's feet, so that the target is independent of the hitbox height. */
export function getCameraTarget(session: PlaytestSession): Point {
  const { x, y } = interpolateFeet(session, ({ player }) => player)!
  return { x, y: y - 0.5 }
}
