import { FLOOR, MOVING } from '../level/cells'
import { declareState, type Player } from '../physics/player'
import type { ShapeCollider } from '../physics/shape-collider'
import type { Simulation } from '../physics/simulation'
import type { SimulationRule } from '../physics/simulation-rule'
import { isSwitchOn } from './item-state'
import { defineMechanic, type TimingHints } from './mechanic'
import { getMovers, resetPathTriggers, type Mover } from './mover'
import { createNearbyHash } from './nearby-obstacles'
import { PathBoundRule } from './path-bound'
import { PlatformMotion } from './platform-motion'

declare module '../physics/player' {
  interface Player {
    /** The index in `Level.shapes` of the moving shape that carries the player on the next tick, or −1. */
    carrierIndex: number
  }
}

function createSimulationRule(simulation: Simulation): SimulationRule {
  const collider = simulation.collider as ShapeCollider
  const movers = getMovers(simulation.world, simulation.tickRate)
  const switchedPaths = [...movers.values()].flatMap((mover) => {
    const { pathTrigger } = mover.shape
    return pathTrigger?.kind === 'switch' ? { mover, color: pathTrigger.color } : []
  })
  const platformMotion = new PlatformMotion(simulation)

  let isMovedByModel = false

  function leavePlatform(player: Player, carrier: Mover): void {
    const { motion, traits, tile } = simulation
    const { x: previousX, y: previousY } = carrier.getOffset(player, -1)
    const { x, y } = carrier.getOffset(player)
    motion.leavePlatform?.(player, (x - previousX) * tile * traits.vxPerStep, (y - previousY) * tile * traits.vyPerStep)
  }

  /** A player who stands on nothing but moving shapes is carried by the first of them. */
  function updateCarrier(player: Player): void {
    player.carrierIndex = -1
    if (!player.grounded || !(collider.getCellFlags(player) & MOVING) || !collider.isOnShape(player)) return
    let carrierIndex = collider.hasCellBlocker ? -1 : Infinity
    for (let index = 0; index < collider.blockerCount; index++) {
      const mover = movers.get(collider.blockers[index].obstacle.shapeIndex)
      carrierIndex = Math.min(carrierIndex, mover?.shapeIndex ?? -1)
      if (mover?.shape.pathTrigger?.kind === 'stoodOn') mover.startLoop(player)
    }
    player.carrierIndex = carrierIndex
  }

  return {
    onPlaced: updateCarrier,
    onTickStart(player) {
      isMovedByModel = false
      for (const { mover, color } of switchedPaths)
        mover.setRunning(player, isSwitchOn(simulation.world, player, color))
      platformMotion.movePlayer(player, movers.get(player.carrierIndex))
      return player.outcome === 'dead'
    },
    beforeMove() {
      isMovedByModel = true
    },
    afterMove(player) {
      const carrier = movers.get(player.carrierIndex)
      if (carrier && isMovedByModel && !player.grounded) leavePlatform(player, carrier)
      updateCarrier(player)
    },
    afterContact(player) {
      if (!player.grounded) player.carrierIndex = -1
      return false
    },
    isPresent: ({ shapeIndex }) => shapeIndex !== platformMotion.actingShapeIndex,
    getOffset: ({ shapeIndex }, player) => movers.get(shapeIndex)?.getOffset(player) ?? null,
  }
}

function createTiming(simulation: Simulation): TimingHints {
  const { world, tickRate } = simulation
  const movers = getMovers(world, tickRate)
  return {
    getPhaseKey: createNearbyHash(simulation, ({ shapeIndex }, player, quantumTicks) => {
      const mover = movers.get(shapeIndex)
      return mover ? 1 + Math.floor((mover.getPathTick(player) % mover.timeline.periodTicks) / quantumTicks) : 0
    }),
    addCycles(_player, { x, y, width, height }, { periods }) {
      for (const { shapeIndex } of world.obstacles.list(x, x + width, y, y + height))
        if (movers.has(shapeIndex)) periods.push(movers.get(shapeIndex)!.timeline.periodTicks)
    },
  }
}

/** Moves shapes along their paths. A floor carries and lifts the player, and a solid also pushes and crushes. */
export const path = defineMechanic({
  id: 'path',
  cells: [],
  flags: MOVING,
  stateFields: declareState({ carrierIndex: { initial: -1 } }),
  deactivate(player) {
    player.carrierIndex = -1
    resetPathTriggers(player)
  },

  getPlatformSpeed({ world, tickRate, tile, traits }) {
    let maxStep = 0
    for (const { obstacles, sweptPath } of getMovers(world, tickRate).values())
      if (obstacles[0].flags & FLOOR) maxStep = Math.max(maxStep, sweptPath.maxStep.x)
    return maxStep * tile * traits.vxPerStep
  },

  simulate: createSimulationRule,
  bound: (context) => new PathBoundRule(context),
  search: { createTiming },
})
