import type { GameMeasurement } from '@shared/engine/measure/measure-player'
import { InputError } from '@shared/errors'
import { followGameProfile, GAME_PROFILE_FILE, GAME_PROFILE_ID } from '@shared/formats/godot-game/game-profile'
import { useProjectChecks } from '@renderer/features/analysis/project-checks-store'
import { useEngineStore } from '@renderer/features/engine/engine-store'
import { saveProfile } from '@renderer/features/files/profile-files'
import { useGame } from '@renderer/project/game-store'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { showToast } from '@renderer/workbench/notifications'

function getPlayerEntry(): ProjectProfile {
  const entry = useProfiles().findProjectProfile(GAME_PROFILE_ID)
  if (entry?.profile.gameValues && entry.profile.model === 'kinematic') return entry
  throw new InputError('it does not follow the game, so it cannot take a measurement; rename it first', {
    file: GAME_PROFILE_FILE,
  })
}

/** Saves the profile unless it has unsaved tuning, which only the user may save. */
async function storeMeasurement({ measurements, correctedActions }: GameMeasurement): Promise<void> {
  const { game } = useGame()
  const { root, settings, updateSettings } = useProject()
  if (!game || !root) return
  const entry = getPlayerEntry()
  const isFirstMeasurement = !entry.profile.measurements
  const hasUnsavedTuning = isUnsaved(entry)
  entry.profile = followGameProfile({ ...entry.profile, measurements }, game.profile)
  // Later changes of the scripts are compared with the measured player, and not with its placeholders.
  if (isFirstMeasurement) useProjectChecks().acceptProfile(entry)
  if (!hasUnsavedTuning) await saveProfile(entry, root)
  if (Object.keys(correctedActions).length > 0)
    await updateSettings({ godot: { ...settings.godot, actions: { ...correctedActions, ...settings.godot?.actions } } })
  showToast(
    hasUnsavedTuning
      ? 'Measured the player. Save to keep the result.'
      : `Measured the player, and saved ${GAME_PROFILE_FILE}.`,
  )
}

/** Runs the game's player in Godot, and fits the project's player profile to it. */
export async function measureGamePlayer(): Promise<void> {
  getPlayerEntry()
  const result = await useEngineStore().runJob({ title: 'Measuring the player' }, async (session, reportProgress) => {
    const { measureGame } = await import('@shared/engine/measure/measure-player')
    return measureGame(session, useGame().game!, reportProgress)
  })
  if (result) await storeMeasurement(result)
}
