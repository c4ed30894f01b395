import { createGameFiles, createLevelScene, TEMPLATE_SCRIPT } from '../../shared/formats/testing/sample-game'
import { expect, test } from '../support'
import { runCli } from '../support/command'

/** The goal is above the highest jump, and the floor has an area whose script has no known effect. */
const TOWER_SCENE = createLevelScene(`[node name="Wobbler" type="Area2D" parent="."]
position = Vector2(56, 56)
script = ExtResource("wobbler")
[node name="Shape" type="CollisionShape2D" parent="Wobbler"]
shape = SubResource("area")
[connection signal="body_entered" from="Wobbler" to="Wobbler" method="_on_body_entered"]`)
  .replace('Vector2(168, 56)', 'Vector2(168, -88)')
  .replace(
    '[sub_resource',
    '[ext_resource type="Script" path="res://wobbler.gd" id="wobbler"]\n[sub_resource type="RectangleShape2D" id="area"]\nsize = Vector2(16, 16)\n[sub_resource',
  )

test('a game opens on its player, its levels and its questions, which are answered in place', async ({ launch }) => {
  const editor = await launch({
    files: createGameFiles({
      'hero.gd': TEMPLATE_SCRIPT.replace('* SPEED', '* Stats.load_speed()'),
      'wobbler.gd': 'extends Area2D\nfunc _on_body_entered(body):\n\tbody.call(effect_name)\n',
      'levels/tower.tscn': TOWER_SCENE,
    }),
  })
  const { page } = editor
  const player = page.getByRole('region', { name: 'Player' })
  const questions = page.getByRole('region', { name: 'Questions' }).getByRole('listitem')
  const getLevelCard = (name: string) => page.getByRole('region', { name: 'Levels' }).getByRole('button', { name })

  await expect(player.getByRole('row').filter({ hasText: '300' })).toContainText(/recovered\s*hero\.gd:3/)
  await expect(getLevelCard('tower')).toContainText('Goal unknown')

  const speedField = questions.getByRole('textbox', { name: 'Top speed' })
  await speedField.fill('13')
  await speedField.press('Enter')
  await page.getByRole('button', { name: 'Undo' }).click()
  await expect(player.getByRole('row', { name: 'Top speed' })).toContainText('not found')
  await speedField.fill('130')
  await speedField.press('Enter')
  await expect(player.getByRole('row', { name: 'Top speed' })).toContainText(/130.*set by you/)
  await expect(getLevelCard('cave')).toContainText('Goal reachable')
  await expect.poll(() => JSON.parse(editor.readFile('player.profile.json')).values.topSpeed).toBe(130)

  // An answer that equals the placeholder also counts.
  for (const name of ['Air jumps', 'Wall jump, up']) {
    const question = page.getByRole('listitem', { name })
    await question.getByRole('textbox').fill('0')
    await question.getByRole('button', { name: 'Set' }).click()
    await expect(question).toHaveCount(0)
  }
  await page.getByRole('listitem', { name: 'Instant start and stop' }).getByRole('button', { name: 'Yes' }).click()

  await expect(questions).toHaveText([/What is “Wobbler”\?\s*in tower/])
  await editor.saveScreenshot('game-overview')
  await questions.getByRole('button', { name: 'Scenery' }).click()
  await expect(getLevelCard('tower')).toContainText('Goal unreachable')
  await expect(questions).toHaveCount(0)
  expect(JSON.parse(editor.readFile('foothold.json')).imports['levels/tower.tscn'].roles).toEqual({
    'object:Wobbler': 'ignored',
  })

  await getLevelCard('cave').click()
  await expect(page.getByRole('tab', { name: 'cave' })).toBeVisible()
  await page.getByRole('button', { name: 'Game overview' }).click()
  await expect(page.getByText('1 of 2 goals reachable')).toBeVisible()
})

test('a missing goal is placed from the game’s overview', async ({ launch }) => {
  const scene = createLevelScene().replace(/\[node name="Goal".*\n.*\n/, '')
  const editor = await launch({ files: createGameFiles({ 'levels/cave.tscn': scene }) })
  const { page } = editor
  await page.getByRole('listitem', { name: 'Where is the goal?' }).getByRole('button', { name: 'Place it' }).click()
  await page.getByRole('dialog').locator('canvas').first().click()
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click()
  await expect(page.getByRole('region', { name: 'Levels' })).toContainText('Goal reachable')
  await expect(page.getByRole('listitem', { name: 'Where is the goal?' })).toHaveCount(0)
  expect(runCli(editor, 'check', '.').stdout).toMatch(/\(player\)\s+goal\s+reachable/)
})

test('a game whose player is not found asks for its values, and its levels then use them', async ({ launch }) => {
  const scene = `${createLevelScene(null)}[node name="Start" type="Marker2D" parent="."]\nposition = Vector2(24, 56)\n`
  const editor = await launch({
    files: { 'project.godot': 'config_version=5\n', 'cave.tscn': scene.replace(/\[ext_resource.*\n/, '') },
  })
  const { page } = editor
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('none was found')
  const field = page.getByRole('region', { name: 'Questions' }).getByRole('textbox').first()
  await field.fill('10')
  await field.press('Enter')
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('set by you')
  await expect.poll(() => runCli(editor, 'check', 'cave.tscn', '--goal-only').stdout).toContain('cave.tscn (player)')
})

test('the import dialog sets the win condition and the edges', async ({ launch }) => {
  const scene = createLevelScene().replace('name="Goal"', 'name="Coin"')
  const editor = await launch({ files: createGameFiles({ 'levels/cave.tscn': scene }) })
  const { page } = editor
  await page.getByRole('region', { name: 'Levels' }).getByRole('button', { name: 'cave' }).click()
  await expect(page.getByRole('tab', { name: 'cave' })).toBeVisible()
  await editor.runMenuCommand('import.settings')
  const dialog = page.getByRole('dialog')
  await dialog.getByRole('combobox', { name: 'Won by' }).selectOption('All coins')
  await dialog.getByRole('combobox', { name: 'Left edge' }).selectOption('Wall')
  await editor.saveScreenshot('import-win-condition')
  await dialog.getByRole('button', { name: 'Apply' }).click()
  await expect(page.getByRole('status').filter({ hasText: 'Goal' })).toContainText('Goal reachable')
  expect(JSON.parse(editor.readFile('foothold.json')).imports['levels/cave.tscn']).toMatchObject({
    win: 'allCoins',
    edges: { left: 'wall' },
  })
})
