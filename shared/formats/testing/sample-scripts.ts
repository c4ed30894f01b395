import { readFiles } from './sample-maps'
import { formatNode, formatPosition, formatScene, formatShape, SCENE_HEADER, TILE_SET_RESOURCE } from './sample-scenes'
import { TEMPLATE_SCRIPT } from './sample-game'

/** A body or an area in column `x`, with the script `scriptName`.gd, whose `on_entered` handles its contacts. */
export function formatScripted(
  name: string,
  type: string,
  x: number,
  scriptName: string,
  attributes = '',
  settings = '',
) {
  const node = formatNode(name, type, '.', formatPosition(x, 0), `script = ExtResource("${scriptName}")`, settings)
  const connection = `[connection signal="body_entered" from="${name}" to="${name}" method="on_entered"]\n`
  return node.replace(']', `${attributes}]`) + formatShape(name) + (type === 'Area2D' ? connection : '')
}

/** Reads a scene with a floor, a player with player.gd, and `nodes`. game.gd is the autoload `Game`. */
export function readScriptedScene(nodes: string, files: Record<string, string>) {
  const allFiles = {
    'player.gd': TEMPLATE_SCRIPT,
    'project.godot': '[autoload]\nGame="*res://game.gd"\n',
    'tiles.tres': TILE_SET_RESOURCE,
    'part.tscn': SCENE_HEADER + formatNode('Part', 'Node2D', ''),
    ...files,
  }
  const references = Object.keys(allFiles)
    .filter((path) => path.endsWith('.gd'))
    .map((path) => `[ext_resource type="Script" path="res://${path}" id="${path.slice(0, -'.gd'.length)}"]\n`)
  const scene = formatScene(formatScripted('Player', 'CharacterBody2D', 0, 'player') + nodes) + references.join('')
  return readFiles({ 'a.tscn': scene, ...allFiles })
}
