import { getErrorMessage } from '@shared/errors'
import type { LevelDocument } from '@shared/editing/document'
import { LevelPatchRecorder } from '@shared/editing/level-patch'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { formatProfileFile } from '@shared/formats/foothold/profile-file'
import type { RecoverySnapshot } from '@shared/ipc'
import pLimit from 'p-limit'
import { host } from '@renderer/host'
import { getMapDigest } from './linked-maps'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { dismissToastByText, showToast } from '@renderer/workbench/notifications'
import { commitAndBlurField } from '@renderer/workbench/pending-input'
import { encodeLevel } from './encode'
import { restoreLevel, restoreProfile } from './restore'
import { storeUnsentSnapshots } from './unsent-snapshots'

/** At most 2 s of edits may be lost. This interval leaves 1 s of that for writing a large level. */
const SNAPSHOT_INTERVAL_MS = 1000
const MAX_SNAPSHOT_NAME_LENGTH = 200

interface UnsavedItem {
  id: string
  fields: Pick<RecoverySnapshot, 'kind' | 'name' | 'path' | 'baseHash' | 'mapDigest' | 'unedited'>
  /** Returns a value that changes whenever the content changes. */
  getRevision(): unknown
  formatContent(): string
  /** Equivalent to `formatContent`, but runs off the main thread. */
  formatInWorker?(): Promise<string>
  patchRecorder?: LevelPatchRecorder
}

interface StoredSnapshot {
  revision?: unknown
  /** Serialised `fields` and project, from `getOrigin`. A patch cannot change these. */
  origin?: string
  copyId?: string
}

/** The snapshots that the host stores for this window, by id. */
const storedSnapshots = new Map<string, StoredSnapshot>()
const patchRecorders = new WeakMap<LevelDocument, LevelPatchRecorder>()
const enqueueSnapshotOperation = pLimit(1)
/** The text of the toast that is shown while snapshots fail. */
let failureMessage: string | undefined

function listUnsavedItems(): UnsavedItem[] {
  const dirtyTabs = useDocuments().tabs.filter((tab) => tab.isDirty)
  const profiles = useProfiles().projectProfiles.filter(isUnsaved)
  return [
    ...profiles.map(({ key, profile, path, hash }): UnsavedItem => ({
      id: key,
      fields: { kind: 'profile', name: profile.id, path, baseHash: hash },
      getRevision: () => profile,
      formatContent: () => formatProfileFile(profile),
    })),
    ...dirtyTabs.map((tab): UnsavedItem => {
      const { id, title, path, hash, document } = tab
      if (!patchRecorders.has(document)) patchRecorders.set(document, new LevelPatchRecorder(document))
      return {
        id,
        fields: {
          kind: 'level',
          name: title.slice(0, MAX_SNAPSHOT_NAME_LENGTH),
          path,
          baseHash: hash,
          mapDigest: getMapDigest(tab),
          unedited: path !== null && !document.isDirty,
        },
        getRevision: () => `${document.version} ${document.level.profile}`,
        formatContent: () => formatLevelFile(document.level),
        formatInWorker: () => encodeLevel(document.level, 'snapshot'),
        patchRecorder: patchRecorders.get(document),
      }
    }),
  ]
}

const getOrigin = ({ fields }: UnsavedItem, project: string | null) => JSON.stringify([fields, project])

/** Whether the stored snapshot of `item` has its current revision and origin. */
function isSnapshotCurrent(item: UnsavedItem, project: string | null): boolean {
  const stored = storedSnapshots.get(item.id)
  return stored?.origin === getOrigin(item, project) && stored.revision === item.getRevision()
}

async function writeSnapshot(item: UnsavedItem, project: string | null): Promise<void> {
  const { id, fields, formatContent, formatInWorker = formatContent, patchRecorder, getRevision } = item
  if (isSnapshotCurrent(item, project)) return
  const revision = getRevision()
  const origin = getOrigin(item, project)
  const stored = storedSnapshots.get(id)
  // Clear the entry first: if the write fails, the state of the host's snapshot is unknown.
  storedSnapshots.set(id, {})
  let copyId = stored?.origin === origin ? stored.copyId : undefined
  const amendment = copyId && patchRecorder?.createPatch()
  if (copyId && amendment) await host.patchSnapshot({ id, copyId, amendment })
  else {
    patchRecorder?.resetBaseline()
    copyId = crypto.randomUUID()
    await host.putSnapshot({ id, ...fields, project, copyId, content: await formatInWorker() })
  }
  storedSnapshots.set(id, { revision, origin, copyId })
}

