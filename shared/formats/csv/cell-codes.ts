import { CELL_KINDS } from '../../level/cells'
import { ENTITY_KINDS } from '../../level/entities'

export const START_CODE = 100

/** Maps each cell code of an exported CSV grid to its character in a text level. */
export const CHAR_BY_CODE: ReadonlyMap<number, string> = new Map<number, string>([
  ...CELL_KINDS.map(({ char }, value): [number, string] => [value, char]),
  [START_CODE, ENTITY_KINDS.start.char],
  [101, ENTITY_KINDS.goal.char],
  [102, ENTITY_KINDS.coin.char],
])
