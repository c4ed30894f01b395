import { encode } from 'fast-png'
import { expect, test } from 'vitest'
import { findTileImage, FLIP_X, type Sprite } from '../../level/art'
import type { Level } from '../../level/level'
import { findEntitySprites, findPlayerSprites, findShapeSprites } from '../../level/sprite-owners'
import { findAnimation } from '../../level/tile-animation'
import { formatLevelFile, parseLevelFile } from '../foothold/level-file'
import { readLevel } from '../read'
import { createMemorySource } from '../testing/memory-source'
import { formatBody, formatNode, formatPosition, formatScene, TILE_SET_RESOURCE } from '../testing/sample-scenes'
import { formatSpriteFrames, SHEET_RESOURCES } from '../testing/sample-sprites'

const FRAMES = formatSpriteFrames('frames', { double_jump: [9], idle: [1, 2], jump: [8], run: [4, 5, 6] })
const FRAMES_PROPERTY = 'sprite_frames = SubResource("frames")'

async function readScene(nodes: string, resources = FRAMES): Promise<Level> {
  const source = createMemorySource({
    'a.tscn': formatScene(nodes).replace('[node', `${SHEET_RESOURCES}${resources}[node`),
    'tiles.tres': TILE_SET_RESOURCE,
    'sheet.png': encode({ width: 64, height: 64, data: new Uint8Array(64 * 64 * 4) }),
    'part.tscn': `[gd_scene format=3]\n${formatNode('Part', 'Node2D', '')}`,
    'damaged.tres': '[gd_resource type="SpriteFrames"]\n[resource]\nanimations = [{',
    'icon.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="12"></svg>',
  })
  return (await readLevel('a.tscn', source)).level
}

const listSprites = ({ art }: Level): Sprite[] =>
  art.layers.flatMap((layer) => (layer.kind === 'sprites' ? layer.sprites : []))

function getPicture({ art }: Level, tile: number): number[] {
  const { x, y, width, height } = findTileImage(art.tilesets, tile)!.picture
  return [x, y, width, height]
}

/** The indices in the sheet of the pictures that `tile` shows in turn. */
function listPictureIndices(level: Level, tile: number): number[] {
  const frames = findAnimation(level.art.tilesets, tile) ?? [{ tile }]
  return frames.map((frame) => getPicture(level, frame.tile)).map(([x, y]) => x / 16 + y / 4)
}

test.each([
  ['its autoplay animation', ['animation = &"jump"', 'autoplay = "run"'], [4, 5, 6]],
  ['its saved frame without autoplay', ['animation = &"run"', 'frame = 1'], [5]],
  ['its last frame if the saved one does not exist', ['animation = &"run"', 'frame = 7'], [6]],
])('an AnimatedSprite2D shows %s', async (_name, settings, expectedIndices) => {
  const level = await readScene(formatNode('Torch', 'AnimatedSprite2D', '.', FRAMES_PROPERTY, ...settings))
  expect(listSprites(level).map(({ tile }) => listPictureIndices(level, tile))).toEqual([expectedIndices])
})

test('`speed_scale` shortens the frames, and 0 stops them', async () => {
  const readDurations = async (speedScale: number) => {
    const settings = [FRAMES_PROPERTY, 'autoplay = "idle"', `speed_scale = ${speedScale}`]
    const level = await readScene(formatNode('Torch', 'AnimatedSprite2D', '.', ...settings))
    return findAnimation(level.art.tilesets, listSprites(level)[0].tile)?.map(({ duration }) => duration)
  }
  expect([await readDurations(2), await readDurations(0)]).toEqual([[50, 50], undefined])
})

const PADDED_TEXTURE = `[sub_resource type="AtlasTexture" id="padded"]
atlas = SubResource("picture5")
region = Rect2(2, 4, 8, 6)
margin = Rect2(1, 2, 4, 2)
`

test.each([
  ['a frame of an AtlasTexture', ['texture = SubResource("picture5")', 'hframes = 2', 'frame = 1'], [24, 16, 8, 16], 0],
  ['a nested AtlasTexture with a margin', ['texture = SubResource("padded")'], [18, 20, 8, 6], 1],
  ['that texture flipped', ['texture = SubResource("padded")', 'flip_h = true'], [18, 20, 8, 6], 3],
  ['an SVG image', ['texture = ExtResource("icon")'], [0, 0, 24, 12], 0],
])('a Sprite2D shows %s', async (_name, settings, expectedPicture, expectedX) => {
  const resources = `[ext_resource type="Texture2D" path="res://icon.svg" id="icon"]\n${PADDED_TEXTURE}`
  const level = await readScene(formatNode('Sign', 'Sprite2D', '.', 'centered = false', ...settings), resources)
  const [{ tile, x, width, height }] = listSprites(level)
  expect(getPicture(level, tile)).toEqual(expectedPicture)
  expect([x, width, height]).toEqual([expectedX, ...expectedPicture.slice(2)])
})

