import { expect, test } from 'vitest'
import { createLevel } from '../../../level/level'
import { findStartCell } from './start-cell'

test('a body that is wider than a cell starts clear of an adjacent solid shape', () => {
  const level = createLevel(8, 4, {
    shapes: [
      { role: 'solid', x: 0, y: 3, width: 8, height: 1 },
      { role: 'solid', x: 2, y: 0, width: 1, height: 3 },
    ],
  })
  const box = { x: 49, y: 30, width: 18, height: 18 }
  const lattice = { x: 0, y: 0, cellSize: 16 }
  expect(findStartCell(level, box, lattice)).toEqual({ x: 3, y: 2 })
  expect(findStartCell(level, box, lattice, box)).toEqual({ x: 4, y: 2 })
})
