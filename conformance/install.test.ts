/** Installation and packaging tests. They need the npm registry, Chromium and a committed checkout. */
import { execFile, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium, expect as expectPage, type Page } from '@playwright/test'
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest'
import { getSandboxArguments } from '../cli/open/electron'
import { launchBrowser, waitForOutput } from '../e2e/support/browser'
import { clickCell } from '../e2e/support/canvas'
import { Workspace } from '../e2e/support/editor'
import { clickDialogButton, countPaintedCells, getLevelTab, TEXT_LEVEL } from '../e2e/support/files'
import { prepareWindowRuntime, REPOSITORY_ROOT } from '../e2e/support/runtime'

afterAll(await prepareWindowRuntime())

let workspace: Workspace
const childProcesses: ChildProcess[] = []
beforeEach(() => void (workspace = new Workspace({ files: { 'room.txt': TEXT_LEVEL } })))
afterEach(async () => {
  for (const child of childProcesses.splice(0))
    if (child.exitCode === null) await Promise.all([once(child, 'exit'), process.kill(-child.pid!, 'SIGKILL')])
  workspace.remove()
})

/** Returns the workspace environment with `overrides`, and without the variables that npm and Vitest set. */
const createEnvironment = (overrides = {}) => ({
  ...Object.fromEntries(
    Object.entries(workspace.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_ENV|VITEST)/.test(name)),
  ),
  ...overrides,
})

async function runCommand(command: string, args: string[], cwd = workspace.projectDirectory): Promise<string> {
  return (await promisify(execFile)(command, args, { cwd, env: createEnvironment() })).stdout
}

function startProcess(command: string, args: string[], { cwd = workspace.projectDirectory, env = {} } = {}) {
  const child = spawn(command, args, { cwd, env: createEnvironment(env), detached: true })
  childProcesses.push(child)
  return child
}

async function runInBrowser(address: string, task: (page: Page) => Promise<void>): Promise<void> {
  const browser = await launchBrowser()
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
    const errors: string[] = []
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await page.goto(address)
    await task(page)
    expect(errors).toEqual([])
  } finally {
    await browser.close()
  }
}

const expectWithTimeout = expectPage.configure({ timeout: 60_000 })
const expectVerdict = (page: Page) => expectWithTimeout(page.getByRole('status')).toContainText(/\breachable/i)

/** Waits until `project` is in preferences.json, which shows that the renderer has started and IPC works. */
async function expectWindowOn(project: string): Promise<void> {
  const readPreferences = () => JSON.parse(readFileSync(join(workspace.homeDirectory, 'preferences.json'), 'utf8'))
  await expectWithTimeout(() =>
    expect(readPreferences().settings.sessions[0]).toMatchObject({ root: project }),
  ).toPass()
}

async function expectWorkingInstall(source: string): Promise<void> {
  const prefix = workspace.resolvePath('../prefix')
  await runCommand('npm', ['install', '--global', '--prefix', prefix, '--no-audit', source])
  const executablePath = join(prefix, 'bin/foothold')
  expect(readdirSync(join(prefix, 'lib/node_modules/foothold/node_modules'))).toContain('electron')
  expect(JSON.parse(await runCommand(executablePath, ['check', 'room.txt', '--json'])).levels[0].goal.status).toBe(
    'reachable',
  )
  await runInBrowser(
    await waitForOutput(startProcess(executablePath, ['serve', 'room.txt']).stdout, /http:\S+/),
    expectVerdict,
  )
  startProcess(executablePath, ['room.txt'])
  await expectWindowOn(workspace.projectDirectory)
}

test('a tarball installs', async () => {
  const cloneDirectory = workspace.resolvePath('../clone')
  await runCommand('git', ['clone', '--quiet', REPOSITORY_ROOT, cloneDirectory])
  await runCommand('npm', ['pack', '--pack-destination', workspace.rootDirectory], cloneDirectory)
  await expectWorkingInstall(
    join(
      workspace.rootDirectory,
      readdirSync(workspace.rootDirectory).find((name) => name.endsWith('.tgz'))!,
    ),
  )
})

test('a git URL installs', () => expectWorkingInstall(`git+${pathToFileURL(REPOSITORY_ROOT)}`))

