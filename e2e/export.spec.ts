import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { expect, test } from './support'
import { runCli } from './support/command'
import { clickDialogButton, createLevelFile, paintCell, countPaintedCells } from './support/files'
import { createRgbaImage } from '../shared/formats/common/picture'
import { encodePng } from '../shared/formats/common/encode-png'

const tileset = { kind: 'sheet', name: 'rock', firstTile: 1, image: 'art/rock.png' }
const files = {
  'cave.level.json': createLevelFile({
    marks: [{ x: 0, y: 0, width: 2, height: 2 }],
    art: { tilesets: [{ ...tileset, tileWidth: 16, tileHeight: 16, columns: 1, tileCount: 1 }] },
  }),
  'art/rock.png': encodePng(createRgbaImage(16, 16)),
  'hero.tres': '[gd_resource type="Resource" format=3]\n[resource]\njump_height = 4.5\njump_rise_time = 0.4\n',
}

test('exports the level with its unsaved edits, and a controller for an imported tuning', async ({ launch }) => {
  const editor = await launch({ files, open: 'cave.level.json' })
  const { page } = editor
  const dialog = page.getByRole('dialog', { name: 'Export' })
  const gameDirectory = editor.resolvePath('../game')
  mkdirSync(gameDirectory)
  await paintCell(editor)

  await page.keyboard.press('Control+e')
  await expect(dialog).toContainText('Leaves out: 1 out-of-reach mark.')
  await editor.answerDialog(gameDirectory)
  await clickDialogButton(page, 'Export…')
  await expect(dialog).toHaveCount(0)
  expect(readdirSync(gameDirectory).sort()).toEqual(['cave-images', 'cave.collision.png', 'cave.tscn'])

  await editor.runMenuCommand('export.level')
  await dialog.getByText('Text level').click()
  await expect(dialog).toContainText('1 tileset; the choice of profile')
  await editor.saveScreenshot('export-level')
  await editor.answerDialog('../game/cave.txt')
  await page.keyboard.press('Enter')
  await expect(dialog).toHaveCount(0)
  expect(editor.readFile('../game/cave.txt').match(/#/g)).toHaveLength(25)

  await editor.answerDialog('hero.tres')
  await editor.runMenuCommand('export.tuning')
  await page.getByRole('textbox', { name: 'jump_fall_time' }).fill('0.21')
  await clickDialogButton(page, 'OK')
  await clickDialogButton(page, 'The player clings')

  await editor.runMenuCommand('export.controller')
  await dialog.getByRole('button', { name: 'player_tuning.gd' }).click()
  await expect(dialog.getByRole('region', { name: 'Source code' })).toContainText('jump_fall_time: float = 0.21')
  await editor.saveScreenshot('export-controller')
  await editor.answerDialog(gameDirectory)
  await clickDialogButton(page, 'Export…')
  await expect(dialog).toHaveCount(0)
  expect(readFileSync(`${gameDirectory}/player_tuning.tres`, 'utf8')).toMatch(
    /jump_height = 4\.5.*"ceilingEndsRise": false/s,
  )
})

test('a level whose profile is missing disables the exports that depend on the profile', async ({ launch }) => {
  const { page } = await launch({ files: { 'a.level.json': createLevelFile({ profile: 'hero' }) } })
  const dialog = page.getByRole('dialog', { name: 'Export' })
  await expect(page.getByRole('status')).toContainText('missing')
  await page.keyboard.press('Control+Shift+e')
  await expect(dialog.getByRole('alert')).toContainText('“hero” is missing')
  await expect(dialog.getByRole('button', { name: 'Export…' })).toBeDisabled()
  for (const format of ['Godot 4 scene', 'Tiled map (XML)']) {
    await dialog.getByText(format).click()
    await expect(dialog.getByRole('alert')).toContainText('the size of a cell')
    await expect(dialog.getByRole('button', { name: 'Export…' })).toBeDisabled()
  }
  await dialog.getByText('CSV grid').click()
  await expect(dialog.getByRole('button', { name: 'Export…' })).toBeEnabled()
})

test('a level with a cell size of its own is exported at that size without its profile', async ({ launch }) => {
  const editor = await launch({ files: { 'a.level.json': createLevelFile({ profile: 'hero', cellSize: 48 }) } })
  mkdirSync(editor.resolvePath('../game'))
  await editor.runMenuCommand('export.level')
  await editor.answerDialog('../game')
  await clickDialogButton(editor.page, 'Export…')
  await expect(editor.page.getByRole('dialog')).toHaveCount(0)
  expect(editor.readFile('../game/a.tscn')).toContain('tile_size = Vector2i(48, 48)')
})

test('an export is never named like the map or an image that the level uses', async ({ launch }) => {
  const art = { tilesets: [{ ...tileset, image: 'cave.png', tileWidth: 16, tileHeight: 16, columns: 1, tileCount: 1 }] }
  // The digest is not the level's, as after painting over the map, so the map is not even read.
  const level = createLevelFile({ art, link: { path: 'cave.tmx', digest: 1 } })
  const editor = await launch({
    files: { 'cave.level.json': level, 'cave.tmx': 'precious', 'cave.png': files['art/rock.png'] },
    open: 'cave.level.json',
  })
  const { page } = editor
  const gameDirectory = editor.resolvePath('../game')
  mkdirSync(gameDirectory)
  await page.getByRole('application', { name: 'Level canvas' }).waitFor()
  await editor.app.evaluate(({ dialog }) => {
    const acceptDefaultPath = async (...args: unknown[]) => ({
      filePath: (args.at(-1) as { defaultPath: string }).defaultPath,
    })
    Object.assign(dialog, { showSaveDialog: acceptDefaultPath })
  })
  for (const [format, name] of [
    ['PNG picture', 'cave-export.png'],
    ['Tiled map (XML)', 'cave-export.tmx'],
  ]) {
    await editor.runMenuCommand('export.level')
    await page.getByText(format).click()
    if (name.endsWith('.tmx')) await editor.answerDialog(gameDirectory)
    await clickDialogButton(page, 'Export…')
    await expect.soft(page.getByText(`Exported ${name}`)).toBeVisible()
  }
})

test('every format exports a level and images with special characters in their names, and cancelling writes nothing', async ({
  launch,
}) => {
  const name = 'a & <b> "é" 洞'
  const stem = 'a & _b_ _é_ 洞'
  const images = ['art/.rock.png', 'art/a:b.png', `art/${stem}.collision.png`]
  const sheet = { ...tileset, tileWidth: 16, tileHeight: 16, columns: 1, tileCount: 1 }
  const tilesets = images.map((image, index) => ({ ...sheet, image, firstTile: index + 1 }))
  const editor = await launch({
    files: {
      [`${name}.level.json`]: createLevelFile({ art: { tilesets } }),
      ...Object.fromEntries(images.map((image) => [image, files['art/rock.png']])),
    },
  })
  const { page } = editor
  const dialog = page.getByRole('dialog', { name: 'Export' })
  await paintCell(editor)
  for (const extension of ['.tscn', '.tmx', '.tmj', '.csv', '.txt', '.png']) {
    const outputDirectory = editor.resolvePath(`../out${extension}`)
    const path = `${outputDirectory}/${stem}${extension}`
    const hasArt = ['.tscn', '.tmx', '.tmj'].includes(extension)
    mkdirSync(outputDirectory)
    await editor.runMenuCommand('export.level')
    await dialog.getByText(extension, { exact: true }).click()
    await editor.answerDialog()
    await clickDialogButton(page, 'Export…')
    await expect(dialog.getByRole('button', { name: 'Export…' })).toBeEnabled()
    expect(readdirSync(outputDirectory)).toEqual([])

    await editor.answerDialog(hasArt ? outputDirectory : path)
    await clickDialogButton(page, 'Export…')
    await expect(dialog).toHaveCount(0)
    expect(readdirSync(outputDirectory)).toHaveLength(hasArt ? 3 : 1)
    if (hasArt) expect(readdirSync(`${outputDirectory}/${stem}-images`)).toHaveLength(images.length)
    if (extension === '.png') continue
    expect(runCli(editor, 'convert', path, `${outputDirectory}/back.txt`).status).toBe(0)
    expect(countPaintedCells(editor.readFile(`${outputDirectory}/back.txt`))).toBe(1)
  }
})
