import { expect, test } from 'vitest'
import { readFiles } from '../../testing/sample-maps'
import type { PlacedMarker } from '../rules'
import { buildLevel } from './build-level'
import { createPlacedMarker } from './marker-anchors'

const ROWS = ['00000000', '00000110', '01100110', '11111111']

async function buildMap(rows: string[], goal?: PlacedMarker) {
  const { guessedMap } = await readFiles({ 'a.csv': rows.map((row) => [...row].join()).join('\n') })
  return { map: guessedMap!.map, ...buildLevel(guessedMap!, { places: { '': { goal } } }) }
}

async function findGoalAfterChange(rows: string[], markerChanges = {}) {
  const original = await buildMap(ROWS)
  const marker = createPlacedMarker({ x: 5, y: 0 }, original.map, original)
  const { level } = await buildMap(rows, { ...marker, ...markerChanges })
  return level.entities.find(({ kind }) => kind === 'goal')
}

const GROWN_ROWS = ['00000000000', ...ROWS.map((row) => `000${row}`)]

test.each([
  ['is unchanged', ROWS, { x: 5, y: 0 }],
  ['grows on the right', ROWS.map((row) => `${row}000`), { x: 5, y: 0 }],
  ['grows on the left and at the top', GROWN_ROWS, { x: 8, y: 1 }],
  ['shrinks on the left', ROWS.map((row) => row.slice(2)), { x: 3, y: 0 }],
])('a placed goal stays on its terrain when the map %s', async (_, rows, expectedCell) => {
  expect(await findGoalAfterChange(rows)).toMatchObject(expectedCell)
})

test('coordinates that were edited in the rules override the anchor', async () => {
  expect(await findGoalAfterChange(GROWN_ROWS, { x: 1 })).toMatchObject({ x: 1, y: 0 })
})
