import { findTileset, TILE_ID_MASK, type AnimationFrame, type Tileset } from './art'

/** The frames of `tile`, each with a tile id in place of an index, or null if it is not animated. */
export function findAnimation(tilesets: readonly Tileset[], tile: number): AnimationFrame[] | null {
  const id = tile & TILE_ID_MASK
  const tileset = findTileset(tilesets, id)
  const frames = tileset?.animations?.[id - tileset.firstTile]
  return frames ? frames.map((frame) => ({ ...frame, tile: tileset.firstTile + frame.tile })) : null
}

/** The tile of the looping `frames` at `time`, and the time at which the next frame starts. Times are in ms. */
export function getFrameAt(frames: readonly AnimationFrame[], time: number): { tile: number; endTime: number } {
  if (frames.length === 1) return { tile: frames[0].tile, endTime: Infinity }
  const period = frames.reduce((sum, { duration }) => sum + duration, 0)
  let endTime = time - (time % period)
  for (const { tile, duration } of frames) {
    endTime += duration
    if (endTime > time) return { tile, endTime }
  }
  // Reached only through a rounding error at the end of the period.
  return { tile: frames[0].tile, endTime: endTime + frames[0].duration }
}
