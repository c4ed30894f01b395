import { expect, test } from 'vitest'
import { GameFiles } from '../../formats/godot-game/game-files'
import { createMemorySource } from '../../formats/testing/memory-source'
import { listSourcePaths } from './list-sources'

test('a recording depends on the C# scripts of its scene and autoloads, and on the types that they use', async () => {
  const usedFiles = {
    'Clock.cs': 'public partial class Clock : Node {}',
    'Easing.cs': 'static class Easing { public static float Smooth(this float value) => value; }',
    'Lift.Motion.cs': 'public partial class Lift { float Height => Tuning.Height.Smooth(); }',
    'Lift.cs': 'public partial class Lift : AnimatableBody2D {}',
    'Numbers.cs': 'static class Tuning { public const float Height = 9; }',
    'level.tscn': '[gd_scene format=3]\n[ext_resource type="Script" path="res://Lift.cs" id="1"]\n',
    'project.godot': '[autoload]\nClock="*res://Clock.cs"\n',
  }
  const source = createMemorySource({ ...usedFiles, 'Menu.cs': 'public partial class Menu : Control {}' })
  const paths = await listSourcePaths(await GameFiles.load('.', source), ['level.tscn'])
  expect(paths).toEqual(Object.keys(usedFiles).map((path) => `res://${path}`))
})
