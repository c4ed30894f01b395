import type { HostCalls } from '@shared/ipc'

/** The system clipboard where the browser allows it, and otherwise the last text that this window copied. */
export function createBrowserClipboard(): Pick<HostCalls, 'readClipboard' | 'writeClipboard'> {
  let lastCopiedText: string | null = null
  /** The browser refused the last write, so the system clipboard holds something older. */
  let isSystemClipboardStale = false
  // The user may copy something newer in another window.
  window.addEventListener('blur', () => (isSystemClipboardStale = false))

  return {
    async writeClipboard({ text }) {
      lastCopiedText = text
      isSystemClipboardStale = true
      try {
        await navigator.clipboard.writeText(text)
        isSystemClipboardStale = false
      } catch {
        // `readClipboard` returns `lastCopiedText` instead.
      }
    },

    async readClipboard() {
      if (isSystemClipboardStale && lastCopiedText !== null) return lastCopiedText
      try {
        return await navigator.clipboard.readText()
      } catch {
        if (lastCopiedText !== null) return lastCopiedText
        throw new Error(
          'The browser denies this page access to the clipboard. Allow it in the site’s settings to paste from elsewhere.',
        )
      }
    },
  }
}
