import type { Point } from '../level/level'
import { PathTimeline } from '../level/path'
import type { Shape } from '../level/shapes'
import { clamp } from '../numbers'
import type { Obstacle, ObstacleIndex } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import { declareTable } from '../physics/state-tables'
import type { World } from '../physics/world'
import { sweepPath, type SweptPath } from './swept-path'

/** By shape index, for a path with a trigger: 1 more than the `Player.tick` on which its own clock read 0. */
const pathStartTicks = declareTable({ isSearchKey: false })
/** By shape index: what the clock of a path read when its switch was turned off. */
const pausedPathTicks = declareTable({ isSearchKey: false })

const MAX_CACHED_TICKS = 8192

/** A shape with a path, at one tick rate. */
export class Mover {
  readonly timeline: PathTimeline
  readonly obstacles: Obstacle[] = []
  /** By phase, as far as they have been needed. */
  private readonly offsets: (Point | undefined)[]
  private cachedSweptPath: SweptPath | null = null

  constructor(
    readonly shape: Shape,
    readonly shapeIndex: number,
    tickRate: number,
  ) {
    this.timeline = new PathTimeline(shape.path!, tickRate, shape.offsetSeconds)
    this.offsets = Array<Point | undefined>(Math.min(this.timeline.periodTicks, MAX_CACHED_TICKS)).fill(undefined)
  }

  get sweptPath(): SweptPath {
    return (this.cachedSweptPath ??= sweepPath(this.timeline))
  }

  /** What the path's own clock reads `tickShift` ticks from now, if nothing triggers it in between. */
  getPathTick(player: Player, tickShift = 0): number {
    const { pathTrigger } = this.shape
    const tick = player.tick + tickShift
    if (!pathTrigger) return tick
    const startTick = pathStartTicks.get(player, this.shapeIndex) - 1
    if (startTick < 0) return pausedPathTicks.get(player, this.shapeIndex)
    return pathTrigger.kind === 'stoodOn' ? clamp(tick - startTick, 0, this.timeline.periodTicks) : tick - startTick
  }

  /** In cells. */
  getOffset(player: Player, tickShift = 0): Readonly<Point> {
    const pathTick = this.getPathTick(player, tickShift)
    const phase = this.timeline.getPhase(pathTick) | 0
    if (phase >= MAX_CACHED_TICKS) return this.timeline.getOffset(pathTick)
    return (this.offsets[phase] ??= this.timeline.getOffset(pathTick))
  }

  /** Sets the time of `player` so that the path's own clock reads `pathTick`, and is running. */
  setPathTick(player: Player, pathTick: number): void {
    player.tick = this.shape.pathTrigger ? Math.max(player.tick, pathTick) : pathTick
    if (this.shape.pathTrigger) pathStartTicks.set(player, this.shapeIndex, player.tick - pathTick + 1)
  }

  /** Starts one loop on the next tick, unless one is under way. */
  startLoop(player: Player): void {
    const isUnderWay = this.getPathTick(player, 1) !== this.getPathTick(player)
    if (!isUnderWay) pathStartTicks.set(player, this.shapeIndex, player.tick + 1)
  }

  /** Decides whether the path advances on the tick that has just begun. */
  setRunning(player: Player, isRunning: boolean): void {
    const { shapeIndex } = this
    if (isRunning === pathStartTicks.get(player, shapeIndex) > 0) return
    const previousPathTick = this.getPathTick(player, -1)
    pathStartTicks.set(player, shapeIndex, isRunning ? player.tick - previousPathTick : 0)
    pausedPathTicks.set(player, shapeIndex, isRunning ? 0 : previousPathTick)
  }
}

export function resetPathTriggers(player: Player): void {
  pathStartTicks.clear(player)
  pausedPathTicks.clear(player)
}

export function remapPathTriggers(
  player: Player,
  mapIndex: (shapeIndex: number) => number,
  mapTick: (tick: number) => number,
): void {
  pathStartTicks.remap(player, mapIndex, (value) => mapTick(value - 1) + 1)
  pausedPathTicks.remap(player, mapIndex, mapTick)
}

const moversByObstacles = new WeakMap<ObstacleIndex, { tickRate: number; movers: Map<number, Mover> }>()

/** By shape index, in the order of the file. */
export function getMovers({ obstacles }: World, tickRate: number): ReadonlyMap<number, Mover> {
  const cached = moversByObstacles.get(obstacles)
  if (cached?.tickRate === tickRate) return cached.movers
  const movers = new Map<number, Mover>()
  for (const obstacle of obstacles.all) {
    const { shape, shapeIndex } = obstacle
    if (!shape?.path) continue
    if (!movers.has(shapeIndex)) movers.set(shapeIndex, new Mover(shape, shapeIndex, tickRate))
    movers.get(shapeIndex)!.obstacles.push(obstacle)
  }
  moversByObstacles.set(obstacles, { tickRate, movers })
  return movers
}
