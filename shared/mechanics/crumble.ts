import { FLOOR, SHAPE } from '../level/cells'
import { isStaticShape } from '../level/shapes'
import { convertToTicks } from '../level/path'
import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import type { ShapeCollider } from '../physics/shape-collider'
import type { Simulation } from '../physics/simulation'
import { declareTable } from '../physics/state-tables'
import { defineMechanic, type TimingHints } from './mechanic'
import { createNearbyHash } from './nearby-obstacles'

/** By shape index: the `Player.tick` on which it was last landed on while intact. */
const crumbleStartTicks = declareTable({ isSearchKey: false })

type CrumbleStage = 'intact' | 'crumbling' | 'absent'

export function getCrumbleStage({ shape, shapeIndex }: Obstacle, player: Player, tickRate: number): CrumbleStage {
  const startTick = shape?.crumble ? crumbleStartTicks.get(player, shapeIndex) : 0
  if (startTick === 0) return 'intact'
  const { delaySeconds, respawnSeconds } = shape!.crumble!
  const absentTicks = player.tick - startTick - convertToTicks(delaySeconds, tickRate)
  if (absentTicks < 0) return 'crumbling'
  return respawnSeconds !== null && absentTicks >= convertToTicks(respawnSeconds, tickRate) ? 'intact' : 'absent'
}

/** It has no effect unless `obstacle` can crumble and is intact. */
export function startCrumbling(obstacle: Obstacle, player: Player, tickRate: number): void {
  if (obstacle.shape?.crumble && getCrumbleStage(obstacle, player, tickRate) === 'intact')
    crumbleStartTicks.set(player, obstacle.shapeIndex, player.tick)
}

function listIntactFloors({ world, tickRate }: Simulation, player: Player): Obstacle[] {
  return world.obstacles.all.filter((obstacle) => {
    const { shape, flags } = obstacle
    const isOnlyCrumbling = shape?.crumble && isStaticShape({ ...shape, crumble: undefined })
    return isOnlyCrumbling && flags & FLOOR && getCrumbleStage(obstacle, player, tickRate) === 'intact'
  })
}

export function remapCrumbleState(
  player: Player,
  mapIndex: (shapeIndex: number) => number,
  mapTick: (tick: number) => number,
): void {
  crumbleStartTicks.remap(player, mapIndex, mapTick)
}

/** The ticks until `obstacle` is intact again. It is 0 if it is, and Infinity if it never will be. */
function getRecoveryTicks(obstacle: Obstacle, player: Player, tickRate: number): number {
  if (getCrumbleStage(obstacle, player, tickRate) === 'intact') return 0
  const { delaySeconds, respawnSeconds } = obstacle.shape!.crumble!
  if (respawnSeconds === null) return Infinity
  const totalTicks = convertToTicks(delaySeconds, tickRate) + convertToTicks(respawnSeconds, tickRate)
  return crumbleStartTicks.get(player, obstacle.shapeIndex) + totalTicks - player.tick
}

function createTiming(simulation: Simulation): TimingHints {
  const { world, tickRate } = simulation
  return {
    getPhaseKey: createNearbyHash(simulation, (obstacle, player, quantumTicks) => {
      const stage = getCrumbleStage(obstacle, player, tickRate)
      if (stage !== 'crumbling') return stage === 'intact' ? 0 : 1
      return 2 + Math.floor((player.tick - crumbleStartTicks.get(player, obstacle.shapeIndex)) / quantumTicks)
    }),
    addCycles(player, { x, y, width, height }, cycles) {
      for (const obstacle of world.obstacles.list(x, x + width, y, y + height)) {
        const ticks = getRecoveryTicks(obstacle, player, tickRate)
        if (ticks !== Infinity) cycles.recoveryTicks = Math.max(cycles.recoveryTicks, ticks)
      }
    },
  }
}

/** A shape that vanishes some time after it is landed on, and may come back. */
export const crumble = defineMechanic({
  id: 'crumble',
  cells: [],
  flags: 0,
  isUsedIn: ({ shapes }) => shapes.some((shape) => shape.crumble),
  deactivate: (player) => crumbleStartTicks.clear(player),
  listIntactFloors,
  shapeConsumption: {
    isConsumable: ({ shape }) => shape?.crumble?.respawnSeconds === null,
    isIntact: (obstacle, player, tickRate) => getCrumbleStage(obstacle, player, tickRate) === 'intact',
    remove: ({ shapeIndex }, player) => crumbleStartTicks.set(player, shapeIndex, -Infinity),
  },

  simulate(simulation) {
    const { tickRate } = simulation
    const collider = simulation.collider as ShapeCollider
    return {
      afterMove(player) {
        if (!player.grounded || !(collider.getCellFlags(player) & SHAPE) || !collider.isOnShape(player)) return
        for (let index = 0; index < collider.blockerCount; index++)
          startCrumbling(collider.blockers[index].obstacle, player, tickRate)
      },
      isPresent: (obstacle, player) => getCrumbleStage(obstacle, player, tickRate) !== 'absent',
    }
  },

  bound: ({ assumptions }) => ({
    getPresence({ shape, shapeIndex }) {
      if (!shape?.crumble) return null
      return assumptions?.presences.get(shapeIndex) ?? 'possible'
    },
  }),
  search: { createTiming },
})
