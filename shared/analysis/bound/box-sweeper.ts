import { FLOOR, SOLID } from '../../level/cells'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { createRowRange, MAY_BLOCK, SKY_ROW, type CellFlagIndex } from '../../state-space/cell-flag-index'
import { isFallBoundaryRow } from '../../state-space/node-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import { StateBox, StateBoxSet } from '../../state-space/state-box'
import type { TrajectoryStep } from '../../state-space/trajectory-bound'
import type { BoundModel } from './bound-model'
import type { ContactResolver } from './contact-resolver'
import type { RunUpLimit } from './run-up-limit'
import { ShapeSweeper } from './shape-sweeper'
import type { VerticalLimits } from './vertical-limits'

/**
 * Moves a box through one tick as the collider moves a player: horizontally, and then vertically a row at a time.
 *
 * It is sound because all positions of a box overlap the same rows and no wall. A horizontal sweep is therefore
 * monotonic, so sweeping the two ends bounds the rest; and the box is split wherever a floor or ceiling stops only a part.
 */
export class BoxSweeper {
  /** Receives the positions that end the tick in the air. */
  readonly airborne = new StateBoxSet()
  /** Receives the positions whose rise a ceiling ends. */
  readonly atCeilings = new StateBoxSet()
  /** Receives, with `keepsDirectionAtCeilings`, those of them that a wall jump still directs. */
  readonly directedAtCeilings = new StateBoxSet()
  /** Receives the positions that come down to a row with a floor in it. Some of them land. */
  readonly atFloors = new StateBoxSet()
  /** Fall boundaries from this row down end the trajectory. */
  firstFallBoundaryRow = Infinity
  runUpLimit: RunUpLimit | null = null
  keepsDirectionAtCeilings = false
  /** Is extended to contain every position that is swept. */
  sweptBounds: PositionBounds = { x0: 0.5, x1: 0.5, y0: 0.5, y1: 0.5 }
  /** Takes over the boxes that are near shapes. Null in a world that has none. */
  readonly shapeSweeper: ShapeSweeper | null
  /** In cells. */
  readonly cornerCorrection: number
  private readonly cells: CellFlagIndex
  /** Is told of each set of rows that the vertical move in progress passes. */
  private rowVisitor: ShapeSweeper | null = null
  /** The box that is being swept. Each method may change it. */
  private readonly box = new StateBox()
  private keepsVelocityAtCeiling = false
  /** The range of the feet at the end of the tick, where nothing is in the way. */
  private minFeetY = 0.5
  private maxFeetY = 0.5

  constructor(
    private readonly model: BoundModel,
    private readonly resolver: ContactResolver,
  ) {
    const { traits, tile } = model.simulation
    this.cells = model.cells
    this.shapeSweeper = model.shapes.isEmpty ? null : new ShapeSweeper(model, this)
    this.cornerCorrection = traits.cornerCorrection > 0 ? traits.cornerCorrection / tile + MIN_PENETRATION : 0
  }

  sweep(source: StateBox, step: TrajectoryStep): void {
    const { cells, runUpLimit, box } = this
    this.keepsVelocityAtCeiling = step.keepsVelocityAtCeiling
    if (source.mode.direction !== 0) return this.sweepDirected(source, step)

    const maxLeftwardDx = runUpLimit ? Math.min(step.maxAbsDx, runUpLimit.getMaxLeftwardDx(source.x0)) : step.maxAbsDx
    const maxRightwardDx = runUpLimit ? Math.min(step.maxAbsDx, runUpLimit.getMaxRightwardDx(source.x1)) : step.maxAbsDx
    box.copyFrom(source)
    box.x0 = cells.sweepLeft(source.x0, maxLeftwardDx, source)
    box.x1 = cells.sweepRight(source.x1, maxRightwardDx, source)
    this.finishSweep(source, step)
  }

