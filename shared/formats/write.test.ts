import { decode } from 'fast-png'
import { describe, expect, it } from 'vitest'
import { createLevel } from '../level/level'
import { bundleImages } from './common/bundle-images'
import { formatLevelFile, parseLevelFile } from './foothold/level-file'
import { parseResourceText } from './godot/resource-text'
import { renderLevelImage, getScaleToFit } from './common/picture'
import { readLevel } from './read'
import { createMemorySource } from './testing/memory-source'
import { fuzzReader } from './testing/mutations'
import { createComponentLevel } from './testing/random-components'
import { getRoundTripFields, SAMPLE_IMAGES, createSampleLevel } from './testing/sample-level'
import { parseTextLevel } from './text/text-level'
import { LEVEL_FORMATS, listExportLosses, writeLevel } from './write'

const createPlainLevel = () => parseTextLevel('......\n.o=H*.\nP.SH!G\n#~^###\n')

async function writeAndReadLevel(level, name) {
  const { files } = await writeLevel(level, name)
  const source = createMemorySource({
    ...SAMPLE_IMAGES,
    ...Object.fromEntries(files.map((file) => [file.name, file.content])),
  })
  return (await readLevel(name, source)).level
}

describe('writing levels', () => {
  it.each(['.level.json', '.tmx', '.TMJ', '.tscn', '.csv', '.txt'])(
    'round-trips a plain level from %s',
    async (extension) => {
      expect(listExportLosses(createPlainLevel(), `a${extension}`)).toEqual([])
      expect(getRoundTripFields(await writeAndReadLevel(createPlainLevel(), `a${extension}`))).toEqual(
        getRoundTripFields(createPlainLevel()),
      )
    },
  )

  it.each(['.tmx', '.tmj', '.tscn'])(
    'round-trips scale, edges and names that need escaping from %s',
    async (extension) => {
      expect(getRoundTripFields(await writeAndReadLevel(createSampleLevel(), `a${extension}`))).toEqual(
        getRoundTripFields(createSampleLevel()),
      )
    },
  )

  it.each(['.tmx', '.tmj', '.tscn'])(
    'round-trips random slopes, shapes, paths and items from %s',
    async (extension) => {
      for (let seed = 1; seed <= 40; seed++) {
        const level = createComponentLevel(seed)
        const roundTrip = await writeAndReadLevel(level, `a${extension}`)
        expect(listExportLosses(level, `a${extension}`)).toEqual([])
        expect(getRoundTripFields(roundTrip), `seed ${seed}`).toEqual(getRoundTripFields(level))
        expect(roundTrip.unmodelled, `seed ${seed}`).toEqual([])
      }
    },
  )

  it.each(['.txt', '.csv'])('keeps slope cells in %s, and lists shapes and items as losses', async (extension) => {
    const level = createComponentLevel(1)
    level.entities = [level.entities[0], { kind: 'key', x: 1, y: 1 }, { kind: 'goal', x: 2, y: 1, requiredCoins: 1 }]
    expect((await writeAndReadLevel(level, `a${extension}`)).cells).toEqual(level.cells)
    expect(listExportLosses(level, `a${extension}`)).toEqual([
      'the cell size',
      '6 shapes',
      '1 key, switch, ability or teleporter',
      'what the goal requires',
    ])
  })

  it('lists the losses of each format', () => {
    const analysisLosses = ['1 out-of-reach mark', '1 unmodelled region', '1 saved run', 'the link to its map']
    expect(listExportLosses(createSampleLevel(), 'a.level.json')).toEqual([])
    expect(listExportLosses(createSampleLevel(), 'a.tmx')).toEqual(analysisLosses)
    expect(listExportLosses(createSampleLevel(), 'a.txt')).toEqual(
      expect.arrayContaining([
        ...analysisLosses,
        '2 art layers',
        'what the edges do',
        '3 notes, checkpoints or objects',
      ]),
    )
    const overlappingLevel = createPlainLevel()
    overlappingLevel.entities.push({ kind: 'coin', x: 1, y: 3 })
    expect(listExportLosses(overlappingLevel, 'a.txt')).toEqual(['1 thing under an entity'])
  })

  it('rejects an unknown extension, and a file that would not open again', async () => {
    await expect(writeLevel(createPlainLevel(), 'a.doc')).rejects.toThrow(/^a\.doc: .*\.tmx/)
    const invalidLevel = createLevel(2, 2, { entities: [{ kind: 'goal', x: 5, y: 0 }] })
    await expect(writeLevel(invalidLevel, 'a.level.json')).rejects.toThrow('outside')
  })

  it('writes, or rejects with an InputError, any level that opens', async () => {
    const writeAllFormats = async (text) => {
      const level = parseLevelFile(text)
      for (const { extension } of LEVEL_FORMATS) await writeLevel(level, `a${extension}`)
    }
    expect(
      (await fuzzReader([formatLevelFile(createSampleLevel())], writeAllFormats, 3000)).acceptedCount,
    ).toBeGreaterThan(50)
  })

  it.each(['a.tmj', 'a.tscn'])('reads a damaged %s with shapes and items, or throws an InputError', async (name) => {
    const { files } = await writeLevel(createComponentLevel(3), name)
    const readAndSave = async (text) => {
      const { level } = await readLevel(name, createMemorySource({ [name]: text }))
      parseLevelFile(formatLevelFile(level))
    }
    expect((await fuzzReader([files[0].content], readAndSave, 300)).acceptedCount).toBeGreaterThan(10)
  })

  it('rebases relative paths for another output directory', async () => {
    const { files } = await writeLevel(createSampleLevel(), '/game/out/a.level.json', {
      sourcePath: '/game/a.level.json',
    })
    expect(parseLevelFile(files[0].content)).toMatchObject({
      link: { path: '../maps/world.ldtk' },
      art: { tilesets: [{ image: '../art/rock.png' }, { pictures: { 2: { image: '../art/tree.png' } } }] },
    })
  })

  it('bundles the images that it finds, and keeps the path of one that it does not', async () => {
    const source = createMemorySource({ '/game/art/rock.png': 'pixels' })
    const { level, images, missing } = await bundleImages(createSampleLevel(), '/game/a.level.json', source, 'a-images')
    expect(images.map(({ name }) => name)).toEqual(['rock.png'])
    expect(missing).toEqual(['art/tree.png'])
    expect(level.art.tilesets).toMatchObject([
      { image: 'a-images/rock.png' },
      { pictures: { 2: { image: 'art/tree.png' } } },
    ])
  })

  it("lays out a Godot scene's tiles as the engine stores them, at the profile's scale", async () => {
    const { files } = await writeLevel(parseTextLevel('P.\n.='), 'a.tscn', { scale: { isInPixels: true, tile: 32 } })
    const sections = parseResourceText(files[0].content)
    const getNodeProperties = (name) => sections.find(({ attributes }) => attributes.get('name') === name).properties
    expect(getNodeProperties('Collision').get('tile_map_data').args).toEqual([0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0])
    expect(getNodeProperties('Start').get('position').args).toEqual([16, 32])
    const atlas = sections.find(({ attributes }) => attributes.get('type') === 'TileSetAtlasSource').properties
    expect(atlas.get('1:0/0/physics_layer_0/polygon_0/one_way')).toBe(true)
    expect(atlas.get('0:0/0/physics_layer_0/polygon_0/points').args).toEqual([-16, -16, 16, -16, 16, 16, -16, 16])
  })

  it('gives Godot nodes valid, unique names', async () => {
    const level = createSampleLevel()
    level.art.layers.forEach((layer) => (layer.name = 'a/b"]\n[node'))
    const { files } = await writeLevel(level, 'a.tscn')
    const names = parseResourceText(files[0].content).map(({ attributes }) => attributes.get('name'))
    expect(names).toEqual(expect.arrayContaining(['a_b_]_[node', 'a_b_]_[node2']))
  })
})

