import { expect, test } from 'vitest'
import { getReport } from '../../testing/map-verdicts'
import { formatBox, readRoom } from '../../testing/sample-objects'

test('a goal in a wall is reached where its shape protrudes', async () => {
  const level = await readRoom([formatBox('solid', [6, 0, 1, 9]), formatBox('goal', [5.75, 8, 1.25, 1])])
  expect(getReport(level, 0.2).goal!.status).toBe('reachable')
})
