import { describe, expect, test } from 'vitest'
import { getNoteTexts } from '../read-context'
import { readFiles, formatRows } from '../testing/sample-maps'
import {
  formatPosition,
  formatBody,
  SCENE_HEADER,
  formatNode,
  formatScene,
  formatShape,
  formatTileMapLayer,
  TILE_SET_RESOURCE,
} from '../testing/sample-scenes'

/** The row above a floor of five tiles, with `?` where it is hatched. */
async function readTopRow(nodes: string, instancedScene = formatNode('Part', 'Node2D', '')): Promise<string> {
  const anchor = formatNode('Anchor', 'Marker2D', '.', formatPosition(0, 0))
  const { level } = await readFiles({
    'a.tscn': formatScene(anchor + nodes),
    'tiles.tres': TILE_SET_RESOURCE,
    'part.tscn': SCENE_HEADER + instancedScene,
  })
  const row = [...formatRows(level)[0]]
  for (const { x, y, width, treatedAs } of level.unmodelled) if (!y && !treatedAs) row.fill('?', x, x + width)
  return row.join('')
}

const formatPlayer = (mask: number) =>
  formatBody('Player', 'CharacterBody2D', '.', formatPosition(4, 0), `collision_mask = ${mask}`)

test.each([
  ['no player', '', '#?.=.'],
  ['a player that collides with the first layer', formatPlayer(1), '#?.?P'],
  ['a player that collides with all', formatPlayer(7), '##.=P'],
])('tiles on several collision layers, with %s', async (_, nodes, row) => {
  expect(await readTopRow(formatTileMapLayer('More', '.', 0, '0123') + nodes)).toBe(row)
})

test("non-blocking tiles take their role from the layer's name", async () => {
  expect(
    await readTopRow(
      formatTileMapLayer('Water', '.', 0, '1') + formatTileMapLayer('EnemyWalls', '.', 0, '.1') + formatPlayer(1),
    ),
  ).toBe('~...P')
})

test('a static body blocks only a player that collides with its layer', async () => {
  const walls = [1, 2].map((layer) =>
    formatBody(`Wall${layer}`, 'StaticBody2D', '.', formatPosition(layer, 0), `collision_layer = ${layer}`),
  )
  expect(await readTopRow(walls.join('') + formatPlayer(1))).toBe('.#..P')
  expect(await readTopRow(walls.join('') + formatPlayer(3))).toBe('.##.P')
})

test.each([0, 8])('a mask of %d, which excludes every floor, is ignored', async (mask) => {
  expect(await readTopRow(formatBody('Wall', 'StaticBody2D', '.', formatPosition(1, 0)) + formatPlayer(mask))).toBe(
    '.#..P',
  )
})

test('a one-way body outside the mask is hatched, as a script may enable it', async () => {
  const ledge = formatNode('Body', 'StaticBody2D', '.', formatPosition(1, 0), 'collision_layer = 2')
  expect(await readTopRow(ledge + formatShape('Body', 'one_way_collision = true') + formatPlayer(1))).toBe('.?..P')
})

test("bodies and areas with a generic name take their role from the parent's name", async () => {
  const hazards =
    formatBody('Area2D', 'Area2D', 'Hazards', formatPosition(1, 0)) +
    formatBody('Body', 'StaticBody2D', 'Hazards', formatPosition(2, 0))
  const coins = formatNode('Coins', 'Node', '.') + formatBody('Area2D', 'Area2D', 'Coins', formatPosition(3, 0))
  expect(await readTopRow(formatNode('Hazards', 'Node2D', '.') + hazards + coins)).toBe('.^^o.')
})

test('the name of a level or a room does not make its floors hazards', async () => {
  const level =
    formatNode('LavaLevel', 'Node2D', '.') +
    formatTileMapLayer('More', 'LavaLevel', 0, '0') +
    formatBody('Body', 'StaticBody2D', 'LavaLevel', formatPosition(1, 0))
  const room =
    formatNode('LavaRoom', 'Node2D', '.') + formatBody('Floor', 'StaticBody2D', 'LavaRoom', formatPosition(2, 0))
  expect(await readTopRow(level + room)).toBe('###..')
})

