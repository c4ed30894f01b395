import { describe, expect, it } from 'vitest'
import { getLegLength, getLegPoint, getPathBounds, PathTimeline } from './path'
import type { Easing, Waypoint } from './shapes'

const createShuttle = (leg: Partial<Waypoint> = {}): Waypoint[] => [
  { x: 0, y: 0, seconds: 2, ...leg },
  { x: 8, y: 0, seconds: 1 },
]

describe('PathTimeline', () => {
  it('interpolates each leg, and wraps in both directions', () => {
    const timeline = new PathTimeline(createShuttle(), 60)
    expect(timeline.periodTicks).toBe(180)
    expect([0, 30, 120, 150, 180, -30].map((tick) => timeline.getOffset(tick).x)).toEqual([0, 2, 8, 4, 0, 4])
  })

  it('starts offsetSeconds into the loop', () => {
    expect(new PathTimeline(createShuttle(), 60, 0.5).getOffset(0).x).toBe(2)
    expect(new PathTimeline(createShuttle(), 60, -1).getOffset(0).x).toBe(8)
  })

  it('gives a leg at least one tick', () => {
    expect(new PathTimeline(createShuttle({ seconds: 0 }), 60).periodTicks).toBe(61)
  })

  it.each<[Easing, number]>([
    ['linear', 2],
    ['easeIn', 0.5],
    ['easeOut', 3.5],
    ['easeInOut', 1],
  ])('is at the expected offset a quarter into a leg with %s', (easing, x) => {
    expect(new PathTimeline(createShuttle({ easing }), 60).getOffset(30)).toEqual({ x, y: 0 })
  })
})

describe('an arc', () => {
  it('turns clockwise on the screen for positive arcDegrees', () => {
    const [from, to] = createShuttle({ arcDegrees: 180 })
    for (const fraction of [0, 0.1, 0.5, 0.8, 1]) {
      expect(getLegPoint(from, to, fraction).x).toBeCloseTo(4 - 4 * Math.cos(fraction * Math.PI), 12)
      expect(getLegPoint(from, to, fraction).y).toBeCloseTo(-4 * Math.sin(fraction * Math.PI), 12)
    }
    expect(getLegLength(from, to)).toBeCloseTo(4 * Math.PI, 12)
  })

  it.each([-350, -200, -90, -1, 0.001, 45, 180, 300])('of %d degrees has tight bounds', (arcDegrees) => {
    const path: Waypoint[] = [
      { x: 1, y: -1, seconds: 100, arcDegrees },
      { x: 3, y: 0.5, seconds: 1 },
    ]
    const timeline = new PathTimeline(path, 60)
    const offsets = Array.from({ length: timeline.periodTicks }, (_, tick) => timeline.getOffset(tick))
    const [xs, ys] = [offsets.map(({ x }) => x), offsets.map(({ y }) => y)]
    const { x, y, width, height } = getPathBounds(path)
    expect(x).toBeCloseTo(Math.min(...xs), 4)
    expect(y).toBeCloseTo(Math.min(...ys), 4)
    expect(x + width).toBeCloseTo(Math.max(...xs), 4)
    expect(y + height).toBeCloseTo(Math.max(...ys), 4)
  })
})
