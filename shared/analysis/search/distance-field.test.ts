import { expect, test } from 'vitest'
import { EDGE_KINDS } from '../../level/level'
import { createTestSimulation } from '../../testing/play'
import { DistanceField, getSearchWindow } from './distance-field'

const ROWS = ['.......', '...#...', '...#...', '.P.#...', '#######']
const [START_BOUNDS, TARGET_BOUNDS] = [0.125, 5.125].map((x) => ({ x0: x, x1: x, y0: 4, y1: 4 }))

test.each(EDGE_KINDS)('the distance around a wall is independent of the margin between %s edges', (edge) => {
  const simulation = createTestSimulation('asymmetric', ROWS, { edges: { left: edge, right: edge } })
  for (const margin of [8, 8.3, 9.75]) {
    const field = new DistanceField(simulation, getSearchWindow(simulation, [START_BOUNDS, TARGET_BOUNDS], margin, 6), [
      TARGET_BOUNDS,
    ])
    expect(field.getDistanceFrom(START_BOUNDS)).toBeCloseTo(11, 0)
  }
})
