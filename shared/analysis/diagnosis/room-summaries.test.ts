import { expect, test } from 'vitest'
import { localiseText } from './room-summaries'

const ROOMS = [
  { name: 'Hall', region: { x: 1, y: 10, width: 20, height: 10 } },
  { name: 'Cellar', region: { x: 1, y: 20, width: 20, height: 10 } },
]

test('each cell of a text is given in its own room, or in the nearest, and a quoted name is kept', () => {
  expect(localiseText('"Rest at 5, 12" needs the key at 3, 22, not the ledge at 4, 9', ROOMS)).toBe(
    '"Rest at 5, 12" needs the key at 2, 2 in Cellar, not the ledge at 3, -1 in Hall',
  )
})

test('a level without rooms keeps its text', () => {
  expect(localiseText('The coin at 3, 22 is unreachable', [])).toBe('The coin at 3, 22 is unreachable')
})
