import type { RecoverySnapshot } from '@shared/ipc'
import { host } from '@renderer/host'

/** Snapshot updates not sent to the server before unload. They are kept in localStorage for the next page to send. */
interface UnsentSnapshots {
  snapshots: RecoverySnapshot[]
  /** Ids of snapshots whose content has since been saved, discarded or stored under another id. */
  outdated: string[]
}

/** The key includes `project`, because the same port may later serve another directory. */
const getStorageKeyPrefix = (project: string | null) => `unsent ${JSON.stringify(project)} `

export function storeUnsentSnapshots(project: string | null, unsent: UnsentSnapshots): void {
  if (!unsent.snapshots.length && !unsent.outdated.length) return
  const key = getStorageKeyPrefix(project) + crypto.randomUUID()
  try {
    localStorage.setItem(key, JSON.stringify(unsent))
  } catch {
    // The storage quota is exceeded. The user has already confirmed the unload prompt.
    return
  }
  // A page restored from the back/forward cache still has the unsaved changes in memory.
  window.addEventListener('pageshow', () => localStorage.removeItem(key), { once: true })
}

export async function sendUnsentSnapshots(project: string | null): Promise<void> {
  for (const [key, text] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(getStorageKeyPrefix(project))) continue
    const { snapshots, outdated } = JSON.parse(text) as UnsentSnapshots
    for (const snapshot of snapshots) await host.putSnapshot(snapshot)
    for (const id of outdated) await host.deleteSnapshot({ id })
    localStorage.removeItem(key)
  }
}
