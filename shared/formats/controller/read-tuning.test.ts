import { describe, expect, it } from 'vitest'
import { findPreset } from '../../physics/presets'
import { CONTROLLER_PROFILES } from '../testing/controller-cases'
import { fuzzReader } from '../testing/mutations'
import { exportController } from './engines'
import { readTuning } from './read-tuning'

const TUNING_RESOURCE = `[gd_resource type="Resource" script_class="PlayerTuning" load_steps=2 format=3 uid="uid://b1"]

[ext_resource type="Script" path="res://player_tuning.gd" id="1_a"]

[resource]
script = ExtResource("1_a")
jump_height = 4.5
jump_fall_time = 0.2
footstep_volume = -6.0
`

const exportTuningResource = async (profile) =>
  (await exportController(profile, 'godot')).find(({ name }) => name.endsWith('.tres')).content

describe('reading a PlayerTuning', () => {
  it('reports ignored properties, missing parameters and an unknown ceiling rule', () => {
    expect(readTuning(TUNING_RESOURCE, 'hero')).toMatchObject({
      profile: {
        values: { jumpHeight: 4.5, fallTime: 0.2, ceilingEndsRise: false },
        evidence: { riseTime: { grade: 'undecoded' } },
      },
      missingParameters: ['riseTime'],
      ignoredProperties: ['footstep_volume'],
      isCeilingRuleKnown: false,
    })
  })

  it("reads omitted values from the script's defaults", () => {
    const script = '@export var jump_height := 1.0\r\n@export_range(0, 2) var jump_rise_time: float = 0.55 # up\r\n'
    expect(readTuning(TUNING_RESOURCE, 'hero', script)).toMatchObject({
      profile: { values: { jumpHeight: 4.5, riseTime: 0.55 } },
      missingParameters: [],
    })
  })

  it.each(CONTROLLER_PROFILES)('round-trips the exported $id', async (profile) => {
    const { name, model, values } = profile
    expect(readTuning(await exportTuningResource(profile), profile.id)).toMatchObject({
      profile: { name, model, values },
      ignoredProperties: [],
      isCeilingRuleKnown: true,
    })
  })

  it('reads a value edited in Godot, and restores the omitted ones from the metadata', async () => {
    const saved = (await exportTuningResource(findPreset('moon'))).replace(
      /^jump_height = .*\n(\w+ = .*\n)*/m,
      'jump_height = 6.0\n',
    )
    expect(readTuning(saved, 'moon').profile.values).toEqual({ ...findPreset('moon').values, jumpHeight: 6 })
  })

  it('rejects an invalid value and another kind of resource', () => {
    expect(() => readTuning(TUNING_RESOURCE.replace('0.2', '0.0'), 'a')).toThrow(/^line 5: fallTime must be/)
    expect(() => readTuning('[gd_resource type="Theme" format=3]\n[resource]\n', 'a')).toThrow('not a PlayerTuning')
  })

  it('throws only InputError for 10,000 mutations', async () => {
    const samples = [TUNING_RESOURCE, await exportTuningResource(findPreset('modern'))]
    const { acceptedCount, rejectedCount } = await fuzzReader(samples, (text) => readTuning(text, 'a'))
    expect(Math.min(acceptedCount, rejectedCount)).toBeGreaterThan(100)
  })
})
