import { isSamePoint } from '@shared/level/geometry'
import { InputError } from '@shared/errors'
import type { Point } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { PlaytestScene, PlaytestSession } from '@shared/playtest/session'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useViewport } from '@renderer/canvas/viewport-store'

export type PlaytestOrigin = 'start' | 'checkpoint' | 'cursor' | Point

/** The hovered cell or, if there is none, the cell at the centre of the view. Clamped to the level. */
function getCursorCell({ simulation: { world } }: PlaytestScene): Point {
  const { x, y } = useCanvas().hoveredCell ?? useViewport().centre
  const clampToGrid = (position: number, size: number) => clamp(Math.floor(position), 0, size - 1)
  return { x: clampToGrid(x, world.width), y: clampToGrid(y, world.height) }
}

/** Returns the checkpoint at the cursor, else the last one touched in `lastSession`, else the nearest. */
function getCheckpointCell(scene: PlaytestScene, lastSession: PlaytestSession | null): Point {
  const { checkpoints } = scene
  if (!checkpoints.length) throw new InputError('this level has no checkpoint; place one with the entity tool')
  const cursor = getCursorCell(scene)
  const getCursorDistance = ({ x, y }: Point) => Math.hypot(x - cursor.x, y - cursor.y)
  const nearest = checkpoints.reduce((best, cell) => (getCursorDistance(cell) < getCursorDistance(best) ? cell : best))
  const touchedCell = lastSession?.currentFrame.checkpoint?.cell
  const stillExists = touchedCell && checkpoints.some((cell) => isSamePoint(cell, touchedCell))
  return stillExists && getCursorDistance(nearest) > 0 ? touchedCell : nearest
}

/** The cell to play from, or null for the level's start. */
export function resolveOriginCell(
  origin: PlaytestOrigin,
  scene: PlaytestScene,
  lastSession: PlaytestSession | null,
): Point | null {
  if (origin === 'start') return null
  if (origin === 'cursor') return getCursorCell(scene)
  return origin === 'checkpoint' ? getCheckpointCell(scene, lastSession) : origin
}
