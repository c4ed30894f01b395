import type { Point } from '../../level/level'
import { getCellKey } from '../../mechanics/item-index'
import type { Trap } from '../report/report'

/** Where one foothold has several verdicts, in different states, the first of these is reported. */
const TRAP_PRECEDENCE: readonly Trap[] = ['stuck', 'doomed', 'unknown']

/** For each foothold, the trap that is reported there. */
export class FootholdTraps<Entry extends { trap: Trap }> {
  private readonly entries = new Map<number, Entry>()

  get(foothold: Point): Entry | undefined {
    return this.entries.get(getCellKey(foothold))
  }

  /** Keeps the present entry of `foothold`, unless `entry` takes precedence. */
  add(foothold: Point, entry: Entry): void {
    const known = this.get(foothold)
    if (!known || TRAP_PRECEDENCE.indexOf(entry.trap) < TRAP_PRECEDENCE.indexOf(known.trap))
      this.entries.set(getCellKey(foothold), entry)
  }

  listEntries(): Entry[] {
    return [...new Set(this.entries.values())]
  }
}