describe('pictures', () => {
  it('writes a PNG with each cell in its colour', async () => {
    const { files } = await writeLevel(parseTextLevel('P.\n#~'), 'a.png')
    const { width, height, data } = decode(files[0].content)
    const getPixelHex = (x, y) =>
      Buffer.from(data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)).toString('hex')
    expect([width, height, getPixelHex(8, 8), getPixelHex(24, 8), getPixelHex(8, 24), getPixelHex(24, 24)]).toEqual([
      32,
      32,
      'f2f4f8',
      '161a22',
      '66748c',
      '3b9ee5',
    ])
  })

  it('draws the solid part of a slope cell and of a concave shape', () => {
    const notch = [
      [1, 0],
      [1.5, 0.75],
      [2, 0],
      [2, 1],
      [1, 1],
    ]
    const level = { ...parseTextLevel('/.P'), entities: [], shapes: [{ role: 'hazard', points: notch }] }
    const { data } = renderLevelImage(level, 4, '#00000000')
    const rows = [0, 1, 2, 3].map((y) =>
      Array.from({ length: 8 }, (_, x) => (data[(y * 12 + x) * 4 + 3] ? '#' : '.')).join(''),
    )
    expect(rows).toEqual(['...##..#', '..###..#', '.#######', '########'])
  })

  it('shrinks a large level to fit, and still shows its goal', () => {
    const level = createLevel(1000, 500, { entities: [{ kind: 'goal', x: 999, y: 499 }] })
    const { width, height, data } = renderLevelImage(level, getScaleToFit(level, 100, 100))
    expect([width, height, ...data.slice(-4)]).toEqual([100, 50, 0x3d, 0xdc, 0x97, 255])
  })
})
