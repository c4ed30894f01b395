import { expect, test } from 'vitest'
import { findPreset } from '../../physics/presets'
import { runToCompletion } from '../../slices'
import { RegressionCheck } from './regression-check'
import { analyseTestLevel, createTestLevel } from '../diagnosis/testing'

function findRegression(rowsBefore, rowsAfter, fields = {}) {
  const [before, after] = [rowsBefore, rowsAfter].map((rows) => ({ ...createTestLevel(...rows), ...fields }))
  const input = { level: before, profile: findPreset('asymmetric'), smallestWindowTicks: 1, effort: 1 }
  return runToCompletion(new RegressionCheck(input).findRegression(analyseTestLevel(after)))
}

test('a bridge that covers a coin is a regression, unless the coin was already unreachable', () => {
  const floor = '###########'
  const bridged = ['P.........G', floor, '###o#######', floor]
  expect(findRegression(['P.........G', '###.#######', '###o#######', floor], bridged)).toBe(
    'The coin at 3, 7 is unreachable',
  )
  expect(findRegression(['P.........G', '######.####', '###o#######', floor], bridged)).toBeNull()
})

test('a platform over a bottomless shaft that holds the player is a regression', () => {
  const shaft = ['P.....G', ...Array(4).fill('###.###')]
  expect(findRegression([...shaft, '###.###'], [...shaft, '###=###'])).toMatch(/^A trap \(stuck\) at 3, 9/)
})

test('a trap that stays is no regression, and one that grows is', () => {
  const createPit = (row) => ['P......G', ...Array(4).fill(row), '########']
  expect(findRegression(createPit('###..###'), createPit('###.####'))).toBeNull()
  expect(findRegression(createPit('###.####'), createPit('###..###'))).toMatch(/^A trap/)
})

test('a saved run that breaks is a regression, and one that was already broken is not', () => {
  const runs = [{ name: 'Walk', inputs: '60R', outcome: 'won', end: { x: 6, y: 5 } }]
  const createRows = (row) => [row, '########']
  expect(findRegression(createRows('P......G'), createRows('P..#...G'), { runs })).toMatch(/^The saved run "Walk"/)
  expect(findRegression(createRows('P....#.G'), createRows('P..#...G'), { runs })).toBeNull()
})
