import { describe, expect, test } from 'vitest'
import { PRESETS } from '../physics/presets'
import { FLAT_LEVEL_ROWS, playLevel } from '../testing/play'

const createCorridor = (cells: string, roof = '') => ['.', '.', roof, `P${cells}`, '#'.repeat(cells.length + 1)]
const removeRepeats = (values: unknown[]) => values.filter((value, index) => value !== values[index - 1])

describe.each(PRESETS)('$id', ({ id }) => {
  test('a power-up promotes one step, and a hit takes Fire straight to Small', () => {
    const { getSeries, player } = playLevel(id, createCorridor('.*.*.*..!...'), '600R')
    expect(removeRepeats(getSeries('power'))).toEqual(['small', 'big', 'fire', 'small'])
    expect(player.outcome).toBe('playing')
  })

  test('a hit takes Big to Small, and kills Small', () => {
    expect(removeRepeats(playLevel(id, createCorridor('.*..!...'), '400R').getSeries('power'))).toEqual([
      'small',
      'big',
      'small',
    ])
    expect(playLevel(id, createCorridor('.!.'), '100R').player.outcome).toBe('dead')
  })

  test('a hazard kills in every state, and while invincible', () => {
    for (const cells of ['.*.^', '.*.*.^', '.*.!^'])
      expect(playLevel(id, createCorridor(cells), '400R').player.outcome).toBe('dead')
  })

  test('the box is resized with its feet fixed, and the movement is unchanged', () => {
    const big = playLevel(id, createCorridor(`*${'.'.repeat(30)}`), '40R 200- 90J')
    expect(big.player.height).toBe(big.simulation.traits.bigHeight)
    expect(big.feet.y).toBeCloseTo(4)
    expect(big.getSeries('vy').slice(-90)).toEqual(playLevel(id, FLAT_LEVEL_ROWS, '90J').getSeries('vy'))
  })
})

test('in classic, Big is 32 × 64 and invincibility lasts 400 ticks', () => {
  const grown = playLevel('classic', createCorridor('*..'), '30R')
  expect([grown.simulation.traits.width, grown.player.height]).toEqual([32, 64])
  const { ticks, findFirstTick, player } = playLevel('classic', createCorridor('*.!'), '900R', {
    set: { transformTicks: 0 },
  })
  expect(player.outcome).toBe('dead')
  expect(ticks.length - findFirstTick(({ power }, index) => power === 'small' && index > 5)).toBe(400)
})

test('the player is frozen during a transformation, and resumes at the same speed', () => {
  const { ticks, findFirstTick } = playLevel('asymmetric', createCorridor('...*.....'), '70R')
  const grown = findFirstTick(({ power }) => power === 'big') - 1
  expect(ticks[grown + 20]).toEqual(ticks[grown])
  expect(ticks[grown + 21].x).toBeCloseTo(ticks[grown].x + 8 / 60)
})

test('growth waits for headroom', () => {
  const { ticks, findFirstTick } = playLevel('asymmetric', createCorridor('.*......', '.#####'), '90R')
  const { x } = ticks[findFirstTick(({ power }) => power === 'big') - 1]
  expect(x).toBeGreaterThanOrEqual(6)
  expect(x).toBeLessThan(6 + 8 / 60)
})

test('Big does not fit a corridor that Small does', () => {
  expect(playLevel('classic', createCorridor('....G', '....#'), '200R').player.outcome).toBe('won')
  expect(playLevel('classic', createCorridor('*...G', '....#'), '200R').player.outcome).toBe('playing')
})

test('a power-up is collected only once', () => {
  expect(playLevel('asymmetric', createCorridor('.*..'), '80R 80L 80R').lastTick.power).toBe('big')
})