test('an AtlasTexture that contains itself is not drawn', async () => {
  const resources = '[sub_resource type="AtlasTexture" id="cycle"]\natlas = SubResource("cycle")\n'
  const level = await readScene(formatNode('Sign', 'Sprite2D', '.', 'texture = SubResource("cycle")'), resources)
  expect(listSprites(level)).toEqual([])
})

test('a damaged SpriteFrames file does not refuse the scene', async () => {
  const resources = '[ext_resource type="SpriteFrames" path="res://damaged.tres" id="damaged"]\n'
  const torch = formatNode('Torch', 'AnimatedSprite2D', '.', 'sprite_frames = ExtResource("damaged")')
  const level = await readScene(torch, resources)
  expect([level.width, listSprites(level)]).toEqual([5, []])
})

const PLAYER_AND_COIN =
  formatBody('Player', 'CharacterBody2D', '.', formatPosition(0, 0)) +
  formatNode('Look', 'AnimatedSprite2D', 'Player', FRAMES_PROPERTY, 'animation = &"jump"', 'flip_h = true') +
  formatNode('Hud', 'CanvasLayer', 'Player') +
  formatNode('Heart', 'Sprite2D', 'Player/Hud', 'texture = SubResource("picture15")') +
  formatBody('Coin', 'Area2D', '.', formatPosition(3, 0)) +
  formatNode('Look', 'Sprite2D', 'Coin', 'texture = SubResource("picture3")')

test('the player and a coin own their sprites, in a saved level too', async () => {
  const level = parseLevelFile(formatLevelFile(await readScene(PLAYER_AND_COIN)))
  expect(listSprites(level)).toHaveLength(2)
  const [{ sprite, anchor }] = findPlayerSprites(level.art)!
  expect(anchor).toEqual({ x: 0.5, y: 1 })
  const { run, rise, fall } = sprite.poseTiles!
  const tiles = [sprite.tile, run!, rise!, fall!]
  expect(tiles.map((tile) => listPictureIndices(level, tile))).toEqual([[1, 2], [4, 5, 6], [8], [8]])
  expect(tiles.every((tile) => tile & FLIP_X)).toBe(true)

  const coin = level.entities.find(({ kind }) => kind === 'coin')!
  expect(findEntitySprites(level.art, coin)!.map((owned) => listPictureIndices(level, owned.sprite.tile))).toEqual([
    [3],
  ])
  expect(findEntitySprites(level.art, { ...coin, x: 2 })).toBeUndefined()
})

test('the collision stays visible if only the player and items have art', async () => {
  const backdrop = formatNode('Backdrop', 'Sprite2D', '.', 'texture = ExtResource("sheet")')
  const levels = [await readScene(PLAYER_AND_COIN), await readScene(PLAYER_AND_COIN + backdrop)]
  expect(levels.map(({ views }) => views.collision.visible)).toEqual([true, false])
})

test("a lift's sprite starts where its shape does, and its rail stays", async () => {
  const resources = `[sub_resource type="Animation" id="move"]
length = 2.0
loop_mode = 2
tracks/0/type = "value"
tracks/0/path = NodePath("Lift:position")
tracks/0/keys = {"times": PackedFloat32Array(0, 2), "values": [Vector2(24, -24), Vector2(56, -24)]}
[sub_resource type="AnimationLibrary" id="library"]
_data = {"move": SubResource("move")}
`
  const level = await readScene(
    formatNode('Track', 'Path2D', '.') +
      formatNode('Rail', 'Sprite2D', 'Track', 'texture = SubResource("picture0")') +
      formatBody('Lift', 'AnimatableBody2D', 'Track', 'position = Vector2(56, -24)') +
      formatNode('Look', 'Sprite2D', 'Track/Lift', 'texture = SubResource("picture1")') +
      formatNode('Mover', 'AnimationPlayer', 'Track', 'libraries = {"": SubResource("library")}', 'autoplay = "move"'),
    resources,
  )
  const [{ sprite, anchor }, ...others] = findShapeSprites(level.art, level.shapes[0])!
  expect(others).toEqual([])
  expect(anchor).toEqual({ x: 1, y: 0 })
  expect(sprite).toMatchObject({ x: 16, y: 0 })
})
