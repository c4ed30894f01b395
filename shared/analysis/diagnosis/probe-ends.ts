import { dequal } from 'dequal/lite'
import { POWER_UP, SHAPE, SOLID } from '../../level/cells'
import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import { grantItems } from '../../mechanics/grant-items'
import { copyItemState, itemTable } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import { findPlatform, isStandingOn } from '../route/platform'
import { findStandingCellOnLedge } from './connected-ground'
import { PlacingSimulation } from './placing-simulation'

/** The two footholds that the probe was dragged between. */
export interface GapEnds {
  from: Point
  to: Point
}

/** The rows, relative to an end, in which it is sought after a shape there has been edited. */
const SHAPE_ROW_OFFSETS = [0, -1, 1, -2, 2]

/**
 * Follows `end` after edits: with a shape that was raised or lowered, up a wall that was built on it, or away from
 * `otherEnd` if its ledge was cut back.
 */
function relocateEnd(world: World, end: Point, otherEnd: Point): Point | null {
  for (const y of SHAPE_ROW_OFFSETS.map((offset) => end.y + offset))
    if ((y === end.y || world.getFlags(end.x, y) & SHAPE) && world.isFoothold(end.x, y)) return { x: end.x, y }
  const isInsideSolid = world.containsCell(end.x, end.y) && world.getFlags(end.x, end.y) & SOLID
  const dx = isInsideSolid ? 0 : Math.sign(end.x - otherEnd.x) || 1
  const dy = isInsideSolid ? -1 : 0
  for (let { x, y } = end; world.containsCell(x, Math.max(y, 0)) && y >= -1; x += dx, y += dy)
    if (world.isFoothold(x, y)) return { x, y }
  return null
}

/** The ends of a gap in the edited `world`, or null if one of its ledges is gone. */
export function relocateGapEnds(world: World, ends: GapEnds): GapEnds | null {
  const from = relocateEnd(world, ends.from, ends.to)
  const to = relocateEnd(world, ends.to, ends.from)
  return from && to && !isSamePoint(from, to) ? { from, to } : null
}

const isSameState = (a: Player, b: Player): boolean =>
  a.power === b.power && dequal(itemTable.getEntries(a), itemTable.getEntries(b))

/** The state in which `proof` last arrives on the platform of `cell`, or null if it never stands there. */
export function findArrivalState(simulation: Simulation, proof: Uint8Array | null, cell: Point): Player | null {
  if (!proof) return null
  const platform = findPlatform(simulation, cell)
  const player = simulation.spawn()
  let arrivalState: Player | null = null
  let wasOnPlatform = false
  for (let tick = 0; tick <= proof.length; tick++) {
    const isOnPlatform = isStandingOn(simulation, player, platform)
    if (isOnPlatform && (!wasOnPlatform || !isSameState(player, arrivalState!))) arrivalState = player.clone()
    wasOnPlatform = isOnPlatform
    simulation.step(player, proof[tick] ?? 0)
  }
  return arrivalState
}

/** A Small player with the items of `holder`, at rest in `cell` or in the nearest cell of its ledge in which the body fits. */
function placeOnLedge(simulation: Simulation, cell: Point, holder: Player | null): Player | null {
  const template = simulation.motion.createPlayer()
  if (holder) copyItemState(holder, template)
  // It refills the air moves of the abilities.
  grantItems(simulation, template, [])
  const placing = new PlacingSimulation(simulation.world, simulation.profile, template)
  const standingCell = findStandingCellOnLedge(placing, cell)
  const player = standingCell && placing.trySpawn(standingCell)
  if (!player || !(simulation.collider.getPlayerFlags(player) & POWER_UP)) return player
  // A power-up in the cell is taken on the first tick, and freezes the player.
  do simulation.step(player, 0)
  while (player.frozenTicks > 0 && player.outcome === 'playing')
  return player
}

/**
 * The states from which the probe starts at `cell`, one for each state of power and items in `arrivalStates`. A player who has never
 * taken a power-up starts at rest in `cell`, and so does one for a ledge that no proof reaches.
 */
export function listStartStates(simulation: Simulation, cell: Point, arrivalStates: (Player | null)[]): Player[] {
  const states: Player[] = []
  for (const arrivalState of arrivalStates) {
    if (!arrivalState) continue
    const state = (!arrivalState.collectedCells && placeOnLedge(simulation, cell, arrivalState)) || arrivalState
    if (!states.some((other) => isSameState(other, state))) states.push(state)
  }
  const placed = states.length === 0 && placeOnLedge(simulation, cell, null)
  return placed ? [placed] : states
}
