import { expect, test } from 'vitest'
import { getCameraFrame, followPlayer } from './camera'

const VIEW = { width: 30, height: 20 }
const LARGE_LEVEL = { width: 500, height: 500 }
const CENTRE = { x: 100, y: 100 }

test('the camera does not move within the dead zone, or while the whole level is visible', () => {
  expect(followPlayer(CENTRE, { x: 101, y: 102 }, VIEW, LARGE_LEVEL, 1)).toEqual(CENTRE)
  expect(followPlayer({ x: 14, y: 9 }, { x: 27, y: 1 }, VIEW, { width: 28, height: 18 }, 1)).toEqual({ x: 14, y: 9 })
})

test('smoothing is independent of the frame rate, and the player stays in view', () => {
  const target = { x: 108, y: 100 }
  const afterTwoFrames = followPlayer(
    followPlayer(CENTRE, target, VIEW, LARGE_LEVEL, 0.01),
    target,
    VIEW,
    LARGE_LEVEL,
    0.01,
  )
  expect(afterTwoFrames.x).toBeGreaterThan(100)
  expect(afterTwoFrames.x).toBeCloseTo(followPlayer(CENTRE, target, VIEW, LARGE_LEVEL, 0.02).x, 9)
  expect(followPlayer(CENTRE, { x: 400, y: 100 }, VIEW, LARGE_LEVEL, 0.001).x).toBeGreaterThan(385)
})

test('the camera converges at a corner of the level', () => {
  let centre = CENTRE
  const getNextCentre = () => followPlayer(centre, { x: 0.5, y: 499.5 }, VIEW, LARGE_LEVEL, 1 / 60)
  for (let frame = 0; frame < 200; frame++) centre = getNextCentre()
  expect(getNextCentre()).toEqual(centre)
  expect([centre.x, centre.y]).toEqual([expect.closeTo(13, -0.5), expect.closeTo(491, -0.5)])
})

test('a game’s camera stops at the edges, and centres a level that is too small', () => {
  expect(getCameraFrame({ x: 3, y: 5 }, VIEW, { width: 100, height: 10 })).toEqual({ x: 0, y: -5, ...VIEW })
  expect(getCameraFrame({ x: 50, y: 499 }, VIEW, LARGE_LEVEL)).toEqual({ x: 35, y: 480, ...VIEW })
})
