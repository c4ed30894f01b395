import { expandRegion, getRegionBetween } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { convertTilesToCells, formatLength } from '../../level/tile-units'
import type { Mover } from '../../mechanics/mover'
import { formatShape } from '../diagnosis/format'
import type { Miss } from '../diagnosis/miss'
import type { ReachabilityQuestion } from '../diagnosis/nearest-miss'
import { isMovingHazard } from '../diagnosis/sampling-simulation'
import { findRide, listMoversIn } from '../route/rides'
import type { LevelFixCandidate } from './level-fix-candidates'

const EXTENSION_LENGTHS_TILES = [0.5, 1, 1.5, 2, 3, 4, 6, 8]
/** Fractions of the period. */
const PHASE_SHIFTS = [1 / 2, 1 / 4, 3 / 4, 1 / 8, 3 / 8, 5 / 8, 7 / 8]
const HAZARD_MARGIN_TILES = 2
const MAX_HAZARD_COUNT = 3
// The ranks of these edits, as numbers of changed cells.
const PHASE_SHIFT_SIZE = 0.01
const SIZE_PER_EXTENDED_CELL = 0.1
const HAZARD_REMOVAL_SIZE = 0.9

/** Moves the waypoints that are furthest along `axis`, a unit vector, by `length`. The period stays the same. */
function extendPath(shape: Shape, axis: Point, length: number): Shape {
  const project = ({ x, y }: Point) => x * axis.x + y * axis.y
  const furthest = Math.max(...shape.path!.map(project))
  const path = shape.path!.map((waypoint) =>
    project(waypoint) < furthest
      ? waypoint
      : { ...waypoint, x: waypoint.x + axis.x * length, y: waypoint.y + axis.y * length },
  )
  return { ...shape, path }
}

/** The directions toward `cell` in which the path of `shape` already leads. */
function listExtensionAxes(shape: Shape, from: Point, cell: Point): Point[] {
  const varies = (axis: 'x' | 'y') => shape.path!.some((waypoint) => waypoint[axis] !== shape.path![0][axis])
  const axes = [
    { x: varies('x') ? Math.sign(cell.x - from.x) : 0, y: 0 },
    { x: 0, y: varies('y') ? Math.sign(cell.y - from.y) : 0 },
  ]
  return axes.filter(({ x, y }) => x !== 0 || y !== 0)
}

/** Edits of the paths and phases of the platforms that `miss` is between, and of the moving hazards near it. */
export function listPathFixCandidates({ simulation }: ReachabilityQuestion, miss: Miss): LevelFixCandidate[] {
  const { world, tickRate } = simulation
  const { from, to } = miss
  const candidates: LevelFixCandidate[] = []
  function addCandidate({ shapeIndex: index }: Mover, text: string, shape: Shape | null, size: number): void {
    candidates.push({ fix: { text, changes: [], shapeChange: { index, shape } }, size, bypassesMiss: false })
  }
  function addPhaseShifts(mover: Mover): void {
    const { shape, timeline } = mover
    for (const fraction of shape.pathTrigger ? [] : PHASE_SHIFTS) {
      const shiftSeconds = Number(((fraction * timeline.periodTicks) / tickRate).toFixed(2))
      const offsetSeconds = Number(((shape.offsetSeconds ?? 0) + shiftSeconds).toFixed(6))
      const text = `Shift the phase of ${formatShape(shape)} by ${shiftSeconds} s`
      addCandidate(mover, text, { ...shape, offsetSeconds }, PHASE_SHIFT_SIZE)
    }
  }
  function addExtensions(mover: Mover, cell: Point, otherCell: Point): void {
    for (const axis of listExtensionAxes(mover.shape, cell, otherCell))
      for (const length of EXTENSION_LENGTHS_TILES.map((tileCount) => convertTilesToCells(tileCount, world))) {
        const text = `Lengthen the path of ${formatShape(mover.shape)} by ${formatLength(length, world)}`
        addCandidate(mover, text, extendPath(mover.shape, axis, length), length * SIZE_PER_EXTENDED_CELL)
      }
  }

  const source = findRide(simulation, from)?.mover
  const target = to.requiresLanding ? findRide(simulation, to)?.mover : undefined
  if (source && target && source !== target) addPhaseShifts(target)
  if (source) addExtensions(source, from, to)
  if (target) addExtensions(target, to, from)

  const surroundings = expandRegion(getRegionBetween(from, to), convertTilesToCells(HAZARD_MARGIN_TILES, world))
  const hazards = listMoversIn(simulation, surroundings)
    .filter(({ shape }) => isMovingHazard(shape))
    .slice(0, MAX_HAZARD_COUNT)
  for (const hazard of hazards) {
    // A phase matters only relative to another.
    if (source ?? target ?? hazards.length > 1) addPhaseShifts(hazard)
    addCandidate(hazard, `Remove ${formatShape(hazard.shape)}`, null, HAZARD_REMOVAL_SIZE)
  }
  return candidates
}
