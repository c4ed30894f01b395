import { UNMODELLED, SHAPE, SOLID, WATER } from '../level/cells'
import { type Collider } from '../physics/collider'
import { ConvexPolygon } from '../physics/convex-polygon'
import { EPSILON } from '../physics/tolerances'
import type { Player } from '../physics/player'
import type { World } from '../physics/world'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import { OVERLAP_TOLERANCE, type Intervals } from '../state-space/cell-flag-index'
import { CHUNK_COLUMNS, findRun } from '../state-space/node-index'
import { forEachPolygonPart, type PartSize } from '../state-space/polygon-parts'
import { growObstacle, selectOutside, type PositionObstacle } from '../state-space/position-obstacle'
import { StateBox, type StateBoxSet } from '../state-space/state-box'
import { DISPLACEMENT_PADDING, MAX_TRAJECTORY_TICKS, type TrajectoryBound } from '../state-space/trajectory-bound'
import { defineMechanic } from './mechanic'

/** A rise faster than a stroke is rounded up to a multiple of 1/16 cell a tick. That multiple is the node's variant. */
const RISE_LEVELS_PER_CELL = 16
/** Water that is only fallen into is no way across, so its nodes are narrow. */
const ENTRY_COLUMNS = 4
/** With a larger entry margin, telling deep water from shallow costs more than it saves. */
const MAX_MARGIN_CELLS = 400
/** In cells. An overlap must exceed EPSILON on each side, so a smaller box would find nothing where two shapes meet. */
const PROBE_SIZE = 3 * EPSILON
const SHAPE_NODE_SIZE: PartSize = { width: 8, height: 1 }

/** Whether the box's centre is in water. */
export function isInWater(player: Player, collider: Collider): boolean {
  const { world, tile } = collider
  const x = player.x + collider.width / 2
  const y = player.y + player.height / 2
  const cellFlags = world.getFlags(collider.getFirstCellIndex(x), collider.getFirstCellIndex(y))
  if (cellFlags & WATER) return true
  if (!(cellFlags & SHAPE && world.obstacleFlags & WATER)) return false
  let isInShape = false
  const probe = { left: x / tile, right: x / tile + PROBE_SIZE, top: y / tile, bottom: y / tile + PROBE_SIZE }
  collider.forEachOverlappedShape(probe, WATER, player, () => (isInShape = true))
  return isInShape
}

/**
 * Where water only slows a body as it enters, that can happen only within one tick's move of a dry cell. These are the
 * extents of that move, in cells. The bound treats all other water as air.
 */
interface WaterEntryMargin {
  horizontal: number
  above: number
  below: number
}

/** Null if water does more than slow an entry, or if the speed of a fall has no useful bound. */
function getEntryMargin({ cells, states, trajectories }: BoundContext): WaterEntryMargin | null {
  const { jump, fall, launches, envelope } = trajectories
  if (envelope.fluid?.swims || trajectories.allowsMidAirLaunch) return null
  let fallDistance = cells.world.height + 2 + Math.max(...[jump, ...launches].map((each) => each.getApexHeight()))
  let tick = 0
  for (; fallDistance > 0 && tick < MAX_TRAJECTORY_TICKS; tick++) fallDistance -= fall.getStep(tick).maxDy
  const { maxAbsDx, maxDy } = fall.getStep(tick)
  // A change of height moves the body's centre too.
  const centreShift = (states.maxBodyHeight - states.minBodyHeight) / 2
  const margin = {
    horizontal: Math.ceil(maxAbsDx),
    above: Math.ceil(maxDy + centreShift),
    below: Math.ceil(centreShift),
  }
  const cellCount = (2 * margin.horizontal + 1) * (margin.above + margin.below + 1)
  return fallDistance <= 0 && cellCount <= MAX_MARGIN_CELLS ? margin : null
}

interface WaterRun {
  left: number
  right: number
  y: number
  /** The highest row that the body's centre can have been in. */
  minRow?: number
}

