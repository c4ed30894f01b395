import { FLOOR, SHAPE, SOLID, TELEPORTER } from '../level/cells'
import type { Entity } from '../level/entities'
import type { Point } from '../level/level'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { World } from '../physics/world'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import { createRowRange } from '../state-space/cell-flag-index'
import { EnteredCells } from './entered-cells'
import { selectClearOfCells } from './item-cell-rule'
import { getCellKey, getItemIndex } from './item-index'
import { defineMechanic } from './mechanic'
import { switchCells } from './switch'

const BODY_PARAMETERS = ['bodyWidth', 'bodyHeight', 'bigHeight']
const teleporterCells = new EnteredCells(TELEPORTER)

/** Null if the teleporter leads nowhere in this world. */
function getDestination(world: World, { kind, to }: Entity): Point | null {
  return kind === 'teleporter' && to && to.level === undefined && world.containsCell(to.x, to.y) ? to : null
}

/** Whether a body of this size, in cells, is clear of solid cells when it is at rest in `cell`. */
export function hasRoomAt(world: World, { x, y }: Point, width: number, height: number): boolean {
  const columnCount = Math.ceil((width - 1) / 2 - MIN_PENETRATION)
  const top = y + 1 - Math.ceil(height - MIN_PENETRATION)
  return !(world.getFlagsInRect(x - columnCount, x + columnCount, top, y) & SOLID)
}

function teleportPlayer(simulation: Simulation, player: Player, destination: Point): void {
  const { airMoves, dashesLeft } = player
  const { motion } = simulation
  const { slots } = motion.createPlayer()
  for (const { slot } of motion.stateFields) player.slots[slot] = slots[slot]
  Object.assign(player, { airMoves, dashesLeft, climbing: false })
  simulation.placeAtRest(player, destination)
  teleporterCells.update(simulation, player)
  switchCells.update(simulation, player)
}

/** The keys of the cells that a player may overlap on arrival, and so without entering them. */
function listArrivalCells(world: World, width: number, height: number): Set<number> {
  const keys = new Set<number>()
  const columnCount = Math.ceil((width - 1) / 2)
  for (const entity of getItemIndex(world).teleporters) {
    const to = getDestination(world, entity)
    if (!to) continue
    for (let y = to.y + 1 - Math.ceil(height); y <= to.y; y++)
      for (let x = to.x - columnCount; x <= to.x + columnCount; x++) keys.add(getCellKey({ x, y }))
  }
  return keys
}

/** Entering it puts the player at rest in another cell, if the body fits there. */
export const teleporter = defineMechanic({
  id: 'teleporter',
  cells: [],
  flags: TELEPORTER,

  simulate(simulation) {
    const { world, tile } = simulation
    const items = getItemIndex(world)
    return {
      onContact(player) {
        // An ability that was collected on this tick may have changed the body.
        const variant = simulation.getVariant(player)
        const entered = teleporterCells.update(variant, player).flatMap((cell) => items.getEntitiesAt(cell))
        for (const entity of items.teleporters) {
          const to = entered.includes(entity) ? getDestination(world, entity) : null
          if (to && hasRoomAt(world, to, variant.traits.width / tile, player.height / tile))
            return teleportPlayer(variant, player, to)
        }
      },
      afterContact(player) {
        teleporterCells.removeLeftCells(simulation, player)
        return false
      },
    }
  },

  getCaveat({ world }) {
    const level = getItemIndex(world).teleporters.find(({ to }) => to?.level !== undefined)?.to?.level
    return level === undefined
      ? null
      : `A teleporter leads to ${JSON.stringify(level)}. It works only in a world that lists both levels.`
  },

  bound({ simulation: { world }, cells, nodes, states, recorder }) {
    const items = getItemIndex(world)
    const { bodyWidth } = cells
    const arrivalCells = listArrivalCells(world, bodyWidth, states.maxBodyHeight)
    const mayResize = items.abilities.some(({ values = {} }) => BODY_PARAMETERS.some((name) => name in values))
    const rule: NodeRule = {
      name: 'teleporter',
      getRole: () => 'stop',
      getTrajectory: () => null,
      // The tick of arrival stands there even if the next one kills.
      onExpand: (node) => nodes.forEachFoothold(node, node.y1, recorder.addFootholdEdge),
      getEntryBounds: ({ column, row, stateId }) => nodes.getContactBounds(column, createRowRange(row), stateId),
    }

    const listDestinations = (x: number, y: number, height: number) =>
      items
        .getEntitiesAt({ x, y })
        .flatMap((entity) => getDestination(world, entity) ?? [])
        .filter((to) => hasRoomAt(cells.world, to, bodyWidth, height))

    /** The node has the teleporter's cell, and the position at which the player arrives. */
    function addArrivalEdge(column: number, row: number, stateId: number): void {
      const [to] = listDestinations(column, row, states.getBodyHeight(stateId))
      if (!to) return
      const table = nodes.getTable(rule, stateId)
      const x = to.x + 0.5 - bodyWidth / 2
      const bounds = { x0: x, x1: x, y0: to.y + 1, y1: to.y + 1 }
      const isGrounded = (cells.world.getFlags(to.x, to.y + 1) & (FLOOR | SHAPE)) !== 0
      const createNode = () => new BoundNode({ kind: 'start', rule, bounds, column, row, stateId, isGrounded })
      recorder.addEdge((table.get(column, row) ?? table.set(column, row, [createNode()]))[0])
    }

    /** Every player who overlaps it has just entered it, and fits where it leads. */
    const mustAct = (x: number, y: number) =>
      !mayResize && !arrivalCells.has(getCellKey({ x, y })) && listDestinations(x, y, states.maxBodyHeight).length > 0

    return {
      onContact(contact) {
        const { box } = contact
        contact.forEachCell(TELEPORTER, (x, y) => addArrivalEdge(x, y, box.mode.stateId))
        contact.intervals = selectClearOfCells(cells, contact.intervals, box, TELEPORTER, mustAct)
      },
      restrictSpan: (intervals, box) => selectClearOfCells(cells, intervals, box, TELEPORTER, mustAct),
    }
  },
})
