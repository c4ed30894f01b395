import { existsSync } from 'node:fs'
import { InputError } from '@shared/errors'
import { PROJECT_FILE } from '@shared/file-kinds'
import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { sortByKey } from '@shared/formats/foothold/native-file'
import { formatProfileFile } from '@shared/formats/foothold/profile-file'
import { createProjectSettings, formatProjectFile } from '@shared/formats/foothold/project-file'
import { createGameProfile, GAME_PROFILE_FILE, GAME_PROFILE_ID } from '@shared/formats/godot-game/game-profile'
import type { Findings } from '@shared/formats/godot-game/movement/findings'
import { groupElements } from '@shared/formats/map/element-groups'
import type { ImportRules } from '@shared/formats/map/rules'
import { join, normalize, relative, resolve } from '@shared/paths'
import { getEvidence, type Profile } from '@shared/physics/profile'
import { listUndecodedParameters } from '@shared/physics/undecoded-values'
import { formatCount } from '@shared/text-format'
import { scanDirectory } from '../../electron/files/listing'
import { isDirectory } from '../../electron/files/open-paths'
import { findAncestorContaining } from '../../electron/files/paths'
import { loadGame } from '../files/game'
import { COMMAND_SCAN_LIMITS, loadLevel, printNote, type LoadedLevelFile } from '../files/load'
import { writeFiles } from '../files/write-files'

const SUMMARY_PARAMETERS = ['topSpeed', 'jumpSpeed', 'gravity', 'airJumps', 'bodyWidth', 'bodyHeight']

/** Reads each level of the other tools' maps under `root`. One that cannot be read is reported and left out. */
async function loadMaps(root: string): Promise<LoadedLevelFile[]> {
  const { files } = await scanDirectory(root, COMMAND_SCAN_LIMITS)
  const maps: LoadedLevelFile[] = []
  for (const { path } of files.filter(({ kind }) => kind === 'map'))
    try {
      const map = await loadLevel(path, { scanRoot: root })
      maps.push(map)
      const selection = map.guessedMap?.map.levelSelection
      for (const level of selection?.levels ?? [])
        if (level !== selection?.level) maps.push(await loadLevel(path, { scanRoot: root, level }))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      printNote(`Skipped ${error.message}`)
    }
  return maps
}

async function readGameProfile(root: string): Promise<Profile> {
  const { player, profile } = await loadGame(root)
  if (!player) printNote('No player was found: no CharacterBody2D reads the input')
  else printNote(`Player: ${[player.scenePath, player.scriptPath].filter(Boolean).join(', ')}`)
  for (const name of SUMMARY_PARAMETERS) {
    const { grade, note } = profile.evidence[name]
    if (grade !== 'undecoded') printNote(`  ${name} = ${profile.values[name]} (${note})`)
  }
  return profile
}

function createBlankProfile(maps: LoadedLevelFile[]): Profile {
  const tileSize = maps.at(0)?.guessedMap?.map.tileWidth
  const findings: Findings = tileSize
    ? { tileSize: { value: tileSize, grade: 'recovered', remark: 'the size of the maps’ tiles' } }
    : {}
  return createGameProfile(findings)
}

function printMissingValues(profile: Profile): void {
  const missingNames = listUndecodedParameters(profile)
  if (missingNames.length) printNote(`Enter these in ${GAME_PROFILE_FILE}, in pixels and seconds:`)
  for (const name of missingNames) printNote(`  ${name} (${getEvidence(profile, name).note})`)
}

/** Writes whichever of the profile and the settings file is missing from the game in `directory`. `runGame` then measures it. */
export async function initialiseProject(directory: string, { runGame = false } = {}): Promise<void> {
  if (!(await isDirectory(directory))) throw new InputError('this is not a directory', { file: directory })
  const godotRoot = findAncestorContaining(GODOT_PROJECT_FILE, resolve(directory))
  const root = godotRoot ?? resolve(directory)
  if (runGame && !godotRoot)
    throw new InputError('--run-game needs a Godot project, and there is no project.godot', {
      file: normalize(directory),
    })
  const maps = await loadMaps(root)
  if (!godotRoot && !maps.length)
    throw new InputError('there is no project.godot and no map here', { file: normalize(directory) })
  const profile = godotRoot ? await readGameProfile(root) : createBlankProfile(maps)
  printNote(`Found ${formatCount(new Set(maps.map(({ path }) => path)).size, 'map')}`)

  const imports: ImportRules = { '.': { profile: GAME_PROFILE_ID } }
  for (const { path, guessedMap } of maps) {
    // Of the groups that share a key, the largest comes last and is listed.
    const groups = groupElements(guessedMap?.elements ?? [], {}).sort((a, b) => a.count - b.count)
    const mapKey = relative(root, resolve(path))
    const roles = sortByKey({
      ...Object.fromEntries(groups.map(({ key, role }) => [key, role])),
      ...imports[mapKey]?.roles,
    })
    if (Object.keys(roles).length) imports[mapKey] = { roles, guessedRoles: roles }
  }
  const files = [
    { name: GAME_PROFILE_FILE, content: formatProfileFile(profile) },
    { name: PROJECT_FILE, content: formatProjectFile({ ...createProjectSettings(), imports }) },
  ].filter(({ name }) => {
    const exists = existsSync(join(root, name))
    if (exists && !runGame) printNote(`Kept ${name}, which already exists`)
    return !exists
  })
  await writeFiles(relative('.', root) || '.', files)
  if (runGame) return printMissingValues(await (await import('./run-game')).updateFromRunningGame(root))
  if (!files.some(({ name }) => name === GAME_PROFILE_FILE)) return
  printMissingValues(profile)
  if (godotRoot && listUndecodedParameters(profile).length > 0)
    printNote('Or measure them in Godot, with `foothold init --run-game`')
}
