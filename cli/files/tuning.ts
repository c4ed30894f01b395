import { dirname, join } from '@shared/paths'
import { readTuning } from '@shared/formats/controller/read-tuning'
import { getTuningName } from '@shared/formats/controller/tuning-names'
import { decodeText } from '@shared/formats/common/source'
import type { Profile } from '@shared/physics/profile'
import { readBytesIfExists } from '../../electron/files/read'
import { printNote, parseFile } from './load'

/** A file reference may not point to a script, so only these conventional names are tried. */
const SCRIPT_NAMES = ['player_tuning.gd', 'PlayerTuning.gd']

/** Reads the Godot PlayerTuning resource at `path` as the profile `id`, and prints a note for each assumed value. */
export async function loadTuning(path: string, id: string): Promise<Profile> {
  const scripts = await Promise.all(SCRIPT_NAMES.map((name) => readBytesIfExists(join(dirname(path), name))))
  const script = decodeText(scripts.find(Boolean) ?? new Uint8Array())
  const { profile, missingParameters, ignoredProperties, isCeilingRuleKnown } = await parseFile(path, (text) =>
    readTuning(text, id, script),
  )
  for (const name of missingParameters)
    printNote(
      `${path}: ${getTuningName(name)} is left to its script, so ${profile.values[name]} stands in; give it with --set ${name}=…`,
    )
  if (ignoredProperties.length) printNote(`${path}: ignored ${ignoredProperties.join(', ')}`)
  if (!isCeilingRuleKnown)
    printNote(
      `${path}: it does not say whether a ceiling ends the rise; give that with --set ceilingEndsRise=true or false`,
    )
  return profile
}
