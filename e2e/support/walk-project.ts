import { readdirSync } from 'node:fs'
import { formatLevelFile, parseLevelFile } from '../../shared/formats/foothold/level-file'
import { formatProfileFile } from '../../shared/formats/foothold/profile-file'
import { buildProfile } from '../../shared/physics/profile'
import type { EditorDriver } from './editor'
import { createLevelFile } from './files'
import type { FieldValues } from './walk-model'

export const LEVEL_NAMES = ['a', 'b']
export const PROFILE_IDS = ['hero', 'rival']
/** Two of each kind, with equal contents, so that a misdirected edit looks plausible. */
export const ENTITIES = [
  { kind: 'checkpoint', x: 4, y: 9, text: 'gate', properties: { key: 'red' } },
  { kind: 'checkpoint', x: 8, y: 9, text: 'gate', properties: { key: 'red' } },
  { kind: 'note', x: 3, y: 2, text: 'todo' },
  { kind: 'note', x: 12, y: 5, text: 'todo' },
]

const LEVEL_TEXT = formatLevelFile(
  parseLevelFile(createLevelFile({ profile: 'hero', entities: [...ENTITIES, { kind: 'start', x: 1, y: 9 }] })),
)

/** In the form that a save writes. The walk never opens `idle` or `unused`. */
export const ORIGINAL_FILES: Record<string, string> = Object.fromEntries([
  ...[...LEVEL_NAMES, 'idle'].map((name) => [`${name}.level.json`, LEVEL_TEXT]),
  ...[...PROFILE_IDS, 'unused'].map((id) => [
    `${id}.profile.json`,
    formatProfileFile(buildProfile({ id, model: 'kinematic' })),
  ]),
])

export function readProjectFiles(editor: EditorDriver): Record<string, string> {
  return Object.fromEntries(readdirSync(editor.workspace.projectDirectory).map((name) => [name, editor.readFile(name)]))
}

export function extractFieldValues(files: Record<string, string>): FieldValues {
  const values: FieldValues = {}
  for (const name of LEVEL_NAMES) {
    const level = parseLevelFile(files[`${name}.level.json`])
    values[`${name} title`] = level.name
    values[`${name} width`] = String(level.width)
    values[`${name} profile`] = String(level.profile)
    for (const { kind, x, text = '', properties } of level.entities) {
      if (kind !== 'start') values[`${name} text${x}`] = text
      if (properties) values[`${name} property${x}`] = String(properties.key)
    }
  }
  for (const id of PROFILE_IDS) {
    const profile = JSON.parse(files[`${id}.profile.json`])
    for (const parameter of ['jumpHeight', 'topSpeed']) values[`${id} ${parameter}`] = String(profile.values[parameter])
  }
  return values
}
