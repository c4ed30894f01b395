import type { BoxMode } from './state-box'
import type { StateTable } from './state-table'

type ModeFields = Omit<BoxMode, 'id' | 'bodyHeight'>

/** Interns `BoxMode`s. */
export class BoxModeTable {
  private readonly modes = new Map<number, BoxMode>()

  constructor(
    private readonly states: StateTable,
    private readonly spentAirMovesIdCount: number,
  ) {}

  getMode({ stateId, spentAirMovesId, direction, isMuted }: ModeFields): BoxMode {
    const id = ((stateId * this.spentAirMovesIdCount + spentAirMovesId) * 3 + direction + 1) * 2 + Number(isMuted)
    let mode = this.modes.get(id)
    if (!mode) {
      mode = { id, stateId, spentAirMovesId, direction, isMuted, bodyHeight: this.states.getBodyHeight(stateId) }
      this.modes.set(id, mode)
    }
    return mode
  }

  deriveMode(mode: BoxMode, changes: Partial<ModeFields>): BoxMode {
    return this.getMode({
      stateId: changes.stateId ?? mode.stateId,
      spentAirMovesId: changes.spentAirMovesId ?? mode.spentAirMovesId,
      direction: changes.direction ?? mode.direction,
      isMuted: changes.isMuted ?? mode.isMuted,
    })
  }
}
