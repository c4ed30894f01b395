import { expect, test } from 'vitest'
import { formatInputs, parseInputs } from '../../physics/buttons'
import { findPressTicks, movePress, removePress } from './presses'

const parse = (text: string) => [...parseInputs(text)]

test('a press is the first tick of a jump or a dash', () => {
  expect(findPressTicks(parse('2J 3R 4RJ 1RJX 2R 1X'))).toEqual([0, 5, 9, 12])
})

test('removing a jump leaves the other buttons', () => {
  expect(formatInputs(removePress(parse('2R 3RJ 2LJ 2L 1LJ'), 2))).toBe('5R 4L 1LJ')
})

test.each([
  ['keeps its hold length', '4R 3RJ 5R', 1, '1R 3RJ 8R'],
  ['extends the inputs', '4R 3RJ 1R', 9, '9R 3RJ 1R'],
  ['stays held if it was never released', '4R 3RJ', 1, '1R 6RJ'],
  ['takes the vertical direction of a dash along', '4R 1RUX 3R', 6, '6R 1RUX 1R'],
])('a moved press %s', (_, inputs, targetTick, expected) => {
  expect(formatInputs(movePress(parse(inputs), 4, targetTick))).toBe(expected)
})
