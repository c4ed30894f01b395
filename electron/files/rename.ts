import { rename } from 'node:fs/promises'
import pRetry from 'p-retry'

/** What Windows reports while a virus scanner, an indexer or a sync tool has either file open. */
const WINDOWS_LOCK_CODES = ['EPERM', 'EACCES', 'EBUSY']
const RETRY_SCHEDULE = { retries: Infinity, minTimeout: 10, maxTimeout: 250, maxRetryTime: 5000 }

const isLockError = ({ code = '' }: NodeJS.ErrnoException) =>
  process.platform === 'win32' && WINDOWS_LOCK_CODES.includes(code)

/** Renames a file. On Windows, it retries for up to five seconds while another process has the file locked. */
export function renameWithRetry(sourcePath: string, targetPath: string): Promise<void> {
  return pRetry(() => rename(sourcePath, targetPath), {
    ...RETRY_SCHEDULE,
    shouldRetry: ({ error }) => isLockError(error),
  })
}