/** Whether no body can enter `run` from a dry cell. */
function isDeep(world: World, margin: WaterEntryMargin, { left, right, y, minRow = -Infinity }: WaterRun): boolean {
  for (let row = Math.max(y - margin.above, minRow - margin.below); row <= y + margin.below; row++)
    for (let column = left - margin.horizontal; column <= right + margin.horizontal; column++) {
      const flags = world.getFlags(column, row)
      if (flags & UNMODELLED || !(flags & (WATER | SOLID))) return false
    }
  return true
}

/**
 * A node contains the positions whose centre is in one run of water in a row. Its trajectory is one submerged tick
 * and then the air, so every longer swim is a path through such nodes.
 */
function createBoundRule(context: BoundContext): BoundRule {
  const { simulation, cells, shapes, nodes, trajectories, recorder } = context
  const { fluid, coyoteTicks } = trajectories.envelope
  if (!fluid) return {}
  const { swims, stroke, keepsRise, createExit } = fluid
  const entryMargin = getEntryMargin(context)
  const centreOffsetX = cells.bodyWidth / 2 + EPSILON
  const getCentreOffsetY = ({ mode }: StateBox) => mode.bodyHeight / 2 - EPSILON
  const exits: TrajectoryBound[] = []
  const dryBox = new StateBox()
  const unsubmergedBox = new StateBox()

  const rule: NodeRule = {
    name: 'water',
    allowsRelaunch: true,
    getRole: ({ variant }) => (swims && variant === 0 ? 'stop' : 'transit'),
    getTrajectory({ variant }) {
      const rise = variant > 0 ? (variant / RISE_LEVELS_PER_CELL) * simulation.tile : stroke
      return (exits[variant] ??= trajectories.createBound(createExit(rise)))
    },
  }
  const shapeRule = { ...rule }
  const centrePolygons = new WeakMap<PositionObstacle, ConvexPolygon>()
  const isWaterNode = (node: BoundNode) => node.rule === rule || node.rule === shapeRule
  /** Without swimming, a node covers every descent from it, but not the rest of a rise. */
  const endsTrajectory = () => swims || (recorder.minDy >= 0 && recorder.maxDy > 0 && coyoteTicks === 0)

  function getRiseLevel(): number {
    // Without this allowance, each pass through water would round its own padding up to the next level.
    const rise = -recorder.minDy - 2 * DISPLACEMENT_PADDING
    return keepsRise && rise > stroke / simulation.tile ? Math.ceil(rise * RISE_LEVELS_PER_CELL) : 0
  }

  function getNode(x: number, row: number, box: StateBox, variant: number): BoundNode {
    const isWater = (column: number) => (cells.getFlags(column, row) & WATER) !== 0
    const [column, right] = findRun(x, entryMargin ? ENTRY_COLUMNS : CHUNK_COLUMNS, isWater)
    const { stateId } = box.mode
    const table = nodes.getTable(rule, stateId, variant)
    const known = table.get(column, row)
    if (known) return known[0]
    const y0 = row + getCentreOffsetY(box)
    const bounds = { x0: column - centreOffsetX, x1: right + 1 - centreOffsetX, y0, y1: y0 + 1 }
    return table.set(column, row, [new BoundNode({ kind: 'mechanic', rule, bounds, column, row, stateId, variant })])[0]
  }

  /** Adds edges for the positions of `box` whose centre is in the water of `row`, and passes on those that stay airborne. */
  function splitRow(box: StateBox, row: number, output: StateBoxSet): void {
    const { source, maxDy } = recorder
    const riseLevel = getRiseLevel()
    const lastColumn = Math.floor(box.x1 + centreOffsetX)
    dryBox.copyFrom(box)
    dryBox.y0 = Math.max(box.y0, row + getCentreOffsetY(box))
    dryBox.y1 = Math.min(box.y1, row + 1 + getCentreOffsetY(box))

    let x = Math.floor(box.x0 + centreOffsetX)
    while ((x = cells.findColumnInRow(x, lastColumn, row, WATER)) <= lastColumn) {
      const node = getNode(x, row, box, riseLevel)
      x = Math.round(node.x1 + centreOffsetX)
      // A trajectory from such water only descends, so the air above that water cannot slow it again.
      const run = { left: node.column, right: x - 1, y: row, minRow: source.row }
      if (entryMargin && source.rule === rule && isDeep(cells.world, entryMargin, run)) continue
      if (swims || maxDy > 0) recorder.addEdge(node)
      if (!endsTrajectory()) continue
      dryBox.x1 = node.x0
      if (dryBox.x1 > dryBox.x0 + OVERLAP_TOLERANCE) output.add(dryBox)
      dryBox.x0 = node.x1
    }
    dryBox.x1 = box.x1
    if (dryBox.x0 <= dryBox.x1) output.add(dryBox)
  }

  /** The positions whose centre is in a water shape. */
  function getCentrePolygon(obstacle: PositionObstacle, { mode }: StateBox): ConvexPolygon {
    let polygon = centrePolygons.get(obstacle)
    if (polygon) return polygon
    const [centreX, depth] = [cells.bodyWidth / 2, mode.bodyHeight / 2]
    const probe = { left: centreX, right: centreX + PROBE_SIZE, height: -PROBE_SIZE }
    polygon = new ConvexPolygon(
      growObstacle(obstacle.source, obstacle.source.getOutline(null), probe).vertices.map(([x, y]) => [x, y + depth]),
    )
    centrePolygons.set(obstacle, polygon)
    return polygon
  }

  /** Adds edges for the positions of `box` whose centre may be in a shape, and returns those that may stay airborne. */
  function splitByShapes(box: StateBox): Intervals {
    const { stateId } = box.mode
    let intervals = [box.x0, box.x1]
    if (!swims && recorder.maxDy <= 0) return intervals
    for (const obstacle of shapes.listTouched(box, stateId, WATER)) {
      const polygon = getCentrePolygon(obstacle, box)
      forEachPolygonPart(polygon, SHAPE_NODE_SIZE, box, (part) =>
        recorder.addEdge(nodes.getShapeNode(shapeRule, part, stateId, getRiseLevel())),
      )
      if (obstacle.isCertain && endsTrajectory()) intervals = selectOutside(intervals, box.y0, box.y1, [polygon])
    }
    return intervals
  }

  function splitByCells(box: StateBox, output: StateBoxSet): void {
    if (!(cells.getOverlappedFlags(box.x0, box.x1, box.top, box.bottom) & WATER)) return output.add(box)
    const centreOffsetY = getCentreOffsetY(box)
    for (let row = Math.floor(box.y0 - centreOffsetY); row <= box.y1 - centreOffsetY; row++) splitRow(box, row, output)
  }

  return {
    dependencyMargin: entryMargin ? Math.max(entryMargin.above, entryMargin.horizontal) : 0,
    maskFlags(flags, x, y) {
      if (!entryMargin || !(flags & WATER) || flags & UNMODELLED) return flags
      return isDeep(cells.world, entryMargin, { left: x, right: x, y }) ? flags & ~WATER : flags
    },
    onAirborne(box, output) {
      if (recorder.isResolvingSource && isWaterNode(recorder.source)) return false
      const intervals = splitByShapes(box)
      unsubmergedBox.copyFrom(box)
      for (let index = 0; index < intervals.length; index += 2) {
        unsubmergedBox.x0 = intervals[index]
        unsubmergedBox.x1 = intervals[index + 1]
        splitByCells(unsubmergedBox, output)
      }
      return true
    },
  }
}

/** The player is submerged for a tick that begins with the box's centre in water. The model says how it then moves. */
export const water = defineMechanic({
  id: 'water',
  cells: ['water'],
  flags: WATER,
  listUsedParameters: () => ['swims'],
  submerges: true,
  preservesRunUp: true,

  simulate({ collider, traits }) {
    if (traits.fluid === 'ignores') return {}
    return {
      beforeMove(player, input) {
        input.isSubmerged = isInWater(player, collider)
      },
      isSupporting: (player) => traits.fluid === 'swims' && isInWater(player, collider),
    }
  },

  getCaveat({ profile, traits }) {
    if (traits.fluid === 'swims') return null
    const effect = traits.fluid === 'slows' ? 'it only slows a fall' : 'it counts as air'
    return `The level has water, but ${profile.name} cannot swim: ${effect}.`
  },

  bound: createBoundRule,
  search: { liftsPlayer: true },
})
