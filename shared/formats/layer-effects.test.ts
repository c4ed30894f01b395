import { encode } from 'fast-png'
import { describe, expect, test } from 'vitest'
import { LevelDocument } from '../editing/document'
import { spliceLevel } from '../editing/resize'
import { findTileImage, type ArtLayer, type SpriteLayer, type TileLayer } from '../level/art'
import type { Level, Point } from '../level/level'
import { getLayerParallax, getParallaxOffset } from '../level/parallax'
import { findAnimation, getFrameAt } from '../level/tile-animation'
import { createEffectsLevel } from './testing/effects-level'
import { createLdtkRoom, formatTileLayer, formatTileset, formatTmx, readFiles } from './testing/sample-maps'
import { formatBody, formatNode, formatScene, TILE_SET_RESOURCE } from './testing/sample-scenes'
import { writeLevel } from './write'

const findLayer = <Layer extends ArtLayer>({ art }: Level, name: string) =>
  art.layers.find((layer) => layer.name === name) as Layer

/** Where the first tile or sprite of `layer` is drawn for a view centred on `viewCentre`, in art pixels. */
function getDrawnPosition(layer: ArtLayer, viewCentre: Point): number[] {
  const parallax = getLayerParallax(layer)
  const offset = parallax ? getParallaxOffset(parallax, viewCentre) : { x: 0, y: 0 }
  const { x, y } = layer.kind === 'tiles' ? { x: layer.offsetX, y: layer.offsetY } : layer.sprites[0]
  return [x * (parallax?.scale ?? 1) + offset.x, y * (parallax?.scale ?? 1) + offset.y]
}

/** The image rectangle and the duration of each frame of the first tile of `layer`. */
const describeFrames = ({ art }: Level, layer: TileLayer) =>
  findAnimation(art.tilesets, layer.tiles[0])?.map(({ tile, duration }) => [
    findTileImage(art.tilesets, tile)!.picture,
    duration,
  ])

test('frames loop, each for its own duration', () => {
  const frames = [100, 50].map((duration, tile) => ({ tile, duration }))
  expect([0, 99, 100, 150, 410].map((time) => Object.values(getFrameAt(frames, time)))).toEqual([
    [0, 100],
    [0, 100],
    [1, 150],
    [0, 250],
    [1, 450],
  ])
})

test.each(['a.level.json', 'a.tmx', 'a.tmj', 'a.tscn'])('tint, parallax and animation survive %s', async (name) => {
  const level = createEffectsLevel()
  const { files, losses } = await writeLevel(level, name)
  const { level: reread } = await readFiles(Object.fromEntries(files.map((file) => [file.name, file.content])))
  expect(losses).toEqual([])
  for (const layer of level.art.layers as TileLayer[]) {
    const rereadLayer = findLayer<TileLayer>(reread, layer.name)
    expect(rereadLayer.tint).toBe(layer.tint)
    expect(describeFrames(reread, rereadLayer)).toEqual(describeFrames(level, layer))
    for (const x of [0, 200])
      expect(getDrawnPosition(rereadLayer, { x, y: 40 })).toEqual(getDrawnPosition(layer, { x, y: 40 }))
  }
})

test('Godot reports an animation whose frames are out of order as lost', async () => {
  const level = createEffectsLevel()
  level.art.tilesets[0].animations![1].reverse()
  expect((await writeLevel(level, 'a.tscn')).losses).toEqual([expect.stringContaining('not evenly spaced')])
})

test('parallax art moves with the level when columns are inserted at its left', () => {
  const document = new LevelDocument(createEffectsLevel())
  const getOffset = (x: number) => getParallaxOffset(document.level.art.layers[0].parallax!, { x, y: 0 })
  const expectedOffset = getOffset(10)
  spliceLevel(document, { axis: 'x', position: 0, count: 3 })
  expect(getOffset(10 + 3 * 16)).toEqual(expectedOffset)
})

describe('Tiled', () => {
  const sky = formatTileLayer('Sky', ['11']).replace('<layer', '<layer tintcolor="#80ff8000" parallaxx="0.5"')
  const files = {
    'a.tmx': formatTmx(
      2,
      1,
      formatTileset(),
      `<group name="Far" tintcolor="#80ffff" parallaxx="0.5" parallaxy="2">${sky}</group>`,
      '<imagelayer name="Clouds" parallaxx="0" repeatx="1"><image source="a.png" width="32" height="8"/></imagelayer>',
      formatTileLayer('Ground', ['11']),
    ).replace('<map', '<map parallaxoriginx="20"'),
  }

  test('a layer multiplies its tint and parallax by those of its group', async () => {
    expect(findLayer((await readFiles(files)).level, 'Sky')).toMatchObject({
      tint: '#808000',
      opacity: 128 / 255,
      parallax: { x: 0.25, y: 2, originX: 20, originY: 0 },
    })
  })

  test('a repeated image covers the level wherever the view is', async () => {
    const { sprites } = findLayer<SpriteLayer>((await readFiles(files)).level, 'Clouds')
    expect(sprites.map(({ x }) => x)).toEqual([-64, -32, 0, 32, 64])
  })

  test('a layer that a rule makes solid has no parallax', async () => {
    const { level } = await readFiles(files, { rules: () => ({ roles: { 'layer:Sky': 'solid' } }) })
    expect(findLayer(level, 'Sky').parallax).toBeUndefined()
  })
})

