/** The file service on a simulated Windows, where `path.win32` decides which file each path names. */
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { HOST_CALLS, type HostCalls } from '@shared/ipc'
import { createFileService } from './service'
import type { HostShell } from './session'
import { openHostState } from './host-state'

const disk = await vi.hoisted(async () => {
  const { join, win32 } = await import('node:path')
  const disk = {
    /** The real directory that holds one subdirectory for each volume. */
    rootDirectory: '',
    /** The error codes with which the next renames fail. */
    renameErrorCodes: [] as string[],
    resolveWindowsPath: (path: string) => win32.resolve('C:\\Users\\ann', path),
    toRealPath: (path: string) => join(disk.rootDirectory, ...disk.resolveWindowsPath(path).split(/:?\\+/)),
  }
  return disk
})

vi.mock('node:fs', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs')>()
  return { ...original, existsSync: (path: string) => original.existsSync(disk.toRealPath(path)) }
})
vi.mock('node:fs/promises', async (importOriginal) => {
  const original = await importOriginal<typeof import('node:fs/promises')>()
  const redirectedFunctions = (['access', 'lstat', 'mkdir', 'open', 'readdir', 'readFile', 'rm', 'stat'] as const).map(
    (name) => [
      name,
      (path: string, ...args: unknown[]) => Reflect.apply(original[name], original, [disk.toRealPath(path), ...args]),
    ],
  )
  return {
    ...Object.fromEntries(redirectedFunctions),
    realpath: (path: string) => original.access(disk.toRealPath(path)).then(() => disk.resolveWindowsPath(path)),
    async rename(sourcePath: string, targetPath: string) {
      const code = targetPath.endsWith('.txt') && disk.renameErrorCodes.shift()
      if (code) throw Object.assign(new Error(code), { code })
      await original.rename(disk.toRealPath(sourcePath), disk.toRealPath(targetPath))
    },
  }
})
vi.mock('chokidar', () => {
  const watcher = { on: () => watcher, add() {}, unwatch() {}, close: async () => {} }
  return { watch: () => watcher }
})

const realPlatform = process.platform
const setPlatform = (value: string) => Object.defineProperty(process, 'platform', { value })

beforeEach(() => {
  const rootDirectory = fs.mkdtempSync(join(tmpdir(), 'foothold-'))
  Object.assign(disk, { rootDirectory, renameErrorCodes: [] })
  onTestFinished(() => fs.rmSync(rootDirectory, { recursive: true }))
  setPlatform('win32')
})
afterEach(() => void setPlatform(realPlatform))

const readText = (path: string) => fs.readFileSync(disk.toRealPath(path), 'utf8')

/** Creates a project in `directory`, and starts the service on its level as a command line would. */
async function openProject(directory: string) {
  for (const name of ['foothold.json', 'levels\\a.txt', 'art\\tiles.tsx']) {
    const realPath = disk.toRealPath(`${directory}\\${name}`)
    fs.mkdirSync(dirname(realPath), { recursive: true })
    fs.writeFileSync(realPath, name)
  }
  const service = createFileService({
    shell: { emit() {} } as unknown as HostShell,
    state: openHostState('C:\\Users\\ann\\AppData\\Roaming\\Foothold'),
    samples: { installedDirectory: 'C:/Foothold/levels', copyDirectory: 'C:/Users/ann/Samples' },
    windowCalls: {},
    paths: [`${directory}\\levels\\a.txt`],
  })
  onTestFinished(service.close)
  const createCall = (name: string) => async (request: unknown) => {
    const reply = await service.handleCall(name, request)
    if ('error' in reply) throw new Error(reply.error.problem)
    return reply.value
  }
  const host = Object.fromEntries(Object.keys(HOST_CALLS).map((name) => [name, createCall(name)])) as HostCalls
  const { opened, problem } = await host.start()
  expect(problem).toBeNull()
  return { host, root: opened!.project, path: opened!.files[0] }
}

test.each([
  ['D:\\game', 'D:/game'],
  ['D:', 'D:/'],
  ['\\\\nas\\share\\game', '//nas/share/game'],
  ['\\\\nas\\share', '//nas/share/'],
  ['\\\\wsl.localhost\\Ubuntu\\home\\ann', '//wsl.localhost/Ubuntu/home/ann'],
])('a project in %s is listed, read, saved and renamed there', async (directory, expectedRoot) => {
  const { host, root, path } = await openProject(directory)
  expect(root).toBe(expectedRoot)
  expect((await host.openProject({ root })).files).toContainEqual(expect.objectContaining({ path }))
  const tileset = await host.readReferenced({ from: path, path: '..\\art\\tiles.tsx' })
  expect(Buffer.from(tileset.bytes).toString()).toBe('art\\tiles.tsx')

  await host.saveFile({ path, content: 'saved', baseHash: (await host.readFile({ path })).hash })
  const renamedPath = await host.renameFile({ path, name: 'b.txt' })
  expect(readText(`${directory}\\levels\\b.txt`)).toBe('saved')
  expect(await host.listHistory({ path: renamedPath })).toHaveLength(1)
})

test('a file on a share may not refer to another computer', async () => {
  const { host, path } = await openProject('\\\\nas\\share')
  await expect(host.readReferenced({ from: path, path: '\\\\other\\share\\a.png' })).rejects.toThrow('another computer')
})

test('a save and a rename are retried while the file is locked, and for no other error', async () => {
  const { host, path } = await openProject('D:\\game')
  const saveText = (content: string) => host.saveFile({ path, content, baseHash: null, overwrite: true })
  disk.renameErrorCodes = ['EPERM', 'EBUSY', 'EACCES']
  await saveText('first')
  disk.renameErrorCodes = ['ENOSPC']
  await expect(saveText('second')).rejects.toThrow('the disk is full')
  disk.renameErrorCodes = ['EBUSY']
  expect(readText(await host.renameFile({ path, name: 'b.txt' }))).toBe('first')
})
