import { compareWithMeasurement } from '@shared/engine/measure/compare-curves'
import { measureGame, type GameMeasurement } from '@shared/engine/measure/measure-player'
import { InputError } from '@shared/errors'
import { formatNumber } from '@shared/feel/number-format'
import { PROJECT_FILE } from '@shared/file-kinds'
import { formatProfileFile, parseProfileFile } from '@shared/formats/foothold/profile-file'
import { formatProjectFile, parseProjectFile } from '@shared/formats/foothold/project-file'
import { followGameProfile, GAME_PROFILE_FILE, GAME_PROFILE_ID } from '@shared/formats/godot-game/game-profile'
import { summariseGodotGame } from '@shared/formats/godot-game/read-game'
import { join, relative } from '@shared/paths'
import { getEvidence, type Profile } from '@shared/physics/profile'
import { loadGame } from '../files/game'
import { parseFile, printNote } from '../files/load'
import { runGameInTerminal } from '../files/run-game'
import { writeFiles } from '../files/write-files'
import { recordLevels } from './record-levels'

async function loadPlayerProfile(directory: string): Promise<Profile> {
  const file = join(directory, GAME_PROFILE_FILE)
  const profile = await parseFile(file, (text) => parseProfileFile(text, GAME_PROFILE_ID))
  if (profile.gameValues && profile.model === 'kinematic') return profile
  throw new InputError('it does not follow the game, so it was left as it is; rename it, and run this again', { file })
}

function printMeasurement(profile: Profile, scriptProfile: Profile): void {
  const [measurement] = profile.measurements!
  printNote(`Measured the player of ${measurement.scenePath} in ${measurement.engine}:`)
  for (const { label, unit, game, profile: simulated } of compareWithMeasurement(profile, measurement).quantities)
    printNote(`  ${label}: ${game.toFixed(2)} ${unit} in the game, ${simulated.toFixed(2)} with the profile`)
  for (const [name, { value, grade }] of Object.entries(measurement.values)) {
    const text = typeof value === 'number' ? formatNumber(value, 6) : value
    const isChanged = grade !== 'undecoded' && value !== scriptProfile.values[name]
    if (getEvidence(profile, name).grade === 'designed' && value !== profile.values[name])
      printNote(`  Kept your ${name} = ${profile.values[name]}; the game has ${text}`)
    else if (isChanged) printNote(`  ${name} = ${text}`)
  }
}

async function saveActions(directory: string, { correctedActions }: GameMeasurement): Promise<void> {
  if (Object.keys(correctedActions).length === 0) return
  const settings = await parseFile(join(directory, PROJECT_FILE), parseProjectFile)
  const godot = { ...settings.godot, actions: { ...correctedActions, ...settings.godot?.actions } }
  await writeFiles(directory, [{ name: PROJECT_FILE, content: formatProjectFile({ ...settings, godot }) }], true)
}

/** Runs the Godot game in `root`, records its levels, and updates its profile file. The user's own values stay. Returns that profile. */
export async function updateFromRunningGame(root: string): Promise<Profile> {
  const directory = relative('.', root) || '.'
  const game = await loadGame(root)
  await loadPlayerProfile(directory)
  return runGameInTerminal(root, async (session, reportProgress) => {
    await recordLevels(session, root, game.levelPaths, reportProgress)
    const result = await measureGame(session, await summariseGodotGame(game), reportProgress)
    reportProgress({ message: '' })
    // The file is read again, since the user may have edited it during the run.
    const storedProfile = await loadPlayerProfile(directory)
    const profile = followGameProfile({ ...storedProfile, measurements: result.measurements }, game.profile)
    printMeasurement(profile, game.profile)
    await writeFiles(directory, [{ name: GAME_PROFILE_FILE, content: formatProfileFile(profile) }], true)
    await saveActions(directory, result)
    return profile
  })
}
