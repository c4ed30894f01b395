import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { decode } from 'fast-png'
import { afterAll, describe, expect, it } from 'vitest'
import { readLevel } from '@shared/formats/read'
import { createComponentLevel } from '@shared/formats/testing/random-components'
import { getRoundTripFields, SAMPLE_IMAGES, createSampleLevel } from '@shared/formats/testing/sample-level'
import { parseTextLevel } from '@shared/formats/text/text-level'
import { createCorridor, SAMPLE_ENTITY_TYPE } from '@shared/formats/testing/typed-level'
import { writeLevel } from '@shared/formats/write'
import { FLIP_DIAGONAL } from '@shared/level/art'
import { readBytes } from '../electron/files/read'

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'foothold-tiled-'))
afterAll(() => rmSync(temporaryDirectory, { recursive: true }))
mkdirSync(join(temporaryDirectory, 'art'))
for (const [name, bytes] of Object.entries(SAMPLE_IMAGES)) writeFileSync(join(temporaryDirectory, name), bytes)

const env = {
  ...process.env,
  QT_QPA_PLATFORM: 'offscreen',
  XDG_CONFIG_HOME: temporaryDirectory,
  XDG_RUNTIME_DIR: temporaryDirectory,
}
const runProgram = (program, ...args) => execFileSync(program, args, { cwd: temporaryDirectory, env, stdio: 'pipe' })

async function exportLevel(level, name, from?) {
  for (const file of (
    await writeLevel(level, join(temporaryDirectory, name), { sourcePath: from, entityTypes: [SAMPLE_ENTITY_TYPE] })
  ).files)
    writeFileSync(join(temporaryDirectory, file.name), file.content)
}

const diskSource = { read: readBytes }
const createCorpusLoader = (path) => () => parseTextLevel(readFileSync(`../shared/corpus/${path}`, 'utf8'))
const LEVELS = {
  sample: createSampleLevel,
  components: () => createComponentLevel(3),
  typed: () => createCorridor(SAMPLE_ENTITY_TYPE),
  shipped: createCorpusLoader('vglc/side-1-1.txt'),
}

describe.each([
  ['tmx', 'tmx', 'tmx'],
  ['tmx', 'json', 'tmj'],
  ['tmj', 'tmx', 'tmx'],
])('Tiled reads a .%s and writes it as %s', (inputExtension, format, outputExtension) => {
  it.each(Object.keys(LEVELS))('and the %s level round-trips unchanged', async (name) => {
    await exportLevel(LEVELS[name](), `${name}.${inputExtension}`)
    runProgram('tiled', '--export-map', format, `${name}.${inputExtension}`, `back.${outputExtension}`)
    const { level } = await readLevel(join(temporaryDirectory, `back.${outputExtension}`), diskSource)
    expect(getRoundTripFields(level)).toEqual(getRoundTripFields(LEVELS[name]()))
    expect(level.unmodelled).toEqual([])
  })
})

/** A copy of `value` in which each number matches any within 0.005. */
const matchNumbersClosely = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'number' ? expect.closeTo(item, 2) : item))

const MAPS_DIRECTORY = resolve('../shared/maps')

it.each(JSON.parse(readFileSync(join(MAPS_DIRECTORY, 'index.json'), 'utf8')))(
  '$path survives each format',
  async ({ path }) => {
    const from = join(MAPS_DIRECTORY, path)
    const { level } = await readLevel(from, diskSource)
    for (const name of ['map.level.json', 'map.tscn', 'map.tmj', 'map.tmx']) {
      await exportLevel(level, name, from)
      const usesTiled = name.includes('.tm')
      if (usesTiled) runProgram('tiled', '--export-map', 'tmx', name, 'back.tmx')
      const roundTrip = await readLevel(join(temporaryDirectory, usesTiled ? 'back.tmx' : name), diskSource)
      // Only the level file carries hitboxes. The other formats report them as lost.
      const entities = level.entities.map((entity) =>
        name === 'map.level.json' ? entity : { ...entity, hitbox: undefined },
      )
      // Tiled writes coordinates to six digits.
      const shapes = usesTiled ? matchNumbersClosely(level.shapes) : level.shapes
      expect(getRoundTripFields(roundTrip.level), name).toEqual(getRoundTripFields({ ...level, entities, shapes }))
    }
  },
)

it('draws art the same on the grid and, where a layer does not fit the grid, as objects', async () => {
  const [onGrid, asObjects] = await Promise.all(
    [8, 12].map(async (pixelsPerCell) => {
      const level = { ...createSampleLevel(), entities: [] }
      const tiles = Uint32Array.from({ length: 8 }, (_, flips) => 1 + (flips % 4) + flips * FLIP_DIAGONAL)
      level.art = { ...level.art, pixelsPerCell, layers: [{ ...level.art.layers[0], tiles }] }
      level.views.collision.visible = false
      await exportLevel(level, `${pixelsPerCell}.tmx`)
      runProgram('tmxrasterizer', '--no-smoothing', `${pixelsPerCell}.tmx`, `${pixelsPerCell}.png`)
      const { width, data } = decode(readFileSync(join(temporaryDirectory, `${pixelsPerCell}.png`)))
      return Array.from({ length: 32 }, (_, y) => [...data.subarray(y * width * 4, (y * width + 64) * 4)])
    }),
  )
  expect(onGrid[0].slice(0, 8)).toEqual([7, 7, 128, 255, 14, 7, 128, 255])
  expect(asObjects).toEqual(onGrid)
})
