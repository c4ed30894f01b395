import * as fs from 'node:fs'
import { open } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { writeFileAtomically } from './write'

let directory: string
let filePath: string
beforeEach(() => {
  directory = fs.mkdtempSync(join(tmpdir(), 'foothold-'))
  filePath = join(directory, 'a.txt')
  fs.writeFileSync(filePath, 'old')
})
afterEach(() => {
  vi.restoreAllMocks()
  fs.rmSync(directory, { recursive: true, force: true })
})

/** Mocks `FileHandle.writeFile` to write only the first byte and then call `onWrite`. */
async function mockPartialWrites(onWrite: () => void) {
  const handle = await open(filePath)
  vi.spyOn(Object.getPrototypeOf(handle), 'writeFile').mockImplementation(async function (this: typeof handle, bytes) {
    await this.write(bytes as Uint8Array, 0, 1)
    onWrite()
  })
  await handle.close()
}

function expectUnchanged() {
  expect(fs.readFileSync(filePath, 'utf8')).toBe('old')
  expect(fs.readdirSync(directory)).toEqual(['a.txt'])
}

test('preserves a symlink and the permissions of its target', async () => {
  const linkPath = join(directory, 'link.txt')
  fs.symlinkSync('a.txt', linkPath)
  fs.chmodSync(filePath, 0o664)
  const { mode } = fs.statSync(filePath)
  await writeFileAtomically(linkPath, 'new')
  expect(fs.readlinkSync(linkPath)).toBe('a.txt')
  expect(fs.readFileSync(filePath, 'utf8')).toBe('new')
  expect(fs.statSync(filePath).mode).toBe(mode)
})

test('ENOSPC leaves the existing file unchanged', async () => {
  await mockPartialWrites(() => {
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' })
  })
  await expect(writeFileAtomically(filePath, 'new')).rejects.toThrow(`${filePath}: the disk is full`)
  expectUnchanged()
})

test('verification detects a silently truncated write', async () => {
  await mockPartialWrites(() => {})
  await expect(writeFileAtomically(filePath, 'new')).rejects.toThrow('write verification failed')
  expectUnchanged()
})

test('a read-only file is not replaced', async () => {
  fs.chmodSync(filePath, 0o444)
  await expect(writeFileAtomically(filePath, 'new')).rejects.toThrow('it is read-only')
  expectUnchanged()
})

test('a missing parent directory is not created', async () => {
  await expect(writeFileAtomically(join(directory, 'gone/a.txt'), 'new')).rejects.toThrow(
    'its directory does not exist',
  )
  expectUnchanged()
})

test('a dangling symlink is rejected, and its target is not created', async () => {
  fs.symlinkSync('elsewhere.txt', join(directory, 'link.txt'))
  await expect(writeFileAtomically(join(directory, 'link.txt'), 'new')).rejects.toThrow('whose target does not exist')
  expect(fs.existsSync(join(directory, 'elsewhere.txt'))).toBe(false)
})

test('deletes a stale temporary file, and retains a recent one', async () => {
  const [staleName, recentName] = ['.foothold-000000000000.saving', '.foothold-111111111111.saving']
  for (const name of [staleName, recentName]) fs.writeFileSync(join(directory, name), 'half')
  fs.utimesSync(join(directory, staleName), 0, 0)
  await writeFileAtomically(filePath, 'new')
  expect(fs.readdirSync(directory).sort()).toEqual([recentName, 'a.txt'])
})
