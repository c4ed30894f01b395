import type { GameSession } from '../game-session'
import type { GameLevel } from './confirmation'
import { GameRun } from './game-run'

/** The game stays open for this long after the last input. */
const FINAL_PAUSE_SECONDS = 1.5

/** Plays the `gameInputs` of a confirmation again, in a session that shows the game's window. */
export async function watchRoute(
  session: GameSession,
  level: GameLevel,
  gameInputs: Uint8Array,
): Promise<{ isGoalTouched: boolean }> {
  const run = await GameRun.start(session, level)
  await run.play([...gameInputs])
  if (!run.end) await session.step(new Uint8Array(Math.round(FINAL_PAUSE_SECONDS * session.engine.tickRate)))
  return { isGoalTouched: run.contacts.isGoalTouched }
}
