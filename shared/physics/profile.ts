import { InputError } from '../errors'
import { EPSILON } from './tolerances'
import type { ProfileScale } from './model'
import { MODELS, type ModelId } from './models'
import {
  parseParameterValue,
  type EvidenceGrade,
  type Parameter,
  type ParameterValue,
  type ParameterValues,
} from './parameters'
import type { PlayerMeasurement } from './player-measurement'

export interface Evidence {
  grade: EvidenceGrade
  note?: string
}

/** An assertion on the state after `inputs` on flat ground. `x` and `y` are relative to the start. */
export interface Fixture {
  name: string
  inputs: string
  /** A field of what `simulate` prints for a tick. */
  quantity: string
  equals: ParameterValue
  tolerance: number
}

/**
 * `asked` is the solver's target. It applies while the jump's formula still gives `formula`, its value after solving.
 */
export interface SolvedQuantity {
  asked: number
  formula: number
}

export type SolvedJump = Readonly<Record<'height' | 'riseTime' | 'fallTime', SolvedQuantity>>

/** Immutable plain data. */
export interface Profile {
  readonly id: string
  readonly name: string
  readonly model: ModelId
  /** One value for every parameter of the model. */
  readonly values: ParameterValues
  /** Overrides of the parameters' default evidence. Read with `getEvidence`. */
  readonly evidence: Readonly<Record<string, Evidence>>
  readonly fixtures: readonly Fixture[]
  /** The targets that the jump was last solved for. Read with `getTargetArc`. */
  readonly solved?: SolvedJump
  /**
   * Present if the profile describes a game's player: the values that were last read from the game, or given as
   * placeholders. A value that differs from its entry is the user's.
   */
  readonly gameValues?: ParameterValues
  /** One for each configuration of the game's player that was run in the engine. The main one comes first. */
  readonly measurements?: readonly PlayerMeasurement[]
  /** It replaces a player that was not chosen. Set by `markStandIn`, and never saved. */
  readonly isStandIn?: boolean
  /** Unrecognised fields of the file. They are preserved on saving. */
  readonly unknownFields: Readonly<Record<string, unknown>>
}

type RawValues = Readonly<Record<string, unknown>>

export function getParameter(model: ModelId, name: string): Parameter {
  const { parameters } = MODELS[model]
  if (Object.hasOwn(parameters, name)) return parameters[name]
  throw new InputError(
    `the ${model} model has no parameter ${JSON.stringify(name)}; it has ${Object.keys(parameters).join(', ')}`,
  )
}

const parseValues = (model: ModelId, rawValues: RawValues): ParameterValues =>
  Object.fromEntries(
    Object.entries(rawValues).map(([name, value]) => [
      name,
      parseParameterValue(name, getParameter(model, name), value),
    ]),
  )

/** A body size outside this range indicates a unit error, and would make collision slow or unreliable. */
const BODY_TILE_RANGE = { min: 1 / 32, max: 32 }

export function checkBodySize(values: ParameterValues, tile: number, cellsPerTile = 1): void {
  const hurtboxNames = ['hurtboxWidth', 'hurtboxHeight'].filter((name) => values[name])
  for (const name of ['bodyWidth', 'bodyHeight', 'bigHeight', ...hurtboxNames]) {
    const tiles = Number(values[name]) / tile
    if (tiles > BODY_TILE_RANGE.max || (tiles < BODY_TILE_RANGE.min && name !== 'bigHeight'))
      throw new InputError(
        `${name} must be from ${tile * BODY_TILE_RANGE.min} to ${tile * BODY_TILE_RANGE.max} with a tile size of ${tile * cellsPerTile}, not ${values[name]}`,
      )
    // With one side flush with a wall, rounding would decide whether the opposite side overlaps a cell.
    if (Math.abs((tiles % 1) - EPSILON) < EPSILON / 100)
      throw new InputError(`${name} is a millionth of a tile over a whole number of tiles; make it whole, or larger`)
  }
}

/** Fills in the model's defaults. Throws an InputError for an unknown model or an invalid value. */
export function buildProfile(
  fields: Partial<Omit<Profile, 'model' | 'values'>> & { id: string; model: string; values?: RawValues },
): Profile {
  if (!Object.hasOwn(MODELS, fields.model))
    throw new InputError(
      `there is no model ${JSON.stringify(fields.model)}; the models are ${Object.keys(MODELS).join(', ')}`,
    )
  const model = fields.model as ModelId
  const defaults = Object.entries(MODELS[model].parameters).map(([name, parameter]) => [name, parameter.default])
  const values: ParameterValues = { ...Object.fromEntries(defaults), ...parseValues(model, fields.values ?? {}) }
  checkBodySize(values, MODELS[model].getScale(values).tile)
  const { id, name = id, evidence = {}, fixtures = [], solved, gameValues, measurements, unknownFields = {} } = fields
  return {
    id,
    name,
    model,
    values,
    evidence,
    fixtures,
    ...(solved && { solved }),
    ...(gameValues && { gameValues }),
    ...(measurements && { measurements }),
    unknownFields,
  }
}

/** Parses and applies `rawValues`. Each changed value is graded `designed`, and keeps the user's note. */
export function updateProfileValues(profile: Profile, rawValues: RawValues): Profile {
  const changes = parseValues(profile.model, rawValues)
  const values = {
    ...profile.values,
    ...MODELS[profile.model].getImpliedChanges?.(profile.values, changes),
    ...changes,
  }
  const evidence = { ...profile.evidence }
  for (const name of Object.keys(changes))
    if (changes[name] !== profile.values[name] && getEvidence(profile, name).grade !== 'designed')
      evidence[name] = { ...evidence[name], grade: 'designed' }
  return buildProfile({ ...profile, values, evidence })
}

/** A parameter's declared grade applies only while it has its default value. */
export function getEvidence(profile: Profile, name: string): Evidence {
  const parameter = getParameter(profile.model, name)
  const gameValue = profile.gameValues?.[name] ?? profile.values[name]
  const isEditedInFile = gameValue !== profile.values[name] && profile.evidence[name]?.grade !== 'designed'
  if (isEditedInFile) return { grade: 'designed' }
  if (Object.hasOwn(profile.evidence, name)) return profile.evidence[name]
  if (profile.values[name] !== parameter.default) return { grade: 'designed' }
  return { grade: parameter.grade ?? 'designed', ...(parameter.note && { note: parameter.note }) }
}

export const getProfileScale = (profile: Profile): ProfileScale => MODELS[profile.model].getScale(profile.values)

/** Returns the unit of parameter `name` in `profile`, such as `m/s²`. */
export function getParameterUnit(profile: Profile, name: string): string {
  const parameter = getParameter(profile.model, name)
  return parameter.kind === 'number' ? parameter.unit.replace('{length}', getProfileScale(profile).unit) : ''
}

/** The parameters that have an effect, given the profile's other values. */
export function listActiveParameters(profile: Profile): [string, Parameter][] {
  return Object.entries(MODELS[profile.model].parameters).filter(
    ([, parameter]) => parameter.applies?.(profile.values) ?? true,
  )
}