test('a scene with a moving body is one object', async () => {
  const childNodes =
    formatBody('Plank', 'RigidBody2D', '.') + formatBody('Pillar', 'StaticBody2D', '.', 'position = Vector2(16, 0)')
  expect(
    await readTopRow(
      formatNode('Seesaw', '', '.', formatPosition(1, 0)),
      formatNode('Part', 'Node2D', '') + childNodes,
    ),
  ).toBe('.??..')
})

test('hazards and markers under a static body are separate objects', async () => {
  const children =
    formatBody('Spikes', 'Area2D', 'Block', 'position = Vector2(16, 0)') +
    formatBody('Exit', 'Area2D', 'Block', 'position = Vector2(32, 0)') +
    formatNode('Start', 'Marker2D', 'Block', 'position = Vector2(48, 0)')
  expect(await readTopRow(formatBody('Block', 'StaticBody2D', '.', formatPosition(1, 0)) + children)).toBe('.#^G.')
})

test.each(['Section', 'Coins'])('an instanced collection named %s is split into objects', async (name) => {
  const objectNodes =
    formatBody('Coin', 'Area2D', '.', formatPosition(0, 0)) +
    formatBody('Coin2', 'Area2D', '.', formatPosition(1, 0)) +
    formatBody('Lava', 'Area2D', '.', formatPosition(2, 0))
  expect(
    await readTopRow(
      formatNode(name, '', '.', 'position = Vector2(16, 0)'),
      formatNode('Part', 'Node2D', '') + objectNodes,
    ),
  ).toBe('.oo^.')
})

test("an animated scene is one object, regardless of its areas' names", async () => {
  const childNodes =
    formatNode('Look', 'AnimatedSprite2D', '.') +
    formatBody('Killzone', 'Area2D', '.') +
    formatBody('Sight', 'Area2D', '.')
  expect(
    await readTopRow(
      formatNode('Goomba', '', '.', formatPosition(1, 0)),
      formatNode('Part', 'Node2D', '') + childNodes,
    ),
  ).toBe('.....')
})

test('a body that is drawn with tiles keeps its own shape', async () => {
  const block =
    formatNode('Block', 'StaticBody2D', '.') +
    formatShape('Block', formatPosition(1, 0)) +
    formatTileMapLayer('Look', 'Block', 0, '.2')
  expect(await readTopRow(block)).toBe('.#...')
})

test('tiles that a scripted body carries are hatched', async () => {
  expect(
    await readTopRow(
      formatNode('Raft', 'AnimatableBody2D', '.', 'script = ExtResource("script")') +
        formatTileMapLayer('Planks', 'Raft', 0, '.00'),
    ),
  ).toBe('.??..')
})

test.each([
  ['StaticBody2D', '.#...'],
  ['RigidBody2D', '.?...'],
  ['Area2D', '.....'],
])('a scene that is painted as a tile collides as its %s does', async (type, row) => {
  expect(await readTopRow(formatTileMapLayer('More', '.', 0, '.s'), formatBody('Part', type, ''))).toBe(row)
})

test('a plain Node and top_level both reset the inherited transform', async () => {
  const nodes =
    formatNode('Moved', 'Node2D', '.', 'position = Vector2(32, 0)', 'scale = Vector2(2, 1)') +
    formatNode('Plain', 'Node', 'Moved') +
    formatBody('A', 'StaticBody2D', 'Moved/Plain', formatPosition(0, 0)) +
    formatBody('B', 'StaticBody2D', 'Moved', formatPosition(1, 0), 'top_level = true') +
    formatBody('C', 'StaticBody2D', 'Moved', 'position = Vector2(16, 8)')
  expect(await readTopRow(nodes)).toBe('##.##')
})

test.each([
  formatNode('Outline', 'CollisionShape2D', 'Walls', 'shape = SubResource("loop")'),
  formatNode(
    'Outline',
    'CollisionPolygon2D',
    'Walls',
    'build_mode = 1',
    'polygon = PackedVector2Array(0, -32, 80, -32, 80, 32, 0, 32)',
  ),
])('a hollow shape is walls if it encloses the start, and otherwise solid', async (outline) => {
  const readRowsWithSpawnAt = async (y: number) => {
    const scene = formatScene(
      formatNode('Walls', 'StaticBody2D', '.') + outline + formatNode('Spawn', 'Marker2D', '.', formatPosition(2, y)),
    )
    return formatRows((await readFiles({ 'a.tscn': scene, 'tiles.tres': TILE_SET_RESOURCE })).level)
  }
  expect((await readRowsWithSpawnAt(0)).at(-2)).toBe('..P..')
  expect(await readRowsWithSpawnAt(-3)).toEqual(['..P..', '#####', '#####', '#####', '#####'])
})

