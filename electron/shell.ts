import { dialog, shell, type BrowserWindow } from 'electron'
import { normalize } from 'node:path'
import { FileError } from '@shared/file-error'
import { EVENT_CHANNEL } from './channels'
import type { HostShell } from './files/session'

const ALL_FILES_FILTER = { name: 'All files', extensions: ['*'] }

/** Implements `HostShell` with the operating system's dialogs and trash. */
export function createDesktopShell(window: BrowserWindow): HostShell {
  return {
    async pickDirectory({ title, startDirectory }) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: startDirectory && normalize(startDirectory),
        properties: ['openDirectory', 'createDirectory'],
      })
      return filePaths[0] ?? null
    },

    async pickFiles({ title, startDirectory, filter, allowsMultiple }) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title,
        defaultPath: startDirectory && normalize(startDirectory),
        filters: [filter, ALL_FILES_FILTER],
        properties: allowsMultiple ? ['openFile', 'multiSelections'] : ['openFile'],
      })
      return filePaths
    },

    async pickSavePath({ suggested, filters }) {
      const { filePath } = await dialog.showSaveDialog(window, {
        defaultPath: normalize(suggested),
        filters,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      })
      return filePath || null
    },

    async confirmOverwrite(names) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'warning',
        message: 'Replace the files that are already there?',
        detail: names.join('\n'),
        buttons: ['Cancel', 'Replace'],
        defaultId: 0,
        cancelId: 0,
      })
      return response === 1
    },

    async moveToTrash(path) {
      await shell.trashItem(normalize(path)).catch(() => {
        throw new FileError('failed', 'the system could not move it to the trash, so it was left in place', path)
      })
    },

    revealFile: (path) => shell.showItemInFolder(normalize(path)),

    emitEvent(event) {
      if (!window.isDestroyed()) window.webContents.send(EVENT_CHANNEL, event)
    },
  }
}
