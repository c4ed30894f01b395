import { existsSync } from 'node:fs'
import type { GameLevel } from '@shared/engine/confirm/confirmation'
import { listExitPaths } from '@shared/engine/confirm/list-exits'
import { attachFilePath, InputError } from '@shared/errors'
import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { getRecordingPath } from '@shared/formats/godot/recording/recording-file'
import { STALE_RECORDING_TYPE } from '@shared/level/level'
import { createWorld } from '@shared/mechanics'
import { dirname, relative, resolve } from '@shared/paths'
import { Simulation } from '@shared/physics/simulation'
import { findAncestorContaining } from '../../electron/files/paths'
import { createDiskSource, loadLevel, printNote } from '../files/load'
import { loadProfile } from '../files/profile'
import type { ProfileOptions } from '../files/profile-options'
import type { CheckTask } from '../check/job'

export interface LoadedGameLevel extends GameLevel {
  /** As the user gave it. */
  path: string
  /** The directory of project.godot. */
  gameDirectory: string
  hasCurrentRecording: boolean
}

/** Returns null for a file that a directory scan found, and that is not a playable scene. */
export async function loadGameLevel(
  { path, scanRoot }: CheckTask,
  options: ProfileOptions,
): Promise<LoadedGameLevel | null> {
  if (scanRoot && !/\.tscn$/i.test(path)) return null
  const loadedLevel = await loadLevel(path, { scanRoot })
  const { level, guessedMap, lattice, mapErrorMessage } = loadedLevel
  if (mapErrorMessage)
    throw new InputError(`the map that it follows cannot be read (${mapErrorMessage})`, { file: path })
  if (!guessedMap || !lattice || !/\.tscn$/i.test(guessedMap.path))
    throw new InputError('confirm takes the scenes (.tscn) of a Godot 4 project', { file: path })
  const scenePath = resolve(guessedMap.path)
  const gameDirectory = findAncestorContaining(GODOT_PROJECT_FILE, dirname(scenePath))
  if (!gameDirectory)
    throw new InputError(`there is no ${GODOT_PROJECT_FILE} in its directory or above it`, { file: path })
  if (scanRoot && !level.entities.some(({ kind }) => kind === 'start')) {
    printNote(`${path}: skipped, as it has no start`)
    return null
  }
  const profile = await loadProfile(options, loadedLevel)
  const hasCurrentRecording =
    existsSync(getRecordingPath(scenePath)) && !level.unmodelled.some(({ type }) => type === STALE_RECORDING_TYPE)
  try {
    const simulation = new Simulation(createWorld(level), profile)
    simulation.spawn()
    return {
      path,
      gameDirectory,
      scenePath: relative(gameDirectory, scenePath),
      simulation,
      lattice,
      exitPaths: await listExitPaths(scenePath, createDiskSource(scenePath)),
      hasCurrentRecording,
    }
  } catch (error) {
    throw attachFilePath(path, error)
  }
}
