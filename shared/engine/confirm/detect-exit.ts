import { BUTTON_MASKS, type GameEvent, type GameSession, type TickSample } from '../game-session'

/** A game may play an animation for this long between the touch of a goal and the end of the level. */
const EXIT_DELAY_SECONDS = 15
/** The wait before the first press, and after each one. */
const PRESS_INTERVAL_SECONDS = 0.5
const PRESS_TICKS = 3
const MAX_MESSAGE_COUNT = 5
/** The actions with which a player may enter a door, or dismiss a message. */
const INTERACTION_PATTERN = /(?<![a-z])(interact\w*|use|enter|open|action|activate|accept|up|down|e)$/i
const FAILURE_SCENE_PATTERN = /(?<![a-z])(game.?over|death|dead|lose|lost|defeat)[^/]*$/i

/** `died`: the game ended the level as a loss. */
export type ExitResult = 'exited' | 'died' | 'stayed'

/** Decides from the ticks since the touch of a goal whether the game has ended the level. */
export class ExitDetector {
  private result?: ExitResult
  private isPaused = false

  constructor(private readonly session: GameSession) {}

  /** `mayBeDead` says that the player has recently touched something that may kill, or has fallen. */
  recordEvents(events: readonly GameEvent[], mayBeDead: boolean): void {
    for (const event of events) {
      if (event.kind === 'paused' || event.kind === 'resumed') this.isPaused = event.kind === 'paused'
      else if (event.kind === 'winAnnounced') this.result ??= 'exited'
      else if (event.kind === 'sceneChanged')
        this.result ??= FAILURE_SCENE_PATTERN.test(event.scenePath) ? 'died' : 'exited'
      // A game's last level may start again, but so does any level after a death.
      else if (event.kind === 'sceneReloaded') this.result ??= mayBeDead ? 'died' : 'exited'
    }
  }

  /** Waits at the goal, and presses each interaction. `onSample` has to call `recordEvents`. */
  async waitForExit(onSample: (sample: TickSample) => void): Promise<ExitResult> {
    const { session } = this
    const holdButtons = async (buttons: number, tickCount: number) => {
      if (!this.result)
        for (const sample of await session.step(Array<number>(tickCount).fill(buttons))) onSample(sample)
    }
    const waitSeconds = (seconds: number) => holdButtons(0, Math.ceil(seconds * session.engine.tickRate))
    await waitSeconds(PRESS_INTERVAL_SECONDS)
    const { actions } = session
    const interactions = session.actionNames.filter((name) => INTERACTION_PATTERN.test(name) && name !== actions.jump)
    for (const action of interactions) {
      if (this.result) break
      await session.setActions({ up: action })
      await holdButtons(BUTTON_MASKS.up, PRESS_TICKS)
      await waitSeconds(PRESS_INTERVAL_SECONDS)
      await session.setActions(actions)
    }
    await waitSeconds(EXIT_DELAY_SECONDS)
    // A results screen stays paused. A message that the goal is locked does not, once it is dismissed.
    for (let count = 0; count < MAX_MESSAGE_COUNT && this.isPaused; count++) {
      await holdButtons(BUTTON_MASKS.jump, PRESS_TICKS)
      await waitSeconds(PRESS_INTERVAL_SECONDS)
    }
    return this.result ?? (this.isPaused ? 'exited' : 'stayed')
  }
}
