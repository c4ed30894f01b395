import { dequal } from 'dequal'
import type { Point } from '../../level/level'
import { POSITION_UNITS_PER_PIXEL, type NodeState, type NodeTrack, type Observation } from '../observation'
import { findLoop, isStationary, type Loop } from './find-loop'

/** Deferred calls and awaited frames have built the scene by this tick. */
export const SETTLE_TICK = 3

/** What a collision shape or a tile layer does while the player is away. */
export interface Behaviour {
  state: NodeState
  /** On the first tick. */
  position: Point
  /** `irregular` is any other change: rotation, resizing or removal. */
  motion: 'still' | 'toggled' | 'aperiodic' | 'irregular' | Loop
}

/** The position on each tick up to `tickCount`. */
export function listPositions({ moves }: NodeTrack, tickCount: number): Point[] {
  let index = 0
  return Array.from({ length: tickCount + 1 }, (_, tick) => {
    while (moves[index + 3] <= tick) index += 3
    return { x: moves[index + 1] / POSITION_UNITS_PER_PIXEL, y: moves[index + 2] / POSITION_UNITS_PER_PIXEL }
  })
}

/** The states from `SETTLE_TICK` to `lastTick`, without their ticks. */
function listSettledStates({ states }: NodeTrack, lastTick = Infinity): NodeState[] {
  const firstIndex = states.findLastIndex(({ tick }) => tick <= SETTLE_TICK)
  return states
    .slice(firstIndex)
    .filter(({ tick }) => tick <= lastTick)
    .map((state) => ({ ...state, tick: 0 }))
}

/** The tracks of the nodes that exist at `SETTLE_TICK`, by path. */
export function indexTracks({ tracks }: Observation): Map<string, NodeTrack> {
  const isPresent = ({ states, moves, removalTick = Infinity }: NodeTrack) =>
    states[0].tick <= SETTLE_TICK && removalTick > SETTLE_TICK && moves.length > 0
  return new Map(tracks.filter(isPresent).map((track) => [track.nodePath, track]))
}

export function describeBehaviour(track: NodeTrack, tickCount: number): Behaviour {
  const [state, ...laterStates] = listSettledStates(track)
  const positions = listPositions(track, track.moves.at(-3)! <= SETTLE_TICK ? SETTLE_TICK : tickCount)
  const position = positions[SETTLE_TICK]
  const isStill = isStationary(positions.slice(SETTLE_TICK))
  const { isDisabled, isOneWay, collisionLayer } = state
  const keepsGeometry = laterStates.every((later) =>
    dequal({ ...later, isDisabled, isOneWay, collisionLayer }, { ...state, isOneWay, collisionLayer }),
  )
  if (track.removalTick !== undefined || !keepsGeometry) return { state, position, motion: 'irregular' }
  if (laterStates.length) return { state, position, motion: isStill ? 'toggled' : 'irregular' }
  if (isStill) return { state, position, motion: 'still' }
  const loop = findLoop(positions, SETTLE_TICK)
  return { state, position: loop?.positions[0] ?? position, motion: loop ?? 'aperiodic' }
}

/** Whether two runs of a node differ between `SETTLE_TICK` and `lastTick`. */
function differsBetweenRuns(track: NodeTrack, otherTrack: NodeTrack | undefined, lastTick: number): boolean {
  if (!otherTrack) return true
  const isRemoved = ({ removalTick = Infinity }: NodeTrack) => removalTick <= lastTick
  if (isRemoved(track) !== isRemoved(otherTrack)) return true
  if (!dequal(listSettledStates(track, lastTick), listSettledStates(otherTrack, lastTick))) return true
  if (dequal(track.moves, otherTrack.moves)) return false
  const otherPositions = listPositions(otherTrack, lastTick)
  return listPositions(track, lastTick).some(
    (position, tick) => tick >= SETTLE_TICK && !isStationary([position, otherPositions[tick]]),
  )
}

/** The paths of the nodes of `baseline` that act differently in `run`, while both last. */
export function listDifferingPaths(baseline: Observation, run: Observation): string[] {
  const lastTick = Math.min(run.tickCount, baseline.tickCount)
  if (lastTick < SETTLE_TICK) return []
  const tracks = indexTracks(run)
  return [...indexTracks(baseline)]
    .filter(([path, track]) => differsBetweenRuns(track, tracks.get(path), lastTick))
    .map(([path]) => path)
}
