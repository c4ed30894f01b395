import { GODOT_PROJECT_FILE, type FileSource } from '@shared/formats/common/source'
import { followGameProfile } from '@shared/formats/godot-game/game-profile'
import { applyPlayerOverrides, findPlayerOverrides } from '@shared/formats/godot-game/player-overrides'
import type { ProjectFile } from '@shared/ipc'
import type { Level } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import { basename, dirname } from 'pathe'
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { reportError } from '@renderer/workbench/notifications'
import { withProgress } from '@renderer/workbench/progress'
import type { GameSummary } from '@shared/formats/godot-game/read-game'
import { readGameInWorker } from './read-game'

export type OverridingLevel = Pick<Level, 'gameScene' | 'playerOverrides'>

const GAME_FILE_PATTERN = /\.(gd|cs|tscn|tres|godot)$/i

/** Changes whenever a file from which a Godot game is read changes. */
export const getGameRevision = (files: readonly ProjectFile[]): string =>
  files.flatMap(({ path, revision }) => (GAME_FILE_PATTERN.test(path) ? path + revision : [])).join()

/** The Godot game in the open project. */
export const useGame = defineStore('game', () => {
  /** Null unless the project has exactly one project.godot. */
  const game = shallowRef<(GameSummary & { directory: string }) | null>(null)
  /** The results of `applyLevelOverrides`, by its `profile` and then by the source of the overrides. */
  const overriddenProfiles = new WeakMap<Profile, WeakMap<object, Profile>>()
  let lastRevision = ''

  /** The player as the game's files define it in the level `gameScene`. */
  const getGameProfile = (gameScene = '') => game.value?.levelProfiles.get(gameScene) ?? game.value?.profile

  /** `profile` with the overrides of `level`. Equal arguments give the same object. */
  function applyLevelOverrides(profile: Profile, { gameScene, playerOverrides }: OverridingLevel): Profile {
    const levelProfile = game.value?.levelProfiles.get(gameScene ?? '')
    const source = gameScene === undefined ? playerOverrides : levelProfile
    if (!source) return profile
    const results = overriddenProfiles.get(profile) ?? new WeakMap<object, Profile>()
    overriddenProfiles.set(profile, results)
    if (!results.has(source))
      results.set(
        source,
        levelProfile ? followGameProfile(profile, levelProfile) : applyPlayerOverrides(profile, playerOverrides),
      )
    return results.get(source)!
  }

  /** The overrides of the player that a copy of `level` must store. */
  function getPlayerOverrides({ gameScene, playerOverrides }: OverridingLevel): Level['playerOverrides'] {
    if (gameScene === undefined || !game.value) return playerOverrides
    return findPlayerOverrides(game.value.profile, game.value.levelProfiles.get(gameScene) ?? game.value.profile)
  }

  /** Reads the game among `files` if any of its files has changed. */
  async function refreshGame(files: readonly ProjectFile[], createSource: (path: string) => FileSource): Promise<void> {
    const revision = getGameRevision(files)
    if (revision === lastRevision) return
    lastRevision = revision
    const projectFiles = files.filter(({ path }) => basename(path) === GODOT_PROJECT_FILE)
    if (projectFiles.length !== 1) return void (game.value = null)
    const [{ path }] = projectFiles
    try {
      const nextGame = await withProgress(() => readGameInWorker(dirname(path), createSource(path)))
      game.value = { ...nextGame, directory: dirname(path) }
    } catch (error) {
      game.value = null
      reportError(error)
    }
  }

  return { game, getGameProfile, applyLevelOverrides, getPlayerOverrides, refreshGame }
})
