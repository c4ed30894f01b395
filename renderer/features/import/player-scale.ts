import { FlatGround } from '@shared/feel/flat-ground'
import { measureJump } from '@shared/feel/jumps'
import type { Level, Point } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'

/** A profile's hitbox and running jump, in cells. `path` starts at (0, 0), with y upward. */
export interface PlayerScale {
  width: number
  height: number
  apex: number
  distance: number
  path: Point[]
}

export function computePlayerScale(profile: Profile, { cellSize, cellsPerTile = 1 }: Level): PlayerScale {
  const conditions = { cellSize: cellSize && cellSize * cellsPerTile }
  const ground = new FlatGround(profile, conditions)
  const { apexTiles, distanceTiles, path } = measureJump(profile, 'running', conditions)
  const toCells = (tiles: number) => tiles * cellsPerTile
  return {
    width: toCells(ground.traits.width / ground.tile),
    height: toCells(ground.createStandingPlayer().height / ground.tile),
    apex: toCells(apexTiles),
    distance: toCells(distanceTiles),
    path: path.map(({ x, y }) => ({ x: toCells(x), y: toCells(y) })),
  }
}
