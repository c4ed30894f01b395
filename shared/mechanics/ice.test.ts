import { describe, expect, test } from 'vitest'
import { MODELS } from '../physics/models'
import { PRESETS } from '../physics/presets'
import { playLevel } from '../testing/play'

const createRows = (floor: string) => [`${'.'.repeat(30)}P${'.'.repeat(30)}`, floor.repeat(61)]

describe.each(Object.keys(MODELS))('in the %s model', (model) => {
  const preset = PRESETS.find((profile) => profile.model === model)!
  const play = (floor: string, inputs: string, settings = {}) =>
    playLevel(preset.id, createRows(floor), inputs, { settings })

  test.each([
    [{}, 0.15],
    [{ iceTraction: 0.5 }, 0.5],
  ])('with %j, the first change of vx is %d of that on the ground', (settings, expectedRatio) => {
    const getFirstSpeed = (floor: string) => Number(play(floor, '10R', settings).getSeries('vx').find(Boolean))
    expect(getFirstSpeed('_') / getFirstSpeed('#')).toBeCloseTo(expectedRatio, 9)
  })

  test('a traction of 1 moves the player as the ground does', () => {
    const inputs = '40R 10- 30L 20-'
    expect(play('_', inputs, { iceTraction: 1 }).lastTick.x).toBeCloseTo(play('#', inputs).lastTick.x, 9)
  })

  test('stopping takes more ticks than on the ground', () => {
    const getStopTick = (floor: string) => play(floor, '90R 600-').findFirstTick(({ vx }, index) => index >= 90 && !vx)
    expect(getStopTick('_')).toBeGreaterThan(getStopTick('#'))
  })

  test('a standing jump is unchanged', () => {
    expect(play('_', '30J').ticks).toEqual(play('#', '30J').ticks)
  })
})
