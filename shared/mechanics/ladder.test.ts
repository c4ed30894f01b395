import { describe, expect, test } from 'vitest'
import { PRESETS } from '../physics/presets'
import { playLevel } from '../testing/play'

const TOWER = ['.....', '.....', '.....', '##H##', ...Array(8).fill('..H..'), '.PH..', '#####']
const ON_TOP = ['...', '.P.', '#H#', '.H.', '.H.', '.H.', '###']

describe.each(PRESETS)('$id', ({ id, values }) => {
  const inputsToLadder = `${playLevel(id, TOWER, '60R').findFirstTick(({ x }) => x / Number(values.tileSize) > 1.5)}R`

  test('climbs at its ladder speed, through a gap one tile wide, and stands on top', () => {
    const { ticks, feet, lastTick } = playLevel(id, TOWER, `${inputsToLadder} 400U`)
    expect(ticks.filter(({ climbing }) => climbing)[5].vy).toBeCloseTo(-Number(values.ladderSpeed))
    expect(feet.y).toBeCloseTo(3)
    expect(lastTick.grounded).toBe(true)
  })

  test('stays at rest on a ladder, and jumps off it', () => {
    const hanging = playLevel(id, TOWER, `${inputsToLadder} 30U 30-`)
    expect(hanging.lastTick).toMatchObject({ climbing: true, y: hanging.ticks.at(-31)!.y })
    const { lastTick } = playLevel(id, TOWER, `${inputsToLadder} 30U 5UJ`)
    expect(lastTick.climbing).toBeUndefined()
    expect(lastTick.vy).toBeLessThan(0)
  })

  test('stands on a ladder’s top as on a one-way floor, and climbs down from it', () => {
    expect(playLevel(id, ON_TOP, '30-').feet.y).toBeCloseTo(2)
    const { feet, lastTick } = playLevel(id, ON_TOP, '200D')
    expect(feet.y).toBeCloseTo(6)
    expect(lastTick).toMatchObject({ grounded: true })
    expect(lastTick.climbing).toBeUndefined()
  })

  test('passes a ladder unless up or down is held', () => {
    expect(playLevel(id, TOWER, '120R').getSeries('climbing')).not.toContain(true)
  })

  test('is launched at its spring speed by coming down into a spring, and not by walking into one', () => {
    const { ticks, findFirstTick } = playLevel(id, ['P', '.', '.', 'S', '#'], '60-')
    expect(ticks[findFirstTick(({ vy }) => vy < 0) - 1]).toMatchObject({ vy: -values.springSpeed, grounded: false })
    expect(playLevel(id, ['....', 'P.S.', '####'], '90R').maxRise).toBe(0)
  })
})

test('up attaches a falling player to a ladder, and moving off its side detaches it', () => {
  const rows = ['P..', ...Array(12).fill('H..'), '###']
  expect(playLevel('asymmetric', rows, '60D 1J 30- 1U 20-').lastTick.climbing).toBe(true)
  expect(playLevel('asymmetric', rows, '30D 60R').feet.y).toBe(13)
})

test('releasing jump does not cut a spring’s launch', () => {
  const rows = ['...', 'PS.', '###']
  const playSpringLaunch = (after: string) =>
    playLevel('modern', rows, `9R 1J 24- 20${after}`, { set: { apexSpeed: 0 } })
  expect(playSpringLaunch('-').maxRise).toBeGreaterThan(5)
  expect(playSpringLaunch('-').maxRise).toBe(playSpringLaunch('J').maxRise)
})
