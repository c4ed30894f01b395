import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from '@shared/paths'
import { expect, onTestFinished, test } from 'vitest'
import { findProjectFiles } from './project-files'

function createFiles(...paths: string[]): string {
  const root = mkdtempSync(join(tmpdir(), 'foothold-project-files-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const path of paths) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), '')
  }
  return root
}

test('finds the Tiled projects of the nearest directory that has any', async () => {
  const root = createFiles('outer.tiled-project', 'game/a.tiled-project', 'game/b.tiled-project', 'game/maps/a.tmx')
  const paths = await findProjectFiles(join(root, 'game/maps/a.tmx'), 'tiled')
  expect(paths).toEqual(['../a.tiled-project', '../b.tiled-project'])
})

test('finds the text resources of a Godot project, except those that Godot skips', async () => {
  const skippedPaths = ['outside.tres', 'game/.godot/a.tres', 'game/old/.gdignore', 'game/old/a.tres', 'game/notes.txt']
  const root = createFiles('game/project.godot', 'game/levels/a.tscn', 'game/art/tiles.tres', ...skippedPaths)
  const paths = await findProjectFiles(join(root, 'game/levels/a.tscn'), 'godot')
  expect(paths).toEqual(['../art/tiles.tres', '../project.godot', 'a.tscn'])
  expect(await findProjectFiles(join(root, 'outside.tres'), 'godot')).toEqual([])
})
