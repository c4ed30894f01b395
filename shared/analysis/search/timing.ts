import { listActiveMechanics } from '../../mechanics'
import type { Cycles, TimingHints } from '../../mechanics/mechanic'
import type { Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'

/** What the mechanics tell the search about shapes that change with time. */
export class Timing {
  private constructor(private readonly hints: readonly TimingHints[]) {}

  /** Null if nothing in the level depends on time. */
  static create(simulation: Simulation): Timing | null {
    const hints = listActiveMechanics(simulation.world).flatMap(
      ({ search }) => search?.createTiming?.(simulation) ?? [],
    )
    return hints.length > 0 ? new Timing(hints) : null
  }

  /** A hash of the phases of the shapes near `player`, in steps of `quantumTicks`. It is 0 far from all of them. */
  getPhaseKey(player: Player, quantumTicks: number): number {
    let key = 0
    for (let index = 0; index < this.hints.length; index++)
      key = (Math.imul(key, 0x2545f491) + this.hints[index].getPhaseKey(player, quantumTicks)) | 0
    return key
  }

  getCycles(player: Player, region: Region): Cycles {
    const cycles: Cycles = { periods: [], recoveryTicks: 0 }
    for (const hints of this.hints) hints.addCycles(player, region, cycles)
    return cycles
  }
}
