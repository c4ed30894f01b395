import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { createLevel } from '../level/level'
import type { RowSpan } from '../level/geometry'
import { getCollisionGrid } from './grid'
import { findConnectedSpans, rasteriseLine, sweepBox } from './shapes'

const listCellKeys = (spans: RowSpan[]) =>
  spans.flatMap(({ x, y, length }) => Array.from({ length }, (_, step) => `${x + step},${y}`)).sort()
const point = fc.record({ x: fc.integer({ min: -20, max: 20 }), y: fc.integer({ min: -20, max: 20 }) })

it('rasterises a connected line between both endpoints, and sweeps a box over exactly that line', async () => {
  await fc.assert(
    fc.property(point, point, fc.integer({ min: 1, max: 4 }), (from, to, size) => {
      const points = rasteriseLine(from, to)
      expect([points[0], points.at(-1)]).toEqual([from, to])
      points
        .slice(1)
        .forEach(({ x, y }, index) =>
          expect(Math.max(Math.abs(x - points[index].x), Math.abs(y - points[index].y))).toBe(1),
        )
      const brushSpans = points.flatMap(({ x, y }) =>
        Array.from({ length: size }, (_, row) => ({ x, y: y + row, length: size })),
      )
      expect(listCellKeys(sweepBox(from, to, { width: size, height: size }))).toEqual([
        ...new Set(listCellKeys(brushSpans)),
      ])
    }),
    { seed: 1 },
  )
})

it('finds each 4-connected cell exactly once', async () => {
  await fc.assert(
    fc.property(
      fc.uint8Array({ min: 0, max: 1, minLength: 63, maxLength: 63 }),
      fc.nat(8),
      fc.nat(6),
      (cells, x, y) => {
        const visited = new Set<string>()
        const visitCell = (column: number, row: number) => {
          if (
            column < 0 ||
            column > 8 ||
            cells[row * 9 + column] !== cells[y * 9 + x] ||
            visited.has(`${column},${row}`)
          )
            return
          visited.add(`${column},${row}`)
          for (const step of [-1, 1]) {
            visitCell(column + step, row)
            visitCell(column, row + step)
          }
        }
        visitCell(x, y)
        expect(listCellKeys(findConnectedSpans(getCollisionGrid(createLevel(9, 7, { cells })), { x, y }))).toEqual(
          [...visited].sort(),
        )
      },
    ),
    { seed: 2, numRuns: 300 },
  )
})
