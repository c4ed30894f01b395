import { mkdirSync, renameSync } from 'node:fs'
import { formatLevelFile } from '../shared/formats/foothold/level-file'
import { createLinkedLevel } from '../shared/formats/linked-map'
import { readLevel } from '../shared/formats/read'
import { expect, test, type EditorDriver } from './support'
import { enterValue, showPanel } from './support/feel-panel'
import { createLevelFile, paintCell, countPaintedCells, saveAndReadFile, getLevelTab } from './support/files'
import { expectGoalStatus } from './support/verdicts'

const CONFLICT_MARKER = '<<<<<<< HEAD\n'

const createProfileText = (name: string) => JSON.stringify({ version: 1, name, model: 'kinematic', values: {} })
const getLevelRow = ({ page }: EditorDriver, name: string) => page.getByTitle(name).and(page.locator('.level'))

const TILESET = '<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>'
const createMap = (
  tileset: string,
) => `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="${tileset}"/>
  <layer name="Collision" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
  <objectgroup name="Things">
    <object id="1" type="start" x="0" y="0" width="16" height="16"/>
    <object id="2" type="goal" x="48" y="0" width="16" height="16"/>
  </objectgroup>
</map>`

async function createLinkedLevelText(): Promise<string> {
  const source = { read: async (path: string) => Buffer.from(path.endsWith('.tmx') ? createMap('t.tsx') : TILESET) }
  const { level } = await readLevel('/m.tmx', source)
  return formatLevelFile(createLinkedLevel(level, '/m.tmx', '/b.level.json'))
}

test('a map that could not be read is read again when its tileset is repaired, whether its tab is closed or open', async ({
  launch,
}) => {
  const editor = await launch({
    files: { 'a.level.json': createLevelFile(), 'm.tmx': createMap('t.tsx'), 't.tsx': CONFLICT_MARKER },
  })
  const { page } = editor
  await expect(page.getByText('Cannot be read')).toBeVisible()
  editor.writeFile('t.tsx', TILESET)
  await expect(getLevelRow(editor, 'm.tmx').getByRole('img', { name: 'goal reachable' })).toBeVisible()

  await getLevelRow(editor, 'm.tmx').click()
  await expect(getLevelTab(page, 'm')).toBeVisible()
  editor.writeFile('other.tsx', CONFLICT_MARKER)
  editor.writeFile('m.tmx', createMap('other.tsx'))
  await expect(page.getByText('Showing the map as it last read')).toBeVisible()
  editor.writeFile('other.tsx', TILESET)
  await expect(page.getByText('Showing the map as it last read')).toBeHidden()
})

test('a banner is shown while the profile file is unreadable', async ({ launch }) => {
  const files = { 'a.level.json': createLevelFile({ profile: 'hero' }), 'hero.profile.json': createProfileText('Hero') }
  const editor = await launch({ files })
  const banner = editor.page.getByRole('alert').filter({ hasText: 'Verdicts and play use “Hero”' })
  await expectGoalStatus(editor.page, 'reachable')
  editor.writeFile('hero.profile.json', CONFLICT_MARKER + createProfileText('Hero'))
  await expect(banner).toContainText('merge conflict')
  const errorMessages = editor.page.getByText('merge conflict')
  await expect(errorMessages).toHaveCount(2)
  editor.writeFile('hero.profile.json', createProfileText('Hero'))
  await expect(errorMessages).toHaveCount(0)
})

test('undo in a level does not revert the reload of a profile that it does not use', async ({ launch }) => {
  const editor = await launch({
    files: { 'a.level.json': createLevelFile(), 'hero.profile.json': createProfileText('Hero') },
  })
  const { page } = editor
  const reloadedProfileButton = page
    .getByRole('region', { name: 'Profiles' })
    .getByRole('button', { name: 'Theirs', exact: true })
  await paintCell(editor, 0)
  await paintCell(editor, 1)
  editor.writeFile('hero.profile.json', createProfileText('Theirs'))
  await expect(reloadedProfileButton).toBeVisible()
  await page.keyboard.press('Control+z')
  expect(countPaintedCells(await saveAndReadFile(editor, 'a.level.json'))).toBe(1)
  await expect(reloadedProfileButton).toBeVisible()
})

test('a level without edits follows a merge that was resolved while Foothold was closed', async ({ launch }) => {
  const editor = await launch({ files: { 'a.level.json': createLevelFile() } })
  await expectGoalStatus(editor.page, 'reachable')
  editor.writeFile('a.level.json', CONFLICT_MARKER + createLevelFile())
  await expect(editor.page.getByText('Its file can no longer be read')).toBeVisible()
  await editor.quit()
  editor.writeFile('a.level.json', createLevelFile({ cells: Array(11).fill('.'.repeat(24)) }))
  await editor.start()
  await expectGoalStatus(editor.page, 'unreachable')
  await expect(editor.page.getByRole('dialog')).toHaveCount(0)
  await expect(editor.page.getByRole('img', { name: 'unsaved' })).toHaveCount(0)
})

test('unsaved profile edits are saved to the new path of a moved file', async ({ launch }) => {
  const files = { 'a.level.json': createLevelFile({ profile: 'hero' }), 'hero.profile.json': createProfileText('Hero') }
  const editor = await launch({ files })
  const { page } = editor
  await showPanel(page, 'Feel')
  await enterValue(page, 'Jump height', 1.5)
  mkdirSync(editor.resolvePath('feel'))
  renameSync(editor.resolvePath('hero.profile.json'), editor.resolvePath('feel/hero.profile.json'))
  editor.writeFile('feel/later.profile.json', createProfileText('Later'))
  await expect(page.getByRole('region', { name: 'Profiles' }).getByText('Later')).toBeVisible()
  await page.keyboard.press('Control+s')
  await expect.poll(() => JSON.parse(editor.readFile('feel/hero.profile.json')).values.jumpHeight).toBe(1.5)
})

test('the list gives no verdict on the cached copy of a map that cannot be read', async ({ launch }) => {
  const files = {
    'a.level.json': createLevelFile(),
    'b.level.json': await createLinkedLevelText(),
    'm.tmx': createMap('t.tsx'),
    't.tsx': TILESET,
  }
  const editor = await launch({ files })
  const getVerdictBadge = (name: string) => getLevelRow(editor, 'b.level.json').getByRole('img', { name })
  await expect(getVerdictBadge('goal reachable')).toBeVisible()
  editor.writeFile('m.tmx', CONFLICT_MARKER)
  await expect(getVerdictBadge('goal unknown')).toBeVisible()
  editor.writeFile('m.tmx', createMap('t.tsx'))
  await expect(getVerdictBadge('goal reachable')).toBeVisible()
})

test('the project file error is cleared when the file is repaired', async ({ launch }) => {
  const settings = JSON.stringify({ version: 1, smallestWindowTicks: 7 })
  const editor = await launch({
    files: { 'a.level.json': createLevelFile(), 'foothold.json': CONFLICT_MARKER + settings },
  })
  const errorMessage = editor.page.getByText('merge conflict')
  await expect(errorMessage).toBeVisible()
  editor.writeFile('foothold.json', settings)
  await expect(editor.page.getByRole('spinbutton', { name: 'Smallest window' })).toHaveValue('7')
  await expect(errorMessage).toBeHidden()
})
