import type { BoundRule, BoxVisitor } from '../../state-space/bound-rule'
import { StateBoxSet, type StateBox } from '../../state-space/state-box'
import type { TrajectoryStep } from '../../state-space/trajectory-bound'
import type { BoundModel } from './bound-model'
import type { BoxSweeper } from './box-sweeper'

/** Moves a box through one tick as `BoxSweeper` does, together with the rules that act before or during a move. */
export class RuleSweeper {
  private readonly rules: readonly BoundRule[]
  /** Neighbouring boxes are displaced to much the same positions, so those are merged before they move. */
  private readonly displaced = new StateBoxSet()
  private step!: TrajectoryStep

  constructor(
    private readonly model: BoundModel,
    private readonly sweeper: BoxSweeper,
  ) {
    this.rules = model.rules.filter((rule) => rule.onMove)
  }

  sweep(box: StateBox, step: TrajectoryStep): void {
    this.step = step
    this.moveBox(box)
    for (const rule of this.rules) rule.displace?.(box, step, this.addDisplaced)
  }

  /** Moves the positions that were displaced in the calls of `sweep` since the last time. Returns the count of boxes. */
  sweepDisplaced(): number {
    const { boxes, size } = this.displaced
    for (let index = 0; index < size; index++) this.moveBox(boxes[index])
    this.displaced.clear()
    return size
  }

  private moveBox(box: StateBox): void {
    this.sweeper.sweep(box, this.step)
    this.model.recorder.isMuted = box.mode.isMuted
    for (const rule of this.rules) rule.onMove!(box, this.step, this.stopAtCeiling)
  }

  private readonly addDisplaced: BoxVisitor = (bounds, mode) =>
    this.model.forEachClearBox(bounds, mode, (box) => this.displaced.add(box))

  private readonly stopAtCeiling: BoxVisitor = (bounds, mode) =>
    this.model.forEachClearBox(bounds, mode, (box) => this.sweeper.addAtCeiling(box))
}
