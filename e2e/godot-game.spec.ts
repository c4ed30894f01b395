import {
  createGameFiles,
  createLevelScene,
  createPlayerScene,
  TEMPLATE_SCRIPT,
} from '../shared/formats/testing/sample-game'
import { formatBody, formatNode, formatPosition } from '../shared/formats/testing/sample-scenes'
import { formatSpriteFrames, SHEET_RESOURCES } from '../shared/formats/testing/sample-sprites'
import { expect, test } from './support'
import { readColourAt } from './support/canvas'
import { startPlaytest, stepTicks } from './support/playtest'
import { createTilesetImage, getTileColour } from './support/tileset-images'
import { expectGoalStatus } from './support/verdicts'

const createScript = (speed: number) => TEMPLATE_SCRIPT.replace('const SPEED = 130.0', `@export var SPEED = ${speed}`)

test("a scene opens in its Godot project with the game's player, which follows the script", async ({ launch }) => {
  const files = createGameFiles({ 'hero.gd': createScript(200), 'title.tscn': createLevelScene(null) })
  const editor = await launch({ files, open: 'levels/cave.tscn' })
  await expectGoalStatus(editor.page, 'reachable')
  await editor.saveScreenshot('godot-game')
  await expect(editor.page.getByText('title', { exact: true })).toHaveCount(0)
  editor.writeFile('hero.gd', createScript(30))
  await expectGoalStatus(editor.page, 'unreachable')
})

test("a level's overrides of the player apply to that level", async ({ launch }) => {
  const files = createGameFiles({ 'hero.gd': createScript(200), 'levels/mud.tscn': createLevelScene('SPEED = 30.0') })
  const editor = await launch({ files, open: 'levels/mud.tscn' })
  await expectGoalStatus(editor.page, 'unreachable')
})

test('a scene that is saved as a Foothold level keeps its overrides of the player', async ({ launch }) => {
  const files = createGameFiles({ 'hero.gd': createScript(30), 'levels/rink.tscn': createLevelScene('SPEED = 200.0') })
  const editor = await launch({ files, open: 'levels/rink.tscn' })
  const { page } = editor
  await expectGoalStatus(page, 'reachable')
  await editor.answerDialog('levels/copy.level.json')
  await editor.runMenuCommand('file.save')
  await expect(page.getByRole('tab', { name: 'copy' })).toBeVisible()
  expect(JSON.parse(editor.readFile('levels/copy.level.json')).playerOverrides.topSpeed.value).toBe(200)

  editor.writeFile('levels/second.level.json', editor.readFile('levels/copy.level.json'))
  await page.getByText('second', { exact: true }).click()
  await expect(page.getByRole('tab', { name: 'second', selected: true })).toBeVisible()
  await expectGoalStatus(page, 'reachable')
})

test('the overview marks the levels that a change broke, and not one that its own overrides break', async ({
  launch,
}) => {
  const files = createGameFiles({ 'hero.gd': createScript(200), 'levels/mud.tscn': createLevelScene('SPEED = 30.0') })
  const editor = await launch({ files })
  const getLevelCard = (name: string) =>
    editor.page.getByRole('region', { name: 'Levels' }).getByRole('button', { name })
  await expect(getLevelCard('cave')).toContainText('Goal reachable')
  editor.writeFile('hero.gd', createScript(30))
  await expect(getLevelCard('cave')).toContainText('Worse since the player changed')
  await expect(editor.page.getByText('0 of 2 goals reachable')).toBeVisible()
  await expect(getLevelCard('mud')).not.toContainText('Worse')
})

test("the game's sprites are drawn, and follow the player and a collected coin in play", async ({ launch }) => {
  const frames = formatSpriteFrames('frames', { idle: [5] })
  const playerSprite = formatNode('Look', 'AnimatedSprite2D', '.', 'sprite_frames = SubResource("frames")')
  const coinResources = `${SHEET_RESOURCES}[sub_resource type="CircleShape2D" id="box"]\nradius = 6.0\n`
  const coin =
    formatBody('Coin', 'Area2D', '.', formatPosition(3, 3)) +
    formatNode('Look', 'Sprite2D', 'Coin', 'texture = SubResource("picture10")')
  const files = createGameFiles({
    'hero.gd': createScript(120),
    'actors/knight.tscn': createPlayerScene(playerSprite, SHEET_RESOURCES + frames),
    'levels/cave.tscn': createLevelScene().replace('[sub_resource', `${coinResources}[sub_resource`) + coin,
  })
  const { page } = await launch({ files: { ...files, 'sheet.png': createTilesetImage() }, open: 'levels/cave.tscn' })
  const readCoinColour = () => readColourAt(page, 3.5, 0.5)
  await expectGoalStatus(page, 'reachable')
  await startPlaytest(page)
  await stepTicks(page, 10)
  await expect.poll(() => readColourAt(page, 1.5, 0.5)).toEqual(getTileColour(5))
  await expect.poll(readCoinColour).toEqual(getTileColour(10))
  await stepTicks(page, 13, 'ArrowRight')
  await stepTicks(page, 10, 'ArrowLeft')
  await expect.poll(() => readColourAt(page, 2.2, 0.5)).toEqual(getTileColour(5))
  await expect.poll(readCoinColour).not.toEqual(getTileColour(10))
})
