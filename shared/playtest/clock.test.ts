import { expect, test } from 'vitest'
import { TickClock } from './clock'

test.each([30, 59.94, 60, 144])('ten seconds at %d frames per second are 600 ticks', (fps) => {
  const clock = new TickClock()
  const frames = Math.round(10 * fps)
  let ticks = 0
  for (let frame = 0; frame < frames; frame++) ticks += clock.advance(10 / frames, 60)
  expect(ticks + clock.progress).toBeCloseTo(600, 6)
})

test('a long frame is clamped to 0.1 s', () => {
  expect(new TickClock().advance(3600, 60)).toBe(6)
})
