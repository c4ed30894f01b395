import { describe, expect, it } from 'vitest'
import { fuzzReader } from '../testing/mutations'
import { createProjectSettings, formatProjectFile, parseProjectFile } from './project-file'
import sample from './samples/version-1.foothold.json?raw'

describe('project files', () => {
  it('opens the version 1 sample and writes it back', () => {
    const settings = parseProjectFile(sample)
    expect(settings).toMatchObject({ smallestWindowTicks: 3, stamps: [{ rows: ['#..#', '#^^#'] }] })
    expect(settings.imports['maps/cave.tmx'].roles).toEqual({ 'layer:Ground': 'solid' })
    expect(formatProjectFile(settings)).toBe(sample)
  })

  it('needs only a version, and keeps unknown fields', () => {
    expect(parseProjectFile('{"version":1}')).toEqual(createProjectSettings())
    const extendedText = sample.replace(/"(stamps|roles|name)"/g, '"later": 1, $&')
    expect(JSON.parse(formatProjectFile(parseProjectFile(extendedText)))).toEqual(JSON.parse(extendedText))
  })

  it('rejects an invalid import rule with its line number', () => {
    expect(() => parseProjectFile(sample.replace('"solid"', '"firm"'))).toThrow(/^line 6: .*layer:Ground/)
  })

  it('throws only InputError for 10,000 mutations', async () => {
    const { acceptedCount, rejectedCount } = await fuzzReader([sample], parseProjectFile)
    expect(Math.min(acceptedCount, rejectedCount)).toBeGreaterThan(100)
  })
})
