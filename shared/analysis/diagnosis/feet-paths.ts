import { GOAL } from '../../level/cells'
import type { Level, Point } from '../../level/level'
import type { Outcome, Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { RouteJump, RouteWait } from '../report/report'
import { listPlatformPositions, type PlatformPosition } from './platform-positions'

/** Positions of the player's feet, in cells: the initial one, and one after each tick. */
export interface FeetPath {
  /** Interleaved x and y. */
  points: Float32Array
  outcome: Outcome
}

export interface ReplayedRoute extends FeetPath {
  jumps: RouteJump[]
  waits: RouteWait[]
  platforms: PlatformPosition[]
  /** The goals that the final state overlaps. */
  goals: Point[]
}

export const getTickCount = ({ points }: FeetPath): number => points.length / 2 - 1

export function getPointAt(path: FeetPath, tick = Infinity): Point {
  const index = 2 * Math.min(tick, getTickCount(path))
  return { x: path.points[index], y: path.points[index + 1] }
}

/** Steps `player` until `getButtons` returns undefined or the player wins or dies. */
export function recordPath(
  simulation: Simulation,
  player: Player,
  getButtons: (tick: number) => number | undefined,
): FeetPath {
  const points: number[] = []
  for (let tick = 0; ; tick++) {
    const { x, y } = simulation.getFeetPosition(player)
    points.push(x, y)
    const buttons = player.outcome === 'playing' ? getButtons(tick) : undefined
    if (buttons === undefined) return { points: Float32Array.from(points), outcome: player.outcome }
    simulation.step(player, buttons)
  }
}

export function replayRoute(
  simulation: Simulation,
  { inputs, jumps = [], waits = [] }: { inputs?: ArrayLike<number>; jumps?: RouteJump[]; waits?: RouteWait[] },
  from?: Player,
): ReplayedRoute | null {
  if (!inputs) return null
  const player = from?.clone() ?? simulation.spawn()
  const platforms = listPlatformPositions(simulation, player, inputs)
  const path = recordPath(simulation, player, (tick) => inputs[tick])
  const route: ReplayedRoute = { ...path, jumps, waits, platforms, goals: [] }
  simulation.forEachOverlappedCell(player, GOAL, (x, y) => route.goals.push({ x, y }))
  return route
}

/** The goals that the goal verdict applies to. A proof of one implies nothing about the others. */
export const getJudgedGoals = ({ entities }: Pick<Level, 'entities'>, route: ReplayedRoute | null): Point[] =>
  route?.goals ?? entities.filter(({ kind }) => kind === 'goal')

/** Whether the next jump of `route` has the window of `wait` as its own. */
export function isShownByJump({ jumps }: ReplayedRoute, { endTick, windowTicks }: RouteWait): boolean {
  return jumps.find(({ pressTick }) => pressTick >= endTick)?.windowTicks === windowTicks
}

/** The highest point of a jump, at which its label is drawn. */
export function findApex(route: ReplayedRoute, { pressTick, endTick }: RouteJump): Point {
  let apex = getPointAt(route, pressTick)
  for (let tick = pressTick + 1; tick <= endTick; tick++) {
    const point = getPointAt(route, tick)
    if (point.y < apex.y) apex = point
  }
  return apex
}
