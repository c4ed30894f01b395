import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { FLIP_DIAGONAL, FLIP_X, type TileLayer } from '../../level/art'
import { Cell, CELL_KINDS } from '../../level/cells'
import { createLevel } from '../../level/level'
import { fuzzReader } from '../testing/mutations'
import { formatTextLevel, parseTextLevel } from '../text/text-level'
import { formatLevelFile, parseLevelFile } from './level-file'
import sample from './samples/version-1.level.json?raw'

const findLineNumber = (substring: string) => sample.split('\n').findIndex((line) => line.includes(substring)) + 1

describe('level files', () => {
  it('opens the version 1 sample', () => {
    const level = parseLevelFile(sample)
    expect(formatTextLevel(level)).toBe('.o*..H.G\n.==..H.!\nP..S.H~~\n###^####\n')
    expect(level).toMatchObject({ profile: 'floaty', cellSize: 24, edges: { right: 'exit' }, link: { level: 'Ledge' } })
    const tiles = [0, 0, 3 + FLIP_X + FLIP_DIAGONAL, 1, 2 + FLIP_X, 4, 4, 4]
    expect([...(level.art.layers[0] as TileLayer).tiles]).toEqual(tiles)
  })

  it('writes the same bytes regardless of key and entity order', () => {
    const level = parseLevelFile(sample)
    const reverseKeys = (value) => Object.fromEntries(Object.entries(value).reverse())
    const shuffled = { ...reverseKeys(level), entities: level.entities.toReversed().map(reverseKeys) }
    expect(formatLevelFile(shuffled)).toBe(sample)
  })

  it('omits isImported and gameScene', () => {
    expect(formatLevelFile({ ...parseLevelFile(sample), isImported: true, gameScene: 'cave.tscn' })).toBe(sample)
  })

  it('changes one line for one painted cell', () => {
    const level = parseLevelFile(sample)
    level.cells[0] = Cell.solid
    expect(formatLevelFile(level)).toBe(sample.replace('"..*..H.."', '"#.*..H.."'))
  })

  it('reads CRLF, and applies defaults to omitted fields', () => {
    expect(parseLevelFile(sample.replaceAll('\n', '\r\n'))).toEqual(parseLevelFile(sample))
    expect(parseLevelFile('{"version":1,"width":2,"height":1,"cells":[".."]}')).toEqual(createLevel(2, 1))
  })

  it('keeps unknown fields at every depth', () => {
    let count = 0
    const extended = JSON.parse(sample, (key, value) =>
      value?.constructor === Object && key !== 'pictures' && key !== 'properties'
        ? { ...value, later: { list: [++count, 'x', null] } }
        : value,
    )
    expect(count).toBeGreaterThan(20)
    expect(JSON.parse(formatLevelFile(parseLevelFile(JSON.stringify(extended))))).toEqual(extended)
  })

  it('round-trips any cells and tiles, with no start', async () => {
    const tile = fc.tuple(fc.nat(3), fc.nat(7)).map(([id, flips]) => id * 70_000 + flips * FLIP_DIAGONAL)
    const createRowArbitrary = (item) => fc.array(item, { minLength: 12, maxLength: 12 })
    const property = fc.property(
      createRowArbitrary(fc.nat(CELL_KINDS.length - 1)),
      createRowArbitrary(tile),
      fc.string(),
      (cells, tiles, name) => {
        const level = createLevel(4, 3, { name, cells: Uint8Array.from(cells) })
        const [templateLayer] = parseLevelFile(sample).art.layers as TileLayer[]
        level.art.layers.push({ ...templateLayer, name, columns: 6, rows: 2, tiles: Uint32Array.from(tiles) })
        expect(parseLevelFile(formatLevelFile(level))).toEqual(level)
      },
    )
    await fc.assert(property, { seed: 1 })
  })

  it.each([
    ['"version": 1', '"version": 3, "cells": 7', /newer Foothold/],
    ['    ".==..H.!"', '<<<<<<< HEAD\n".==..H.!"', /merge conflict/],
    ['".==..H.!"', '".==..H."', /cells\[1\]: 7 cells in a level that is 8 wide/],
    ['".==..H.!"', '".==.?H.!"', /"\?" at x = 4/],
    ['"width": 8', '"width": 5000', /width: .*4096/],
    ['"kind": "checkpoint"', '"kind": "start"', /a second start; the first is at 0, 2/],
    ['"x": 7, "y": 0', '"x": 8, "y": 0', /goal at 8, 0 is outside/],
    ['"2h 4*3"', '"2h 4*4"', /5 tiles in a layer that is 4 wide/],
    ['"right": "exit"', '"right": exit', /not valid JSON/],
    ['"cellSize": 24', `"deep": ${'['.repeat(100_000)}`, /nested more than 64/],
  ])('rejects a change to %s with its line number', (original, replacement, expectedMessage) => {
    const parseMutated = () => parseLevelFile(sample.replace(original, replacement))
    expect(parseMutated).toThrow(expectedMessage)
    expect(parseMutated).toThrow(new RegExp(`^line ${findLineNumber(original)}\\b`))
  })

  it('rejects an empty file, a truncated one, and one that declares an oversized layer', () => {
    expect(() => parseLevelFile('')).toThrow('the file is empty')
    expect(() => parseLevelFile(sample.slice(0, 400))).toThrow('ends too early')
    expect(() => parseLevelFile(sample.replace('"columns": 4', '"columns": 900000000'))).toThrow('the limit is')
  })

  it('throws only InputError for 10,000 mutations, and can save every accepted one', async () => {
    const { acceptedCount, rejectedCount } = await fuzzReader([sample], (text) => {
      const saved = formatLevelFile(parseLevelFile(text))
      expect(() => parseLevelFile(saved)).not.toThrow()
    })
    expect(acceptedCount).toBeGreaterThan(100)
    expect(rejectedCount).toBeGreaterThan(5000)
  })

  it('throws only InputError for 10,000 mutations of a text level', async () => {
    const { acceptedCount, rejectedCount } = await fuzzReader([formatTextLevel(parseLevelFile(sample))], parseTextLevel)
    expect(Math.min(acceptedCount, rejectedCount)).toBeGreaterThan(500)
  })
})
