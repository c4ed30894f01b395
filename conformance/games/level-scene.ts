import { encode } from 'fast-png'
import type { OutputFile } from '@shared/formats/common/writer'

/** The scene that one character of a level's rows instances. */
export interface InstanceDefinition {
  scene: string
  name: string
  /** Offset from the centre of the cell, in pixels. */
  offsetY?: number
  /** Overridden properties, as lines of a scene file. */
  properties?: string[]
}

export interface LevelDefinition {
  file: string
  /** One character for each cell: a key of `TILE_POLYGONS` or of the game's legend, or "." for an empty cell. */
  rows: string[]
}

export interface SceneOptions {
  tileSize: number
  legend: Record<string, InstanceDefinition>
  levelScript?: string
}

/** Collision polygons in half tiles from the centre, in the order of the atlas. */
const TILE_POLYGONS: Record<string, number[]> = {
  '#': [-1, -1, 1, -1, 1, 1, -1, 1],
  '=': [-1, -1, 1, -1, 1, -0.5, -1, -0.5],
  '/': [-1, 1, 1, -1, 1, 1],
  '\\': [-1, -1, 1, 1, -1, 1],
}
const TILE_CHARACTERS = Object.keys(TILE_POLYGONS)

function createAtlasImage(tileSize: number): Uint8Array {
  const width = tileSize * TILE_CHARACTERS.length
  const data = new Uint8Array(width * tileSize * 4)
  for (let y = 0; y < tileSize; y++) {
    for (let x = 0; x < width; x++) {
      const localX = x % tileSize
      const isOpaqueByTile = [true, y < tileSize / 4, localX + y >= tileSize - 1, y >= localX]
      if (isOpaqueByTile[Math.floor(x / tileSize)]) data.set([130, 110, 90, 255], (y * width + x) * 4)
    }
  }
  return encode({ width, height: tileSize, data })
}

/** Returns tiles.tres and its image. */
export function createTileSetFiles(tileSize: number): OutputFile[] {
  const tileLines = TILE_CHARACTERS.flatMap((character, index) => {
    const points = TILE_POLYGONS[character].map((coordinate) => (coordinate * tileSize) / 2)
    const prefix = `${index}:0/0/physics_layer_0/polygon_0`
    const lines = [`${index}:0/0 = 0`, `${prefix}/points = PackedVector2Array(${points.join(', ')})`]
    return character === '=' ? [...lines, `${prefix}/one_way = true`] : lines
  })
  const content = `[gd_resource type="TileSet" format=3]

[ext_resource type="Texture2D" path="res://tiles.png" id="1"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
texture_region_size = Vector2i(${tileSize}, ${tileSize})
${tileLines.join('\n')}

[resource]
tile_size = Vector2i(${tileSize}, ${tileSize})
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
`
  return [
    { name: 'tiles.tres', content },
    { name: 'tiles.png', content: createAtlasImage(tileSize) },
  ]
}

/** Returns the text of a scene with one TileMapLayer, and an instance for each character of the legend. */
export function formatLevelScene({ rows }: LevelDefinition, { tileSize, legend, levelScript }: SceneOptions): string {
  // A format number, and then x, y, source, atlas x, atlas y and alternative for each tile.
  const tileData = [0]
  const instanceNodes: string[] = []
  const instanceCounts = new Map<InstanceDefinition, number>()
  const legendEntries = Object.values(legend)
  for (const [y, row] of rows.entries()) {
    for (const [x, character] of [...row].entries()) {
      if (character in TILE_POLYGONS) tileData.push(x, y, 0, TILE_CHARACTERS.indexOf(character), 0, 0)
      const instance = legend[character]
      if (!instance) continue
      const count = (instanceCounts.get(instance) ?? 0) + 1
      instanceCounts.set(instance, count)
      const name = count === 1 ? instance.name : `${instance.name}${count}`
      const lines = [
        `[node name="${name}" parent="." instance=ExtResource("${legendEntries.indexOf(instance)}")]`,
        `position = Vector2(${(x + 0.5) * tileSize}, ${(y + 0.5) * tileSize + (instance.offsetY ?? 0)})`,
        ...(instance.properties ?? []),
      ]
      instanceNodes.push(lines.join('\n'))
    }
  }
  const resources = [...instanceCounts.keys()].map(
    (instance) =>
      `[ext_resource type="PackedScene" path="res://${instance.scene}" id="${legendEntries.indexOf(instance)}"]`,
  )
  resources.push('[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]')
  if (levelScript) resources.push(`[ext_resource type="Script" path="res://${levelScript}" id="script"]`)
  return `[gd_scene format=4]

${resources.join('\n')}

[node name="Level" type="Node2D"]
${levelScript ? 'script = ExtResource("script")\n' : ''}
[node name="Terrain" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("${Buffer.from(new Int16Array(tileData).buffer).toString('base64')}")
tile_set = ExtResource("tiles")

${instanceNodes.join('\n\n')}
`
}
