import { expect, test } from 'vitest'
import { parseTextLevel } from './text-level'

test('trailing whitespace is ignored if dots denote empty cells', () => {
  expect(parseTextLevel('P. G \t\r\n####  \r\n   \r\n')).toEqual(parseTextLevel('P..G\n####'))
})

test('trailing spaces are cells if the level has no dots', () => {
  expect(parseTextLevel('P G  \n###\n ')).toMatchObject({ width: 5, height: 3 })
})
