import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import type { GodotGame } from '@shared/formats/godot-game/read-game'
import type { Level } from '@shared/level/level'
import { dirname, join, relative } from '@shared/paths'
import type { Profile } from '@shared/physics/profile'
import { findAncestorContaining } from '../../electron/files/paths'
import { createDiskSource } from './load'

const gameCache = new Map<string, Promise<GodotGame>>()

/** Reads the Godot project in `directory`. The result is cached for the lifetime of the process. */
export function loadGame(directory: string): Promise<GodotGame> {
  const game =
    gameCache.get(directory) ??
    import('@shared/formats/godot-game/read-game').then(({ readGodotGame }) =>
      readGodotGame(directory, createDiskSource(join(directory, GODOT_PROJECT_FILE))),
    )
  gameCache.set(directory, game)
  return game
}

/** The player of the Godot game that `directory` is part of, or null if there is none. */
export async function findGamePlayer(directory: string): Promise<Profile | null> {
  const gameDirectory = findAncestorContaining(GODOT_PROJECT_FILE, directory)
  const game = gameDirectory ? await loadGame(gameDirectory) : null
  return game?.player ? game.profile : null
}

/**
 * If `profile` was read from a game, updates it from the game of the scene `scenePath`, with that scene's overrides, or
 * else from the game that `directory` is part of.
 */
export async function followGame(profile: Profile, directory: string, scenePath?: string): Promise<Profile> {
  const gameDirectory =
    profile.gameValues && findAncestorContaining(GODOT_PROJECT_FILE, scenePath ? dirname(scenePath) : directory)
  if (!gameDirectory) return profile
  const game = await loadGame(gameDirectory)
  const gameProfile = scenePath ? await game.readLevelProfile(relative(gameDirectory, scenePath)) : game.profile
  return (await import('@shared/formats/godot-game/game-profile')).followGameProfile(profile, gameProfile)
}

/** How the Godot scene `scenePath` overrides the player of its game. Undefined if it does not. */
export async function findSceneOverrides(scenePath: string): Promise<Level['playerOverrides']> {
  const gameDirectory = findAncestorContaining(GODOT_PROJECT_FILE, dirname(scenePath))
  if (!gameDirectory) return undefined
  const game = await loadGame(gameDirectory)
  const { findPlayerOverrides } = await import('@shared/formats/godot-game/player-overrides')
  return findPlayerOverrides(game.profile, await game.readLevelProfile(relative(gameDirectory, scenePath)))
}
