import { createHash } from 'node:crypto'

/** In hexadecimal digits. Hashes name the files of the stored history and snapshots, so this must not change. */
const HASH_LENGTH = 32

export function computeHash(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH)
}
