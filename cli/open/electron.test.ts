import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { getAppArmorRemedy } from './apparmor'
import { findElectron } from './electron'

afterEach(() => void vi.unstubAllEnvs())

function createWorkspace(files: Record<string, string>): Workspace {
  const workspace = new Workspace({ files })
  onTestFinished(() => workspace.remove())
  return workspace
}

test.each([
  ['linux', 'electron'],
  ['win32', 'electron.exe'],
  ['darwin', 'Electron.app/Contents/MacOS/Electron'],
] as const)('ELECTRON_OVERRIDE_DIST_PATH names a runtime on %s', (platform, executable) => {
  const workspace = createWorkspace({ [`runtime/${executable}`]: '' })
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', workspace.resolvePath('runtime'))
  expect(findElectron(workspace.projectDirectory, platform)).toEqual({
    path: workspace.resolvePath(`runtime/${executable}`),
  })
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', workspace.projectDirectory)
  expect(findElectron(workspace.projectDirectory, platform).cause).toContain(`ELECTRON_OVERRIDE_DIST_PATH`)
})

test('a failed download gives its cause without the stack trace', () => {
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', '')
  const { projectDirectory } = createWorkspace({
    'node_modules/electron/index.js': `
      console.error('(node:1) Warning: unrelated')
      console.error(new Error('Response code 404 (Not Found)').stack)
      throw new Error('Electron failed to install correctly.')`,
  })
  expect(findElectron(projectDirectory)).toEqual({ cause: 'Error: Response code 404 (Not Found)' })
})

test('the AppArmor remedy names the executable, and is given only where user namespaces are restricted', () => {
  const workspace = createWorkspace({ 'my [game]/electron': '', restricted: '1\n', unrestricted: '0\n' })
  const getRemedy = (setting: string) =>
    getAppArmorRemedy(workspace.resolvePath('my [game]/electron'), workspace.resolvePath(setting))
  expect(getRemedy('restricted')).toContain(`"${workspace.projectDirectory}/my \\[game\\]/electron" flags=(unconfined)`)
  expect([getRemedy('unrestricted'), getRemedy('absent')]).toEqual([null, null])
})
