import { expect, test } from 'vitest'
import { DEADLY } from '../level/cells'
import { EPSILON } from '../physics/tolerances'
import type { MotionTraits } from '../physics/model'
import { createTestSimulation } from '../testing/play'
import { CellFlagIndex } from './cell-flag-index'
import { HurtboxBounds } from './hurtbox-bounds'
import { NO_MODE } from './state-box'
import { createBox } from './testing/boxes'

// The hazard is in column 4 of row 1. The body is one cell square, and a cell is 8 units.
const { world } = createTestSimulation('asymmetric', ['P.........', '....^.....', '..........', '##########'])
const mode = { ...NO_MODE, bodyHeight: 1 }

function createHurtbox({ insetX = 0, insetTop = 0 }): HurtboxBounds {
  const traits = { hurtbox: { insetX, insetTop } } as MotionTraits
  return new HurtboxBounds({ traits, tile: 8, hurtbox: { corners: null } }, new CellFlagIndex(world, 1))
}

test('a positive inset shrinks the intersection, and a negative one grows the union', () => {
  expect(createHurtbox({ insetX: 2, insetTop: -4 })).toMatchObject({
    insetX: 0.25,
    insetTop: 0,
    outsetX: 0,
    outsetTop: 0.5,
    exceedsBody: true,
  })
  expect(createHurtbox({ insetX: 2, insetTop: 4 }).exceedsBody).toBe(false)
})

test('selectUnhit removes only the positions at which the intersection overlaps the hazard', () => {
  const box = createBox({ x0: 1, x1: 8, y0: 2, y1: 2, top: 1, bottom: 1, mode })
  const selectUnhit = (insetX: number) => createHurtbox({ insetX }).selectUnhit([1, 8], box, DEADLY)
  expect(selectUnhit(0)).toEqual([1, 3, 5, 8])
  expect(selectUnhit(2)).toEqual([1, 3.25, 4.75, 8])
  expect(selectUnhit(-2)).toEqual([1, 3, 5, 8])
})

test('with a top inset of 0.25, the intersection leaves row 1 when the feet are at 2.75', () => {
  const hurtbox = createHurtbox({ insetTop: 2 })
  const createBoxAt = (y0: number, y1: number) => createBox({ x0: 1, x1: 8, y0, y1, top: 1, bottom: 2, mode })
  expect(hurtbox.findRowBoundary(createBoxAt(2, 3))).toBe(2.75)
  expect(hurtbox.findRowBoundary(createBoxAt(2, 2.75))).toBeNull()
  expect(hurtbox.selectUnhit([1, 8], createBoxAt(2, 2.75), DEADLY)).toEqual([1, 3, 5, 8])
  expect(hurtbox.selectUnhit([1, 8], createBoxAt(2.75, 3), DEADLY)).toEqual([1, 8])
})

test('getOuterFlags includes the cells that only the union overlaps', () => {
  const besideHazard = createBox({ x0: 2, x1: 2.875, y0: 2, y1: 2, top: 1, bottom: 1, mode })
  const belowHazard = createBox({ x0: 4, x1: 4, y0: 3, y1: 3, top: 2, bottom: 2, mode })
  expect([-1, -2].map((insetX) => createHurtbox({ insetX }).getOuterFlags(besideHazard))).toEqual([0, DEADLY])
  expect([0, -1].map((insetTop) => createHurtbox({ insetTop }).getOuterFlags(belowHazard))).toEqual([0, DEADLY])
})

test('selectHit uses the body, or keeps every position if the hurtbox exceeds the body', () => {
  const box = createBox({ x0: 1, x1: 8, y0: 2, y1: 2, top: 1, bottom: 1, mode })
  expect(createHurtbox({ insetX: 2 }).selectHit([1, 8], box, DEADLY)).toEqual([3 + EPSILON, 5 - EPSILON])
  expect(createHurtbox({ insetX: -2 }).selectHit([1, 8], box, DEADLY)).toEqual([1, 8])
})