test('npm start in a fresh clone opens the samples, and serves them when Electron is unavailable', async () => {
  const cwd = workspace.resolvePath('../clone')
  await runCommand('git', ['clone', '--quiet', REPOSITORY_ROOT, cwd])
  startProcess('npm', ['start'], { cwd })
  await expectWindowOn(join(workspace.homeDirectory, 'Foothold Samples'))

  const mirror = createServer((_request, response) => response.writeHead(404).end())
  await once(mirror.listen(0, '127.0.0.1').unref(), 'listening')
  const ELECTRON_MIRROR = `http://127.0.0.1:${(mirror.address() as AddressInfo).port}/`
  const serverProcess = startProcess('npm', ['start'], {
    cwd,
    env: { ELECTRON_OVERRIDE_DIST_PATH: '', ELECTRON_MIRROR },
  })
  await waitForOutput(serverProcess.stderr, /Electron's binary is not available \(.*404/)
  await runInBrowser(await waitForOutput(serverProcess.stdout, /http:\S+/), (page) =>
    expectWithTimeout(page.getByRole('status')).toContainText('reachable'),
  )
  expect(await runCommand('git', ['status', '--porcelain'], cwd)).toBe('')
})

test('in a browser, a level is painted, saved, saved as, opened and reloaded from disk', async () => {
  workspace.writeFile('more/other.txt', TEXT_LEVEL)
  const server = startProcess(process.execPath, [join(REPOSITORY_ROOT, 'out/cli/foothold.js'), 'serve', 'room.txt'])
  await runInBrowser(await waitForOutput(server.stdout, /http:\S+/), async (page) => {
    await expectVerdict(page)
    await page.keyboard.press('b')
    await clickCell(page, 10, 5)
    await page.keyboard.press('Control+s')
    await expect.poll(() => countPaintedCells(workspace.readFile('room.txt')), { timeout: 20_000 }).toBe(1)

    await page.keyboard.press('Control+Shift+s')
    await page.getByRole('dialog').getByRole('textbox').fill('copy.level.json')
    await clickDialogButton(page, 'Save')
    await expectWithTimeout(getLevelTab(page, 'copy')).toBeVisible()
    expect(countPaintedCells(workspace.readFile('copy.level.json'))).toBe(1)

    await page.keyboard.press('Control+o')
    await expectWithTimeout(page.getByRole('dialog')).toBeVisible()
    await page.screenshot({ path: join(REPOSITORY_ROOT, 'test-results/screenshots/served-open.png') })
    await clickDialogButton(page, 'more/other.txt')
    await expectWithTimeout(getLevelTab(page, 'other')).toBeVisible()
    workspace.writeFile('more/other.txt', TEXT_LEVEL.replace('.', '#'))
    await expectWithTimeout(page.getByText('Reloaded “other”')).toBeVisible()
  })
})

test('a second tab does not claim the snapshots of the first, and a reload restores them', async () => {
  const server = startProcess(process.execPath, [join(REPOSITORY_ROOT, 'out/cli/foothold.js'), 'serve', 'room.txt'])
  await runInBrowser(await waitForOutput(server.stdout, /http:\S+/), async (page) => {
    await expectVerdict(page)
    const snapshotResponse = page.waitForResponse(/putSnapshot/)
    await page.keyboard.press('b')
    await clickCell(page, 10, 5)
    await snapshotResponse

    await runInBrowser(page.url(), async (secondPage) => {
      await expectVerdict(secondPage)
      await expectWithTimeout(secondPage).toHaveTitle(/^room — /)
    })
    await page.reload()
    await expectWithTimeout(page).toHaveTitle(/^room • /)
    await page.keyboard.press('Control+s')
    await expect.poll(() => countPaintedCells(workspace.readFile('room.txt')), { timeout: 20_000 }).toBe(1)
  })
})

test('the Linux build has its fuses set, opens a file, and takes another from a second launch', async () => {
  const output = workspace.resolvePath('../dist')
  await runCommand(
    'npm',
    ['run', 'package', '--', '--linux', 'dir', `--config.directories.output=${output}`],
    REPOSITORY_ROOT,
  )
  const application = join(output, 'linux-unpacked/foothold')
  const fuses = await getCurrentFuseWire(application)
  const isFuseEnabled = (fuse: FuseV1Options) => String.fromCharCode(fuses[fuse]) === '1'
  const { RunAsNode, EnableNodeOptionsEnvironmentVariable, EnableNodeCliInspectArguments } = FuseV1Options
  expect(
    [RunAsNode, EnableNodeOptionsEnvironmentVariable, EnableNodeCliInspectArguments].filter(isFuseEnabled),
  ).toEqual([])
  expect(isFuseEnabled(FuseV1Options.OnlyLoadAppFromAsar)).toBe(true)

  const firstInstance = startProcess(application, [...getSandboxArguments(), '--remote-debugging-port=0', 'room.txt'])
  const browser = await chromium.connectOverCDP(await waitForOutput(firstInstance.stderr, /ws:\S+/), {
    noDefaults: true,
  })
  const [context] = browser.contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  await expectVerdict(page)
  workspace.writeFile('second.txt', TEXT_LEVEL)
  await runCommand(application, [...getSandboxArguments(), 'second.txt'])
  await expectWithTimeout(getLevelTab(page, 'second')).toBeVisible()

  await page.keyboard.press('Control+k')
  await page.keyboard.type('sample project')
  await page.keyboard.press('Enter')
  await expectWindowOn(join(workspace.homeDirectory, 'Foothold Samples'))
})
