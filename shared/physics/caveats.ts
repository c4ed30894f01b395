import { SOLID } from '../level/cells'
import type { Player } from './player'
import type { Simulation } from './simulation'
import { listUndecodedParameters } from './undecoded-values'

function diesOnFirstTick(simulation: Simulation, start: Player): boolean {
  const player = start.clone()
  simulation.step(player, 0)
  return player.outcome === 'dead'
}

/** Returns messages about the limitations of the verdicts for this profile and level. */
export function listCaveats(simulation: Simulation): string[] {
  const { world, profile } = simulation
  const caveats = world.activeMechanics.flatMap((mechanic) => mechanic.getCaveat?.(simulation) ?? [])
  const start = world.start && simulation.trySpawn(world.start)
  if (start && simulation.collider.getPlayerFlags(start) & SOLID)
    caveats.push('The start is inside a solid shape or slope, so the player falls through it. Move the start above it.')
  if (start && diesOnFirstTick(simulation, start))
    caveats.push('The player dies at the start on tick 1. Move the start or the hazard, or shift its phase.')
  const undecodedNames = listUndecodedParameters(profile, world)
  if (undecodedNames.length) caveats.push(`These verdicts rest on undecoded values: ${undecodedNames.join(', ')}.`)
  return caveats
}
