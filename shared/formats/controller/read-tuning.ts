import { InputError } from '../../errors'
import { MODELS } from '../../physics/models'
import { buildProfile, type Evidence, type Profile } from '../../physics/profile'
import { TUNING_PLACEHOLDER_NOTE } from '../../physics/undecoded-values'
import { parseResourceText, type GodotValue } from '../godot/resource-text'
import { PROFILE_METADATA_KEY, getTuningName } from './tuning-names'

const JUMP_TARGETS = ['jumpHeight', 'riseTime', 'fallTime']

export interface TuningImport {
  profile: Profile
  /** Parameters defined by neither the resource nor its script. They have placeholder values, graded `undecoded`. */
  missingParameters: string[]
  /** Resource properties that match no parameter of the model. */
  ignoredProperties: string[]
  /** False if the file does not define `ceilingEndsRise`, which is then false and graded `undecoded`. */
  isCeilingRuleKnown: boolean
}

const toDictionary = (value: GodotValue | undefined) => (value instanceof Map ? value : new Map<string, GodotValue>())

/** Returns the numeric literal defaults of the `@export` variables in `script`. */
function parseScriptDefaults(script: string): [string, number][] {
  const exportPattern =
    /^@export(?:_range\([^)\n]*\))?\s+var +(\w+)[ :\w]*= *(-?[\d_]*\.?\d+(?:e-?\d+)?)[ \t]*(?:#.*)?$/gm
  return [...script.matchAll(exportPattern)].map(([, name, value]) => [name, Number(value.replaceAll('_', ''))])
}

/** Parses a PlayerTuning `.tres` into a profile. Godot omits values that equal the defaults in `script`. */
export function readTuning(text: string, id: string, script = ''): TuningImport {
  const sections = parseResourceText(text)
  const resource = sections.find(({ tag }) => tag === 'resource')
  if (!resource) throw new InputError('this is not a Godot resource: it has no [resource] section')
  const profileMetadata = toDictionary(resource.properties.get(PROFILE_METADATA_KEY))
  const location = { line: resource.line }
  try {
    const { model } = buildProfile({ id, model: String(profileMetadata.get('model') ?? 'kinematic') })
    const parameters = new Map(Object.keys(MODELS[model].parameters).map((name) => [getTuningName(name), name]))
    const declaredValues = [...parseScriptDefaults(script), ...resource.properties]
    const parameterValues = declaredValues.flatMap(([name, value]) =>
      parameters.has(name) ? [[parameters.get(name), value]] : [],
    )
    const values = Object.fromEntries([...toDictionary(profileMetadata.get('values')), ...parameterValues])
    const missing = profileMetadata.size ? [] : JUMP_TARGETS.filter((name) => !(name in values))
    if (
      missing.length === JUMP_TARGETS.length &&
      !sections.some(({ attributes }) => /player_?tuning/i.test(`${[...attributes.values()]}`))
    )
      throw new InputError(`this is not a PlayerTuning: it has none of ${JUMP_TARGETS.map(getTuningName).join(', ')}`)
    const placeholder: Evidence = { grade: 'undecoded', note: TUNING_PLACEHOLDER_NOTE }
    const isCeilingRuleKnown = model !== 'kinematic' || 'ceilingEndsRise' in values
    const undecodedNames = isCeilingRuleKnown ? missing : [...missing, 'ceilingEndsRise']
    const profile = buildProfile({
      id,
      name: String(profileMetadata.get('name') ?? id),
      model,
      values: model === 'kinematic' ? { ceilingEndsRise: false, ...values } : values,
      evidence: Object.fromEntries(undecodedNames.map((name) => [name, placeholder])),
    })
    const isBuiltInProperty = (name: string) => /^(script$|resource_|metadata\/)/.test(name)
    const ignored = [...resource.properties.keys()].filter((name) => !parameters.has(name) && !isBuiltInProperty(name))
    return {
      profile,
      missingParameters: missing,
      ignoredProperties: ignored,
      isCeilingRuleKnown,
    }
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.reason, location, error.code) : error
  }
}
