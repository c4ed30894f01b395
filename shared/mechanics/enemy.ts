import { DEADLY, HURT, SHAPE } from '../level/cells'
import { getShapeBounds } from '../level/shapes'
import { MAX_WALKABLE_SLOPE } from '../physics/convex-polygon'
import type { Obstacle } from '../physics/obstacle-index'
import type { ShapeCollider } from '../physics/shape-collider'
import { Box } from '../physics/shape-queries'
import type { Simulation } from '../physics/simulation'
import type { SimulationRule } from '../physics/simulation-rule'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { BoundNode, NodeRule } from '../state-space/bound-node'
import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import { internNode } from '../state-space/node-index'
import { addBounds, touchesBounds, uniteBounds } from '../state-space/position-bounds'
import { startCrumbling } from './crumble'
import { defineMechanic } from './mechanic'
import { getMovers } from './mover'
import { convertPointToBounds, NO_TRAVEL } from './swept-path'
import { getTopBounds } from './swept-shape'

const isEnemy = ({ flags, shape }: Obstacle): boolean => (flags & (DEADLY | HURT)) !== 0 && Boolean(shape?.bounceSpeed)

/** In the model's unit of `vy`. */
function getBounceSpeed({ shape }: Obstacle, { world, tile, traits, tickRate }: Simulation): number {
  return ((shape!.bounceSpeed! * world.cellsPerTile * tile) / tickRate) * traits.vyPerStep
}

/** The lowest `y` of the feet from which a descent onto the enemy is a stomp, with the enemy at its own position. */
function getStompLine({ shape }: Obstacle): number {
  const { y, height } = getShapeBounds(shape!)
  return y + height / 2
}

/** A hurtbox that is wider than the body stomps too, in cells. */
const getStompOutset = ({ traits, tile }: Simulation): number => Math.max(0, -(traits.hurtbox?.insetX ?? 0)) / tile

function createSimulationRule(simulation: Simulation): SimulationRule {
  const { tile, tickRate } = simulation
  const collider = simulation.collider as ShapeCollider
  const { queries } = collider
  const outset = getStompOutset(simulation)
  const box = new Box()
  return {
    afterMove(player, dy) {
      const { x, y, height } = player
      if (dy <= 0) return
      if (outset === 0 && !(collider.getCellFlags(player) & SHAPE)) return
      box.left = x / tile - outset
      box.right = (x + collider.width) / tile + outset
      box.top = y / tile
      box.bottom = (y + height) / tile
      queries.gather(box, 0, 0, player)
      let stomped: Obstacle | null = null
      let topY = Infinity
      for (let index = 0; index < queries.count; index++) {
        const placement = queries.placements[index]
        const overlapTop = isEnemy(placement.obstacle) ? placement.getOverlapTop(box) : Infinity
        if (overlapTop >= topY || box.bottom - dy / tile > getStompLine(placement.obstacle) + placement.y) continue
        stomped = placement.obstacle
        topY = overlapTop
      }
      if (!stomped) return
      collider.moveY(player, (topY - box.bottom) * tile)
      player.vy = -getBounceSpeed(stomped, simulation)
      player.grounded = false
      simulation.motion.interruptMoves(player)
      startCrumbling(stomped, player, tickRate)
    },
  }
}

/** A node contains the positions on an enemy's upper half, wherever its path takes it, and launches from each. */
function createBoundRule({ simulation, cells, shapes, nodes, trajectories, recorder }: BoundContext): BoundRule {
  const outset = getStompOutset(simulation) + MIN_PENETRATION
  const candidates: Obstacle[] = []
  const rulesBySpeed = new Map<number, NodeRule>()
  const nodesByEnemy = new WeakMap<Obstacle, BoundNode[]>()

  function getRule(enemy: Obstacle): NodeRule {
    const speed = getBounceSpeed(enemy, simulation)
    if (rulesBySpeed.has(speed)) return rulesBySpeed.get(speed)!
    const launch = trajectories.addLaunch(speed)
    const rule: NodeRule = {
      name: 'enemy',
      getRole: () => 'stop',
      getTrajectory: () => launch,
      isActingOn: (player) => player.vy === -speed,
    }
    rulesBySpeed.set(speed, rule)
    return rule
  }

  function createNode(enemy: Obstacle, stateId: number): BoundNode {
    const mover = getMovers(cells.world, simulation.tickRate).get(enemy.shapeIndex)
    const { x0, x1, y0, y1 } = getTopBounds(enemy.getOutline(null), cells.bodyWidth)
    const upperHalf = { x0: x0 - outset, x1: x1 + outset, y0, y1: Math.max(y1, getStompLine(enemy)) }
    const parts = (mover?.sweptPath ?? NO_TRAVEL).pieces.map((piece) => addBounds(upperHalf, piece))
    const rule = getRule(enemy)
    return internNode(nodes.getTable(rule, stateId, enemy.shapeIndex), {
      kind: 'mechanic',
      rule,
      bounds: parts.reduce(uniteBounds),
      parts,
      locate:
        mover &&
        ((player, ticksAhead) =>
          addBounds({ x0, x1, y0, y1: y0 }, convertPointToBounds(mover.getOffset(player, ticksAhead)))),
      ...nodes.getNearestCell(parts[0]),
      stateId,
    })
  }

  // The search's estimates need every launch from the start.
  for (const obstacle of cells.world.obstacles.all) if (isEnemy(obstacle)) getRule(obstacle)

  return {
    onMove(box, { maxAbsDx, maxDy }) {
      // Walking down a slope, and sliding down a steep one, are descents too.
      const climb = maxAbsDx * MAX_WALKABLE_SLOPE
      const fall = Math.max(maxDy, climb) + MIN_PENETRATION
      const descent = { x0: box.x0 - maxAbsDx - fall, x1: box.x1 + maxAbsDx + fall, y0: box.y0, y1: box.y1 + fall }
      const { stateId } = box.mode
      const [left, right] = [descent.x0 - outset, descent.x1 + cells.bodyWidth + outset]
      const count = cells.world.obstacles.collect(left, right, descent.y0 - MIN_PENETRATION, descent.y1, candidates)
      for (let index = 0; index < count; index++) {
        const enemy = candidates[index]
        if (!isEnemy(enemy) || shapes.getPresence(enemy, stateId) === 'absent') continue
        if (!nodesByEnemy.has(enemy)) nodesByEnemy.set(enemy, [])
        const known = nodesByEnemy.get(enemy)!
        if (!known[stateId] || known[stateId].isRemoved) known[stateId] = createNode(enemy, stateId)
        const node = known[stateId]
        if (!recorder.hasEdge(node) && node.parts!.some((part) => touchesBounds(part, descent))) recorder.addEdge(node)
      }
    },
  }
}

/** A harmful shape with a `bounceSpeed`. It bounces a player who comes down on its upper half, and that starts its `crumble`. */
export const enemy = defineMechanic({
  id: 'enemy',
  cells: [],
  flags: 0,
  isUsedIn: ({ obstacles }) => obstacles.all.some(isEnemy),

  simulate: createSimulationRule,
  bound: createBoundRule,
  search: { liftsPlayer: true },
})
