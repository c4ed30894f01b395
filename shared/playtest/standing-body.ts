import { InputError } from '../errors'
import type { Profile } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import type { World } from '../physics/world'
import { spawnBodyNear, stepBody, type PlaytestBody } from './body'

const MAX_FALL_SECONDS = 3

function dropBodyFromStart(simulation: Simulation): PlaytestBody | null {
  const { start } = simulation.world
  const spawnedBody = start && spawnBodyNear(simulation, start)
  let body = spawnedBody
  for (let tick = 0; body?.state.outcome === 'playing' && tick < MAX_FALL_SECONDS * simulation.tickRate; tick++) {
    if (body.state.grounded) return body
    body = stepBody(simulation, body, 0)
  }
  return spawnedBody
}

/** The body on the floor below the start, or at the start if it lands on none. Null if it cannot spawn. */
export function findStandingBody(world: World, profile: Profile): PlaytestBody | null {
  try {
    return dropBodyFromStart(new Simulation(world, profile))
  } catch (error) {
    // The analysis reports a profile that does not fit the level.
    if (error instanceof InputError) return null
    throw error
  }
}
