import type { Region } from '../level/level'
import type { Shape, ShapeRole } from '../level/shapes'

/** A shape that goes to the offset `x`, `y` in `seconds`, and back in the same time. */
export function createShuttle(
  role: ShapeRole,
  bounds: Region,
  { x = 0, y = 0, seconds = 2 }: { x?: number; y?: number; seconds?: number },
): Shape {
  const path = [
    { x: 0, y: 0, seconds },
    { x, y, seconds },
  ]
  return { role, ...bounds, path }
}

export function createCrumblingBlock(x: number, y: number, respawnSeconds: number | null): Shape {
  return { role: 'solid', x, y, width: 1, height: 1, crumble: { delaySeconds: 0.5, respawnSeconds } }
}
