import { expect, it } from 'vitest'
import { getPathBounds, PathTimeline } from '../level/path'
import type { Shape } from '../level/shapes'
import {
  appendStop,
  convertPathToStops,
  convertStopsToPath,
  createStops,
  getEditableStops,
  getPathMode,
  getPathSpeed,
  insertStop,
  removeStop,
  reverseStops,
  setPathMode,
  setPathSpeed,
  updateShapeStops,
  updateStop,
} from './path-stops'

const STOPS = createStops(
  [
    { x: 0, y: 0, waitSeconds: 1 },
    { x: 4, y: 0 },
  ],
  'backAndForth',
  2,
)
/** Has unequal speeds, an arc, an easing, and waits in the middle and at the end. */
const IRREGULAR_SHAPE: Shape = {
  role: 'oneWay',
  x: 0,
  y: 0,
  width: 1,
  height: 1,
  path: [
    { x: 0, y: 0, seconds: 1, easing: 'easeIn' },
    { x: 3, y: 0, seconds: 0.5 },
    { x: 3, y: 0, seconds: 4, arcDegrees: 90 },
    { x: 3, y: 2, seconds: 2 },
    { x: 0, y: 0, seconds: 1.5 },
  ],
}

function sampleOffsets({ path, offsetSeconds }: Shape, direction = 1) {
  const timeline = new PathTimeline(path!, 60, offsetSeconds)
  const offsets = Array.from({ length: 80 }, (_, index) => timeline.getOffset(direction * index * 7))
  return offsets.map(({ x, y }) => [x, y].map((value) => Math.round(value * 1e6) || 0))
}

it('a wait is saved as a leg to an equal offset', () => {
  expect(convertStopsToPath(STOPS)).toEqual([
    { x: 0, y: 0, seconds: 1 },
    { x: 0, y: 0, seconds: 2 },
    { x: 4, y: 0, seconds: 2 },
  ])
})

it('an edit that changes nothing keeps the position on every tick', () => {
  expect(sampleOffsets(updateShapeStops(IRREGULAR_SHAPE, (stops) => stops))).toEqual(sampleOffsets(IRREGULAR_SHAPE))
})

it('a reversed path runs backward in time', () => {
  const shape = { ...IRREGULAR_SHAPE, path: IRREGULAR_SHAPE.path!.slice(0, -1) }
  expect(sampleOffsets(updateShapeStops(shape, reverseStops))).toEqual(sampleOffsets(shape, -1))
})

it('moving a stop keeps the speed of each leg', () => {
  const stops = updateStop(convertPathToStops(IRREGULAR_SHAPE.path!), 1, { x: 3, y: -4 })
  expect(stops.map(({ seconds }) => seconds)).toEqual([expect.closeTo(5 / 3), expect.closeTo(12), 2])
})

it('a stop cannot be moved onto its neighbour, or removed from a pair', () => {
  expect(updateStop(STOPS, 1, { x: 0 })).toEqual(STOPS)
  expect(removeStop(STOPS, 1)).toEqual(STOPS)
})

it('a path that goes back and forth still does after each edit, at the same speed', () => {
  const inserted = insertStop(STOPS, 1, { x: 2, y: -2 })
  const moved = updateStop(inserted, 1, { y: -3, waitSeconds: 2 })
  for (const stops of [inserted, moved, appendStop(moved)]) {
    expect(getPathMode(stops)).toBe('backAndForth')
    expect(getPathSpeed(stops)).toBeCloseTo(2)
  }
  expect(moved[3]).toMatchObject({ x: 2, y: -3, waitSeconds: 2 })
  expect(convertStopsToPath(removeStop(moved, 1))).toEqual(convertStopsToPath(STOPS))
})

it.each(['backAndForth', 'loop', 'circle'] as const)(
  'every mode converts to %s, and is recognised in the file',
  (mode) => {
    for (const previousMode of ['backAndForth', 'loop', 'circle'] as const) {
      const stops = convertPathToStops(convertStopsToPath(setPathMode(setPathMode(STOPS, previousMode), mode)))
      expect(getPathMode(stops)).toBe(mode)
      expect(getPathSpeed(stops)).toBeCloseTo(2)
      expect(getEditableStops(stops)[1]).toMatchObject({ x: 4, y: 0 })
    }
  },
)

it('a circle has the first two stops as its diameter', () => {
  expect(getPathBounds(convertStopsToPath(setPathMode(STOPS, 'circle')))).toEqual({ x: 0, y: expect.closeTo(-2), width: 4, height: expect.closeTo(4) })
})

it('a speed changes the legs and not the waits', () => {
  expect(convertStopsToPath(setPathSpeed(STOPS, 8)).map(({ seconds }) => seconds)).toEqual([1, 0.5, 0.5])
})
