import type { Point } from '../level/level'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { declareTable } from '../physics/state-tables'
import { getCellKey } from './item-index'

/** Tracks which cells with `flags` a player overlaps, so that each acts only on the tick that enters it. */
export class EnteredCells {
  private readonly table = declareTable({ isSearchKey: true })

  constructor(private readonly flags: number) {}

  /** Records the cells that `player` overlaps now. Returns those that it did not overlap at the last call. */
  update(simulation: Simulation, player: Player): Point[] {
    const { table } = this
    const cells: Point[] = []
    simulation.forEachOverlappedCell(player, this.flags, (x, y) => cells.push({ x, y }))
    const entered = cells.filter((cell) => table.get(player, getCellKey(cell)) === 0)
    if (entered.length === 0 && cells.length === table.getSize(player)) return entered
    table.clear(player)
    for (const cell of cells) table.set(player, getCellKey(cell), 1)
    return entered
  }

  /** Forgets the cells that `player` has left. */
  removeLeftCells(simulation: Simulation, player: Player): void {
    if (this.table.getSize(player) > 0) this.update(simulation, player)
  }
}
