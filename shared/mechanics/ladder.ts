import { LADDER } from '../level/cells'
import { clamp } from '../numbers'
import { DOWN, getHorizontalInput, JUMP, UP, getVerticalInput } from '../physics/buttons'
import { type Collider } from '../physics/collider'
import { MAX_WALKABLE_SLOPE } from '../physics/convex-polygon'
import { MIN_PENETRATION } from '../physics/tolerances'
import { moveToward } from '../physics/model'
import { declareState, type Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { TickInput } from '../physics/simulation-rule'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import { createRowRange } from '../state-space/cell-flag-index'
import { CHUNK_ROWS, findRun } from '../state-space/node-index'
import { forEachPolygonPart, outsetBounds, type PartSize } from '../state-space/polygon-parts'
import { TOUCH_MARGIN } from '../state-space/shape-index'
import { defineMechanic } from './mechanic'

declare module '../physics/player' {
  interface Player {
    climbing: boolean
  }
}

const CLIMB_BUTTONS = [UP, DOWN]
const NODE_SIZE: PartSize = { width: 4, height: CHUNK_ROWS }

/** How far a tick of climbing moves, in the profile's unit. */
const getClimbStep = ({ profile, traits }: Simulation): number => Number(profile.values.ladderSpeed) / traits.vyPerStep

/**
 * The x, in cells, to which climbing draws the box's centre. It is on the nearest ladder that the box overlaps or, with
 * `includesFloor`, stands on. On a shape that is wider than a cell, it is anywhere half a cell from the sides.
 */
function findLadderCentre(player: Player, collider: Collider, includesFloor: boolean): number | null {
  const { tile, width, world } = collider
  const floorDepth = includesFloor ? MIN_PENETRATION : 0
  const top = collider.getFirstCellIndex(player.y)
  const bottom = collider.getLastCellIndex(player.y + player.height + floorDepth * tile)
  // These are the left edges of columns one cell wide.
  const playerColumn = (player.x + width / 2) / tile - 0.5
  let nearest = Infinity
  const last = collider.getLastCellIndex(player.x + width)
  for (let column = collider.getFirstCellIndex(player.x); column <= last; column++) {
    const isLadder = world.getFlagsInRect(column, column, top, bottom) & LADDER
    if (isLadder && Math.abs(column - playerColumn) < Math.abs(nearest - playerColumn)) nearest = column
  }
  if (world.obstacleFlags & LADDER) {
    const box = collider.getBox(player)
    box.bottom += floorDepth
    collider.forEachOverlappedShape(box, LADDER, player, ({ obstacle: { polygon }, x }) => {
      const inset = Math.min(0.5, (polygon.maxX - polygon.minX) / 2)
      const column = clamp(playerColumn + 0.5, x + polygon.minX + inset, x + polygon.maxX - inset) - 0.5
      if (Math.abs(column - playerColumn) < Math.abs(nearest - playerColumn)) nearest = column
    })
  }
  return nearest === Infinity ? null : nearest + 0.5
}

function requestsGrab(player: Player, { buttons, pressed }: TickInput, collider: Collider): boolean {
  const direction = getVerticalInput(buttons)
  if (direction === 0 || pressed & JUMP) return false
  // Up is often still held from the climb, and must not undo the jump that left it.
  if (player.vy < 0 && !(pressed & (UP | DOWN))) return false
  return direction < 0 || !player.grounded || (collider.getFloorFlags(player) & LADDER) !== 0
}

function leaveLadder(player: Player): void {
  player.climbing = false
  player.vx = player.vy = 0
}

function climbLadder(player: Player, buttons: number, centre: number, simulation: Simulation): void {
  const { collider, traits, tile } = simulation
  const climbStep = getClimbStep(simulation)
  const isClimbingDown = getVerticalInput(buttons) > 0
  player.climbing = true
  simulation.motion.interruptMoves(player)

  // Climbing draws the box to the ladder's centre, so that a body one tile wide fits a shaft.
  const centredX = centre * tile - collider.width / 2
  const centringDx = getVerticalInput(buttons) ? moveToward(player.x, centredX, climbStep) - player.x : 0
  const dx = getHorizontalInput(buttons) * climbStep || centringDx
  const dy = getVerticalInput(buttons) * climbStep
  player.vx = collider.moveX(player, dx) ? 0 : dx * traits.vxPerStep
  const isBlocked = dy !== 0 && collider.moveY(player, dy, LADDER)
  player.vy = isBlocked ? 0 : dy * traits.vyPerStep
  player.grounded = isBlocked && isClimbingDown

  const isAtBottom = player.grounded && !(collider.getFloorFlags(player) & LADDER)
  if (isAtBottom || findLadderCentre(player, collider, isClimbingDown) === null) leaveLadder(player)
}

/** Up or down grabs it, and jump leaves it. Its top is a one-way floor: see `CellKind.hasOneWayTop`. */
export const ladder = defineMechanic({
  id: 'ladder',
  cells: ['ladder'],
  flags: LADDER,
  listUsedParameters: () => ['ladderSpeed'],
  stateFields: declareState({ climbing: { initial: false, searchKey: 'value' } }),
  describe: ({ climbing }) => ({ ...(climbing && { climbing }) }),
  deactivate(player) {
    player.climbing = false
  },

  simulate: (simulation) => ({
    onTickStart(player, input) {
      const { collider } = simulation
      if (!player.climbing && !requestsGrab(player, input, collider)) return false
      const isJumping = (input.pressed & JUMP) !== 0
      const centre = isJumping ? null : findLadderCentre(player, collider, getVerticalInput(input.buttons) > 0)
      if (centre !== null) climbLadder(player, input.buttons, centre, simulation)
      else if (player.climbing) {
        leaveLadder(player)
        // A ladder is ground to jump from.
        player.grounded ||= isJumping
      }
      return centre !== null
    },
    isControlling: (player) => player.climbing,
    isSupporting: (player) => player.climbing,
  }),

  // A node contains every position within one climbing step of a run of ladder, and lets the player jump or fall from each.
  bound({ simulation, cells, shapes, nodes, recorder }) {
    // Among shapes, one tick can both walk up a slope and climb, or both move sideways and slide.
    const stepCount = shapes.isEmpty ? 1 : 1 + MAX_WALKABLE_SLOPE
    const margin = (stepCount * getClimbStep(simulation)) / simulation.tile + 2 * MIN_PENETRATION
    const rule: NodeRule = {
      name: 'ladder',
      getRole: () => 'stop',
      getTrajectory: () => null,
      isActingOn: (player) => player.climbing,
    }
    const shapeRule = { ...rule }

    function getNode(column: number, y: number, stateId: number): BoundNode {
      const [row, bottom] = findRun(y, CHUNK_ROWS, (runY) => (cells.getFlags(column, runY) & LADDER) !== 0)
      const table = nodes.getTable(rule, stateId)
      const known = table.get(column, row)
      if (known) return known[0]
      const bounds = nodes.getContactBounds(column, createRowRange(row, bottom), stateId, margin)
      return table.set(column, row, [new BoundNode({ kind: 'mechanic', rule, bounds, column, row, stateId })])[0]
    }

    return {
      floorFlags: LADDER,
      onContact(contact) {
        const { box } = contact
        const { stateId } = box.mode
        contact.forEachCellOrFloor(LADDER, (x, y) => recorder.addEdge(getNode(x, y, stateId)))
        for (const { polygon } of shapes.listTouched(box, stateId, LADDER))
          forEachPolygonPart(polygon, NODE_SIZE, outsetBounds(box, TOUCH_MARGIN), (part) =>
            recorder.addEdge(nodes.getShapeNode(shapeRule, outsetBounds(part, margin), stateId)),
          )
      },
    }
  },

  search: {
    liftsPlayer: true,
    descendableFlags: LADDER,
    getButtons: (player, { collider, tile }) =>
      collider.getBoxFlags(player.x, player.y, player.height + tile / 2, player) & LADDER ? CLIMB_BUTTONS : [],
  },
})
