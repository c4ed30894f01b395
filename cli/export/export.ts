import { mkdir } from 'node:fs/promises'
import { normalize } from '@shared/paths'
import { InputError } from '@shared/errors'
import { ENGINES, exportController, type EngineId } from '@shared/formats/controller/engines'
import { toFileError } from '../../electron/files/read'
import { loadLevel, printNote } from '../files/load'
import type { ProfileOptions } from '../files/profile-options'
import { loadProfile } from '../files/profile'
import { writeFiles } from '../files/write-files'

export interface ExportOptions extends ProfileOptions {
  for?: string
  force?: boolean
}

export async function exportControllerFiles(
  engineName: string,
  outputDirectory: string,
  options: ExportOptions,
): Promise<void> {
  const engine = (Object.keys(ENGINES) as EngineId[]).find((id) => id === engineName.toLowerCase())
  if (!engine) {
    const knownEngines = Object.keys(ENGINES).join(', ')
    throw new InputError(
      `there is no engine ${JSON.stringify(engineName)}; there are ${knownEngines}. For a level, use convert`,
    )
  }
  const loadedLevel = options.for === undefined ? undefined : await loadLevel(options.for)
  const files = await exportController(await loadProfile(options, loadedLevel), engine, loadedLevel?.level)
  await mkdir(outputDirectory, { recursive: true }).catch((error: unknown) =>
    Promise.reject(toFileError(outputDirectory, error)),
  )
  await writeFiles(normalize(outputDirectory), files, options.force)
  const { setupInstruction, unexportedMechanics } = ENGINES[engine]
  printNote(`${setupInstruction}\nLeft to your game: ${unexportedMechanics.join('; ')}.`)
}
