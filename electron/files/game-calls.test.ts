import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import type { GameSetup } from '@shared/engine/game-setup'
import { Workspace } from '../../e2e/support/editor'
import { openHostState } from './host-state'
import { createFileService } from './service'
import type { HostShell } from './session'

const SETUP: GameSetup = {
  tickRate: 60,
  playerScenePath: null,
  playerOwnScenePath: null,
  playerScriptPath: null,
  actionNames: [],
  guessedActions: {},
  configuredActions: {},
}

let workspace: Workspace
let services: ReturnType<typeof createFileService>[]
const pickFiles = vi.fn()

beforeEach(() => {
  workspace = new Workspace({ files: { 'project.godot': 'config_version=5\n' } })
  services = []
  vi.stubEnv('FOOTHOLD_HOME', workspace.homeDirectory)
})
afterEach(async () => {
  for (const service of services) await service.close()
  vi.unstubAllEnvs()
  workspace.remove()
})

const getLogPath = () => join(workspace.homeDirectory, 'godot.log')
const readProcessIds = () => readFileSync(getLogPath(), 'utf8').trim().split('\n').map(Number)
const writeProjectFile = (name: string, text: string) => writeFileSync(workspace.resolvePath(name), text)

/** Writes a mock of Godot that logs its process id, and runs `commands` unless it is asked for its version. */
function writeGodot(version: string, commands = 'exit 0'): string {
  const path = join(workspace.homeDirectory, 'godot')
  mkdirSync(workspace.homeDirectory, { recursive: true })
  const script = `#!/bin/sh\necho $$ >> "${getLogPath()}"\n[ "$1" = --version ] && echo "${version}" && exit\n${commands}`
  writeFileSync(path, script)
  chmodSync(path, 0o755)
  vi.stubEnv('GODOT', path)
  return path
}

async function openWindow() {
  const directory = workspace.projectDirectory
  const service = createFileService({
    shell: { pickFiles, emitEvent() {} } as unknown as HostShell,
    state: openHostState(workspace.homeDirectory),
    samples: { installedDirectory: '', copyDirectory: '' },
    windowCalls: {},
    paths: [directory],
  })
  services.push(service)
  const callHost = async (name: string, request?: object) => {
    const reply = await service.handleCall(name, request)
    if ('error' in reply) throw new Error(reply.error.problem)
    return reply.value
  }
  await callHost('start')
  await callHost('openProject', { root: directory })
  return {
    callHost,
    close: service.close,
    setTrust: (isTrusted: boolean) => callHost('setGameTrust', { directory, isTrusted }),
    startGame: () => callHost('startGame', { directory, setup: SETUP, isVisible: false }),
  }
}

async function startTrustedGame() {
  const window = await openWindow()
  await window.setTrust(true)
  return window.startGame()
}

test('runs nothing until the project is trusted, and remembers trust until it is withdrawn', async () => {
  writeGodot('4.6.3.stable')
  const firstWindow = await openWindow()
  await expect(firstWindow.startGame()).rejects.toThrow('not trusted')
  await expect(firstWindow.callHost('callGame', { method: 'sampleBodies', args: [] })).rejects.toThrow('no game')
  await firstWindow.setTrust(true)
  expect(existsSync(getLogPath())).toBe(false)

  const secondWindow = await openWindow()
  expect(await secondWindow.startGame()).toMatchObject({ engine: { version: '4.6.3' } })
  await secondWindow.setTrust(false)
  await expect(secondWindow.startGame()).rejects.toThrow('not trusted')
  await expect((await openWindow()).startGame()).rejects.toThrow('not trusted')
})

test('refuses a directory or a scene outside the project', async () => {
  const { callHost } = await openWindow()
  await expect(callHost('setGameTrust', { directory: workspace.homeDirectory, isTrusted: true })).rejects.toThrow(
    'not in an open project',
  )
  await expect(callHost('callGame', { method: 'openLevel', args: ['../level.tscn', {}] })).rejects.toThrow(
    'must be inside the project',
  )
})

test('kills Godot when the window closes', async () => {
  writeGodot('4.6.3.stable', 'exec sleep 100')
  const window = await openWindow()
  await window.setTrust(true)
  const rejection = expect(window.startGame()).rejects.toThrow('the game was stopped')
  await vi.waitUntil(() => existsSync(getLogPath()) && readProcessIds().length === 2, { timeout: 20_000 })
  await window.close()
  await rejection
  expect(() => process.kill(readProcessIds()[1], 0)).toThrow('ESRCH')
})

test('finds Godot on the path, and prefers the executable that the user chose', async () => {
  const path = writeGodot('4.6.stable')
  vi.stubEnv('GODOT', '')
  vi.stubEnv('PATH', workspace.projectDirectory)
  await expect(startTrustedGame()).rejects.toThrow('Godot was not found: put godot on the path, or set GODOT')
  vi.stubEnv('PATH', workspace.homeDirectory)
  expect(await startTrustedGame()).toMatchObject({ engine: { version: '4.6' } })

  vi.stubEnv('GODOT', workspace.resolvePath('absent'))
  await expect(startTrustedGame()).rejects.toThrow(/could not be started from .*absent: no such file/)
  pickFiles.mockResolvedValue([path])
  await (await openWindow()).callHost('pickGodot')
  expect(await startTrustedGame()).toMatchObject({ engine: { version: '4.6' } })
})

test.each([
  ['3.6.stable.official', '', 'is Godot 3.6, and running a game needs Godot 4.4 or later'],
  ['4.2.2.stable', '', 'is Godot 4.2.2, and running a game needs'],
  ['usage: other', '', 'is not Godot'],
  ['4.10.stable', 'config_version=4', 'this is a Godot 3 project'],
  ['4.6.stable', 'config/features=PackedStringArray("4.6", "C#")', 'is not a .NET build'],
  ['4.6.stable.mono', 'config/features=PackedStringArray("4.6", "C#")', 'crashed with status 7 while importing'],
  ['4.5.1.stable', 'config/features=PackedStringArray("4.6")', 'The project needs Godot 4.6, and this is 4.5.1'],
])('explains the version "%s" with the settings "%s"', async (version, settings, message) => {
  writeGodot(version, 'exit 7')
  writeProjectFile('project.godot', settings)
  writeProjectFile('game.csproj', '')
  await expect(startTrustedGame()).rejects.toThrow(message)
})

test('imports again only after a change that needs it', async () => {
  writeGodot('4.6.3.stable')
  const countImports = async () => {
    writeFileSync(getLogPath(), '')
    await startTrustedGame()
    return readProcessIds().length - 1
  }
  writeProjectFile('level.tscn', 'first')
  expect(await countImports()).toBe(1)
  expect(await countImports()).toBe(0)
  writeProjectFile('level.tscn', 'second')
  writeProjectFile('foothold.json', '{}')
  expect(await countImports()).toBe(0)
  writeProjectFile('player.gd', 'class_name Player')
  expect(await countImports()).toBe(1)
})
