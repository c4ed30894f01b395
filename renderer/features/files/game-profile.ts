import { followGameProfile } from '@shared/formats/godot-game/game-profile'
import type { Profile } from '@shared/physics/profile'
import { useGame } from '@renderer/project/game-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { getFileStem, useProject } from '@renderer/project/project-store'

/** `profile` with the game's current values, if it was read from the game. It keeps its identity if none changed. */
export function followGame(profile: Profile): Profile {
  const { game } = useGame()
  return game ? followGameProfile(profile, game.profile) : profile
}

/** Reads the game again if it has changed, and updates the profiles that were read from it. None becomes unsaved. */
export async function syncProfilesWithGame(): Promise<void> {
  const { files, createSource } = useProject()
  await useGame().refreshGame(files, createSource)
  for (const entry of useProfiles().projectProfiles) {
    const wasUnsaved = isUnsaved(entry)
    entry.profile = followGame(entry.profile)
    entry.savedProfile = wasUnsaved ? entry.savedProfile && followGame(entry.savedProfile) : entry.profile
  }
}

/** Adds the game's player, unless a file has its name. It needs no file until the user changes it. */
export function addGameProfile(): void {
  const { game } = useGame()
  const profiles = useProfiles()
  if (!game?.player) return
  const { profile } = game
  const isUnreadable = [...profiles.readErrors.keys()].map(getFileStem).includes(profile.id)
  if (!isUnreadable) profiles.insertEntry({ profile, savedProfile: profile, path: null, hash: null })
}
