import type { Region } from '../../level/level'
import type { RunUpLimit } from './run-up-limit'

export interface PropagationOptions {
  runUpLimit?: RunUpLimit
  /** Only what can follow an overlap with these cells becomes a successor, the node itself included. */
  watchedRegion?: Region
  maxWork?: number
  /** See `StateBoxSet.bandHeight`. The work grows as it shrinks. */
  bandHeight?: number
  /** See `StateBoxSet.maxLowering`. */
  maxLowering?: number
  /** A wall jump still limits steering after a ceiling, which takes a separate fall for each tick. */
  keepsDirectionAtCeilings?: boolean
  /** In cells below the node. No fall boundary above that ends a trajectory. */
  minFallDistance?: number
  /** Follows a jump separately for each tick on which it can be released. */
  splitsByRelease?: boolean
  /** Boxes that can no longer get their feet above this are dropped, so successors below it may be missing. */
  maxFeetY?: number
}
