import { expect, test } from 'vitest'
import { Cell } from '@shared/level/cells'
import { hazardRenderer } from './cells'

const CELLS_BY_SYMBOL: Record<string, number> = { '.': Cell.empty, '#': Cell.solid, '^': Cell.hazard }

test.each([
  ['the left end of a row without a floor', ['...', '#^^', '...'], 0],
  ['the right end of a row without a floor', ['...', '^^#', '...'], 0],
  ['the end of a row under a ceiling', ['###', '#^^', '...'], 2],
  ['a column on a left wall', ['#^.', '#^.', '#^.'], 1],
  ['a column on a right wall', ['.^#', '.^#', '.^#'], 3],
])('spikes in %s (%j) are drawn with %i quarter turns', (_, rows, expectedTurns) => {
  const getNeighbour = (dx: number, dy: number) => CELLS_BY_SYMBOL[rows[1 + dy][1 + dx]]
  expect(hazardRenderer.getVariant!(getNeighbour, 0)).toBe(expectedTurns)
})
