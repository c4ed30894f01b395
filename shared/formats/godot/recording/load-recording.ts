import { basename } from 'pathe'
import { getErrorMessage, InputError } from '../../../errors'
import { LIMITS } from '../../../limits'
import { hashText } from '../../../text-hash'
import { GODOT_PROJECT_FILE } from '../../common/source'
import type { GodotProject } from '../read-resources'
import { createRecording, getRecordingPath, parseRecordingFile, type Recording } from './recording-file'

/** The sections of project.godot that a recording depends on. */
const SETTINGS_SECTION_PATTERN = /^(autoload|physics)\]/

export interface LoadedRecording {
  recording: Recording
  /** Why the file no longer describes the scene. `recording` then leaves each shape that it names unknown. */
  staleReason?: string
}

/** The hash of the file at the `res://` path `path`, whatever its line endings. */
export async function hashSourceFile(project: GodotProject, path: string): Promise<string> {
  let text = await project.references.readHeader(project.resolvePath(path, '.'), LIMITS.fileBytes)
  if (path === `res://${GODOT_PROJECT_FILE}`)
    text = text
      .split(/^\[/m)
      .flatMap((section) => (SETTINGS_SECTION_PATTERN.test(section) ? section.trim() : []))
      .join()
  return hashText(text.replaceAll('\r\n', '\n'))
}

/** Reads the recording beside the scene. It is empty if there is none. */
export async function loadRecording(project: GodotProject): Promise<LoadedRecording> {
  const fileName = basename(getRecordingPath(project.references.mapPath))
  const text = await project.references.readHeader(fileName, LIMITS.fileBytes)
  let recording = createRecording()
  try {
    if (text) recording = parseRecordingFile(text)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { recording, staleReason: `${fileName} cannot be read (${getErrorMessage(error)})` }
  }
  for (const [sourcePath, hash] of Object.entries(recording.sources))
    if ((await hashSourceFile(project, sourcePath)) !== hash) {
      const changedNodes = recording.changedNodes
        .filter(({ cells, motion }) => !cells || motion)
        .map(({ path }) => ({ path, motion: 'unknown' as const }))
      const staleReason = `${sourcePath.replace('res://', '')} has changed since ${fileName} was recorded`
      return { recording: { ...createRecording(), changedNodes }, staleReason }
    }
  return { recording }
}
