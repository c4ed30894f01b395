import { expect, test } from 'vitest'
import { layOutGraph } from './graph-layout'

test('places each node below its parents, wraps a full row, and puts final nodes last', () => {
  const parentLists = [[], [0], [0], [0], [1, 3], []]
  const nodes = parentLists.map((parentIndices, index) => ({ parentIndices, isFinal: index === 5 }))
  const positions = layOutGraph(nodes, 2)
  expect(positions.map(({ y }) => y)).toEqual([0, 1, 1, 2, 3, 4])
  expect(positions.map(({ x }) => x)).toEqual([0.5, 0.25, 0.75, 0.5, 0.375, 0.5])
})
