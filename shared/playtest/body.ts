import { SOLID } from '../level/cells'
import { translateShape } from '../level/geometry'
import type { Point } from '../level/level'
import { getHorizontalInput } from '../physics/buttons'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { ModelId } from '../physics/models'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { CollectedCellMapper } from './collected-cells'
import { findFreePosition } from './free-position'
import { remapTimedState, type TimeBase } from './timed-state'

/**
 * An immutable player state, with the simulation's data that is needed to draw it or transfer it to another simulation.
 */
export interface PlaytestBody extends TimeBase {
  readonly state: Player
  /** Identifies the simulation that produced it, without keeping that in memory. */
  readonly simulationToken: object
  readonly model: ModelId
  readonly tile: number
  /** In cells, as are `width` and `height`. */
  readonly feet: Point
  readonly width: number
  readonly height: number
  readonly facing: number
}

const simulationTokens = new WeakMap<Simulation, object>()

function getSimulationToken(simulation: Simulation): object {
  if (!simulationTokens.has(simulation)) simulationTokens.set(simulation, {})
  return simulationTokens.get(simulation)!
}

function createBody(simulation: Simulation, player: Player, facing = 1): PlaytestBody {
  const variant = simulation.getVariant(player)
  const { tile, tickRate, traits, profile, world } = variant
  const size = { width: traits.width / tile, height: player.height / tile }
  const source = {
    simulationToken: getSimulationToken(simulation),
    model: profile.model,
    tile,
    tickRate,
    shapes: world.shapes,
  }
  return { state: player, ...source, feet: variant.getFeetPosition(player), ...size, facing }
}

/** The size of the hurtbox of `body`, in cells. Null if hazards test the body. */
export function getHurtboxSize(simulation: Simulation, { state, width, height, tile }: PlaytestBody) {
  const { hurtbox } = simulation.getVariant(state).traits
  return hurtbox && { width: width - (2 * hurtbox.insetX) / tile, height: height - hurtbox.insetTop / tile }
}

export function stepBody(simulation: Simulation, body: PlaytestBody, buttons: number): PlaytestBody {
  const player = body.state.clone()
  simulation.step(player, buttons)
  const canTurn = player.outcome === 'playing' && player.frozenTicks === 0
  return createBody(simulation, player, (canTurn && getHorizontalInput(buttons)) || body.facing)
}

/** Moves a player who overlaps a solid to the nearest safe position. Returns false if there is none. */
function resolvePenetration(simulation: Simulation, player: Player): boolean {
  if (!(simulation.collider.getPlayerFlags(player) & SOLID)) return true
  const position = findFreePosition(simulation, player)
  if (position) Object.assign(player, position, { vx: 0, vy: 0, grounded: false, climbing: false })
  return position !== null
}

/** Copies only the fields that all models share. Velocities and timers are specific to a model. */
function convertPlayer(simulation: Simulation, { state: previous }: PlaytestBody): Player {
  const { grounded, heldButtons, outcome, power, pendingGrowth, invincibleTicks, collectedCells } = previous
  const sharedState = { grounded, heldButtons, outcome, power, pendingGrowth, invincibleTicks, collectedCells }
  const { tables, tick, carrierIndex, hitCount } = previous
  return Object.assign(simulation.motion.createPlayer(), sharedState, { tables, tick, carrierIndex, hitCount })
}

/**
 * Transfers `body` to `simulation` after a level or profile change. Returns null if there is no free position nearby.
 */
export function transferBody(simulation: Simulation, body: PlaytestBody): PlaytestBody | null {
  // Within one simulation a body may be inside a shape, as at a start that overlaps one, and must stay as proofs have it.
  if (body.simulationToken === getSimulationToken(simulation)) return body
  const variant = simulation.getVariant(body.state)
  const { tile, traits, profile } = variant
  const hasSameUnits = profile.model === body.model && tile === body.tile
  const player = hasSameUnits ? body.state.clone() : convertPlayer(variant, body)
  remapTimedState(player, body, { shapes: simulation.world.shapes, tickRate: simulation.tickRate })
  simulation.adoptPlayer(player)
  const height = player.power > 0 ? traits.bigHeight : traits.height
  // The position is recomputed only if the size changed, so that an unrelated edit adds no rounding error.
  if (!hasSameUnits || traits.width / tile !== body.width) player.x = body.feet.x * tile - traits.width / 2
  if (!hasSameUnits || height !== player.height) player.y = body.feet.y * tile - height
  player.height = height
  return resolvePenetration(variant, player) ? createBody(simulation, player, body.facing) : null
}

export const getBodyCell = ({ feet }: PlaytestBody): Point => ({
  x: Math.floor(feet.x),
  y: Math.ceil(feet.y - MIN_PENETRATION) - 1,
})

/** Translates `body` by the offset that `mapCell` applies to the cell of its feet. */
export function remapBody(
  body: PlaytestBody,
  mapCell: (cell: Point) => Point,
  mapCollected: CollectedCellMapper,
): PlaytestBody {
  const cell = getBodyCell(body)
  const targetCell = mapCell(cell)
  const [dx, dy] = [targetCell.x - cell.x, targetCell.y - cell.y]
  const player = body.state.clone()
  player.x += dx * body.tile
  player.y += dy * body.tile
  player.collectedCells = mapCollected(player.collectedCells)
  return { ...body, state: player, feet: translateShape(body.feet, dx, dy) }
}

/** Returns a body at rest in `cell`, or at the nearest free position if it does not fit there. */
export function spawnBodyNear(simulation: Simulation, cell: Point): PlaytestBody | null {
  const spawned = simulation.trySpawn(cell)
  if (spawned) return createBody(simulation, spawned)
  const player = simulation.motion.createPlayer()
  player.height = simulation.traits.height
  simulation.placeAtRest(player, cell)
  return resolvePenetration(simulation, player) ? createBody(simulation, player) : null
}
