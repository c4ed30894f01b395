import { expect, test } from './support'
import { clickCell } from './support/canvas'
import { getLevelTab } from './support/files'
import { expectGoalStatus, readDrawnVerdicts } from './support/verdicts'

const WALL = '#'.repeat(12)
const createRoom = (name: string, edges: object, entities: object[], shapes: object[] = []) =>
  JSON.stringify({
    ...{ version: 2, name, profile: 'asymmetric', width: 12, height: 7 },
    cells: [WALL, ...Array(5).fill('.'.repeat(12)), WALL],
    edges: { left: 'wall', right: 'wall', top: 'wall', bottom: 'wall', ...edges },
    entities,
    shapes,
  })

const FILES = {
  'hall.level.json': createRoom('Hall', { right: 'exit' }, [{ kind: 'start', x: 1, y: 5 }]),
  'gate.level.json': createRoom(
    'Gate',
    { left: 'exit', right: 'exit' },
    [{ kind: 'coin', x: 9, y: 5 }],
    [{ role: 'solid', x: 6, y: 1, width: 1, height: 5, lock: { color: 'red' } }],
  ),
  'vault.level.json': createRoom('Vault', { left: 'exit' }, [{ kind: 'goal', x: 9, y: 5 }]),
  'keep.world.json': JSON.stringify({
    version: 2,
    rooms: ['hall', 'gate', 'vault'].map((name, index) => ({ path: `${name}.level.json`, x: 12 * index, y: 0 })),
  }),
}

test('the world view judges the rooms as one, opens a room, and follows its unsaved edits', async ({ launch }) => {
  const editor = await launch({ files: FILES, open: 'keep.world.json' })
  const { page } = editor
  const dialog = page.getByRole('dialog', { name: 'keep' })
  const getRoom = (name: string) => dialog.getByRole('group', { name: 'Rooms' }).getByRole('button', { name })
  await expect(getRoom('Vault: unreachable')).toBeVisible()
  await expect(dialog).toContainText('The coin at 9, 5 in Gate is unreachable')
  await editor.saveScreenshot('world-locked')

  await getRoom('Gate: reachable, 1 problem').click()
  await expect(getLevelTab(page, 'gate')).toHaveAttribute('aria-selected', 'true')
  await expectGoalStatus(page, 'unreachable')
  await expect.poll(() => readDrawnVerdicts(page, [8, 5])).toEqual(['unreachable'])
  await editor.runMenuCommand('place.key')
  await clickCell(page, 2, 4)
  await expectGoalStatus(page, 'reachable')
  await expect.poll(() => readDrawnVerdicts(page, [8, 5])).toEqual(['reachable'])
  await expect(page.getByRole('navigation').getByRole('img', { name: 'room reachable' })).toHaveCount(3)
  await editor.saveScreenshot('world-room')
  await page.getByRole('toolbar', { name: 'Level' }).getByRole('button', { name: 'World', exact: true }).click()
  await expect(getRoom('Vault: reachable')).toBeVisible()
  await expect(dialog).toContainText('Goal reachable')

  await dialog.getByRole('button', { name: 'Progression' }).click()
  await expect(dialog.getByTitle('Goal: needs Red key')).toBeVisible()
  await editor.saveScreenshot('world-progression')
})
