import type { Mark, Point, Region, Side } from '../../level/level'
import type { SurfaceTable } from './surface-table'

export type Status = 'reachable' | 'unreachable' | 'unknown'
/** `pending` occurs only while `Report.settled` is false. */
export type UnknownReason = 'pending' | 'marginal' | 'budget' | 'unmodelled' | 'unrecognised' | 'player'
export type Trap = 'stuck' | 'doomed' | 'unknown'

export interface Verdict {
  status: Status
  reason?: UnknownReason
  /** It is reachable, but every proof that was found depends on less room than an engine's collision margin. */
  withinMargin?: true
}

export interface CoinVerdict extends Point, Verdict {
  /** The coin is reachable, but no run that collects it reaches a goal. `unknown`: no such run was found. */
  trap?: Trap
}

export interface ItemVerdict extends Point, Verdict {
  kind: 'key' | 'ability' | 'switch'
}

/** A connected component of goal cells, or an exit edge. */
export interface GoalGroupVerdict extends Verdict {
  /** For an exit, the row or column just outside the level. */
  region: Region
  /** A representative cell of the group. */
  cell: Point
  exitSide?: Side
}

/**
 * A trap that `FootholdVerdict.trap` cannot represent: a `mechanic` from which no floor is reachable, a `checkpoint`
 * from which no goal is reachable, or a `floor` that is a trap only in a non-initial discrete state.
 */
export interface TrapSite extends Region {
  kind: 'floor' | 'mechanic' | 'checkpoint'
  trap: Trap
  /** The mechanic, as a noun. */
  name?: string
  /** The player's state, as in "when Big". Undefined for the initial state. */
  state?: string
  /** For a soft-lock, as in "Dropping at 7, 1 without the red key cannot be won". */
  cause?: string
}

export interface FootholdVerdict extends Point, Verdict {
  trap: Trap | null
  /** The foothold is reachable, and the start is provably unreachable from it. */
  noWayBack: boolean
}

/** A goal target without `cell` matches any goal. */
export type Target = { kind: 'goal'; cell?: Point } | ({ kind: 'foothold' | 'coin' } & Point)

export interface RouteJump {
  /** Indices into `GoalVerdict.inputs`: the press, and the next landing, win or press. */
  pressTick: number
  endTick: number
  /** At most that of a wait just before it. Null if the press needs no timing. */
  windowTicks: number | null
  /** It is part of a swim or of several air moves, for which a much wider window may have been missed. */
  isApproximate?: true
}

/** A rest before a departure that depends on where something that moves is. */
export interface RouteWait {
  /** Indices into `GoalVerdict.inputs`: the first tick at rest, and the departure. */
  startTick: number
  endTick: number
  /** The consecutive ticks on which leaving works. Null if that needs no timing. */
  windowTicks: number | null
}

export interface GoalVerdict extends Verdict {
  /** The route with the largest minimum timing window found, as one button mask per tick. */
  inputs?: Uint8Array
  /** The game state on which the goal also depends, and which was not checked. */
  condition?: string
  jumps?: RouteJump[]
  waits?: RouteWait[]
  /** A lower bound for the most forgiving route. Undefined until the windows are measured. */
  tightestWindowTicks?: number | null
}

/** Whether a mark can be entered without what it `requires`. */
export interface SequenceBreak extends Verdict {
  mark: Mark
  /** The level has a key or an ability of that name. */
  hasItem: boolean
  inputs?: Uint8Array
}

/** Structured-cloneable, so that a worker can post it. */
export interface Report {
  width: number
  height: number
  /** Null in a level without a goal. */
  goal: GoalVerdict | null
  goals: GoalGroupVerdict[]
  /** A packed verdict for each cell, from row −1 down, and 0 where there is no foothold. Read with `getFootholdAt`. */
  footholds: Uint8Array
  /** Read with `listSurfaces`. */
  surfaces: SurfaceTable
  coins: CoinVerdict[]
  items: ItemVerdict[]
  trapSites: TrapSite[]
  /** Empty until the report is settled. */
  sequenceBreaks: SequenceBreak[]
  /** The cells of unrecognised objects that the player may touch, if there are any. */
  unrecognisedCells?: Point[]
  settled: boolean
}

const VERDICTS: readonly Verdict[] = [
  { status: 'reachable' },
  { status: 'unreachable' },
  { status: 'unknown', reason: 'pending' },
  { status: 'unknown', reason: 'marginal' },
  { status: 'unknown', reason: 'budget' },
  { status: 'unknown', reason: 'unmodelled' },
  { status: 'unknown', reason: 'unrecognised' },
  { status: 'unknown', reason: 'player' },
  { status: 'reachable', withinMargin: true },
]
const TRAPS = [null, 'stuck', 'doomed', 'unknown'] as const

// A packed foothold has 1 + its index in `VERDICTS` in bits 0-3, its index in `TRAPS` in bits 4-5, and one flag.
const VERDICT_MASK = 0b1111
const TRAP_SHIFT = 4
const TRAP_MASK = 0b11
const NO_WAY_BACK_FLAG = 1 << 6

const isSameVerdict = (a: Verdict, b: Verdict): boolean =>
  a.status === b.status && a.reason === b.reason && a.withinMargin === b.withinMargin

export function packFoothold(verdict: Verdict, trap: Trap | null, noWayBack: boolean): number {
  let index = 0
  while (!isSameVerdict(VERDICTS[index], verdict)) index++
  const trapBits = trap ? TRAPS.indexOf(trap) << TRAP_SHIFT : 0
  return (index + 1) | trapBits | (noWayBack ? NO_WAY_BACK_FLAG : 0)
}

export function getFootholdAt(report: Report, x: number, y: number): FootholdVerdict | null {
  const packed = x >= 0 && x < report.width ? report.footholds[(y + 1) * report.width + x] : 0
  if (!packed) return null
  const { status, reason, withinMargin } = VERDICTS[(packed & VERDICT_MASK) - 1]
  const trap = TRAPS[(packed >> TRAP_SHIFT) & TRAP_MASK]
  const foothold: FootholdVerdict = { x, y, status, reason, trap, noWayBack: (packed & NO_WAY_BACK_FLAG) !== 0 }
  if (withinMargin) foothold.withinMargin = true
  return foothold
}
