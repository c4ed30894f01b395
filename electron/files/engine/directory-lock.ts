import { readFile, rm, stat, writeFile } from 'node:fs/promises'
import { setTimeout } from 'node:timers/promises'
import { join } from '@shared/paths'

const POLL_INTERVAL_MS = 100
/** Longer than any import. It frees a lock whose process id has been reused. */
const MAX_LOCK_AGE_MS = 20 * 60_000

async function isStale(lockPath: string): Promise<boolean> {
  try {
    if (Date.now() - (await stat(lockPath)).mtimeMs > MAX_LOCK_AGE_MS) return true
    const processId = Number(await readFile(lockPath, 'utf8'))
    if (processId > 0) process.kill(processId, 0)
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}

/** Runs `task` once no other call, in any process, holds the lock of `directory`. */
export async function runWithLock<Result>(
  directory: string,
  signal: AbortSignal | undefined,
  task: () => Promise<Result>,
): Promise<Result> {
  const lockPath = join(directory, 'lock')
  const tryLock = () =>
    writeFile(lockPath, `${process.pid}`, { flag: 'wx' }).then(
      () => true,
      (error: NodeJS.ErrnoException) => (error.code === 'EEXIST' ? false : Promise.reject(error)),
    )
  while (!(await tryLock())) {
    signal?.throwIfAborted()
    if (await isStale(lockPath)) await rm(lockPath, { force: true })
    else await setTimeout(POLL_INTERVAL_MS)
  }
  return task().finally(() => rm(lockPath, { force: true }))
}
