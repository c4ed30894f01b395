import { dialog, type BrowserWindow } from 'electron'
import type { HostShell } from './files/session'

const CLOSE_TIMEOUT_MS = 15_000

/**
 * Defers closing `window` until the renderer has persisted its snapshots, or the user confirms quitting without them.
 */
export class CloseHandler {
  /** Resolves the pending close request. `errorMessage` is null if every snapshot was persisted. */
  resolveCloseRequest: (errorMessage: string | null) => void = () => {}
  private isClosing = false

  constructor(
    private readonly window: BrowserWindow,
    private readonly shell: HostShell,
  ) {}

  interceptClose(flushWrites: () => Promise<void>): void {
    this.window.on('close', async (event) => {
      event.preventDefault()
      if (this.isClosing) return
      this.isClosing = true
      const errorMessage = await this.requestClose()
      if (errorMessage === null || (await this.confirmQuit(errorMessage))) {
        await flushWrites()
        this.window.destroy()
      }
      this.isClosing = false
    })
  }

  private requestClose(): Promise<string | null> {
    return new Promise((resolve) => {
      this.resolveCloseRequest = resolve
      setTimeout(resolve, CLOSE_TIMEOUT_MS, 'The window does not answer.')
      this.shell.emitEvent({ name: 'closing', payload: null })
    })
  }

  private async confirmQuit(detail: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: 'Unsaved work could not be put aside for next time',
      detail,
      buttons: ['Keep working', 'Quit anyway'],
      defaultId: 0,
      cancelId: 0,
    })
    return response === 1
  }
}