describe('LDtk', () => {
  async function readLayers(parallaxScaling: boolean) {
    const room = createLdtkRoom('Hall', 160, 0, ['....', '1111'])
    const [, terrain] = room.layerInstances
    room.layerInstances.push({ ...terrain, __identifier: 'Background', __type: 'Tiles', layerDefUid: 4 })
    const parallax = { parallaxFactorX: 0.25, parallaxFactorY: 0.25, parallaxScaling }
    const layers = [1, 4].map((uid) => ({ uid, ...parallax, intGridValues: [{ value: 1, identifier: 'Wall' }] }))
    const tilesets = [{ uid: 3, identifier: 'Art', relPath: 'art.png', tileGridSize: 16, pxWid: 32, pxHei: 16 }]
    const { level } = await readFiles({ 'a.ldtk': JSON.stringify({ defs: { layers, tilesets }, levels: [room] }) })
    return ['Background', 'Map'].map((name) => getDrawnPosition(findLayer(level, name), { x: 40, y: 16 }))
  }

  test('a layer is in place at the centre of its room, or scaled about its corner; walls do not move', async () => {
    expect((await readLayers(false)).flat()).toEqual([2, 0, 0, 0])
    expect((await readLayers(true)).flat()).toEqual([10, 4, 0, 0])
  })
})

describe('Godot', () => {
  const texture = 'texture = ExtResource("sky")'
  async function readScene(nodes: string): Promise<Level> {
    const scene = formatScene(nodes).replace('\n', '\n[ext_resource type="Texture2D" path="res://sky.png" id="sky"]\n')
    const { level } = await readFiles({
      'a.tscn': scene,
      'tiles.tres': TILE_SET_RESOURCE,
      'sky.png': encode({ width: 32, height: 16, data: new Uint8Array(32 * 16 * 4) }),
      'project.godot': '[display]\nwindow/size/viewport_width=320\nwindow/size/viewport_height=160\n',
    })
    return level
  }

  test("a ParallaxLayer is behind the level, and scrolls by the corner of the game's view", async () => {
    const level = await readScene(
      formatNode('Camera', 'Camera2D', '.', 'zoom = Vector2(2, 2)') +
        formatNode('Tree', 'Sprite2D', '.', texture, 'modulate = Color(1, 0, 0, 0.5)') +
        formatNode('Back', 'ParallaxBackground', '.') +
        formatNode(
          'Hills',
          'ParallaxLayer',
          'Back',
          'motion_scale = Vector2(0.5, 0)',
          'motion_offset = Vector2(3, 0)',
        ) +
        formatNode('Picture', 'TextureRect', 'Back/Hills', texture, 'offset_right = 64.0', 'stretch_mode = 1'),
    )
    const [hills, sprites] = level.art.layers as SpriteLayer[]
    // The level starts 16 pixels below the scene's origin. The view's top-left corner is at 20, 0 in the level.
    expect(getDrawnPosition(hills, { x: 100, y: 40 })).toEqual([13, 0])
    expect(hills.sprites.map(({ x, width }) => [x, width])).toEqual([
      [3, 32],
      [35, 32],
    ])
    expect(sprites.sprites).toMatchObject([{ tint: '#ff0000', opacity: 0.5 }])
  })

  test('a sprite repeats its texture if its parent says so', async () => {
    const level = await readScene(
      formatNode('Sky', 'Node2D', '.', 'texture_repeat = 2') +
        formatNode('Picture', 'Sprite2D', 'Sky', texture, 'region_enabled = true', 'region_rect = Rect2(0, 0, 80, 16)'),
    )
    expect((level.art.layers[0] as SpriteLayer).sprites.map(({ width }) => width)).toEqual([32, 32, 16])
  })

  test("a region that is wider than its texture stretches the texture's last column", async () => {
    const region = ['region_enabled = true', 'region_rect = Rect2(0, 0, 80, 16)']
    const { art } = await readScene(formatNode('Picture', 'Sprite2D', '.', texture, ...region))
    const [, edge] = (art.layers[0] as SpriteLayer).sprites
    expect(edge.width).toBe(48)
    expect(findTileImage(art.tilesets, edge.tile)!.picture).toMatchObject({ x: 31, width: 1 })
  })

  test('the pictures of a scaled tile layer are scaled', async () => {
    const level = createEffectsLevel()
    level.cellSize = 48
    const { files } = await writeLevel(level, 'a.tscn')
    const { level: reread } = await readFiles({ 'a.tscn': files[0].content })
    expect(findLayer(reread, 'Torches')).toMatchObject({ tileWidth: 48, tileScale: { x: 3, y: 3 } })
    expect((await writeLevel(reread, 'b.tscn')).files[0].content).toContain('scale = Vector2(3, 3)')
  })

  test("a body's sprite under a Parallax2D stays with its shape", async () => {
    const level = await readScene(
      formatNode('Far', 'Parallax2D', '.', 'scroll_scale = Vector2(0.5, 1)') +
        formatBody('Block', 'StaticBody2D', 'Far') +
        formatNode('Picture', 'Sprite2D', 'Far/Block', texture),
    )
    expect(level.art.layers.map(({ parallax }) => parallax)).toEqual([undefined])
  })
})
