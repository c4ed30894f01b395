import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { getSandboxArguments } from '../../cli/open/electron'
import { REPOSITORY_ROOT } from './runtime'

export interface LaunchOptions {
  /** The contents of the temporary project, by relative path. */
  files?: Record<string, string | Uint8Array>
  /** A directory to copy into the project before `files` are written, such as `levels`. */
  copyFrom?: string
  /** The path argument, relative to the project directory. The default is the project; null passes no argument. */
  open?: string | null
  /** The initial `settings` in preferences.json. */
  settings?: Record<string, unknown>
  size?: { width: number; height: number }
  /** More arguments, such as `--force-device-scale-factor=2`. */
  args?: string[]
}

/** A temporary directory that contains a project directory and a FOOTHOLD_HOME directory. */
export class Workspace {
  readonly rootDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'foothold-')))
  readonly projectDirectory = join(this.rootDirectory, 'project')
  readonly homeDirectory = join(this.rootDirectory, 'home')

  constructor({ files = {}, copyFrom, settings }: LaunchOptions = {}) {
    mkdirSync(this.projectDirectory)
    if (copyFrom) cpSync(resolve(REPOSITORY_ROOT, copyFrom), this.projectDirectory, { recursive: true })
    for (const [name, content] of Object.entries(files)) this.writeFile(name, content)
    if (settings) this.writeFile(join(this.homeDirectory, 'preferences.json'), JSON.stringify({ settings }))
  }

  /** The child process's environment. XDG_DATA_HOME is overridden, so that tests do not use the real trash. */
  get env(): Record<string, string> {
    return { ...process.env, FOOTHOLD_HOME: this.homeDirectory, XDG_DATA_HOME: join(this.rootDirectory, 'data') }
  }

  resolvePath(name: string): string {
    return resolve(this.projectDirectory, name)
  }

  readFile(name: string): string {
    return readFileSync(this.resolvePath(name), 'utf8')
  }

  writeFile(name: string, content: string | Uint8Array): void {
    mkdirSync(dirname(this.resolvePath(name)), { recursive: true })
    writeFileSync(this.resolvePath(name), content)
  }

  remove(): void {
    rmSync(this.rootDirectory, { recursive: true, force: true, maxRetries: 5 })
  }
}

/** Drives the Electron application on `workspace` through Playwright. */
export class EditorDriver {
  app!: ElectronApplication
  page!: Page
  /** Uncaught errors and `console.error`s of the page. A test that ends with any fails. */
  readonly errors: string[] = []
  private exitPromise: Promise<unknown> = Promise.resolve()
  private isRunning = false

  constructor(readonly workspace: Workspace) {}

  resolvePath = (name: string) => this.workspace.resolvePath(name)
  readFile = (name: string) => this.workspace.readFile(name)
  writeFile = (name: string, content: string | Uint8Array) => this.workspace.writeFile(name, content)

  /** Launches the application. After `quit` or `kill`, it relaunches on the same workspace and replaces `page`. */
  async start({ open = '.', size = { width: 1280, height: 800 }, args = [] }: LaunchOptions = {}): Promise<this> {
    if (process.env.FOOTHOLD_TEST_NO_WINDOW)
      throw new Error(`Cannot launch Electron: ${process.env.FOOTHOLD_TEST_NO_WINDOW}`)
    this.app = await _electron.launch({
      executablePath: process.env.FOOTHOLD_TEST_ELECTRON,
      args: [...getSandboxArguments(), ...args, REPOSITORY_ROOT, ...(open === null ? [] : [this.resolvePath(open)])],
      env: this.workspace.env,
      colorScheme: null,
      cwd: this.workspace.rootDirectory,
    })
    this.isRunning = true
    this.exitPromise = once(this.app.process(), 'exit').then(() => (this.isRunning = false))
    this.page = await this.app.firstWindow()
    this.page.setDefaultTimeout(20_000)
    this.page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message))
    this.page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()))
    await this.page.setViewportSize(size)
    await this.page.locator('#app > *').first().waitFor()
    return this
  }

  /** Answers the next native open or save dialog with these paths. No paths cancel it. */
  async answerDialog(...names: string[]): Promise<void> {
    await this.app.evaluate(({ dialog }, paths) => {
      const { showOpenDialog, showSaveDialog } = dialog
      const respondToDialog = async () => {
        Object.assign(dialog, { showOpenDialog, showSaveDialog })
        return { canceled: paths.length === 0, filePaths: paths, filePath: paths[0] ?? '' }
      }
      Object.assign(dialog, { showOpenDialog: respondToDialog, showSaveDialog: respondToDialog })
    }, names.map(this.resolvePath))
  }

  /** Activates the native menu item `commandId` as the keyboard does, polling until it exists and is enabled. */
  async runMenuCommand(commandId: string): Promise<void> {
    await this.app.evaluate(async ({ Menu }, id) => {
      for (let attemptCount = 0; attemptCount < 200; attemptCount++) {
        const item = Menu.getApplicationMenu()?.getMenuItemById(id)
        if (item?.enabled) return void item.click({ triggeredByAccelerator: true })
        await new Promise((resolve) => setTimeout(resolve, 50))
      }
      throw new Error(`No enabled menu item has the id ${id}`)
    }, commandId)
  }

  /** Saves a screenshot as test-results/screenshots/`name`.png, and returns its path. */
  async saveScreenshot(name: string): Promise<string> {
    const path = join(REPOSITORY_ROOT, 'test-results/screenshots', `${name}.png`)
    await this.page.screenshot({ path })
    return path
  }

  /** Closes the window, and waits for the process to exit. */
  async quit(): Promise<void> {
    await this.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()).catch(() => {})
    await this.exitPromise
  }

  /** Sends SIGKILL to the application's process group, and waits for it to exit. */
  async kill(): Promise<void> {
    const { pid } = this.isRunning ? this.app.process() : { pid: undefined }
    if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
    await this.exitPromise
  }

  async dispose(): Promise<void> {
    await this.kill()
    this.workspace.remove()
  }
}

export const launchEditor = (options: LaunchOptions = {}): Promise<EditorDriver> =>
  new EditorDriver(new Workspace(options)).start(options)
