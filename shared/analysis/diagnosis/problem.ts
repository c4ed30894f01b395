import type { Point, Region } from '../../level/level'
import type { Target } from '../report/report'

/** A target, or the first cell of a `TrapSite` that is not a floor. */
export type InspectedTarget = Target | ({ kind: 'mechanic' } & Point) | ({ kind: 'checkpoint' } & Point)

/** An error fails `foothold check`. A warning reports an undecided verdict, and a note an assumption. */
export const SEVERITIES = ['error', 'warning', 'note'] as const
export type Severity = (typeof SEVERITIES)[number]

export interface Problem {
  kind:
    | 'goal'
    | 'coin'
    | 'allCoins'
    | 'trap'
    | 'checkpoint'
    | 'window'
    | 'margin'
    | 'mark'
    | 'fixture'
    | 'run'
    | 'caveat'
    | 'unmodelled'
    | 'unrecognised'
    | 'staleRecording'
    | 'player'
    | 'unchecked'
    | 'condition'
  severity: Severity
  text: string
  /** The name of the fixture or saved run. It identifies the problem, whose text and region may vary. */
  name?: string
  /** Its location, if it has one. */
  region?: Region
  /** What to replay or explain. */
  target?: InspectedTarget
  /** For a trap: the cell to pass to `Analysis.getTrapInputs`. */
  trapCell?: Point
  /** For a sequence break: the run that does it. */
  inputs?: Uint8Array
}
