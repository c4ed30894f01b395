import type { KeyboardEvent, MenuItemConstructorOptions } from 'electron'
import { afterEach, expect, test, vi } from 'vitest'
import { setMenu } from './menu'

const buildFromTemplate = vi.hoisted(() => vi.fn())
vi.mock('electron', () => ({ Menu: { buildFromTemplate, setApplicationMenu() {} } }))

const realPlatform = process.platform
const setPlatform = (value: string) => Object.defineProperty(process, 'platform', { value })
afterEach(() => void setPlatform(realPlatform))

function buildItem(platform: string, accelerator?: string) {
  setPlatform(platform)
  const runCommand = vi.fn()
  setMenu([{ id: 'command', label: 'Brush', accelerator }], runCommand)
  const item: MenuItemConstructorOptions = buildFromTemplate.mock.lastCall![0].at(-1)
  return { item, runCommand }
}

// Electron sets `triggeredByAccelerator` for every activation but a mouse click.
test.each<[string, string | undefined, KeyboardEvent, number]>([
  ['linux', 'CmdOrCtrl+S', { triggeredByAccelerator: true }, 1],
  ['win32', 'Alt+S', { triggeredByAccelerator: true, altKey: true }, 1],
  ['darwin', 'CmdOrCtrl+S', { triggeredByAccelerator: true }, 1],
  ['darwin', 'CmdOrCtrl+S', { triggeredByAccelerator: false, metaKey: true }, 1],
  ['darwin', 'B', { triggeredByAccelerator: true }, 1],
  ['darwin', undefined, { triggeredByAccelerator: true }, 1],
  ['darwin', 'CmdOrCtrl+Shift+S', { triggeredByAccelerator: true, metaKey: true, shiftKey: true }, 0],
])('on %s, an item with the key %s activated with %j runs %i times', (platform, accelerator, event, expectedCount) => {
  const { item, runCommand } = buildItem(platform, accelerator)
  item.click!(undefined as never, undefined, event)
  expect(runCommand).toHaveBeenCalledTimes(expectedCount)
})

test('macOS, which registers every accelerator, shows a key without modifiers in the label', () => {
  expect(buildItem('darwin', 'B').item).toMatchObject({ label: 'Brush (B)', accelerator: undefined })
  expect(buildItem('linux', 'B').item).toMatchObject({ label: 'Brush', accelerator: 'B', registerAccelerator: false })
})
