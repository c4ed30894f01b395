import { expect, test } from 'vitest'
import { PRESETS } from './presets'
import { computeLongRunHashes, MIXED_LEVEL_ROWS, generateInputs } from '../testing/long-run'
import { createTestSimulation } from '../testing/play'
import { SeededRandom } from '../testing/seeded-random'

// A change here changes users' verdicts and saved runs. e2e/determinism.spec.ts checks the same hashes in the window.
test('a long seeded run of each preset has its pinned hash', () => {
  expect(computeLongRunHashes()).toMatchInlineSnapshot(`
    {
      "asymmetric": "46b11a70",
      "classic": "063932b1",
      "climber": "40098622",
      "fall-multiplier": "39ece907",
      "modern": "b4017a96",
      "moon": "d3d73424",
      "recovered": "f12019d4",
      "tight-hop": "35d32ec9",
    }
  `)
})

test.each(PRESETS)('a copy of a $id player has all of its state', ({ id }) => {
  const simulation = createTestSimulation(id, MIXED_LEVEL_ROWS)
  const reused = simulation.spawn()
  let player = simulation.spawn()
  for (const buttons of generateInputs(new SeededRandom(7), 1500)) {
    if (player.outcome !== 'playing') player = simulation.spawn()
    simulation.step(player, buttons)
    expect(reused.copyFrom(player)).toStrictEqual(player)
  }
})
