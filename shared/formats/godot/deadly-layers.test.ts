import { expect, test } from 'vitest'
import { Cell } from '../../level/cells'
import { TEMPLATE_SCRIPT } from '../testing/sample-game'
import { formatBody, formatTileMapLayer, TILE_SET_RESOURCE } from '../testing/sample-scenes'
import { readScriptedScene } from '../testing/sample-scripts'

const SOLID_POLYGON = '1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)'

test.each([
  ['die()', 2, 'hazard'],
  ['if not is_invincible: health -= 1', 2, 'hazard'],
  ['if body is TileMapLayer: get_tree().reload_current_scene()', 3, 'hazard'],
  ['if body.is_in_group("saws"): die()', 2, 'solid'],
  ['is_swimming = true', 2, 'solid'],
  ['die()', 8, 'solid'],
] as const)(
  "if the player's area does `%s` with mask %i, a solid tile on layer 2 is %s",
  async (statement, mask, kind) => {
    const nodes =
      formatTileMapLayer('More', '.', 2, '01') +
      formatBody('Sensor', 'Area2D', 'Player', `collision_mask = ${mask}`) +
      '[connection signal="body_entered" from="Player/Sensor" to="Player" method="on_entered"]\n'
    const { level } = await readScriptedScene(nodes, {
      'tiles.tres': TILE_SET_RESOURCE.replace('3:0/0/', `${SOLID_POLYGON}\n3:0/0/`),
      'player.gd': `${TEMPLATE_SCRIPT}\nfunc on_entered(body):\n\t${statement}\n`,
    })
    expect([...level.cells.slice(-level.width).slice(0, 2)]).toEqual([Cell.solid, Cell[kind]])
  },
)
