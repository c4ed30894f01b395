import { clamp } from '../../numbers'
import type { ParameterValue } from '../../physics/parameters'
import { STALE_NOTE, type MeasuredValue, type PlayerMeasurement } from '../../physics/player-measurement'
import { getEvidence, getParameter, type Evidence, type Profile } from '../../physics/profile'
import type { PlayerSource } from './player-source'

/** A profile that was just read from a game's files. It has no `source` if no player was found. */
export type GameProfile = Profile & { readonly source?: PlayerSource }

/** The note of a default that was not read from any file. */
export const ASSUMED_NOTE = 'assumed'

/** A script's value explains a measured one within this relative difference. */
const AGREEMENT_TOLERANCE = 0.02
const SIGNIFICANT_DIGITS = 6

/** The value of `name` that the scripts determine, if they do. */
export function getScriptValue(gameProfile: Profile, name: string): ParameterValue | undefined {
  const { grade, note } = getEvidence(gameProfile, name)
  return grade === 'undecoded' || note === ASSUMED_NOTE ? undefined : gameProfile.values[name]
}

/** The measurement of the same player as `gameProfile`, or else the one that is nearest to it. */
export function selectMeasurement(profile: Profile, { source }: GameProfile): PlayerMeasurement | undefined {
  const { measurements = [] } = profile
  return (
    measurements.find(({ sourceDigest }) => sourceDigest === source?.digest) ??
    measurements.find(({ scenePath }) => scenePath === source?.scenePath) ??
    measurements.at(0)
  )
}

export const isMeasurementCurrent = (measurement: PlayerMeasurement, { source }: GameProfile): boolean =>
  measurement.sourceDigest === source?.digest

/** Scales `value` by the factor by which the script's value has changed. */
function scaleWithScript(name: string, { value, scriptValue }: MeasuredValue, currentValue?: ParameterValue) {
  const parameter = getParameter('kinematic', name)
  if (parameter.kind !== 'number' || !scriptValue || currentValue === undefined) return value
  const scaledValue = (Number(value) * Number(currentValue)) / Number(scriptValue)
  const roundedValue = parameter.isInteger ? Math.round(scaledValue) : scaledValue.toPrecision(SIGNIFICANT_DIGITS)
  return clamp(Number(roundedValue), parameter.min, parameter.max)
}

function resolveValue(
  name: string,
  measured: MeasuredValue,
  gameProfile: Profile,
  isCurrent: boolean,
): [ParameterValue, Evidence] {
  const { value, grade, note, scriptValue } = measured
  const currentValue = getScriptValue(gameProfile, name)
  const scriptEvidence = getEvidence(gameProfile, name)
  if (grade === 'undecoded') return [value, { grade, note }]
  if (isCurrent) {
    const isConfirmed = value === currentValue && scriptEvidence.grade === 'recovered'
    return [
      value,
      isConfirmed ? { ...scriptEvidence, note: `${scriptEvidence.note}; confirmed in Godot` } : { grade, note },
    ]
  }
  if (currentValue !== undefined && value === scriptValue)
    return [currentValue, gameProfile.evidence[name] ?? { grade: 'inferred', note: ASSUMED_NOTE }]
  const isExplained =
    currentValue !== undefined &&
    typeof scriptValue === 'number' &&
    Math.abs(Number(value) - scriptValue) <= AGREEMENT_TOLERANCE * scriptValue
  const evidence: Evidence = isExplained
    ? { grade: 'inferred', note: `${scriptEvidence.note}; scaled to an earlier measurement` }
    : { grade: 'undecoded', note: STALE_NOTE }
  return [scaleWithScript(name, measured, currentValue), evidence]
}

/**
 * The values of `gameProfile`, overridden by those of `measurement`. Once the player's files have changed, a value that
 * the scripts explained follows them, and any other is graded `undecoded`.
 */
export function applyMeasurement(gameProfile: GameProfile, measurement?: PlayerMeasurement) {
  const values = { ...gameProfile.values }
  const evidence = { ...gameProfile.evidence }
  const isCurrent = measurement !== undefined && isMeasurementCurrent(measurement, gameProfile)
  for (const [name, measured] of Object.entries(measurement?.values ?? {}))
    [values[name], evidence[name]] = resolveValue(name, measured, gameProfile, isCurrent)
  return { values, evidence }
}
