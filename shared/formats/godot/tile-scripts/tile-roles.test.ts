import { expect, test } from 'vitest'
import { TEMPLATE_SCRIPT } from '../../testing/sample-game'
import { formatRows, readFiles } from '../../testing/sample-maps'
import { formatBody, formatScene, formatTileMapLayer, TILE_SET_RESOURCE } from '../../testing/sample-scenes'
import { readScriptedScene } from '../../testing/sample-scripts'

const SOLID_POLYGON = 'physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)'
/** Tiles 0, 1 and 2 are solid, and have the `kind` 0, 1 and 2. Tile 1 is on collision layer 2 as well. */
const TILE_SET = `${TILE_SET_RESOURCE.replace(
  '3:0/0/',
  `${[1, 2].map((tile) => `${tile}:0/0/${SOLID_POLYGON}\n${tile}:0/0/custom_data_0 = ${tile}\n`).join('')}3:0/0/`,
)}custom_data_layer_0/name = "kind"\ncustom_data_layer_0/type = 2\n`
const TILES = formatTileMapLayer('More', '.', 2, '012')
const SENSOR =
  formatBody('Sensor', 'Area2D', 'Player', 'collision_mask = 2') +
  '[connection signal="body_entered" from="Player/Sensor" to="Player" method="on_entered"]\n'
const KIND = 'data.get_custom_data("kind")'

async function readLastRow(lines: readonly string[], nodes = TILES): Promise<string> {
  const script = `${TEMPLATE_SCRIPT}\nenum Kind {DRY, WET, HOT}\nfunc on_entered(body):\n\t${lines.join('\n')}\n`
  const { level } = await readScriptedScene(nodes, { 'tiles.tres': TILE_SET, 'player.gd': script })
  return formatRows(level).at(-1)!.slice(0, 3)
}

test.each([
  [[`if data and ${KIND} == 1: die()`], '#^#'],
  [[`var amount = ${KIND}`, '\tif amount > 1: health -= amount'], '##^'],
  [[`take_damage(${KIND})`], '#^^'],
  [['for cell in cells:', `\t\tif ${KIND} != 2: continue`, '\t\tdie()'], '##^'],
  [['if is_hot(): die()', 'func is_hot():', `\tif ${KIND} == Kind.HOT: return true`, '\treturn false'], '##^'],
  [[`enter(${KIND})`, 'func enter(kind):', '\tmatch kind:', '\t\tKind.WET: slip()', '\t\tKind.HOT: die()'], '#?^'],
  [[`if ${KIND} == 1 and velocity.y > 0: die()`], '#?#'],
  [[`velocity.x *= ${KIND}`], '#??'],
  [[`if ${KIND} != 1: die()`], '?#?'],
  [[`$Footsteps.stream = sounds[${KIND}]`], '###'],
  [[`print(${KIND})`], '###'],
  [[`if ${KIND} == 1: return`, '\tif position.y > 900: die()'], '###'],
  [['if tiles.get_cell_atlas_coords(cell) == Vector2i(2, 0): die()'], '##^'],
  [['if PhysicsServer2D.body_get_collision_layer(rid) & 2: die()'], '#^#'],
  [['if collider.name == "More": die()'], '^^^'],
  [['if body.name == "More": body.take_damage()'], '###'],
])("a player's script with %j gives the tiles %s", async (lines, expectedRow) => {
  expect(await readLastRow(lines)).toBe(expectedRow)
})

test.each(['if velocity.y > 500: die()', 'hurt_if_lava(body)'])(
  'a solid tile on the layer of a sensor that does `%s` is hatched',
  async (statement) => {
    expect(await readLastRow([statement], TILES + SENSOR)).toBe('#?#')
  },
)

test("the player's script is read for a level that does not contain the player", async () => {
  const { level } = await readFiles({
    'a.tscn': formatScene(TILES),
    'project.godot': '',
    'tiles.tres': TILE_SET,
    'player.gd': `func check():\n\tif ${KIND} == 2: die()\n`,
  })
  expect(formatRows(level).at(-1)!.slice(0, 3)).toBe('##^')
})
