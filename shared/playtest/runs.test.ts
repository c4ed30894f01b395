import { expect, test } from 'vitest'
import { parseInputs } from '../physics/buttons'
import { createTestSimulation } from '../testing/play'
import { checkRuns, recordRun } from './runs'

const createRowSimulation = (row: string) => createTestSimulation('asymmetric', [row, '######'])

test('a saved run holds until an edit changes its outcome or end cell', () => {
  const run = recordRun(createRowSimulation('P...G.'), 'Walk', parseInputs('60R'))
  expect(run).toEqual({ name: 'Walk', inputs: '60R', outcome: 'won', end: { x: 3, y: 0 } })
  const checks = ['P.o.G#', 'P.#.G.', 'P..^G.', 'P.G...'].map((row) => checkRuns(createRowSimulation(row), [run])[0])
  expect(checks.map(({ holds, message }) => [holds, message])).toEqual([
    [true, 'wins at 3, 0'],
    [false, 'ends at 1, 0, but as saved it wins at 3, 0'],
    [false, 'dies at 2, 0, but as saved it wins at 3, 0'],
    [false, 'wins at 1, 0, but as saved it wins at 3, 0'],
  ])
})
