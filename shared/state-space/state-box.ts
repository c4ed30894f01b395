import type { PositionBounds } from './position-bounds'

/** The discrete part of a box. Modes are interned by `BoxModeTable`, so they are compared by identity. */
export interface BoxMode {
  readonly id: number
  readonly stateId: number
  /** The air moves that are spent, as `AirMoveTable` encodes them. */
  readonly spentAirMovesId: number
  /** −1 or 1 while a wall jump limits the move against that direction, and otherwise 0. */
  readonly direction: number
  /** The box has not yet touched the region that the expansion watches, so it adds no edges. */
  readonly isMuted: boolean
  /** In cells. */
  readonly bodyHeight: number
}

export const NO_MODE: BoxMode = {
  id: -1,
  stateId: 0,
  spentAirMovesId: 0,
  direction: 0,
  isMuted: false,
  bodyHeight: 0.5,
}

/** Possible positions that all overlap the same rows, `top` to `bottom`, and so all meet the same walls. */
export class StateBox implements PositionBounds {
  // Fractional initial values keep these fields doubles.
  x0 = 0.5
  x1 = 0.5
  y0 = 0.5
  y1 = 0.5
  top = 0
  bottom = 0
  mode = NO_MODE
  /** The top of a shape that all its positions are above. Merging keeps that true, as rows do for cells. */
  floorY = Infinity
  /** `StateBoxSet` merges boxes whose `y0` is in the same band. */
  band = 0
  /** The previous box in the same hash bucket. */
  previous: StateBox | null = null

  copyFrom(other: StateBox): this {
    this.x0 = other.x0
    this.x1 = other.x1
    this.y0 = other.y0
    this.y1 = other.y1
    this.top = other.top
    this.bottom = other.bottom
    this.mode = other.mode
    this.floorY = other.floorY
    return this
  }

  clone(): StateBox {
    return new StateBox().copyFrom(this)
  }
}

const BUCKET_COUNT = 256

const getBucket = ({ top, bottom }: StateBox): number => (top + bottom) & (BUCKET_COUNT - 1)

/** A pool of boxes that are hashed by their rows, and reused after each `clear`. */
export class StateBoxTable {
  size = 0
  readonly boxes: StateBox[] = []
  private readonly buckets = Array<StateBox | null>(BUCKET_COUNT).fill(null)

  clear(): this {
    for (let index = 0; index < this.size; index++) this.buckets[getBucket(this.boxes[index])] = null
    this.size = 0
    return this
  }

  /** The head of a chain, linked by `previous`, that includes every box with the rows of `box`. */
  protected getChain(box: StateBox): StateBox | null {
    return this.buckets[getBucket(box)]
  }

  protected appendCopy(box: StateBox): StateBox {
    const bucket = getBucket(box)
    const copy = (this.boxes[this.size++] ??= new StateBox()).copyFrom(box)
    copy.previous = this.buckets[bucket]
    this.buckets[bucket] = copy
    return copy
  }
}

/** A union of boxes. Those that nearly coincide are merged into their hull, which is sound: it only adds positions. */
export class StateBoxSet extends StateBoxTable {
  /** The sum of the trajectory's `minDy` so far. The bands move with it, so that merging errors do not accumulate. */
  private drift = 0.5
  /** In cells. Merging raises a position by less than this, and only once in a trajectory. */
  bandHeight = 0.25
  /** The same limit for lowering a position, which matters less: it seldom lets a player get further. */
  maxLowering = Infinity

  override clear(drift = 0): this {
    this.drift = drift
    return super.clear()
  }

  /** Copies `box`, which the caller may then reuse. */
  add(box: StateBox): void {
    const { x0, x1, y0, y1, top, bottom, mode } = box
    const { maxLowering } = this
    const band = Math.floor((y0 - this.drift) / this.bandHeight + 1e-3) | 0
    for (let other = this.getChain(box); other; other = other.previous) {
      if (other.top !== top || other.bottom !== bottom || other.mode !== mode) continue
      if (x0 > other.x1 || x1 < other.x0 || other.floorY !== box.floorY) continue
      const lowersOther = y1 > other.y1 + maxLowering
      const lowersBox = other.y1 > y1 + maxLowering
      const isInside = x0 >= other.x0 && x1 <= other.x1 && y0 >= other.y0 && !lowersOther
      const isAround = x0 <= other.x0 && x1 >= other.x1 && y0 <= other.y0 && !lowersBox
      const isInSameBand = band === other.band && !lowersOther && !lowersBox
      if (!isInSameBand && !isInside && !isAround) continue
      if (x0 < other.x0) other.x0 = x0
      if (x1 > other.x1) other.x1 = x1
      if (y0 < other.y0) other.y0 = y0
      if (y1 > other.y1) other.y1 = y1
      if (band < other.band) other.band = band
      return
    }
    this.appendCopy(box).band = band
  }

  addAll(other: StateBoxSet): void {
    for (let index = 0; index < other.size; index++) this.add(other.boxes[index])
  }
}
