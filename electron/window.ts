import { join } from 'node:path'
import { BrowserWindow, dialog, nativeTheme, screen } from 'electron'
import type { Preferences } from './files/preferences'

/** After more crashes than this within `CRASH_WINDOW_MS`, the user is asked before another reload. */
const MAX_CRASH_COUNT = 3
const CRASH_WINDOW_MS = 60_000
const DEFAULT_WINDOW_STATE = { width: 1440, height: 900, maximized: false }

export function createWindow(preferences: Preferences): BrowserWindow {
  const { width, height, maximized } = preferences.values.window ?? DEFAULT_WINDOW_STATE
  const workAreaSize = screen.getPrimaryDisplay().workAreaSize
  const window = new BrowserWindow({
    width: Math.min(width, workAreaSize.width),
    height: Math.min(height, workAreaSize.height),
    minWidth: 900,
    minHeight: 600,
    title: 'Foothold',
    icon: join(__dirname, '../../build/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#f4f5f7',
    webPreferences: {
      preload: join(__dirname, '../preload/index.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
      // The snapshot timers must not be throttled while the window is hidden.
      backgroundThrottling: false,
    },
  })
  if (maximized) window.maximize()
  window.on('close', () => {
    const { width, height } = window.getNormalBounds()
    preferences.updateValues({ window: { width, height, maximized: window.isMaximized() } }).catch(() => {})
  })
  reloadAfterCrashes(window)
  return window
}

/** Reloads `window` when its renderer process crashes. The renderer restores unsaved edits from the snapshots. */
function reloadAfterCrashes(window: BrowserWindow): void {
  let crashTimes: number[] = []
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    if (reason === 'clean-exit') return
    crashTimes = [...crashTimes.filter((time) => Date.now() - time < CRASH_WINDOW_MS), Date.now()]
    if (crashTimes.length > MAX_CRASH_COUNT) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message: 'The window keeps crashing',
        detail: 'Your unsaved work is kept for the next launch.',
        buttons: ['Quit', 'Try again'],
      })
      if (response === 0) return window.destroy()
    }
    // Reloading synchronously in this handler can crash the main process.
    setImmediate(() => {
      if (!window.isDestroyed()) window.webContents.reload()
    })
  })
}
