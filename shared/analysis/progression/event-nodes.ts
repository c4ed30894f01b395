import type { Point } from '../../level/level'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { BoundNode, type NodeRule } from '../../state-space/bound-node'
import { createRowRange } from '../../state-space/cell-flag-index'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import { TrajectoryBound } from '../../state-space/trajectory-bound'
import type { Bound } from '../bound/bound'

/** Each trajectory is examined for this many seconds. */
const SAMPLE_SECONDS = 4
/** In cells per tick. A smaller change of speed is only padding or rounding. */
const SPEED_TOLERANCE = 1e-5

/** The extremes of one profile's trajectories, in cells and ticks. */
export interface SpeedLimits {
  maxAbsDx: number
  maxRise: number
  /** The longest time for which a timer can suspend gravity or delay a jump. */
  holdTicks: number
  /** The least gravity that slows a rise. */
  minGravity: number
}

const limitsByBound = new WeakMap<Bound, SpeedLimits>()
/** The propagators keep tables for each trajectory, so a rule is created only once for each pair of bounds. */
const rulesByBounds = new WeakMap<Bound, Map<Bound, NodeRule>>()

export function getSpeedLimits(bound: Bound): SpeedLimits {
  if (!limitsByBound.has(bound)) limitsByBound.set(bound, measureSpeedLimits(bound))
  return limitsByBound.get(bound)!
}

function measureSpeedLimits({ trajectories, model }: Bound): SpeedLimits {
  const { jump, fall, wallJump, airMoves, launches, envelope } = trajectories
  const { tile, tickRate } = model.simulation
  const all = [
    jump,
    fall,
    ...(wallJump ? [wallJump] : []),
    ...launches,
    ...airMoves.kinds.flatMap((kind) => kind.trajectories),
  ]
  const limits = { maxAbsDx: 0, maxRise: (envelope.fluid?.stroke ?? 0) / tile, holdTicks: 0, minGravity: Infinity }
  for (const trajectory of all)
    for (let tick = 0; tick < SAMPLE_SECONDS * tickRate; tick++) {
      const { maxAbsDx, minDy } = trajectory.getStep(tick)
      const gravity = trajectory.getStep(tick + 1).minDy - minDy
      limits.maxAbsDx = Math.max(limits.maxAbsDx, maxAbsDx)
      limits.maxRise = Math.max(limits.maxRise, -minDy)
      if (minDy > SPEED_TOLERANCE) continue
      if (gravity > SPEED_TOLERANCE) limits.minGravity = Math.min(limits.minGravity, gravity)
      else limits.holdTicks = Math.max(limits.holdTicks, tick + 1)
    }
  limits.holdTicks += envelope.coyoteTicks + 1
  return limits
}

/** Contains the rest of any trajectory within `before`, when the profile of `bound` moves the player from now on. */
function createHullTrajectory(bound: Bound, before: SpeedLimits): TrajectoryBound {
  const after = getSpeedLimits(bound)
  const maxAbsDx = Math.max(before.maxAbsDx, after.maxAbsDx)
  const maxRise = Math.max(before.maxRise, after.maxRise)
  const holdTicks = Math.max(before.holdTicks, after.holdTicks)
  const { fall, jump } = bound.trajectories
  const { keepsVelocityAtCeiling } = jump.getStep(0)
  return new TrajectoryBound(function* () {
    const createStep = (minDy: number) => ({ maxAbsDx, minDy, maxDy: Infinity, keepsVelocityAtCeiling })
    for (let tick = 0; tick < holdTicks; tick++) yield createStep(-maxRise)
    for (let rise = maxRise; rise > 0; rise -= after.minGravity) yield createStep(-rise)
    yield createStep(0)
    for (let tick = 0; ; tick++) yield createStep(fall.getStep(tick).minDy)
  }, 1)
}

function createEventRule(bound: Bound, previous: Bound): NodeRule {
  const { nodes, model } = bound
  const limits = getSpeedLimits(previous)
  const trajectory = createHullTrajectory(bound, limits)
  return {
    // The name distinguishes nodes that have equal bounds.
    name: JSON.stringify(limits),
    getRole: () => 'stop',
    getTrajectory: () => trajectory,
    // A body that has just widened stands in more footholds, even if the next tick kills it.
    onExpand(node) {
      if (nodes.bodyWidth <= previous.nodes.bodyWidth) return
      for (let row = Math.ceil(node.y0); row <= Math.ceil(node.y1); row++) nodes.forEachFoothold(node, row, model.recorder.addFootholdEdge)
    },
  }
}

/**
 * The nodes of `bound` for a player who has just touched `cell` at any speed that `previous` allows. The two bounds
 * may have different profiles.
 */
export function createEventNodes(bound: Bound, cell: Point, previous: Bound): BoundNode[] {
  const { nodes, states } = bound
  const rules = rulesByBounds.get(bound) ?? new Map<Bound, NodeRule>()
  const rule = rules.get(previous) ?? createEventRule(bound, previous)
  rulesByBounds.set(bound, rules.set(previous, rule))
  const widthChange = Math.abs(nodes.bodyWidth - previous.nodes.bodyWidth)
  const heightLoss = previous.states.maxBodyHeight - states.minBodyHeight
  const stateIds = previous.states.size > 1 ? states.listAllStateIds() : [INITIAL_STATE_ID]
  return stateIds.map((stateId) => {
    const bounds = nodes.getContactBounds(cell.x, createRowRange(cell.y), stateId, widthChange / 2 + MIN_PENETRATION)
    bounds.y1 += Math.max(0, heightLoss)
    return new BoundNode({ kind: 'mechanic', rule, bounds, column: cell.x, row: cell.y, stateId })
  })
}
