import { expect, test } from 'vitest'
import { JUMP, LEFT } from '../physics/buttons'
import { ButtonLatch } from './button-latch'

function createLatch(...changes: [string, number][]) {
  const latch = new ButtonLatch()
  for (const change of changes) latch.setSourceButtons(...change)
  return latch
}
const sampleTicks = (latch: ButtonLatch, count: number) => Array.from({ length: count }, () => latch.sampleButtons())

test('a press and release between two ticks is held for one tick', () => {
  expect(sampleTicks(createLatch(['Space', JUMP], ['Space', 0]), 2)).toEqual([JUMP, 0])
})

test('a release and press between two ticks is a new press', () => {
  const latch = createLatch(['Space', JUMP])
  latch.sampleButtons()
  latch.setSourceButtons('Space', 0)
  latch.setSourceButtons('Space', JUMP)
  expect(sampleTicks(latch, 3)).toEqual([0, JUMP, JUMP])
})

test('a direction that is released and held again between two ticks is not interrupted', () => {
  const latch = createLatch(['KeyA', LEFT])
  latch.sampleButtons()
  latch.setSourceButtons('KeyA', 0)
  latch.setSourceButtons('KeyA', LEFT)
  expect(sampleTicks(latch, 2)).toEqual([LEFT, LEFT])
})

test('a button is held while any of its keys is, and key repeat is not a press', () => {
  const latch = createLatch(['KeyA', LEFT], ['ArrowLeft', LEFT])
  latch.sampleButtons()
  latch.setSourceButtons('KeyA', 0)
  latch.setSourceButtons('ArrowLeft', LEFT)
  expect(sampleTicks(latch, 2)).toEqual([LEFT, LEFT])
  latch.releaseAll()
  expect(latch.sampleButtons()).toBe(0)
})

test('a suppressed button is reported as released until its next press', () => {
  const latch = createLatch(['Space', JUMP], ['KeyA', LEFT])
  latch.sampleButtons()
  latch.suppressButtons(JUMP)
  expect(sampleTicks(latch, 2)).toEqual([LEFT, LEFT])
  latch.setSourceButtons('Space', 0)
  latch.setSourceButtons('Space', JUMP)
  expect(latch.sampleButtons()).toBe(LEFT | JUMP)
})