test.each([
  ['', '.=...'],
  ['rotation = 1.5707964', '.?...'],
  ['one_way_collision_direction = Vector2(0, -1)', '.?...'],
])('a one-way shape is a floor only if it faces up: %s', async (setting, row) => {
  expect(
    await readTopRow(
      formatNode('Body', 'StaticBody2D', '.', formatPosition(1, 0)) +
        formatShape('Body', 'one_way_collision = true', setting),
    ),
  ).toBe(row)
})

test('a binary tile set is rejected, and a binary scene is reported as unreadable', async () => {
  const scene = formatScene(formatNode('Thing', '', '.'))
  await expect(readFiles({ 'a.tscn': scene.replace('tiles.tres', 'tiles.res') })).rejects.toThrow(
    /tiles\.res.*binary.*\.tres/,
  )
  const { notes } = await readFiles({
    'a.tscn': scene.replace('part.tscn', 'part.scn'),
    'tiles.tres': TILE_SET_RESOURCE,
  })
  expect(getNoteTexts(notes).join()).toMatch(/binary.*part\.scn/)
})

describe.each(['part.scn', 'lost.tscn'])('the content of the unreadable %s', (file) => {
  async function readRowWithUnreadableFile(
    nodes: string,
    { roles = {}, scene = formatScene(nodes + formatPlayer(1)), tileSet = TILE_SET_RESOURCE } = {},
  ) {
    const files = { 'a.tscn': scene.replace('part.tscn', file), 'tiles.tres': tileSet.replace('part.tscn', file) }
    return formatRows((await readFiles(files, { rules: { roles } })).level)[0]
  }

  test.each(['Thing', 'Platform', 'Spikes'])(
    'may be anywhere if it is called %s, even from inside a wall',
    async (name) => {
      expect(await readRowWithUnreadableFile(formatNode(name, '', '.', formatPosition(1, 1)))).toBe('?????')
    },
  )

  test('may be anywhere as the base of the scene, as a part of a body, or as its shape', async () => {
    const scene =
      SCENE_HEADER + formatNode('BossLevel', '', '') + formatTileMapLayer('Tiles', '.', 1, '00000') + formatPlayer(1)
    expect(await readRowWithUnreadableFile('', { scene })).toMatch(/^\?+$/)
    const parentBody = formatNode('Body', 'StaticBody2D', '.', formatPosition(1, 0))
    expect(await readRowWithUnreadableFile(parentBody + formatNode('Thing', '', 'Body'))).toBe('?????')
    expect(
      await readRowWithUnreadableFile(
        parentBody + formatNode('Shape', 'CollisionShape2D', 'Body', 'shape = ExtResource("part")'),
      ),
    ).toBe('?????')
  })

  test('is resolved by a non-terrain name or by a rule', async () => {
    const enemies = formatNode('Enemies', 'Node2D', '.') + formatNode('Goomba', '', 'Enemies', formatPosition(2, 0))
    expect(await readRowWithUnreadableFile(formatNode('Coin', '', '.', formatPosition(1, 0)) + enemies)).toBe('.o..P')
    const roles = { [`object:${file.split('.')[0]}`]: 'ignored' }
    expect(await readRowWithUnreadableFile(formatNode('Thing', '', '.', formatPosition(1, 0)), { roles })).toBe('....P')
  })

  test('is hatched where it is painted, as a scene or as an atlas', async () => {
    expect(await readRowWithUnreadableFile(formatTileMapLayer('More', '.', 0, '.s'))).toBe('.?..P')
    const tileSet = TILE_SET_RESOURCE.replace('SubResource("scenes")', 'ExtResource("part")')
    expect(await readRowWithUnreadableFile(formatTileMapLayer('More', '.', 0, '.s'), { tileSet })).toBe('.?..P')
  })
})
