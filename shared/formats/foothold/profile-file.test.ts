import { describe, expect, it } from 'vitest'
import { PRESETS } from '../../physics/presets'
import { fuzzReader } from '../testing/mutations'
import { formatProfileFile, parseProfileFile } from './profile-file'
import sample from './samples/version-1.profile.json?raw'

const parseSample = (text) => parseProfileFile(text, 'floaty')

describe('profile files', () => {
  it('opens the version 1 sample, with defaults for omitted fields', () => {
    expect(parseSample(sample)).toMatchObject({
      id: 'floaty',
      values: { jumpHeight: 3.5, coyoteTicks: 4, fallTime: 0.26 },
      evidence: { jumpHeight: { grade: 'inferred' } },
      fixtures: [{ quantity: 'vx', equals: 8 }],
    })
  })

  it.each(PRESETS)('round-trips $id, with one line per value', (preset) => {
    const text = formatProfileFile(preset)
    expect(parseProfileFile(text, preset.id)).toEqual(preset)
    expect(text).toContain(`\n    "bodyWidth": ${preset.values.bodyWidth},\n`)
  })

  it('keeps unknown fields', () => {
    const extendedText = sample.replace(/"(model|grade|quantity)"/g, '"later": [1], $&')
    expect(formatProfileFile(parseSample(extendedText)).match(/"later": \[1\]/g)).toHaveLength(3)
  })

  it.each([
    ['0.5', '0', /^line 7: values\.riseTime: it must be a number from/],
    ['riseTime', 'riseTme', /^line 7: .*no parameter "riseTme"/],
    ['kinematic', 'ragdoll', /^line 4: model: expected one of/],
    ['30R', '30Q', /^line 14: fixtures\[0\]\.inputs/],
    ['"version": 1', '"version": 7', /newer Foothold/],
  ])('rejects %s as %s', (original, replacement, expectedMessage) =>
    expect(() => parseSample(sample.replace(original, replacement))).toThrow(expectedMessage),
  )

  it('throws only InputError for 10,000 mutations', async () => {
    const { acceptedCount, rejectedCount } = await fuzzReader([sample], parseSample)
    expect(Math.min(acceptedCount, rejectedCount)).toBeGreaterThan(100)
  })
})
