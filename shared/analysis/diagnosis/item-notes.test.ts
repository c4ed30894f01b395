import { expect, test } from 'vitest'
import { createCorridor, createItemSimulation, type Legend } from '../../testing/item-levels'
import { listAssumptions } from './problems'

const LEGEND: Legend = {
  K: { kind: 'goal', requiredKey: 'blue' },
  M: { kind: 'goal', requiredCoins: 2 },
  n: { kind: 'teleporter' },
  w: { kind: 'teleporter', to: { x: 0, y: 0 } },
  x: { kind: 'teleporter', to: { x: 99, y: 1 } },
  y: { kind: 'teleporter', to: { x: 0, y: 1 } },
  L: {
    path: [
      { x: 0, y: 0, seconds: 1 },
      { x: 1, y: 0, seconds: 1 },
    ],
    pathTrigger: { kind: 'switch', color: 'green' },
  },
}

test.each([
  ['PkD.tb1.ooyKM', []],
  ['P.b.D.D.G', ['There is no red key for the door at 4, 1']],
  ['P.k.K', ['There is no blue key for the goal at 4, 1']],
  ['P.0.1.G', ['There is no green switch for the block at 2, 1']],
  ['P.L...G', ['There is no green switch for the platform at 2, 1']],
  ['P.o.M', ['The goal at 4, 1 needs 2 coins, and the level has 1']],
  ['P.n.G', ['The teleporter at 2, 1 does nothing: it has no destination']],
  ['P.w.G', ['The teleporter at 2, 1 does nothing: the player does not fit at 0, 0']],
  ['P.x.G', ['The teleporter at 2, 1 does nothing: its destination is outside the level']],
])('the notes on %s are %j', (row, expectedTexts) => {
  const simulation = createItemSimulation(createCorridor(row), { legend: LEGEND })
  const notes = listAssumptions({ level: { entities: [], marks: [], unmodelled: [], runs: [] }, simulation })
  expect(notes.map(({ text }) => text)).toEqual(expectedTexts)
})
