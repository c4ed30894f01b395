import { basename, dirname, normalize, resolve } from '@shared/paths'
import { InputError } from '@shared/errors'
import { getFileKind, splitFileName } from '@shared/file-kinds'
import { getLevelFormat, needsProfile, writeLevel } from '@shared/formats/write'
import { findPreset } from '@shared/physics/presets'
import { getProfileScale } from '@shared/physics/profile'
import { resolveRealPath } from '../../electron/files/paths'
import { findGamePlayer, findSceneOverrides } from '../files/game'
import { loadLevel, printNote, type LoadedLevelFile } from '../files/load'
import type { ProfileOptions } from '../files/profile-options'
import { loadProfile } from '../files/profile'
import { writeFiles } from '../files/write-files'

export interface ConvertOptions extends ProfileOptions {
  level?: string
  force?: boolean
}

async function convertProfile(inputPath: string, outputPath: string, { set, force }: ConvertOptions): Promise<void> {
  const { stem } = splitFileName(basename(outputPath))
  if (findPreset(stem))
    throw new InputError(`${JSON.stringify(stem)} is the name of a preset; choose another`, { file: outputPath })
  const { formatProfileFile } = await import('@shared/formats/foothold/profile-file')
  const content = formatProfileFile(await loadProfile({ profile: inputPath, set }))
  await writeFiles(dirname(outputPath), [{ name: basename(outputPath), content }], force)
}

/** Throws if `outputPath` is a source map, even with `--force`: a map contains data that Foothold does not import. */
async function assertOutputIsNotSource({ files, isImported }: LoadedLevelFile, outputPath: string): Promise<void> {
  const [targetPath, ...sourcePaths] = await Promise.all(
    [outputPath, ...files].map((path) => resolveRealPath(resolve(path))),
  )
  // The first source of a native level is the level file itself, which may be overwritten.
  const protectedPaths = isImported ? sourcePaths : sourcePaths.slice(1)
  if (protectedPaths.includes(targetPath))
    throw new InputError('the level is read from this file; choose another name', { file: outputPath })
}

/** The level's own profile, or for a Godot scene the player of the game that contains `outputPath`. */
async function findOutputProfileId({ level, path }: LoadedLevelFile, outputPath: string): Promise<string | null> {
  if (level.profile !== null || !/\.tscn$/i.test(path)) return level.profile
  return (await findGamePlayer(dirname(resolve(outputPath))))?.id ?? null
}

async function convertLevel(inputPath: string, outputPath: string, options: ConvertOptions): Promise<void> {
  // Reject an unknown extension before reading the input.
  getLevelFormat(outputPath)
  if (options.set)
    throw new InputError('--set changes a profile, and a level only names one; convert to a .profile.json')
  const loadedLevel = await loadLevel(inputPath, options)
  await assertOutputIsNotSource(loadedLevel, outputPath)
  for (const { text } of loadedLevel.notes) printNote(text)
  // Only pixel-based formats need the profile, so a level whose profile is missing still converts to the others.
  const needsScale = needsProfile(loadedLevel.level, outputPath)
  const profile = options.profile || needsScale ? await loadProfile(options, loadedLevel, () => {}) : undefined
  const profileId = options.profile && profile ? profile.id : await findOutputProfileId(loadedLevel, outputPath)
  const level = { ...loadedLevel.level, profile: profileId }
  const mapPath = loadedLevel.guessedMap?.path ?? ''
  if (/\.tscn$/i.test(mapPath)) level.playerOverrides = await findSceneOverrides(resolve(mapPath))
  const { files, losses } = await writeLevel(level, resolve(outputPath), {
    sourcePath: resolve(loadedLevel.path),
    entityTypes: loadedLevel.settings.entityTypes,
    scale: profile && getProfileScale(profile),
  })
  await writeFiles(dirname(outputPath), files, options.force)
  if (losses.length) printNote(`${outputPath} leaves out: ${losses.join('; ')}`)
  if (!level.entities.some(({ kind }) => kind === 'start'))
    printNote(`${outputPath} has no start, and needs one to be checked`)
}

export function convertFile(inputPath: string, outputPath: string, options: ConvertOptions): Promise<void> {
  const convertInput = getFileKind(outputPath) === 'profile' ? convertProfile : convertLevel
  return convertInput(inputPath, normalize(outputPath), options)
}
