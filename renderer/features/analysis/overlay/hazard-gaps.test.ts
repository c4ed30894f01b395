import { expect, test } from 'vitest'
import type { Shape } from '@shared/level/shapes'
import { subtractLowHazards } from './hazard-gaps'

const FLOOR = { x0: 0, y0: 5, x1: 10, y1: 5 }
const SPIKE: Shape = { role: 'hazard', x: 2, y: 4.5, width: 1, height: 0.5 }
const listSpans = (...shapes: Shape[]) => subtractLowHazards(FLOOR, shapes).map(({ x0, x1 }) => [x0, x1].join('-'))

test('a bar is interrupted at each low hazard that stands on it', () => {
  expect(listSpans({ ...SPIKE, x: 9.5 }, SPIKE, { ...SPIKE, x: 2.5 })).toEqual(['0-2', '3.5-9.5'])
})

test.each<[string, Partial<Shape>]>([
  ['above the bar', { y: 3 }],
  ['under the floor', { y: 5 }],
  ['tall', { y: 2, height: 3 }],
  ['water', { role: 'water' }],
])('a shape that is %s leaves the bar whole', (_, fields) => {
  expect(listSpans({ ...SPIKE, ...fields })).toEqual(['0-10'])
})
