import { clamp } from '../../numbers'
import { INTERPOLATIONS, LOOP_MODES, type AnimationKey, type AnimationTrack } from './read-animation'

// The value of an animation track at a time, as Godot interpolates it.

const BISECTION_STEPS = 24

const interpolate = (from: number, to: number, weight: number) => from + (to - from) * weight

export function getBezierValue(a: number, b: number, c: number, d: number, weight: number): number {
  const rest = 1 - weight
  return a * rest ** 3 + 3 * b * rest ** 2 * weight + 3 * c * rest * weight ** 2 + d * weight ** 3
}

/** Godot's `ease`: a positive `exponent` eases in or out, a negative one both, and 0 holds the value. */
function applyEasing(weight: number, exponent: number): number {
  if (exponent > 0) return exponent < 1 ? 1 - (1 - weight) ** (1 / exponent) : weight ** exponent
  if (exponent === 0) return 0
  return weight < 0.5 ? (2 * weight) ** -exponent / 2 : 1 - (2 - 2 * weight) ** -exponent / 2
}

/** The Barry-Goldman spline through four `values` at `times`, between the second and the third. */
function interpolateCubic(values: number[], times: number[], time: number): number {
  const blend = (a: number, b: number, first: number, last: number) =>
    times[last] === times[first] ? a : interpolate(a, b, (time - times[first]) / (times[last] - times[first]))
  const [before, between, after] = [0, 1, 2].map((index) => blend(values[index], values[index + 1], index, index + 1))
  return blend(blend(before, between, 0, 2), blend(between, after, 1, 3), 1, 2)
}

function sampleBezier(from: AnimationKey, to: AnimationKey, time: number): number {
  const [, , outTime, outValue] = from.handles!
  const [inTime, inValue] = to.handles!
  let weight = 0
  for (let step = 1; step <= BISECTION_STEPS; step++) {
    const next = weight + 2 ** -step
    if (getBezierValue(from.time, from.time + outTime, to.time + inTime, to.time, next) <= time) weight = next
  }
  return getBezierValue(from.value[0], from.value[0] + outValue, to.value[0] + inValue, to.value[0], weight)
}

/** Returns the value of `track` as a function of the time in its animation. It must have a key within that time. */
export function createTrackSampler(track: AnimationTrack): (time: number) => number[] {
  const { seconds, loopMode } = track.animation
  const keys = track.keys.filter(({ time }, index) => index === 0 || time <= seconds + 1e-5)
  const isAngle = track.interpolation >= INTERPOLATIONS.linearAngle
  const isCubic = track.interpolation === INTERPOLATIONS.cubic || track.interpolation === INTERPOLATIONS.cubicAngle

  /** An `index` outside `keys` continues the loop. */
  function getKey(index: number): AnimationKey {
    const cycle = Math.floor(index / keys.length)
    if (!cycle || !track.wraps || keys[0].handles) return keys[clamp(index, 0, keys.length - 1)]
    if (loopMode === LOOP_MODES.repeat) {
      const key = keys[index - cycle * keys.length]
      return { ...key, time: key.time + cycle * seconds }
    }
    const key = keys[clamp(index < 0 ? -1 - index : 2 * keys.length - 1 - index, 0, keys.length - 1)]
    return { ...key, time: (index < 0 ? 0 : 2 * seconds) - key.time }
  }

  let index = -1
  return (time) => {
    while (index >= 0 && keys[index].time > time + 1e-6) index--
    while (index + 1 < keys.length && keys[index + 1].time <= time + 1e-6) index++
    const neighbours = [-1, 0, 1, 2].map((offset) => getKey(index + offset))
    const [, from, to] = neighbours
    if (to.time <= from.time) return from.value
    if (from.handles) return [sampleBezier(from, to, time)]
    if (track.interpolation === INTERPOLATIONS.nearest) return from.value
    const weight = applyEasing(clamp((time - from.time) / (to.time - from.time), 0, 1), from.transition)
    return from.value.map((start, component) => {
      const values = neighbours.map(({ value }) => value[component] ?? start)
      // An angle takes the shorter way round.
      const unwrap = (value: number, previous: number) =>
        value - 2 * Math.PI * Math.round((value - previous) / (2 * Math.PI))
      if (isAngle)
        for (const [target, source] of [
          [0, 1],
          [2, 1],
          [3, 2],
        ])
          values[target] = unwrap(values[target], values[source])
      if (!isCubic) return interpolate(start, values[2], weight)
      const times = neighbours.map((key) => key.time)
      return interpolateCubic(values, times, interpolate(from.time, to.time, weight))
    })
  }
}
