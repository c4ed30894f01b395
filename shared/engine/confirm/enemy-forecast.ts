import { expandRegion, intersectRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { GameSession } from '../game-session'
import { PLAYER_WAIT_SECONDS, type NodeState, type NodeTrack } from '../observation'
import { listPositions, SETTLE_TICK } from '../record/tracks'
import type { GameLevel } from './confirmation'
import { convertToCells } from './player-mirror'

/** In cells: the distance that the player keeps from an enemy. */
const CLEARANCE = 0.2
/** For the waits that a run adds to its proof. */
const EXTRA_SECONDS = 90

/** Enemies of one kind differ only in the numbers of their names, as do `Slime/Hitbox` and `Slime2/Hitbox`. */
const getKind = (nodePath: string) => nodePath.replace(/\d+/g, '')

/** In pixels: half the size of a box about the shape's origin that contains it. */
function getExtent({ geometry, scale, rotation }: NodeState): Point {
  const { size, radius = 0, height = 0, polygon, points } = geometry?.properties ?? {}
  const halfSize = Array.isArray(size) ? size.map((length) => length / 2) : undefined
  const coordinates = [halfSize ?? polygon ?? points ?? [radius, Math.max(Number(radius), Number(height) / 2)]].flat(2)
  const [x, y] = [0, 1].map((axis) =>
    Math.max(0, ...coordinates.filter((_, index) => index % 2 === axis).map((value) => Math.abs(value * scale[axis]))),
  )
  const [cosine, sine] = [Math.abs(Math.cos(rotation)), Math.abs(Math.sin(rotation))]
  return { x: x * cosine + y * sine, y: x * sine + y * cosine }
}

/**
 * Where the game's enemies are on each tick, as seen in a run without the player. An enemy is a node of a kind that has
 * killed or blocked the player. One that reacts to the player will be elsewhere.
 */
export class EnemyForecast {
  private readonly kinds = new Set<string>()
  /** In cells, for each tick of a `GameRun`. */
  private readonly regionsByTick: Region[][] = []

  private constructor(
    private readonly level: GameLevel,
    private readonly tracks: readonly NodeTrack[],
    private readonly firstTick: number,
    private readonly lastTick: number,
  ) {}

  /** Observes the level for longer than a proof of `proofTickCount` ticks takes. This closes the session's level. */
  static async observe(session: GameSession, level: GameLevel, proofTickCount: number): Promise<EnemyForecast> {
    const { tickRate } = session.engine
    const { tracks, playerTick, tickCount } = await session.observeLevel({
      scenePath: level.scenePath,
      tickCount: proofTickCount + EXTRA_SECONDS * tickRate,
      settleTick: SETTLE_TICK,
      startTickCount: PLAYER_WAIT_SECONDS * tickRate,
      isPlayerActive: false,
      visits: [],
      visitTickCount: 1,
    })
    return new EnemyForecast(level, tracks, playerTick ?? 0, tickCount)
  }

  /** Treats the area or body `nodePath`, and the others of its kind, as enemies. Returns whether that adds any. */
  addEnemy(nodePath: string): boolean {
    const kind = getKind(nodePath)
    if (this.kinds.has(kind)) return false
    this.kinds.add(kind)
    const tracks = this.tracks.filter((track) => getKind(track.nodePath).replace(/\/[^/]*$/, '') === kind)
    for (const track of tracks) this.addTrack(track)
    return tracks.length > 0
  }

  private addTrack(track: NodeTrack): void {
    const { states, removalTick = Infinity } = track
    const extents = states.map(getExtent)
    for (const [tick, { x, y }] of listPositions(track, Math.min(this.lastTick, removalTick - 1)).entries()) {
      const index = states.findLastIndex((state) => state.tick <= tick)
      if (tick < this.firstTick || index < 0 || states[index].isDisabled) continue
      const extent = extents[index]
      const box = { x: x - extent.x, y: y - extent.y, width: 2 * extent.x, height: 2 * extent.y }
      ;(this.regionsByTick[tick - this.firstTick] ??= []).push(expandRegion(convertToCells(this.level, box), CLEARANCE))
    }
  }

  /** Whether `player` is too near to an enemy after `runTick` ticks of a run. */
  isHit(player: Player, runTick: number): boolean {
    const { left, right, top, bottom } = this.level.simulation.getVariant(player).collider.getBox(player)
    const body = { x: left, y: top, width: right - left, height: bottom - top }
    return (this.regionsByTick.at(runTick) ?? []).some((region) => intersectRegions(region, body))
  }
}
