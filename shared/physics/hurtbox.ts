import { SHAPE } from '../level/cells'
import type { Collider } from './collider'
import type { Player } from './player'
import { getCornerRadii, RoundedCorners, type BodyShape, type CornerRadii } from './rounded-corners'

/**
 * What hazards test, as insets from the body's box in the profile's unit. It shares the body's bottom edge, and the
 * insets are the same in every power state. A negative inset makes it larger than the body.
 */
export interface Hurtbox {
  /** From the left side, and from the right. */
  insetX: number
  insetTop: number
  /** Null if it is a box. */
  cornerRadii: CornerRadii | null
}

export type PlayerBox = Pick<Player, 'x' | 'y' | 'height'>

interface HurtboxValues {
  bodyWidth: number
  bodyHeight: number
  bodyShape: BodyShape
  hurtboxWidth: number
  hurtboxHeight: number
  hurtboxShape: BodyShape
}

/** A hurtbox with no size of its own has the body's shape. */
export function getHurtboxShape(values: Partial<HurtboxValues>): BodyShape {
  const hasOwnSize = values.hurtboxWidth || values.hurtboxHeight
  return (hasOwnSize ? values.hurtboxShape : values.bodyShape) ?? 'box'
}

/** A size of 0 stands for the body's. Returns null if the hurtbox is the body's box. */
export function createHurtbox(values: HurtboxValues): Hurtbox | null {
  const { bodyWidth, bodyHeight, hurtboxWidth, hurtboxHeight } = values
  const width = hurtboxWidth || bodyWidth
  const height = hurtboxHeight || bodyHeight
  const shape = getHurtboxShape(values)
  if (width === bodyWidth && height === bodyHeight && shape === 'box') return null
  return {
    insetX: (bodyWidth - width) / 2,
    insetTop: bodyHeight - height,
    cornerRadii: getCornerRadii(shape, width, height),
  }
}

/** Tests a hurtbox against the cells and shapes of a collider. */
export class HurtboxQuery {
  /** Null if the hurtbox is a box. */
  readonly corners: RoundedCorners | null
  /** False if it can touch only what the body's box touches. */
  readonly exceedsBody: boolean
  private readonly insetX: number
  private readonly insetTop: number

  constructor(
    hurtbox: Hurtbox | null,
    private readonly collider: Collider,
    /** The flags that mechanics test against the hurtbox. */
    private readonly mask: number,
  ) {
    this.insetX = hurtbox?.insetX ?? 0
    this.insetTop = hurtbox?.insetTop ?? 0
    this.exceedsBody = this.insetX < 0 || this.insetTop < 0
    this.corners = hurtbox?.cornerRadii ? new RoundedCorners(hurtbox.cornerRadii, collider.tile) : null
  }

  /** Those of `mask` that the hurtbox of `body` overlaps. `player` decides which shapes are present, and where. */
  getFlags(body: PlayerBox, player?: Player): number {
    const { collider, corners, mask } = this
    const x = body.x + this.insetX
    const y = body.y + this.insetTop
    const width = collider.width - 2 * this.insetX
    const height = body.height - this.insetTop
    const boxFlags = collider.getRectangleFlags(x, y, width, height, player)
    if (!corners || !(boxFlags & mask)) return boxFlags & mask

    const { tile, world } = collider
    const box = { left: x / tile, right: (x + width) / tile, top: y / tile, bottom: (y + height) / tile }
    let flags = 0
    for (let row = collider.getFirstCellIndex(y); row <= collider.getLastCellIndex(y + height); row++) {
      const inset = corners.getInset(box.top, box.bottom, row, row + 1) * tile
      const firstColumn = collider.getFirstCellIndex(x + inset)
      flags |= world.getFlagsInRect(firstColumn, collider.getLastCellIndex(x + width - inset), row, row)
    }
    if (boxFlags & SHAPE)
      collider.forEachOverlappedShape(box, mask, player, (placement) => {
        placement.outline = corners.getOutline(placement.obstacle.polygon)
        if (placement.getOverlapTop(box) !== Infinity) flags |= placement.obstacle.flags
      })
    return flags & mask
  }
}
