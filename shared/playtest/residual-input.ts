/**
 * A respawn is immediate, so the input that follows it is still meant for the life that ended: the buttons that stay
 * held, and late presses. While there has been no other input, the new attempt is not the user's last run.
 */
export interface ResidualInput {
  /** The buttons that are held and were pressed before the reaction time ended. */
  readonly buttons: number
  readonly elapsedTicks: number
}

const REACTION_SECONDS = 0.5

/** The state after one tick with `buttons`, or null once a button is pressed later than the reaction time. */
export function advanceResidualInput(
  previous: ResidualInput | null,
  buttons: number,
  tickRate: number,
): ResidualInput | null {
  if (!previous) return null
  const hasNewPress = (buttons & ~previous.buttons) !== 0
  if (hasNewPress && previous.elapsedTicks >= REACTION_SECONDS * tickRate) return null
  return { buttons, elapsedTicks: previous.elapsedTicks + 1 }
}
