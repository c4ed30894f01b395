import { DEADLY, HURT } from '../../level/cells'
import type { Shape } from '../../level/shapes'
import { createWorld } from '../../mechanics'
import { getShapeFlags } from '../../physics/create-obstacles'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { WorldSource } from '../../physics/world'
import { PLACEHOLDER_SHAPE } from './crop'
import { PlacingSimulation } from './placing-simulation'

export const isMovingHazard = (shape: Shape): boolean => Boolean(shape.path && getShapeFlags(shape) & (DEADLY | HURT))

/**
 * The simulation of `terrain` in which jumps are sampled for a miss. It has the abilities of `template`, and no moving
 * hazards, which would cut a jump short at an arbitrary time.
 */
export function createSamplingSimulation(terrain: WorldSource, simulation: Simulation, template: Player): Simulation {
  const shapes = terrain.shapes.map((shape) => (isMovingHazard(shape) ? PLACEHOLDER_SHAPE : shape))
  const world = terrain.shapes.some(isMovingHazard) ? createWorld({ ...terrain, shapes }) : simulation.world
  return new PlacingSimulation(world, simulation.getVariant(template).profile, template)
}
