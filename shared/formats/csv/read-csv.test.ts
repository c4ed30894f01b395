import { expect, test } from 'vitest'
import { readFiles, formatRows } from '../testing/sample-maps'

test.each([
  ['commas', '0,G\n,\n,\nP,0\n1,1\n', ['.G', '..', '..', 'P.', '##']],
  ['semicolons', '0;G\n;\nP;0\n1;1\n', ['.G', '..', 'P.', '##']],
  ['tabs', '0\tG\n\t\nP\t0\n1\t1\n', ['.G', '..', 'P.', '##']],
  ['commas, unless it is padding at the end', 'P,0\n1,1\n,\n,\n', ['P.', '##']],
])('a line of only %s is an empty row', async (_, text, expected) => {
  expect(formatRows((await readFiles({ 'a.csv': text })).level)).toEqual(expected)
})
