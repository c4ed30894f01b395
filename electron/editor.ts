import { join } from 'node:path'
import { app, clipboard, nativeTheme, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { resolve } from '@shared/paths'
import * as z from 'zod/mini'
import { HOST_CALLS } from '@shared/ipc'
import { getCallChannel, DROP_CHANNEL } from './channels'
import { CloseHandler } from './close-handler'
import { isInstalledPath, SAMPLES_DIRECTORY_NAME } from './files/samples'
import { createFileService } from './files/service'
import { openHostState } from './files/host-state'
import { setMenu } from './menu'
import { PAGE_URL } from './security'
import { createDesktopShell } from './shell'
import { createWindow } from './window'

/** Creates the window and connects it to the file service. Returns a function that opens additional paths in it. */
export function openEditor(paths: string[], shouldOpenSamples: boolean): (paths: string[]) => void {
  const state = openHostState(app.getPath('userData'))
  const window = createWindow(state.preferences)
  const { webContents } = window
  const shell = createDesktopShell(window)
  const installedDirectory = resolve(__dirname, '../../levels')
  let resolveStarted = () => {}
  const startedPromise = new Promise<void>((resolve) => (resolveStarted = resolve))
  const closeHandler = new CloseHandler(window, shell)

  let hasGpuInfo = false
  app.once('gpu-info-update', () => (hasGpuInfo = true))

  const service = createFileService({
    shell,
    state,
    paths,
    shouldOpenSamples,
    samples: {
      installedDirectory,
      copyDirectory: resolve(join(process.env.FOOTHOLD_HOME ?? app.getPath('documents'), SAMPLES_DIRECTORY_NAME)),
    },
    readOnlyDirectory: isInstalledPath(installedDirectory) ? installedDirectory : undefined,
    isSoftwareRendering: () => hasGpuInfo && app.getGPUFeatureStatus().gpu_compositing.startsWith('disabled'),
    windowCalls: {
      setMenu: async ({ menus }) => setMenu(menus, (id) => shell.emitEvent({ name: 'command', payload: { id } })),
      async setWindowState({ title, edited, theme }) {
        window.setTitle(title)
        window.setDocumentEdited(edited)
        if (theme) nativeTheme.themeSource = theme
      },
      readClipboard: async () => clipboard.readText(),
      writeClipboard: async ({ text }) => clipboard.writeText(text),
      acknowledgeClose: async ({ problem }) => closeHandler.resolveCloseRequest(problem),
    },
  })

  const isTrustedSender = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === webContents.mainFrame && senderFrame.url.startsWith(PAGE_URL)
  for (const name of Object.keys(HOST_CALLS))
    webContents.ipc.handle(getCallChannel(name), async (event, request: unknown) => {
      if (!isTrustedSender(event))
        throw new Error(`Host call ${name} rejected: the sender is not the main frame at ${PAGE_URL}`)
      const reply = await service.handleCall(name, request)
      if (name === 'start') resolveStarted()
      return reply
    })
  webContents.ipc.on(DROP_CHANNEL, (event, droppedPaths: unknown) => {
    const { data } = z.array(z.string()).check(z.minLength(1)).safeParse(droppedPaths)
    if (data && isTrustedSender(event)) void service.openPaths(data)
  })

  window.on('focus', () => service.recheckFiles())
  void startedPromise.then(() => closeHandler.interceptClose(service.close))
  void window.loadURL(PAGE_URL)

  return async (additionalPaths) => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    await startedPromise
    if (additionalPaths.length > 0) await service.openPaths(additionalPaths)
  }
}
