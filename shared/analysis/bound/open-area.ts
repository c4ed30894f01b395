import { PICKUP, SOLID, UNMODELLED } from '../../level/cells'
import type { World } from '../../physics/world'

/**
 * The cells that are connected to the start without a solid cell between. No launch or platform takes the player out of
 * them, whatever its speed. The cells around the level stand for all that lies beyond it.
 */
export class OpenArea {
  private readonly isIncluded: Uint8Array

  private constructor(private readonly world: World) {
    const { width, height } = world
    this.isIncluded = new Uint8Array((width + 2) * (height + 2))
    const stack: number[] = []
    const addCell = (x: number, y: number) => {
      if (x < -1 || x > width || y < -1 || y > height || this.containsCell(x, y)) return
      if ((world.getFlags(x, y) & (SOLID | UNMODELLED)) === SOLID) return
      this.isIncluded[this.getIndex(x, y)] = 1
      stack.push(x, y)
    }
    addCell(world.start!.x, world.start!.y)
    while (stack.length > 0) {
      const y = stack.pop()!
      const x = stack.pop()!
      addCell(x - 1, y)
      addCell(x + 1, y)
      addCell(x, y - 1)
      addCell(x, y + 1)
    }
  }

  /** Null if something in `world` may take the player through a solid cell. */
  static create(world: World): OpenArea | null {
    // An ability may enlarge the body, and a teleporter may put it in a wall.
    const mayCrossWalls = world.hasPossiblePortal || (world.presentFlags & PICKUP) !== 0 || world.entryCells.length > 1
    return mayCrossWalls || !world.start ? null : new OpenArea(world)
  }

  private getIndex(x: number, y: number): number {
    return (y + 1) * (this.world.width + 2) + x + 1
  }

  containsCell(x: number, y: number): boolean {
    return this.isIncluded[this.getIndex(x, y)] === 1
  }
}
