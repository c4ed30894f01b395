import { DEADLY, FLOOR, HURT } from '../../level/cells'
import { expandRegion, getRegionBetween, intersectRegions } from '../../level/geometry'
import type { Point } from '../../level/level'
import { getShapeBounds, moveShape, type Shape } from '../../level/shapes'
import { convertTilesToCells, formatLength } from '../../level/tile-units'
import { createShapeObstacles, getShapeFlags } from '../../physics/create-obstacles'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { getGroundPoint, listFootholdsFrom } from '../diagnosis/connected-ground'
import { formatShape } from '../diagnosis/format'
import { getRegionDistance } from '../diagnosis/ledges'
import type { Miss } from '../diagnosis/miss'
import type { ReachabilityQuestion } from '../diagnosis/nearest-miss'
import type { LevelFixCandidate } from './level-fix-candidates'

const EDIT_LENGTHS_TILES = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8]
/** A shape in the way is moved by at most this much. */
const MAX_OBSTACLE_MOVE_TILES = 2
const MAX_OBSTACLE_SHAPES = 4
const OBSTACLE_MARGIN_TILES = 3
/** Removing a shape ranks as changing at least this many cells, so that smaller edits of it come first. */
const MIN_REMOVAL_SIZE = 3

/** Moves the side of `shape` that faces `side`, a unit vector along one axis, outward by `length`. */
function stretchShape(shape: Shape, side: Point, length: number): Shape {
  const bounds = getShapeBounds(shape)
  if (!('points' in shape)) {
    const [x, y] = [bounds.x + Math.min(0, side.x) * length, bounds.y + Math.min(0, side.y) * length]
    const size = { width: bounds.width + Math.abs(side.x) * length, height: bounds.height + Math.abs(side.y) * length }
    return { ...shape, x, y, ...size }
  }
  const [centreX, centreY] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2]
  const points = shape.points.map(([x, y]) =>
    (x - centreX) * side.x + (y - centreY) * side.y > 0
      ? ([x + side.x * length, y + side.y * length] as const)
      : ([x, y] as const),
  )
  return { ...shape, points }
}

/** Moves the top of `shape` up by `length`. One that is too thin to be stretched moves as a whole. */
function raiseShape(shape: Shape, length: number): Shape {
  const { height } = getShapeBounds(shape)
  const isThick = shape.role !== 'oneWay' && height > Math.max(1, -2 * length)
  return isThick ? stretchShape(shape, { x: 0, y: -1 }, length) : moveShape(shape, 0, -length)
}

function supportsPoint(shape: Shape, index: number, { x, y }: Point): boolean {
  if (shape.path || !(getShapeFlags(shape) & FLOOR)) return false
  return createShapeObstacles(shape, index).some(
    ({ polygon }) => x >= polygon.minX && x <= polygon.maxX && Math.abs(polygon.top.getValue(x) - y) < MIN_PENETRATION,
  )
}

/** Edits of the shapes without a path at the take-off, at the landing and in the way, that might resolve `miss`. */
export function listShapeFixCandidates({ terrain, simulation }: ReachabilityQuestion, miss: Miss): LevelFixCandidate[] {
  const { world } = simulation
  const { shapes } = terrain
  const { from, to } = miss
  const direction = Math.sign(to.x - from.x) || 1
  const candidates: LevelFixCandidate[] = []

  function addSeries(
    index: number,
    getText: (name: string) => string,
    edit: (shape: Shape, length: number) => Shape,
    maxTiles = Infinity,
  ) {
    if (index < 0) return
    for (const tileCount of EDIT_LENGTHS_TILES.filter((each) => each <= maxTiles)) {
      const length = convertTilesToCells(tileCount, world)
      const text = `${getText(formatShape(shapes[index]))} by ${formatLength(length, world)}`
      const shapeChange = { index, shape: edit(shapes[index], length) }
      candidates.push({ fix: { text, changes: [], shapeChange }, size: length, bypassesMiss: false })
    }
  }
  function findSupport(cell: Point): number {
    if (!world.isFoothold(cell.x, cell.y)) return -1
    const point = getGroundPoint(world, cell)
    return shapes.findIndex((shape, index) => supportsPoint(shape, index, point))
  }

  const edge = listFootholdsFrom(world, from, direction, ({ x }) => (to.x - x) * direction >= 1).at(-1) ?? from
  const takeOffIndex = findSupport(edge)
  const landingIndex = to.requiresLanding ? findSupport(to) : -1
  const lengthen = (side: number) => (shape: Shape, length: number) => stretchShape(shape, { x: side, y: 0 }, length)
  addSeries(takeOffIndex, (name) => `Lengthen ${name}`, lengthen(direction))
  addSeries(landingIndex, (name) => `Lengthen ${name}`, lengthen(-direction))
  addSeries(
    landingIndex,
    (name) => `Lower ${name}`,
    (shape, length) => raiseShape(shape, -length),
  )
  addSeries(takeOffIndex, (name) => `Raise ${name}`, raiseShape)

  const jumpRegion = getRegionBetween(edge, to)
  const surroundings = expandRegion(jumpRegion, convertTilesToCells(OBSTACLE_MARGIN_TILES, world))
  const obstacles = shapes
    .map((shape, index) => ({ shape, index, bounds: getShapeBounds(shape) }))
    .filter(({ shape, index }) => index !== takeOffIndex && index !== landingIndex && !shape.path)
    .filter(({ shape }) => getShapeFlags(shape) & (FLOOR | DEADLY | HURT) && !shape.lock && !shape.switch)
    .filter(({ bounds }) => intersectRegions(expandRegion(bounds, MIN_PENETRATION), surroundings))
    .sort((a, b) => getRegionDistance(a.bounds, jumpRegion) - getRegionDistance(b.bounds, jumpRegion))
  for (const { shape, index, bounds } of obstacles.slice(0, MAX_OBSTACLE_SHAPES)) {
    for (const [word, sign] of [
      ['up', -1],
      ['down', 1],
    ] as const)
      addSeries(
        index,
        (name) => `Move ${name} ${word}`,
        (each, length) => moveShape(each, 0, sign * length),
        MAX_OBSTACLE_MOVE_TILES,
      )
    const fix = { text: `Remove ${formatShape(shape)}`, changes: [], shapeChange: { index, shape: null } }
    candidates.push({ fix, size: Math.max(MIN_REMOVAL_SIZE, bounds.width * bounds.height), bypassesMiss: false })
  }
  return candidates
}
