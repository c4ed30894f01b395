import { InputError } from '../../../errors'
import type { Region } from '../../../level/level'
import type { ShapeComponents, ShapeGeometry } from '../../../level/shapes'
import { LIMITS } from '../../../limits'
import { roundCells } from '../lattice'

/** Before the rectangles are merged vertically. */
const MAX_ENTRY_COUNT = 5 * LIMITS.shapes

export interface ShapeEntry {
  geometry: ShapeGeometry
  components: ShapeComponents
}

/** A crumbling or breakable tile vanishes on its own, so it stays apart from its neighbours. */
const isMergeable = ({ crumble, breakable }: ShapeComponents) => !crumble && !breakable

/** Joins the rectangles of adjacent tiles that have equal components and share a whole side, in linear time. */
export class ShapeMerger {
  private readonly entries: ShapeEntry[] = []
  private readonly idsByComponents = new Map<ShapeComponents, number>()
  private readonly idsByText = new Map<string, number>()
  /** By components and right side. */
  private readonly openRectangles = new Map<string, Region>()

  private getComponentsId(components: ShapeComponents): number {
    if (!this.idsByComponents.has(components)) {
      const text = JSON.stringify(components)
      if (!this.idsByText.has(text)) this.idsByText.set(text, this.idsByText.size)
      this.idsByComponents.set(components, this.idsByText.get(text)!)
    }
    return this.idsByComponents.get(components)!
  }

  /** Tiles must be added row by row, from left to right. The merger takes ownership of `geometry`. */
  addShape(geometry: ShapeGeometry, components: ShapeComponents): void {
    if (!('points' in geometry) && isMergeable(components)) {
      const getKey = (x: number) => `${this.getComponentsId(components)} ${x} ${geometry.y} ${geometry.height}`
      const neighbour = this.openRectangles.get(getKey(geometry.x))
      this.openRectangles.set(getKey(roundCells(geometry.x + geometry.width)), neighbour ?? geometry)
      if (neighbour) {
        this.openRectangles.delete(getKey(geometry.x))
        neighbour.width = roundCells(neighbour.width + geometry.width)
        return
      }
    }
    if (this.entries.push({ geometry, components }) > MAX_ENTRY_COUNT)
      throw new InputError(`the map has more than ${LIMITS.shapes} collision shapes`)
  }

  /** Also merges vertically, except one-way shapes, each of which has a top of its own. */
  listShapes(): ShapeEntry[] {
    const rectanglesByBottom = new Map<string, Region>()
    return this.entries.filter(({ geometry, components }) => {
      if ('points' in geometry || components.role === 'oneWay' || !isMergeable(components)) return true
      const getKey = (y: number) => `${this.getComponentsId(components)} ${y} ${geometry.x} ${geometry.width}`
      const neighbour = rectanglesByBottom.get(getKey(geometry.y))
      rectanglesByBottom.delete(getKey(geometry.y))
      rectanglesByBottom.set(getKey(roundCells(geometry.y + geometry.height)), neighbour ?? geometry)
      if (neighbour) neighbour.height = roundCells(neighbour.height + geometry.height)
      return !neighbour
    })
  }
}
