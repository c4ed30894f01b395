import { expect, test } from 'vitest'
import { DEADLY, ONE_WAY, SOLID } from '../level/cells'
import { EPSILON } from '../physics/tolerances'
import { createTestSimulation, type SimulationSetup } from '../testing/play'
import { CellFlagIndex, createRowRange, divideIntervals } from './cell-flag-index'

// Row 1 has solid cells in columns 3 and 15, a hazard in column 6 and a one-way cell in column 18.
const ROWS = ['P...................', '...#..^........#..=.', '####################']
const TOP_ROW = createRowRange(0)
const MIDDLE_ROW = createRowRange(1)

function createIndex(bodyWidth = 0.5, edges: SimulationSetup['edges'] = { left: 'wall', right: 'wall' }) {
  return new CellFlagIndex(createTestSimulation('asymmetric', ROWS, { edges }).world, bodyWidth)
}

test('getFlagsInRect equals the OR of the cells for every column range, including those outside the level', () => {
  const index = createIndex()
  for (let first = -3; first < 23; first++) {
    let expectedFlags = 0
    for (let last = first; last < 23; last++) {
      expectedFlags |= index.world.getFlags(last, 1)
      expect(index.getFlagsInRect(first, last, 1, 1), `columns ${first} to ${last}`).toBe(expectedFlags)
    }
  }
  expect(index.getFlagsInRect(4, 14, 0, 1)).toBe(DEADLY)
  expect(index.getFlagsInRect(16, 19, 1, 2)).toBe(ONE_WAY | SOLID)
  expect(index.getFlagsInRect(4, 3, 2, 2)).toBe(0)
})

test('a body that is flush with a column does not overlap it', () => {
  const index = createIndex()
  expect([index.getFirstColumn(4), index.getLastColumn(2.5)]).toEqual([4, 2])
  expect([index.getFirstColumn(4 - EPSILON), index.getLastColumn(2.5 + EPSILON)]).toEqual([3, 3])
  expect(index.getOverlappedFlags(4, 5.5, 1, 1)).toBe(0)
  expect(index.getOverlappedFlags(4, 5.75, 1, 1)).toBe(DEADLY)
})

test('findColumn returns the first match in any row, or last + 1', () => {
  const index = createIndex()
  expect(index.findColumn(4, 19, MIDDLE_ROW, SOLID)).toBe(15)
  expect(index.findColumn(4, 14, MIDDLE_ROW, SOLID)).toBe(15)
  expect(index.findColumn(7, 12, MIDDLE_ROW, SOLID)).toBe(13)
  expect(index.findColumn(4, 19, createRowRange(1, 2), SOLID)).toBe(4)
})

test('a sweep ends flush with a solid cell, and ignores other cells', () => {
  const index = createIndex()
  expect([index.sweepLeft(8, 3, MIDDLE_ROW), index.sweepLeft(8, 7, MIDDLE_ROW)]).toEqual([5, 4])
  expect([index.sweepRight(5, 3, MIDDLE_ROW), index.sweepRight(5, 12, MIDDLE_ROW)]).toEqual([8, 14.5])
})

test('a sweep stops at a wall edge, and is clamped one cell beyond an open edge', () => {
  const sweepBothWays = (index: CellFlagIndex) => [index.sweepLeft(5, 99, TOP_ROW), index.sweepRight(5, 99, TOP_ROW)]
  expect(sweepBothWays(createIndex())).toEqual([0, 19.5])
  expect(sweepBothWays(createIndex(0.5, { left: 'open', right: 'open' }))).toEqual([-1.5, 21])
})

test('selectClear removes the positions that overlap a cell, less its inset', () => {
  const index = createIndex()
  expect(index.selectClear([0, 10], MIDDLE_ROW, SOLID | DEADLY)).toEqual([0, 2.5, 4, 5.5, 7, 10])
  expect(index.selectClear([4, 10], MIDDLE_ROW, DEADLY, 0.125)).toEqual([4, 5.625, 6.875, 10])
  expect(index.selectClear([2.75, 3.75], MIDDLE_ROW, SOLID)).toEqual([])
})

test('selectClear keeps the single position in a gap as wide as the body', () => {
  expect(createIndex(2).selectClear([3, 5], MIDDLE_ROW, SOLID | DEADLY)).toEqual([4, 4])
})

test('selectOverlapping excludes flush positions, and merges adjacent cells', () => {
  const index = createIndex()
  expect(index.selectOverlapping([0, 10], MIDDLE_ROW, SOLID)).toEqual([2.5 + EPSILON, 4 - EPSILON])
  expect(index.selectOverlapping([1, 10], createRowRange(2), SOLID)).toEqual([1, 10])
})

test('forEachCell visits the matching cells that the body overlaps', () => {
  const cells: number[][] = []
  createIndex().forEachCell([0, 2.75, 7, 15], createRowRange(0, 1), SOLID | DEADLY, (x, y) => cells.push([x, y]))
  expect(cells).toEqual([
    [3, 1],
    [15, 1],
  ])
})

test('reset discards indexed rows and applies maskFlags', () => {
  const index = createIndex()
  expect(index.getFlags(6, 1)).toBe(DEADLY)
  index.reset(index.world, [{ maskFlags: (flags) => flags & ~DEADLY }])
  expect([index.getFlags(6, 1), index.getFlags(3, 1)]).toEqual([0, SOLID])
})

test('divideIntervals splits only at interior points', () => {
  expect(divideIntervals([0, 4, 6, 8], [0, 1, 3, 5, 8])).toEqual([0, 1, 1, 3, 3, 4, 6, 8])
})
