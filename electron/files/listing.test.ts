import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, relative } from '@shared/paths'
import { expect, it, onTestFinished } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { scanDirectory } from './listing'

it('lists Tiled maps that are saved as plain JSON or XML, and no other data', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'foothold-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  const layers = [{ data: Array(10_000).fill(1) }]
  const files = {
    'large.json': JSON.stringify({ height: 100, layers, tilewidth: 16, width: 100 }, null, 1),
    'small.json': '{"layers":[],"tilewidth":16}',
    'old.xml': '<?xml version="1.0"?>\n<map version="1.0" tilewidth="16"></map>',
    'tileset.json': '{"tilewidth":16,"type":"tileset"}',
    'sprite.json': '{"meta":{"layers":[]}}',
    'empty.json': '',
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text)
  const maps = (await scanDirectory(directory)).files.filter(({ kind }) => kind === 'map')
  expect(maps.map(({ path }) => basename(path))).toEqual(['large.json', 'old.xml', 'small.json'])
})

async function listLevels(files: Record<string, string>, directory = '.'): Promise<string[]> {
  const workspace = new Workspace({ files })
  onTestFinished(() => workspace.remove())
  const scan = await scanDirectory(workspace.resolvePath(directory))
  return scan.files.filter(({ kind }) => kind !== 'part').map(({ path }) => relative(workspace.projectDirectory, path))
}

it('applies nested and inherited ignore files, except to profiles and to the named directory', async () => {
  const files = {
    '.git/HEAD': '',
    '.gitignore': '*.draft.txt\r\n/levels/generated/\r\n*.profile.json\r\n',
    'levels/.gitignore': '!kept.draft.txt\n',
    'levels/.footholdignore': '\uFEFFmenu.tmx\n',
    'levels/a.draft.txt': '',
    'levels/kept.draft.txt': '',
    'levels/menu.tmx': '',
    'levels/hero.profile.json': '',
    'levels/generated/b.txt': '',
  }
  const expected = ['levels/hero.profile.json', 'levels/kept.draft.txt']
  expect(await listLevels(files)).toEqual(expected)
  expect(await listLevels(files, 'levels')).toEqual(expected)
  expect(await listLevels(files, 'levels/generated')).toEqual(['levels/generated/b.txt'])
})

it('lists a Godot scene as a map only if it may have tiles, itself or through an instance', async () => {
  const createScene = (type: string, instancedName?: string) =>
    [
      '[gd_scene format=3]',
      instancedName && `[ext_resource type="PackedScene" path="res://${instancedName}" id="1"]`,
      `[node name="Root" type="${type}"]`,
    ].join('\n')
  const files = {
    'coin.tscn': createScene('Area2D', 'music.tscn'),
    'damaged.tscn': '<<<<<<< HEAD',
    'game.tscn': createScene('Node2D', 'room.tscn'),
    'music.tscn': createScene('AudioStreamPlayer'),
    'outer.tscn': createScene('Node2D', 'unlisted.scn'),
    'room.tscn': createScene('TileMapLayer'),
  }
  expect(await listLevels(files)).toEqual(['damaged.tscn', 'game.tscn', 'outer.tscn', 'room.tscn'])
})
