import { expect, test } from 'vitest'
import type { ParameterValue } from '../../physics/parameters'
import type { MeasuredValue } from '../../physics/player-measurement'
import { getEvidence, updateProfileValues, type Profile } from '../../physics/profile'
import { listStaleParameters } from '../../physics/undecoded-values'
import { formatProfileFile, parseProfileFile } from '../foothold/profile-file'
import { createMemorySource } from '../testing/memory-source'
import { createGameFiles, createLevelScene, TEMPLATE_SCRIPT } from '../testing/sample-game'
import { getScriptValue, type GameProfile } from './follow-measurement'
import { followGameProfile } from './game-profile'
import { applyPlayerOverrides } from './player-overrides'
import { readGodotGame } from './read-game'

const HIDDEN_SPEED_SCRIPT = TEMPLATE_SCRIPT.replace('* SPEED', '* Stats.load_speed()')
const STATS_SCRIPT = 'class_name Stats\nstatic func load_speed():\n\treturn JSON.parse_string("150")\n'

async function readPlayer(files: Record<string, string> = {}): Promise<GameProfile> {
  const allFiles = createGameFiles({ 'hero.gd': HIDDEN_SPEED_SCRIPT, 'stats.gd': STATS_SCRIPT, ...files })
  return (await readGodotGame('.', createMemorySource(allFiles))).profile
}

function addMeasurement(gameProfile: GameProfile, measuredValues: Record<string, ParameterValue>): Profile {
  const entries = Object.entries(measuredValues).map(([name, value]): [string, MeasuredValue] => [
    name,
    { value, grade: 'inferred', note: 'Measured', scriptValue: getScriptValue(gameProfile, name) },
  ])
  const { scenePath, digest } = gameProfile.source!
  const values = Object.fromEntries(entries)
  const measurements = [{ engine: 'Godot 4', scenePath, sourceDigest: digest, values, curves: [] }]
  const profile = followGameProfile({ ...gameProfile, measurements }, gameProfile)
  return parseProfileFile(formatProfileFile(profile), profile.id)
}

test('after a change, a value that the script explains follows it, and the others are stale', async () => {
  const measured = addMeasurement(await readPlayer(), { topSpeed: 150, jumpSpeed: 300, gravity: 990 })
  const changed = await readPlayer({ 'hero.gd': HIDDEN_SPEED_SCRIPT.replace('-300.0', '-250.0') })
  const profile = followGameProfile(measured, changed)
  expect(profile.values).toMatchObject({ topSpeed: 150, jumpSpeed: 250, gravity: 990 })
  expect(listStaleParameters(profile)).toEqual(['topSpeed'])
  expect(formatProfileFile(followGameProfile(profile, await readPlayer()))).toBe(formatProfileFile(measured))
})

test('a value that the game contradicted is scaled with the script, and is stale', async () => {
  const measured = addMeasurement(await readPlayer(), { jumpSpeed: 450 })
  const changed = await readPlayer({ 'hero.gd': HIDDEN_SPEED_SCRIPT.replace('-300.0', '-200.0') })
  expect(followGameProfile(measured, changed).values.jumpSpeed).toBe(300)
  expect(listStaleParameters(followGameProfile(measured, changed))).toEqual(['jumpSpeed'])
})

test.each([
  ['a script that the player uses', { 'stats.gd': STATS_SCRIPT.replace('150', '90') }, ['topSpeed']],
  ['a comment', { 'hero.gd': `# The hero.\n\n${HIDDEN_SPEED_SCRIPT}` }, []],
  ['another script', { 'enemy.gd': 'extends Node2D\n' }, []],
  ['the rest of a level', { 'levels/cave.tscn': createLevelScene().replace('168, 56', '184, 56') }, []],
])('a change of %s makes stale only what it may affect', async (_subject, files, expectedNames) => {
  const measured = addMeasurement(await readPlayer(), { topSpeed: 150 })
  expect(listStaleParameters(followGameProfile(measured, await readPlayer(files)))).toEqual(expectedNames)
})

test.each([
  ['Tuning.cs', ['topSpeed']],
  ['Enemy.cs', []],
])('a change of the C# file %s makes stale only what it may affect', async (path, expectedNames) => {
  const files: Record<string, string> = {
    'stats.gd': STATS_SCRIPT.replace('JSON.parse_string("150")', 'Speeds.new().Top'),
    'Speeds.cs': 'public partial class Speeds : Node { public float Top = Tuning.Top; }',
    'Tuning.cs': 'static class Tuning { public const float Top = 150; }',
    'Enemy.cs': 'class Enemy { const float Top = 150; }',
  }
  const measured = addMeasurement(await readPlayer(files), { topSpeed: 150 })
  const changed = await readPlayer({ ...files, [path]: files[path].replace('150', '90') })
  expect(listStaleParameters(followGameProfile(measured, changed))).toEqual(expectedNames)
})

test("the user's value is neither replaced nor stale", async () => {
  const edited = updateProfileValues(await readPlayer(), { topSpeed: 99 })
  const { measurements } = addMeasurement(await readPlayer(), { topSpeed: 150 })
  const changed = await readPlayer({ 'stats.gd': STATS_SCRIPT.replace('150', '90') })
  const profile = followGameProfile({ ...edited, measurements }, changed)
  expect([profile.values.topSpeed, getEvidence(profile, 'topSpeed').grade]).toEqual([99, 'designed'])
})

test("a converted level's overrides leave the other measured values current", async () => {
  const measured = addMeasurement(await readPlayer(), { topSpeed: 150, jumpSpeed: 300 })
  const profile = applyPlayerOverrides(measured, { jumpSpeed: { value: 200, grade: 'recovered', note: '' } })
  expect(profile.values).toMatchObject({ topSpeed: 150, jumpSpeed: 200 })
  expect(listStaleParameters(profile)).toEqual([])
})
