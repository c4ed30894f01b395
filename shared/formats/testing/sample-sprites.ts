// Godot resources for sprites. They refer to `sheet.png`, which has 4 × 4 pictures of 16 px.

const formatAtlasTexture = (index: number) => `[sub_resource type="AtlasTexture" id="picture${index}"]
atlas = ExtResource("sheet")
region = Rect2(${16 * (index % 4)}, ${16 * (index >> 2)}, 16, 16)
`

/** The texture `sheet`, and an AtlasTexture for each of its pictures, from `picture0` to `picture15`. */
export const SHEET_RESOURCES = `[ext_resource type="Texture2D" path="res://sheet.png" id="sheet"]
${Array.from({ length: 16 }, (_, index) => formatAtlasTexture(index)).join('')}`

/** A SpriteFrames at 10 frames per second. `animations` has the indices of the pictures of each looping animation. */
export function formatSpriteFrames(id: string, animations: Record<string, number[]>): string {
  const formatFrame = (index: number) => `{"duration": 1.0, "texture": SubResource("picture${index}")}`
  const entries = Object.entries(animations).map(
    ([name, indices]) =>
      `{"frames": [${indices.map(formatFrame).join()}], "loop": true, "name": &"${name}", "speed": 10.0}`,
  )
  return `[sub_resource type="SpriteFrames" id="${id}"]\nanimations = [${entries.join()}]\n`
}