const getObsoleteSnapshotIds = (items: UnsavedItem[]) =>
  [...storedSnapshots.keys()].filter((id) => !items.some((item) => item.id === id))

/** Resolves once the host's snapshots match the currently unsaved items exactly. */
export function flushSnapshots(): Promise<void> {
  return enqueueSnapshotOperation(async () => {
    const project = useProject().root
    const items = listUnsavedItems()
    if (!items.length && !storedSnapshots.size) return
    for (const id of await host.claimSnapshots({ ids: items.map((item) => item.id) })) storedSnapshots.delete(id)
    const writes = items.map((item) => writeSnapshot(item, project))
    // Let every write finish even if one fails. Delete obsolete snapshots only if all of them succeed.
    await Promise.allSettled(writes)
    await Promise.all(writes)
    for (const id of getObsoleteSnapshotIds(items)) {
      await host.deleteSnapshot({ id })
      storedSnapshots.delete(id)
    }
  })
}

/** Flushes, calls `closeDocuments`, and releases the snapshots so that they are restored when their project reopens. */
export async function releaseSnapshots(closeDocuments: () => void): Promise<void> {
  await flushSnapshots()
  await enqueueSnapshotOperation(async () => {
    closeDocuments()
    storedSnapshots.clear()
    await host.claimSnapshots({ ids: [] })
  })
}

/** Restores `snapshots` into this window. A snapshot that fails to load is not deleted. */
export async function restoreSnapshots(snapshots: RecoverySnapshot[]): Promise<Tab[]> {
  const tabs: Tab[] = []
  // Restore profiles first, so that a restored level can be saved together with its profile.
  const getRestoreOrder = ({ kind }: RecoverySnapshot) => Number(kind === 'level')
  for (const snapshot of [...snapshots].sort((a, b) => getRestoreOrder(a) - getRestoreOrder(b))) {
    try {
      if (snapshot.kind === 'level') tabs.push(await restoreLevel(snapshot))
      else await restoreProfile(snapshot)
      // The next flush deletes this snapshot, after writing its content under this window's own id.
      storedSnapshots.set(snapshot.id, {})
    } catch (error) {
      showToast(`The unsaved work on “${snapshot.name}” could not be brought back: ${getErrorMessage(error)}`, {
        kind: 'error',
      })
    }
  }
  return tabs
}

/** Lists the snapshots that this window does not own. */
export async function listUnclaimedSnapshots(): Promise<RecoverySnapshot[]> {
  return enqueueSnapshotOperation(async () => (await host.listSnapshots()).filter(({ id }) => !storedSnapshots.has(id)))
}

export function startRecoverySnapshots(): void {
  let isFlushing = false
  setInterval(async () => {
    if (isFlushing) return
    isFlushing = true
    try {
      await flushSnapshots()
      dismissToastByText(failureMessage)
      failureMessage = undefined
    } catch (error) {
      if (!failureMessage) {
        failureMessage = `Unsaved work is not being backed up, so save soon. ${getErrorMessage(error)}`
        showToast(failureMessage, { kind: 'error', isPersistent: true })
      }
    }
    isFlushing = false
  }, SNAPSHOT_INTERVAL_MS)
  host.onBeforeClose(() => {
    commitAndBlurField()
    return flushSnapshots()
  })
  if (host.isDesktop) return
  // A browser tab cannot await the last flush. Prompt before unload, because only a page on the same port can read the
  // fallback in localStorage.
  const listUnsentItems = () => listUnsavedItems().filter((item) => !isSnapshotCurrent(item, useProject().root))
  window.addEventListener('beforeunload', (event) => {
    if (listUnsentItems().length) event.preventDefault()
  })
  window.addEventListener('pagehide', () => {
    const project = useProject().root
    storeUnsentSnapshots(project, {
      snapshots: listUnsentItems().map(({ id, fields, formatContent }) => ({
        id,
        ...fields,
        project,
        content: formatContent(),
      })),
      outdated: getObsoleteSnapshotIds(listUnsavedItems()),
    })
  })
}
