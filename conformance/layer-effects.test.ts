import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { readLevel } from '@shared/formats/read'
import { createEffectsLevel } from '@shared/formats/testing/effects-level'
import { writeLevel } from '@shared/formats/write'
import { parseTint } from '@shared/level/tint'
import { createTilesetImage, getTileColour } from '../e2e/support/tileset-images'
import { readBytes } from '../electron/files/read'
import { GodotTestProject } from './controllers/godot-project'
import { loadPng } from './maps/sample-art'

const project = new GodotTestProject()
afterAll(() => project.remove())
project.writeFiles([{ name: 'tiles.png', content: createTilesetImage() }])

it('Godot scrolls, tints and animates an exported level as Foothold does', async () => {
  project.writeFiles((await writeLevel(createEffectsLevel(), 'effects.tscn')).files)
  project.importResources()
  const output = project.runScript('art-driver.gd', { scene: 'res://effects.tscn', viewCentre: { x: 232, y: 56 } })
  const frames = [
    [16, 0, 100],
    [48, 0, 150],
    [16, 32, 200],
  ]
  expect(JSON.parse(/^layers (.*)/m.exec(output)![1])).toMatchObject([
    { x: 100, y: 10, tint: '8040c0' },
    { x: -116, y: 0, tint: 'ffffff' },
    { x: 0, y: 0, frames },
  ])
})

it('Tiled draws an exported tint, and keeps the parallax and the animation', async () => {
  const level = createEffectsLevel()
  project.writeFiles((await writeLevel(level, 'effects.tmx')).files)
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', XDG_CONFIG_HOME: project.directory }
  const runProgram = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: project.directory, env, stdio: 'pipe' })
  runProgram('tmxrasterizer', '--show-layer', 'Far', 'effects.tmx', 'far.png')
  runProgram('tiled', '--export-map', 'json', 'effects.tmx', 'back.tmj')

  const image = loadPng(join(project.directory, 'far.png'))
  const expectedColour = getTileColour(5).map((channel, index) => channel * parseTint('#8040c0')[index])
  // The layer Near is exported with an offset of -16, for which the picture has a margin.
  expect(image.getPixel(16 + 8, 8).slice(0, 3)).toEqual(expectedColour.map((channel) => expect.closeTo(channel, -0.5)))
  const { art } = (await readLevel(join(project.directory, 'back.tmj'), { read: readBytes })).level
  expect(art.layers.find(({ name }) => name === 'Far')!.parallax).toEqual(level.art.layers[0].parallax)
  expect(art.tilesets[0].animations).toEqual(level.art.tilesets[0].animations)
})
