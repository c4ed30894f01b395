import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseNumber } from './parse-number'

test.each([
  ['2,5', 2.5],
  [' 2.5 ', 2.5],
  [',5', 0.5],
  ['5.', 5],
  ['0,125', 0.125],
  ['1.125', 1.125],
  ['1234,567', 1234.567],
  ['−400', -400],
  ['1 200', 1200],
  ['1,200.5', 1200.5],
  ['1.200,5', 1200.5],
  ['-1,200,000', -1200000],
  ['1e-3', 0.001],
  ['１２', 12],
])('%s parses as %d', (text, expected) => {
  expect(parseNumber('Gravity', text)).toBe(expected)
})

test.each(['', ' ', '-', '0x10', 'Infinity', '1e999', '1,2,3', '1 2', '1,200,5', '12px', '1..2'])(
  '"%s" is rejected',
  (text) => expect(() => parseNumber('Gravity', text)).toThrow('Gravity must be a number.'),
)

test('a separator before three digits is resolved only where one interpretation is plausible', () => {
  expect(() => parseNumber('Gravity', '1,200')).toThrow('Gravity: “1,200” could mean 1200 or 1.2.')
  expect(parseNumber('Width', '1,200', { integer: true })).toBe(1200)
  expect(parseNumber('Width', '1,000', { integer: true })).toBe(1000)
  expect(() => parseNumber('Width', '1.000', { integer: true })).toThrow('could mean 1000 or 1.')
})

test('a value outside the constraints is rejected with the range', () => {
  const constraints = { min: 4, max: 99, integer: true }
  for (const text of ['3', '100', '4,5'])
    expect(() => parseNumber('Height', text, constraints)).toThrow('Height must be a whole number from 4 to 99.')
})

test('every displayed number, and every amount formatted for a locale, parses back', async () => {
  const displayedProperty = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
    expect(parseNumber('Value', String(value))).toBe(Number(String(value)))
  })
  await fc.assert(displayedProperty, { seed: 1 })
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE')
  const localisedProperty = fc.property(fc.integer(), locales, (hundredths, locale) => {
    const text = (hundredths / 100).toLocaleString(locale, { minimumFractionDigits: 2 })
    expect(parseNumber('Value', text)).toBe(hundredths / 100)
  })
  await fc.assert(localisedProperty, { seed: 1 })
})
