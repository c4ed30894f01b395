import { World, type WorldSource } from '../physics/world'
import { breakable } from './breakable'
import { clock } from './clock'
import { coin } from './coin'
import { conveyor } from './conveyor'
import { crumble } from './crumble'
import { enemy } from './enemy'
import { forbidden } from './forbidden'
import { goal } from './goal'
import { hazard } from './hazard'
import { ice } from './ice'
import { ladder } from './ladder'
import { lock } from './lock'
import type { Mechanic } from './mechanic'
import { path } from './path'
import { pickup } from './pickup'
import { power } from './power'
import { spring } from './spring'
import { switchMechanic } from './switch'
import { teleporter } from './teleporter'
import { unmodelled } from './unmodelled'
import { unrecognised } from './unrecognised'
import { water } from './water'

/** In the order in which their rules act within a tick: a hazard beats a goal, and a goal beats a spring. */
export const MECHANICS: readonly Mechanic[] = [
  clock,
  path,
  crumble,
  enemy,
  hazard,
  power,
  coin,
  forbidden,
  pickup,
  switchMechanic,
  breakable,
  lock,
  unmodelled,
  unrecognised,
  ladder,
  goal,
  spring,
  water,
  conveyor,
  ice,
  teleporter,
]

export const createWorld = (terrain: WorldSource): World => new World(terrain, MECHANICS)

export function listActiveMechanics(world: World): Mechanic[] {
  return MECHANICS.filter((mechanic) => world.activeMechanics.includes(mechanic))
}