  /** After a wall jump the trailing side moves by at least `minAwayDx`. Positions that hit a wall lose that limit. */
  private sweepDirected(source: StateBox, step: TrajectoryStep): void {
    const { box } = this
    const { direction } = source.mode
    const freeMode = this.model.modes.deriveMode(source.mode, { direction: 0 })
    const [trailingX, leadingX] = direction > 0 ? [source.x0, source.x1] : [source.x1, source.x0]
    const newLeadingX = this.sweepSide(leadingX, direction * step.maxAbsDx, source)
    const newTrailingX = this.sweepSide(trailingX, direction * step.minAwayDx, source)
    const isLimited = step.minAwayDx > -step.maxAbsDx

    box.copyFrom(source)
    box.x0 = Math.min(newTrailingX, newLeadingX)
    box.x1 = Math.max(newTrailingX, newLeadingX)
    if (!isLimited) box.mode = freeMode
    this.finishSweep(source, step)

    if (!isLimited || newLeadingX === leadingX + direction * step.maxAbsDx) return
    box.copyFrom(source)
    box.x0 = box.x1 = newLeadingX
    box.mode = freeMode
    this.finishSweep(source, step)
  }

  private sweepSide(x: number, dx: number, source: StateBox): number {
    return dx < 0 ? this.cells.sweepLeft(x, -dx, source) : this.cells.sweepRight(x, dx, source)
  }

  /** Completes the tick of `source`, whose horizontal move among the cells has led to `box`. */
  private finishSweep(source: StateBox, step: TrajectoryStep): void {
    const { box } = this
    if (this.shapeSweeper?.trySweep(source, box, step)) return
    this.minFeetY = source.y0 + step.minDy
    this.maxFeetY = source.y1 + step.maxDy
    box.floorY = Infinity
    if (this.cornerCorrection > 0 && step.minDy < 0) this.correctCorners(box, this.minFeetY)
    this.sweepVertically(step)
  }

  /** Moves the part of `source` that `limits` describes vertically. */
  sweepWithinLimits(
    source: StateBox,
    limits: VerticalLimits,
    step: TrajectoryStep,
    rowVisitor: ShapeSweeper | null,
  ): void {
    const box = this.box.copyFrom(source)
    box.x0 = limits.x0
    box.x1 = limits.x1
    box.floorY = limits.floorY
    this.minFeetY = limits.minFeetY
    this.maxFeetY = limits.maxFeetY
    this.rowVisitor = rowVisitor
    this.sweepVertically(step)
    this.rowVisitor = null
  }

  /** Widens `box` to the corners of the cells that a rise to `minFeetY` may be shifted past. */
  correctCorners(box: StateBox, minFeetY: number): void {
    const { cells } = this
    box.x0 = cells.sweepLeft(box.x0, this.getCorrectionDistance(box, minFeetY, -1), box)
    box.x1 = cells.sweepRight(box.x1, this.getCorrectionDistance(box, minFeetY, 1), box)
  }

  private sweepVertically(step: TrajectoryStep): void {
    const { box, sweptBounds } = this
    const { x0, x1, top, bottom } = box
    if (x0 < sweptBounds.x0) sweptBounds.x0 = x0
    if (x1 > sweptBounds.x1) sweptBounds.x1 = x1
    if (this.minFeetY < sweptBounds.y0) sweptBounds.y0 = this.minFeetY
    if (bottom + 2 > sweptBounds.y1) sweptBounds.y1 = bottom + 2

    this.emitAirborne()
    if (step.minDy < 0) {
      this.sweepUp()
      box.x0 = x0
      box.x1 = x1
      box.top = top
      box.bottom = bottom
    }
    if (step.maxDy > 0) this.sweepDown()
  }

  /** How far a corner correction can move `box` in `direction`. It always ends flush with a ceiling's corner. */
  private getCorrectionDistance(box: StateBox, minFeetY: number, direction: number): number {
    const { cells } = this
    const sideX = direction > 0 ? box.x1 : box.x0 + cells.bodyWidth
    const highestRow = Math.max(-1, Math.floor(minFeetY - box.mode.bodyHeight))
    const furthestCorner = direction * Math.floor(direction * sideX + this.cornerCorrection)
    for (let corner = furthestCorner; (corner - sideX) * direction > 0; corner -= direction) {
      const blockedColumn = direction > 0 ? corner - 1 : corner
      for (let row = highestRow; row < box.top; row++) {
        const isCorner =
          cells.getFlags(blockedColumn, row) & MAY_BLOCK && !(cells.getFlags(blockedColumn + direction, row) & SOLID)
        if (isCorner) return Math.abs(corner - sideX)
      }
    }
    return 0
  }

