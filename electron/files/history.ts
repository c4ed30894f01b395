import { mkdir, readdir, rm } from 'node:fs/promises'
import { promisify } from 'node:util'
import { gunzip, gzip } from 'node:zlib'
import { join } from '@shared/paths'
import { FileError } from '@shared/file-error'
import type { HistoryEntry } from '@shared/ipc'
import { computeHash } from './hash'
import { readBytes } from './read'
import { renameWithRetry } from './rename'
import { writeFileAtomically } from './write'

const HISTORY_LIMITS = { maxVersionsPerFile: 50, maxTotalBytes: 256 * 2 ** 20 }

interface StoredVersion extends HistoryEntry {
  fileKey: string
  hash: string
  storedSize: number
}

/** Gzip-compressed versions of saved files. The file name encodes every `StoredVersion` field, so there is no index. */
export class FileHistory {
  constructor(
    private readonly directory: string,
    private readonly limits = HISTORY_LIMITS,
  ) {}

  /** Newest first. */
  async listVersions(path: string): Promise<StoredVersion[]> {
    const key = computeHash(path)
    return (await this.listAllVersions()).filter(({ fileKey }) => fileKey === key)
  }

  async addVersion(path: string, bytes: Uint8Array, time = Date.now()): Promise<void> {
    const hash = computeHash(bytes)
    const [latestVersion] = await this.listVersions(path)
    if (latestVersion?.hash === hash) return
    const compressedBytes = await promisify(gzip)(bytes, { level: 1 })
    // Times increase strictly, because they order the versions of a file.
    const versionTime = Math.max(Math.round(time), (latestVersion?.time ?? 0) + 1)
    const nameFields = [computeHash(path), versionTime, hash, bytes.length, compressedBytes.length]
    await mkdir(this.directory, { recursive: true, mode: 0o700 })
    await writeFileAtomically(join(this.directory, `${nameFields.join('-')}.gz`), compressedBytes)
    await this.pruneVersions()
  }

  async readVersion(path: string, id: string): Promise<Uint8Array> {
    if (!(await this.listVersions(path)).some((version) => version.id === id))
      throw new FileError('missing', 'that version is no longer kept', path)
    return promisify(gunzip)(await readBytes(join(this.directory, id)))
  }

  async moveVersions(oldPath: string, newPath: string): Promise<void> {
    for (const { id, fileKey } of await this.listVersions(oldPath))
      await renameWithRetry(join(this.directory, id), join(this.directory, id.replace(fileKey, computeHash(newPath))))
  }

  private async listAllVersions(): Promise<StoredVersion[]> {
    const names = await readdir(this.directory).catch(() => [])
    return names
      .filter((name) => name.endsWith('.gz'))
      .map((id) => {
        const [fileKey, time, hash, size, storedSize] = id.slice(0, -'.gz'.length).split('-')
        return { id, fileKey, hash, time: Number(time), size: Number(size), storedSize: Number(storedSize) }
      })
      .sort((a, b) => b.time - a.time)
  }

  private async pruneVersions(): Promise<void> {
    const versionCounts = new Map<string, number>()
    let totalBytes = 0
    for (const { id, fileKey, storedSize } of await this.listAllVersions()) {
      const versionCount = (versionCounts.get(fileKey) ?? 0) + 1
      versionCounts.set(fileKey, versionCount)
      const isWithinLimits =
        versionCount <= this.limits.maxVersionsPerFile && totalBytes + storedSize <= this.limits.maxTotalBytes
      if (isWithinLimits) totalBytes += storedSize
      else await rm(join(this.directory, id), { force: true })
    }
  }
}
