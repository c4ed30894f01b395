import type { Sprite, SpriteOwner } from '../../../level/art'
import type { Entity } from '../../../level/entities'
import type { Point } from '../../../level/level'
import { getShapeBounds, isStaticShape, type Shape } from '../../../level/shapes'
import type { MapObject } from '../game-map'
import type { CellLattice } from '../lattice'

/** Records what each object of a map becomes in the level, as the owner of the object's sprites. */
export class SpriteOwnerCollector {
  readonly ownersBySprite = new Map<Sprite, SpriteOwner>()
  private hasPlayer = false

  constructor(private readonly lattice: CellLattice) {}

  /** A switch keeps its built-in look, which shows its state. */
  addEntities(object: MapObject | null, entities: readonly Entity[]): void {
    if (object && entities.length && entities[0].kind !== 'switch') this.addOwner(object, entities[0].kind, entities)
  }

  addShapes(object: MapObject, shapes: readonly Shape[]): void {
    const dynamicShapes = shapes.filter((shape) => !isStaticShape(shape))
    if (dynamicShapes.length) this.addOwner(object, 'shape', dynamicShapes.map(getShapeBounds))
  }

  /** Only the first start with a body is the player. The sprite of any other start is scenery. */
  addStart(object: MapObject | null): void {
    if (!object?.hasBody || this.hasPlayer) return
    this.hasPlayer = true
    const { x, y, width, height } = object.box
    this.addOwner(object, 'start', [this.toCells({ x: x + width / 2, y: y + height })])
  }

  private toCells({ x, y }: Point): Point {
    const { lattice } = this
    return { x: (x - lattice.x) / lattice.cellSize, y: (y - lattice.y) / lattice.cellSize }
  }

  /** `positions` are in cells. */
  private addOwner({ sprites = [] }: MapObject, kind: SpriteOwner['kind'], positions: readonly Point[]): void {
    for (const sprite of sprites) {
      const corner = this.toCells(sprite)
      const anchors = positions.map(({ x, y }) => ({ x: x - corner.x, y: y - corner.y }))
      this.ownersBySprite.set(sprite, { kind, anchors })
    }
  }
}
