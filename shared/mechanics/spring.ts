import { SHAPE, SPRING } from '../level/cells'
import type { Shape } from '../level/shapes'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import { createRowRange } from '../state-space/cell-flag-index'
import { forEachPolygonPart, type PartSize } from '../state-space/polygon-parts'
import { selectOutside } from '../state-space/position-obstacle'
import { defineMechanic } from './mechanic'

const NODE_SIZE: PartSize = { width: 2, height: 2 }

/** In the model's unit of `vy`. `shape` is null for a cell. */
function getSpringSpeed({ profile, world, tile, traits, tickRate }: Simulation, shape: Shape | null): number {
  if (!shape?.springSpeed) return Number(profile.values.springSpeed)
  return ((shape.springSpeed * world.cellsPerTile * tile) / tickRate) * traits.vyPerStep
}

/** The greatest speed of the springs that the player overlaps. */
function getLaunchSpeed(player: Player, simulation: Simulation): number {
  const { collider } = simulation
  let speed = collider.getCellFlags(player) & SPRING ? getSpringSpeed(simulation, null) : 0
  collider.forEachOverlappedShape(collider.getBox(player), SPRING, player, ({ obstacle }) => {
    speed = Math.max(speed, getSpringSpeed(simulation, obstacle.shape))
  })
  return speed
}

function createBoundRule({ simulation, cells, shapes, nodes, trajectories, recorder }: BoundContext): BoundRule {
  const createRule = (speed: number): NodeRule => {
    const launch = trajectories.addLaunch(speed)
    return {
      name: 'spring',
      getRole: () => 'stop',
      getTrajectory: () => launch,
      entryDy: -speed / simulation.traits.vyPerStep / simulation.tile,
      isActingOn: (player) => player.vy === -speed,
    }
  }
  const speeds = new Set([null, ...cells.world.shapes].map((shape) => getSpringSpeed(simulation, shape)))
  const rulesBySpeed = new Map([...speeds].map((speed) => [speed, createRule(speed)]))
  const cellRule = rulesBySpeed.get(getSpringSpeed(simulation, null))!
  // The nodes of cells and of shapes are in separate tables.
  const shapeRulesBySpeed = new Map([...rulesBySpeed].map(([speed, rule]) => [speed, { ...rule }]))

  function getNode(column: number, row: number, stateId: number): BoundNode {
    const table = nodes.getTable(cellRule, stateId)
    const known = table.get(column, row)
    if (known) return known[0]
    const bounds = nodes.getContactBounds(column, createRowRange(row), stateId)
    return table.set(column, row, [
      new BoundNode({ kind: 'mechanic', rule: cellRule, bounds, column, row, stateId }),
    ])[0]
  }

  return {
    onContact(contact) {
      const { box } = contact
      const { stateId } = box.mode
      const springs = shapes.listTouched(box, stateId, SPRING)
      if (recorder.maxDy > 0) {
        contact.forEachCell(SPRING, (x, y) => recorder.addEdge(getNode(x, y, stateId)))
        for (const { source, polygon } of springs) {
          const rule = shapeRulesBySpeed.get(getSpringSpeed(simulation, source.shape))!
          forEachPolygonPart(polygon, NODE_SIZE, box, (part) =>
            recorder.addEdge(nodes.getShapeNode(rule, part, stateId)),
          )
        }
      }
      // A landing may have moved by nothing, and a body that has just grown into a spring did not come down into it.
      const mustDescend = recorder.minDy > 0 && !contact.isGrounded && !contact.hasChangedState
      if (!mustDescend) return
      const polygons = springs.filter(({ isCertain }) => isCertain).map(({ polygon }) => polygon)
      contact.intervals = selectOutside(cells.selectClear(contact.intervals, box, SPRING), box.y0, box.y1, polygons)
    },
  }
}

/** Launches a player who comes down into it. */
export const spring = defineMechanic({
  id: 'spring',
  cells: ['spring'],
  flags: SPRING,
  preservesRunUp: true,

  listUsedParameters(world) {
    let usesProfileSpeed = world.shapes.some(({ role, springSpeed }) => role === 'spring' && !springSpeed)
    world.forEachCellWithFlags(SPRING, (x, y) => (usesProfileSpeed ||= !(world.getFlags(x, y) & SHAPE)))
    return usesProfileSpeed ? ['springSpeed'] : []
  },

  simulate: (simulation) => ({
    onContact(player, _flags, isDescending) {
      if (!isDescending) return
      player.vy = -getLaunchSpeed(player, simulation)
      player.grounded = false
      simulation.motion.interruptMoves(player)
    },
  }),

  bound: createBoundRule,
  search: { liftsPlayer: true },
})
