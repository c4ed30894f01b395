import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises'
import { basename, join } from '@shared/paths'
import { splitFileName } from '@shared/file-kinds'
import { HOST_CALLS, type SnapshotPatch, type SavedFile, type RecoverySnapshot } from '@shared/ipc'
import pLimit from 'p-limit'
import { computeHash } from './hash'
import { readBytes } from './read'
import { hasDirectoryEntry, writeFileAtomically } from './write'

/** A window that has claimed snapshots. */
export interface SnapshotOwner {
  isOpen(): boolean
}

/**
 * Recovery snapshots, one file per document. Operations are serialised, so a delete never precedes an earlier write.
 */
export class SnapshotStore {
  private readonly enqueue = pLimit(1)
  private readonly idsByOwner = new Map<SnapshotOwner, string[]>()

  constructor(private readonly directory: string) {}

  writeSnapshot(snapshot: RecoverySnapshot): Promise<void> {
    return this.writeRecord(this.getSnapshotPath(snapshot.id), snapshot)
  }

  writePatch(patch: SnapshotPatch): Promise<void> {
    return this.writeRecord(this.getPatchPath(patch.id), patch)
  }

  /**
   * Records that saving `file` supersedes snapshot `id`. If the process is killed between the save and the snapshot's
   * deletion, this record stops the snapshot from being restored as a conflict with the newer file.
   */
  recordPendingSave(id: string, file: SavedFile): Promise<void> {
    return this.enqueue(async () => {
      if (await hasDirectoryEntry(this.getSnapshotPath(id)))
        await writeFileAtomically(this.getSaveRecordPath(id), JSON.stringify(file))
    })
  }

  /** Assigns `ids` to `owner`. Returns those without a file, which another process or window has deleted. */
  claimSnapshots(owner: SnapshotOwner, ids: string[]): Promise<string[]> {
    if (ids.length) this.idsByOwner.set(owner, ids)
    else this.idsByOwner.delete(owner)
    return this.enqueue(async () => {
      const existsFlags = await Promise.all(ids.map((id) => hasDirectoryEntry(this.getSnapshotPath(id))))
      return ids.filter((_, index) => !existsFlags[index])
    })
  }

  /** Rewrites the snapshots of `oldPath` to refer to `newPath`, without waiting for the window's next write. */
  moveSnapshots(oldPath: string, newPath: string): Promise<void> {
    return this.enqueue(async () => {
      for await (const snapshot of this.readAllSnapshots()) {
        if (snapshot.path !== oldPath) continue
        const movedSnapshot = { ...snapshot, path: newPath, name: splitFileName(basename(newPath)).stem }
        await writeFileAtomically(this.getSnapshotPath(snapshot.id), JSON.stringify(movedSnapshot))
      }
    })
  }

  deleteSnapshot(id: string): Promise<void> {
    return this.enqueue(() => this.removeFiles(id))
  }

  /**
   * Returns the snapshots that no open window but `requester` has claimed. Unparsable files are skipped, not deleted.
   * The newest is first: a crash just after a restore leaves two of one file, and the first takes that file's tab.
   */
  listSnapshots(requester: SnapshotOwner): Promise<RecoverySnapshot[]> {
    return this.enqueue(async () => {
      const claimedIds = [...this.idsByOwner].flatMap(([owner, ids]) =>
        owner !== requester && owner.isOpen() ? ids : [],
      )
      const entries: { snapshot: RecoverySnapshot; writeTime: number }[] = []
      for await (const snapshot of this.readAllSnapshots()) {
        if (claimedIds.includes(snapshot.id)) continue
        if (await this.wasSaved(snapshot.id)) await this.removeFiles(snapshot.id)
        else
          entries.push({ snapshot: await this.attachPatch(snapshot), writeTime: await this.getWriteTime(snapshot.id) })
      }
      return entries.sort((a, b) => b.writeTime - a.writeTime).map(({ snapshot }) => snapshot)
    })
  }

  /** When snapshot `id` or its patch was last written, in milliseconds. */
  private async getWriteTime(id: string): Promise<number> {
    const getModifiedTime = (path: string) =>
      stat(path).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      )
    return Math.max(await getModifiedTime(this.getSnapshotPath(id)), await getModifiedTime(this.getPatchPath(id)))
  }

  private async *readAllSnapshots(): AsyncGenerator<RecoverySnapshot> {
    const names = (await readdir(this.directory).catch(() => [])).filter((name) => name.endsWith('.json'))
    for (const name of names) {
      const { data } = HOST_CALLS.putSnapshot.request.safeParse(await readJson(join(this.directory, name)))
      if (data) yield data
    }
  }

  private writeRecord(file: string, record: RecoverySnapshot | SnapshotPatch): Promise<void> {
    return this.enqueue(async () => {
      await mkdir(this.directory, { recursive: true, mode: 0o700 })
      await rm(this.getSaveRecordPath(record.id), { force: true })
      await writeFileAtomically(file, JSON.stringify(record))
    })
  }

  private async attachPatch(snapshot: RecoverySnapshot): Promise<RecoverySnapshot> {
    const { data } = HOST_CALLS.patchSnapshot.request.safeParse(await readJson(this.getPatchPath(snapshot.id)))
    return data?.copyId === snapshot.copyId ? { ...snapshot, ...data } : snapshot
  }

  private async wasSaved(id: string): Promise<boolean> {
    const saveRecord = (await readJson(this.getSaveRecordPath(id))) as SavedFile | null
    return saveRecord !== null && saveRecord.hash === (await readBytes(saveRecord.path).then(computeHash, () => null))
  }

  private async removeFiles(id: string): Promise<void> {
    for (const file of [this.getSnapshotPath(id), this.getPatchPath(id), this.getSaveRecordPath(id)])
      if (await hasDirectoryEntry(file)) await rm(file, { force: true })
  }

  private readonly getSnapshotPath = (id: string) => join(this.directory, `${computeHash(id)}.json`)
  private readonly getPatchPath = (id: string) => join(this.directory, `${computeHash(id)}.amendment`)
  private readonly getSaveRecordPath = (id: string) => join(this.directory, `${computeHash(id)}.save`)
}

const readJson = (path: string): Promise<unknown> =>
  readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => null)
