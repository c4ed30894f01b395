import { expect, test } from 'vitest'
import { SeededRandom } from '../testing/seeded-random'
import { isConvex, splitIntoConvex, type Vertex } from './polygon'
import { isPointInPolygon } from './shape-index'

const getArea = (vertices: readonly Vertex[]) =>
  Math.abs(
    vertices.reduce((sum, [x, y], index) => sum + vertices.at(index - 1)![0] * y - x * vertices.at(index - 1)![1], 0),
  ) / 2

test('the convex pieces of a concave outline have its area', () => {
  const random = new SeededRandom(1)
  for (let round = 0; round < 200; round++) {
    const count = 4 + random.nextInteger(12)
    const star = Array.from({ length: count }, (_, index): Vertex => {
      const [angle, radius] = [(2 * Math.PI * index) / count, 1 + 9 * random.nextFraction()]
      return [radius * Math.cos(angle), radius * Math.sin(angle)]
    })
    const pieces = splitIntoConvex(star)
    expect(pieces.every(isConvex)).toBe(true)
    expect(pieces.reduce((sum, piece) => sum + getArea(piece), 0)).toBeCloseTo(getArea(star), 9)
  }
})

test('the convex pieces of a self-crossing outline cover its even-odd interior, and nothing else', () => {
  const random = new SeededRandom(2)
  for (let round = 0; round < 300; round++) {
    const length = 4 + random.nextInteger(10)
    const outline = Array.from({ length }, (): Vertex => [random.nextInteger(9), random.nextInteger(9)])
    const pieces = splitIntoConvex(outline)
    const points = Array.from({ length: 100 }, () => ({ x: 8 * random.nextFraction(), y: 8 * random.nextFraction() }))
    const mismatches = points.filter(
      (point) => pieces.some((piece) => isPointInPolygon(piece, point)) !== isPointInPolygon(outline, point),
    )
    expect(mismatches, JSON.stringify(outline)).toEqual([])
  }
})

test('an outline of right angles is split into rectangles', () => {
  const pieces = splitIntoConvex([
    [0, 0],
    [1, 0],
    [1, 2],
    [3, 2],
    [3, 3],
    [0, 3],
  ])
  expect(pieces.map(getArea)).toEqual([3, 2])
  expect(pieces.map(({ length }) => length)).toEqual([4, 4])
})

test('a pentagram is not convex, though it turns one way', () => {
  const pentagram = [0, 2, 4, 1, 3].map((index): Vertex => [Math.cos(index * 1.2566), Math.sin(index * 1.2566)])
  expect(isConvex(pentagram)).toBe(false)
})
