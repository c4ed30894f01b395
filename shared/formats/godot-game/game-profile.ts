import type { ParameterValue, ParameterValues } from '../../physics/parameters'
import { buildProfile, getEvidence, getParameter, type Evidence, type Profile } from '../../physics/profile'
import { formatProfileFile } from '../foothold/profile-file'
import { applyMeasurement, ASSUMED_NOTE, selectMeasurement, type GameProfile } from './follow-measurement'
import { createInferred, createUndecoded, type Finding, type Findings } from './movement/findings'

export const GAME_PROFILE_ID = 'player'
export const GAME_PROFILE_FILE = `${GAME_PROFILE_ID}.profile.json`

const DEFAULT_TILE_SIZE = 16
const DECIMAL_COUNT = 4
export const NOT_FOUND_REMARK = 'not found; enter your game’s value'

/** The values without which no verdict is firm, with placeholders in tiles. */
const REQUIRED_LENGTHS = { topSpeed: 8, jumpSpeed: 20, gravity: 60, bodyWidth: 0.75, bodyHeight: 0.9 }
const RATE_NAMES = ['groundAcceleration', 'airAcceleration', 'groundStopping', 'airStopping']

/** Values that follow from the others, for whatever `findings` lack. */
function createPlaceholders(findings: Findings): Findings {
  const tileSize = Number(findings.tileSize?.value ?? DEFAULT_TILE_SIZE)
  const getValue = (name: keyof typeof REQUIRED_LENGTHS) =>
    Number(findings[name]?.value ?? REQUIRED_LENGTHS[name] * tileSize)
  const createMissing = (value: ParameterValue) => createUndecoded(value, NOT_FOUND_REMARK)
  const [topSpeed, jumpSpeed] = [getValue('topSpeed'), getValue('jumpSpeed')]
  const scaledValues = {
    bigHeight: getValue('bodyHeight'),
    releaseSpeed: jumpSpeed / 2,
    dashSpeed: 2.5 * topSpeed,
    swimStroke: jumpSpeed / 2,
    swimSpeed: topSpeed / 2,
    sinkSpeed: topSpeed / 2,
    waterGravity: getValue('gravity') / 4,
  }
  const missingValues = {
    ...Object.fromEntries(Object.keys(REQUIRED_LENGTHS).map((name) => [name, getValue(name as 'gravity')])),
    ...Object.fromEntries(RATE_NAMES.map((name) => [name, 10 * topSpeed])),
    airJumps: 0,
    swims: false,
    ladderSpeed: topSpeed / 2,
    springSpeed: 1.5 * jumpSpeed,
  }
  const mapValues = (values: ParameterValues, create: (value: ParameterValue) => Finding) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, create(value)]))
  return {
    ...mapValues({ ...scaledValues, tileSize, fallMultiplier: 1, instant: true }, (value) =>
      createInferred(value, ASSUMED_NOTE),
    ),
    ...mapValues(missingValues, createMissing),
  }
}

/** Rounds a number, and limits it to the range of the parameter. Undefined if it is not finite. */
function limitFinding(name: string, finding: Finding): Finding | undefined {
  const parameter = getParameter('kinematic', name)
  if (parameter.kind !== 'number') return finding
  const value = Number(Number(finding.value).toFixed(DECIMAL_COUNT))
  if (!Number.isFinite(value)) return undefined
  const limitedValue = Math.min(Math.max(value, parameter.min), parameter.max)
  if (limitedValue === value || RATE_NAMES.includes(name)) return { ...finding, value: limitedValue }
  return createUndecoded(limitedValue, `the game’s ${value} is out of range`, finding.origin)
}

function describeFinding({ grade, origin, remark }: Finding): Evidence {
  const location = origin && (origin.line ? `${origin.file}:${origin.line}` : `${origin.file}, by Godot’s default`)
  const note = [origin?.name ? `${origin.name} in ${location}` : location, remark].filter(Boolean).join('; ')
  return { grade, note }
}

/** Builds a profile in pixels. Each required value that `findings` lack is a placeholder, graded `undecoded`. */
export function createGameProfile(findings: Findings): Profile {
  const limitFindings = (unlimited: Findings): Findings =>
    Object.fromEntries(
      Object.entries(unlimited).flatMap(([name, finding]) => {
        const limitedFinding = limitFinding(name, finding)
        return limitedFinding ? [[name, limitedFinding]] : []
      }),
    )
  const limitedFindings = limitFindings(findings)
  const entries = Object.entries({ ...limitFindings(createPlaceholders(limitedFindings)), ...limitedFindings })
  const profile = buildProfile({
    id: GAME_PROFILE_ID,
    name: 'Player',
    model: 'kinematic',
    values: {
      unit: 'pixels',
      jumpStyle: 'launch',
      ...Object.fromEntries(entries.map(([name, { value }]) => [name, value])),
    },
    evidence: Object.fromEntries(entries.map(([name, finding]) => [name, describeFinding(finding)])),
  })
  return { ...profile, gameValues: profile.values }
}

/** Replaces the values of `profile` that came from a game, and keeps the user's. Returns `profile` if none changes. */
export function replaceGameValues(profile: Profile, game: Pick<Profile, 'values' | 'evidence'>): Profile {
  const values = { ...game.values }
  const evidence = { ...game.evidence }
  for (const [name, value] of Object.entries(profile.values)) {
    const isUserValue = value !== (profile.gameValues?.[name] ?? value) || profile.evidence[name]?.grade === 'designed'
    if (!isUserValue) continue
    values[name] = value
    evidence[name] = getEvidence(profile, name)
  }
  const nextProfile = buildProfile({ ...profile, values, evidence, gameValues: game.values })
  return formatProfileFile(nextProfile) === formatProfileFile(profile) ? profile : nextProfile
}

/** Updates `profile` to `gameProfile`, which was just read from the game, and to its own measurement of that player. */
export function followGameProfile(profile: Profile, gameProfile: GameProfile): Profile {
  if (!profile.gameValues || profile.model !== gameProfile.model) return profile
  return replaceGameValues(profile, applyMeasurement(gameProfile, selectMeasurement(profile, gameProfile)))
}