  /** Emits the positions that end the tick in exactly the rows of the box. */
  private emitAirborne(): void {
    const { box } = this
    const { top, bottom } = box
    const { bodyHeight } = box.mode
    box.y0 = bottom <= SKY_ROW ? this.minFeetY : Math.max(this.minFeetY, bottom, top + bodyHeight)
    box.y1 = Math.min(this.maxFeetY, bottom + 1, top + 1 + bodyHeight)
    if (box.y0 <= box.y1) this.airborne.add(box)
    this.rowVisitor?.visitRows(box)
  }

  private sweepUp(): void {
    const { cells, box } = this
    const { bodyHeight } = box.mode
    while (box.bottom > SKY_ROW && this.minFeetY < Math.max(box.bottom, box.top + bodyHeight)) {
      if (box.bottom >= box.top + bodyHeight) box.bottom--
      else if (!(cells.getOverlappedFlags(box.x0, box.x1, box.top - 1, box.top - 1) & SOLID)) box.top--
      else return this.splitAtCeiling()
      this.emitAirborne()
    }
  }

  private splitAtCeiling(): void {
    const { cells, box } = this
    const { x0, x1, top, bottom, mode } = box
    const ceiling = createRowRange(top - 1)
    const blocked = cells.selectOverlapping([x0, x1], ceiling, SOLID)
    box.y0 = box.y1 = top + mode.bodyHeight
    for (let index = 0; index < blocked.length; index += 2) {
      box.x0 = blocked[index]
      box.x1 = blocked[index + 1]
      this.addAtCeiling(box)
    }

    const clear = cells.selectClear([x0, x1], ceiling, SOLID)
    for (let index = 0; index < clear.length; index += 2) {
      box.x0 = clear[index]
      box.x1 = clear[index + 1]
      box.top = top - 1
      box.bottom = bottom
      this.emitAirborne()
      this.sweepUp()
    }
  }

  /** Takes positions whose rise a ceiling has stopped. */
  addAtCeiling(box: StateBox): void {
    const { mode } = box
    if (this.keepsVelocityAtCeiling) return this.airborne.add(box)
    if (mode.direction === 0) return this.atCeilings.add(box)
    if (this.keepsDirectionAtCeilings) return this.directedAtCeilings.add(box)
    box.mode = this.model.modes.deriveMode(mode, { direction: 0 })
    this.atCeilings.add(box)
    box.mode = mode
  }

  private sweepDown(): void {
    const { cells, box, sweptBounds } = this
    const { bodyHeight } = box.mode
    while (this.maxFeetY > Math.min(box.bottom + 1, box.top + 1 + bodyHeight)) {
      const nextRow = box.bottom + 1
      if (nextRow + 1 > sweptBounds.y1) sweptBounds.y1 = nextRow + 1
      if (box.top + bodyHeight <= box.bottom) {
        box.top++
        if (box.top >= cells.world.height) return this.resolver.resolveFallOut(box)
      } else if (nextRow >= this.firstFallBoundaryRow && isFallBoundaryRow(nextRow))
        return this.resolver.resolveFallBoundary(box)
      else if (cells.getOverlappedFlags(box.x0, box.x1, nextRow, nextRow) & FLOOR) return this.splitAtFloor()
      else box.bottom++
      this.emitAirborne()
    }
  }

  private splitAtFloor(): void {
    const { box } = this
    const { top } = box
    const floorRow = box.bottom + 1
    box.y0 = box.y1 = floorRow
    this.atFloors.add(box)
    const clear = this.cells.selectClear([box.x0, box.x1], createRowRange(floorRow), FLOOR)
    for (let index = 0; index < clear.length; index += 2) {
      box.x0 = clear[index]
      box.x1 = clear[index + 1]
      box.top = top
      box.bottom = floorRow
      this.emitAirborne()
      this.sweepDown()
    }
  }
}
