import type { Problem } from '@shared/analysis/diagnosis/problem'
import { findRunProblems } from '@shared/analysis/diagnosis/run-problems'
import { attachFilePath } from '@shared/errors'
import { createWorld } from '@shared/mechanics'
import { Simulation } from '@shared/physics/simulation'
import { findProjectRoot } from '../../electron/files/paths'
import type { LoadedLevelFile } from '../files/load'
import { loadProfile } from '../files/profile'
import type { ProfileOptions } from '../files/profile-options'

/** Replays the saved runs of the rooms of `world`. Each was played in its room alone, with that room's profile. */
export async function findRoomRunProblems(world: LoadedLevelFile, options: ProfileOptions): Promise<Problem[]> {
  const problems: Problem[] = []
  for (const [index, room] of (world.roomResults ?? []).entries()) {
    const { path = world.path, region } = world.rooms![index]
    if (room.level.runs.length === 0) continue
    const profile = await loadProfile(options, { ...room, path, projectRoot: findProjectRoot(path) }, () => {})
    try {
      problems.push(...findRunProblems(new Simulation(createWorld(room.level), profile), room.level.runs, region))
    } catch (error) {
      throw attachFilePath(path, error)
    }
  }
  return problems
}
