import * as z from 'zod/mini'
import { parseInputs } from '../../physics/buttons'
import { MODELS, type ModelId } from '../../physics/models'
import { EVIDENCE_GRADES, parseParameterValue } from '../../physics/parameters'
import { CURVE_NAMES } from '../../physics/player-measurement'
import { buildProfile, getParameter, type Profile } from '../../physics/profile'
import { checkAtJsonPath } from '../common/json'
import { primitiveSchema } from '../common/field-schemas'
import {
  formatNativeFile,
  orderFields,
  parseNativeFile,
  sortByKey,
  getUnknownFields,
  versionSchema,
} from './native-file'
import { getVersionedValues } from './file-version'

const evidenceSchema = z.looseObject({ grade: z.enum(EVIDENCE_GRADES), note: z.optional(z.string()) })
const fixtureSchema = z.looseObject({
  name: z.string(),
  inputs: z.string(),
  quantity: z.string(),
  equals: primitiveSchema,
  tolerance: z.prefault(z.number().check(z.minimum(0)), 0),
})
const solvedQuantitySchema = z.object({
  asked: z.number().check(z.positive()),
  formula: z.number().check(z.positive()),
})
const measurementSchema = z.object({
  engine: z.string(),
  scenePath: z.string(),
  sourceDigest: z.string(),
  values: z.record(
    z.string(),
    z.object({
      value: primitiveSchema,
      grade: z.enum(EVIDENCE_GRADES),
      note: z.string(),
      scriptValue: z.optional(primitiveSchema),
    }),
  ),
  curves: z.array(
    z.object({ name: z.enum(CURVE_NAMES), inputs: z.string(), x: z.array(z.number()), height: z.array(z.number()) }),
  ),
})

export const profileSchema = z.looseObject({
  version: versionSchema,
  name: z.optional(z.string()),
  model: z.enum(Object.keys(MODELS) as ModelId[]),
  values: z.prefault(z.record(z.string(), primitiveSchema), {}),
  evidence: z.prefault(z.record(z.string(), evidenceSchema), {}),
  fixtures: z.prefault(z.array(fixtureSchema), []),
  solved: z.optional(
    z.object({ height: solvedQuantitySchema, riseTime: solvedQuantitySchema, fallTime: solvedQuantitySchema }),
  ),
  gameValues: z.optional(z.record(z.string(), primitiveSchema)),
  measurements: z.optional(z.array(measurementSchema)),
})

/** `id` is the file name without its extension. Unknown parameters are rejected, since a typo would change verdicts. */
export function parseProfileFile(text: string, id: string): Profile {
  const file = parseNativeFile(profileSchema, text)
  const { name, model, values, evidence, fixtures, solved, gameValues, measurements } = file
  for (const [key, value] of Object.entries(values))
    checkAtJsonPath(['values', key], text, () => parseParameterValue('it', getParameter(model, key), value))
  fixtures.forEach(({ inputs }, index) =>
    checkAtJsonPath(['fixtures', index, 'inputs'], text, () => parseInputs(inputs)),
  )
  measurements?.forEach((measurement, index) => {
    for (const [key, { value }] of Object.entries(measurement.values))
      checkAtJsonPath(['measurements', index, 'values', key], text, () =>
        parseParameterValue('it', getParameter('kinematic', key), value),
      )
    measurement.curves.forEach(({ inputs }, curveIndex) =>
      checkAtJsonPath(['measurements', index, 'curves', curveIndex, 'inputs'], text, () => parseInputs(inputs)),
    )
  })
  const unknownFields = getUnknownFields(profileSchema, file)
  return checkAtJsonPath(['values'], text, () =>
    buildProfile({ id, name, model, values, evidence, fixtures, solved, gameValues, measurements, unknownFields }),
  )
}

/** Writes every value, so that a later change to a default does not alter the profile. */
export function formatProfileFile(profile: Profile): string {
  const { name, model, evidence, fixtures, solved, gameValues, measurements, unknownFields } = profile
  const { version, values } = getVersionedValues(profile)
  const evidenceEntries = Object.entries(evidence).map(([key, entry]) => [key, orderFields(evidenceSchema, entry)])
  return formatNativeFile(profileSchema, version, {
    ...unknownFields,
    name,
    model,
    values: orderFields({ shape: MODELS[model].parameters }, values),
    evidence: sortByKey(Object.fromEntries(evidenceEntries)),
    fixtures: fixtures.map((fixture) => orderFields(fixtureSchema, fixture)),
    solved,
    gameValues: gameValues && sortByKey(gameValues),
    measurements,
  })
}
