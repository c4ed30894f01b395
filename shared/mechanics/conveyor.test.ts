import { describe, expect, test } from 'vitest'
import { MODELS } from '../physics/models'
import { PRESETS } from '../physics/presets'
import { getProfileScale } from '../physics/profile'
import { playLevel } from '../testing/play'

const createRows = (floor: string) => [`${'.'.repeat(30)}P${'.'.repeat(30)}`, floor.repeat(61)]

describe.each(Object.keys(MODELS))('in the %s model', (model) => {
  const preset = PRESETS.find((profile) => profile.model === model)!
  const { tile } = getProfileScale(preset)
  const play = (floor: string, inputs: string, settings = {}) =>
    playLevel(preset.id, createRows(floor), inputs, { settings })

  test.each([
    ['>', {}, 3],
    ['<', {}, -3],
    ['>', { conveyorSpeed: 7.5 }, 7.5],
  ])('%s with %j carries a standing player at %d tiles/s', (floor, settings, expectedSpeed) => {
    const { simulation, start, lastTick } = play(floor, '30-', settings)
    expect((lastTick.x - start.x) / tile).toBeCloseTo((expectedSpeed * 30) / simulation.tickRate, 9)
    expect(lastTick).toMatchObject({ vx: 0, y: start.y })
  })

  test('the carry adds to a run without changing vx', () => {
    const [onBelt, onGround] = [play('<', '30R'), play('#', '30R')]
    expect(onBelt.getSeries('vx')).toEqual(onGround.getSeries('vx'))
    expect((onBelt.lastTick.x - onGround.lastTick.x) / tile).toBeCloseTo(-90 / onBelt.simulation.tickRate, 9)
  })

  test('an airborne player is not carried', () => {
    const { ticks } = play('>', '12J')
    expect(ticks[11].y).toBeLessThan(ticks[2].y)
    expect(ticks[11].x).toBe(ticks[2].x)
  })
})
