import * as fs from 'node:fs'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { HOST_CALLS, type HostCalls, type HostEvent } from '@shared/ipc'
import { LIMITS } from '@shared/limits'
import { Workspace } from '../../e2e/support/editor'
import { computeHash } from './hash'
import { FileHistory } from './history'
import { createFileService, type FileServiceOptions } from './service'
import { openHostState } from './host-state'

const cleanupCallbacks: (() => unknown)[] = []
afterEach(async () => {
  for (const runCleanup of cleanupCallbacks.splice(0).reverse()) await runCleanup()
})

function createWorkspace(files: Record<string, string>) {
  const workspace = new Workspace({ files })
  cleanupCallbacks.push(() => workspace.remove())
  return workspace
}

/** Starts a file service on `workspace` with a mock shell, and returns a client for it. */
async function connectService(workspace: Workspace, options: Partial<FileServiceOptions> = {}) {
  const events: HostEvent[] = []
  const shell = {
    pickDirectory: vi.fn(),
    pickFiles: vi.fn(),
    pickSavePath: vi.fn(),
    confirmOverwrite: vi.fn(),
    moveToTrash: vi.fn(),
    revealFile: vi.fn(),
    emitEvent: (event: HostEvent) => events.push(event),
  }
  const samples = {
    installedDirectory: workspace.resolvePath('../installed'),
    copyDirectory: workspace.resolvePath('../copy'),
  }
  const state = openHostState(workspace.homeDirectory)
  const service = createFileService({
    shell,
    state,
    samples,
    windowCalls: {},
    paths: [workspace.projectDirectory],
    ...options,
  })
  cleanupCallbacks.push(service.close)
  const createCall = (name: string) => async (request: unknown) => {
    const reply = await service.handleCall(name, request)
    if ('error' in reply) throw new Error(reply.error.problem)
    return reply.value
  }
  const host = Object.fromEntries(Object.keys(HOST_CALLS).map((name) => [name, createCall(name)])) as HostCalls
  const startup = await host.start()
  const getChangedHashes = () => events.flatMap(({ name, payload }) => (name === 'fileChanged' ? [payload.hash] : []))
  return { host, shell, events, getChangedHashes, startup, service }
}

const expectPolled = (getValue: () => unknown) => expect.poll(getValue, { timeout: 15_000 })

describe('saving', () => {
  test('reports a conflict unless overwrite is set, and adds the replaced content to the history', async () => {
    const workspace = createWorkspace({ 'a.txt': 'first' })
    const { host } = await connectService(workspace)
    const { path, hash } = await host.readFile({ path: workspace.resolvePath('a.txt') })
    workspace.writeFile('a.txt', 'theirs')
    const conflict = { status: 'conflict', hash: computeHash('theirs') }
    expect(await host.saveFile({ path, content: 'mine', baseHash: hash })).toEqual(conflict)
    expect(await host.saveFile({ path, content: 'mine', baseHash: null })).toEqual(conflict)
    expect(workspace.readFile('a.txt')).toBe('theirs')

    await host.saveFile({ path, content: 'mine', baseHash: hash, overwrite: true })
    await host.saveFile({ path, content: 'mine again', baseHash: computeHash('mine') })
    const renamedPath = await host.renameFile({ path, name: 'b.txt' })
    const versions = await host.listHistory({ path: renamedPath })
    const contents = await Promise.all(versions.map(({ id }) => host.readHistory({ path: renamedPath, id })))
    expect(contents.map((bytes) => Buffer.from(bytes).toString())).toEqual(['mine', 'theirs'])
    expect(fs.readdirSync(workspace.projectDirectory)).toEqual(['b.txt'])
  })

  test('creating, copying and renaming never overwrite an existing file', async () => {
    const workspace = createWorkspace({ 'a.level.json': 'a', 'b.level.json': 'b' })
    const { host } = await connectService(workspace)
    const path = workspace.resolvePath('a.level.json')
    await host.createFile({ directory: workspace.projectDirectory, name: 'a.level.json', content: 'new' })
    await host.copyFile({ path })
    await expect(host.renameFile({ path, name: 'b.level.json' })).rejects.toThrow('already exists')
    const names = ['a', 'a-2', 'a-3', 'b']
    expect(names.map((name) => workspace.readFile(`${name}.level.json`))).toEqual(['a', 'new', 'a', 'b'])
  })

  test('an export of several files asks before it replaces any', async () => {
    const workspace = createWorkspace({ 'b.gd': 'old' })
    const { host, shell } = await connectService(workspace)
    const files = ['a.gd', 'b.gd'].map((name) => ({ name, content: 'new' }))
    shell.pickDirectory.mockResolvedValue(workspace.projectDirectory)
    shell.confirmOverwrite.mockResolvedValueOnce(false).mockResolvedValueOnce(true)
    expect(await host.exportFiles({ files })).toBeNull()
    expect(fs.readdirSync(workspace.projectDirectory)).toEqual(['b.gd'])
    await host.exportFiles({ files })
    expect(shell.confirmOverwrite).toHaveBeenLastCalledWith(['b.gd'])
    expect([workspace.readFile('a.gd'), workspace.readFile('b.gd')]).toEqual(['new', 'new'])
    workspace.writeFile('a.gd', 'edited')
    await host.exportFiles({ files })
    expect(shell.confirmOverwrite).toHaveBeenLastCalledWith(['a.gd'])
  })

  test('the history is bounded by versions per file and by total bytes', async () => {
    const { homeDirectory } = createWorkspace({})
    const history = new FileHistory(homeDirectory, { maxVersionsPerFile: 3, maxTotalBytes: 5000 })
    for (let version = 1; version <= 5; version++) await history.addVersion('/a', randomBytes(1000), version)
    expect((await history.listVersions('/a')).map(({ time }) => time)).toEqual([5, 4, 3])
    await history.addVersion('/b', randomBytes(3000), 6)
    expect((await history.listVersions('/a')).map(({ time }) => time)).toEqual([5])
  })
})

describe('after a restart', () => {
  test('snapshots, settings and the project are restored despite corrupt state files', async () => {
    const workspace = createWorkspace({ '../home/recovery/junk.json': '{', '../home/preferences.json': '{' })
    const firstLaunch = await connectService(workspace)
    const snapshot = {
      id: 'kept',
      kind: 'level',
      name: 'A',
      path: null,
      project: null,
      baseHash: null,
      content: 'x',
    } as const
    await firstLaunch.host.openProject({ root: workspace.projectDirectory })
    await firstLaunch.host.saveSetting({ key: 'theme', value: 'dark' })
    void firstLaunch.host.putSnapshot(snapshot)
    void firstLaunch.host.putSnapshot({ ...snapshot, id: 'dropped' })
    void firstLaunch.host.deleteSnapshot({ id: 'dropped' })
    await firstLaunch.service.close()

    const { host, startup } = await connectService(workspace, { paths: [] })
    expect(await host.listSnapshots()).toEqual([snapshot])
    expect(startup).toMatchObject({ opened: { project: workspace.projectDirectory }, settings: { theme: 'dark' } })
  })

  test('a patch is returned only with the snapshot that has the same copyId', async () => {
    const workspace = createWorkspace({})
    const { host } = await connectService(workspace)
    const snapshotFields = { id: 'a', kind: 'level', name: 'A', path: null, project: null, baseHash: null } as const
    await host.putSnapshot({ ...snapshotFields, content: 'first', copyId: '1' })
    await host.patchSnapshot({ id: 'a', copyId: '1', amendment: 'edits' })
    expect(await host.listSnapshots()).toMatchObject([{ content: 'first', amendment: 'edits' }])
    await host.putSnapshot({ ...snapshotFields, content: 'second', copyId: '2' })
    expect(await host.listSnapshots()).toEqual([{ ...snapshotFields, content: 'second', copyId: '2' }])
    await host.deleteSnapshot({ id: 'a' })
    expect(fs.readdirSync(workspace.resolvePath('../home/recovery'))).toEqual([])
  })

  test('a snapshot is deleted after a successful save, and retained after a failed one', async () => {
    const workspace = createWorkspace({ 'saved.txt': 'old', 'locked.txt': 'old' })
    fs.chmodSync(workspace.resolvePath('locked.txt'), 0o444)
    const firstLaunch = await connectService(workspace)
    for (const id of ['saved', 'locked']) {
      const file = { path: workspace.resolvePath(`${id}.txt`), baseHash: computeHash('old') }
      await firstLaunch.host.putSnapshot({ ...file, id, kind: 'level', name: id, project: null, content: 'newer' })
      await firstLaunch.service.handleCall('saveFile', { ...file, content: 'newest', snapshot: id })
    }
    const { host } = await connectService(workspace)
    expect(await host.listSnapshots()).toMatchObject([{ id: 'locked', content: 'newer' }])
  })

  test('the copy of the samples keeps its edits, and the installed ones cannot be saved to', async () => {
    const workspace = createWorkspace({ '../installed/a.txt': 'sample', '../installed/art/b.txt': 'b' })
    const path = workspace.resolvePath('../installed/a.txt')
    const { host } = await connectService(workspace, {
      paths: [path],
      readOnlyDirectory: workspace.resolvePath('../installed'),
    })
    await expect(host.saveFile({ path, content: 'x', baseHash: computeHash('sample') })).rejects.toThrow(
      'installed sample',
    )
    await host.copySamples()
    workspace.writeFile('../copy/a.txt', 'edited')
    await host.copySamples()
    expect([workspace.readFile('../copy/a.txt'), workspace.readFile('../copy/art/b.txt')]).toEqual(['edited', 'b'])
  })
})

describe('watching', () => {
  test('reports content changes, even after an intervening read, and ignores timestamps and its own saves', async () => {
    const workspace = createWorkspace({ 'a.txt': 'one', 'b.txt': 'b' })
    const { host, getChangedHashes } = await connectService(workspace)
    const { path, hash } = await host.readFile({ path: workspace.resolvePath('a.txt') })
    await host.readFile({ path: workspace.resolvePath('b.txt') })
    await host.saveFile({ path, content: 'two', baseHash: hash })
    workspace.writeFile('a.txt', 'two')
    workspace.writeFile('b.txt', 'changed')
    await expectPolled(getChangedHashes).toEqual([computeHash('changed')])
    workspace.writeFile('a.txt', 'three')
    await host.readFile({ path })
    await expectPolled(getChangedHashes).toEqual([computeHash('changed'), computeHash('three')])
  })

  test('watches a file outside the project when it is replaced and when its directory is deleted and recreated', async () => {
    const workspace = createWorkspace({ 'a.level.json': '' })
    const { host, getChangedHashes } = await connectService(workspace)
    const name = '../game/maps/a.tmx'
    const getLatestHash = () => getChangedHashes().at(-1)
    await expect(host.readReferenced({ from: workspace.resolvePath('a.level.json'), path: name })).rejects.toThrow(
      'no such',
    )
    for (const content of ['one', 'two']) {
      workspace.writeFile(name, content)
      await expectPolled(getLatestHash).toBe(computeHash(content))
      for (const replacement of ['again', 'and again']) {
        workspace.writeFile(`${name}.new`, replacement)
        fs.renameSync(workspace.resolvePath(`${name}.new`), workspace.resolvePath(name))
        await expectPolled(getLatestHash).toBe(computeHash(replacement))
      }
      fs.rmSync(workspace.resolvePath('../game'), { recursive: true })
      await expectPolled(getLatestHash).toBeNull()
    }
  })

  test("keeps a project's listing up to date", async () => {
    const workspace = createWorkspace({ 'a10.txt': '', 'a2.txt': '', '.git/x.txt': '', 'notes.md': '' })
    const { host, events } = await connectService(workspace)
    const { files } = await host.openProject({ root: workspace.projectDirectory })
    expect(files.map(({ path }) => path)).toEqual([workspace.resolvePath('a2.txt'), workspace.resolvePath('a10.txt')])
    const getFileCount = () => events.findLast((event) => event.name === 'projectChanged')?.payload.files.length
    workspace.writeFile('new/b.level.json', '')
    await expectPolled(getFileCount).toBe(3)
    workspace.writeFile('new/c.profile.json', '')
    await expectPolled(getFileCount).toBe(4)
  })
})

describe('access', () => {
  test('a path in a file reads only what maps refer to, and never allows a write', async () => {
    const workspace = createWorkspace({ 'a.tmx': '', '../private/key': 'secret', '../other/b.txt': 'b' })
    fs.symlinkSync(workspace.resolvePath('../private/key'), workspace.resolvePath('tiles.png'))
    const { host } = await connectService(workspace)
    const from = workspace.resolvePath('a.tmx')
    for (const path of ['../private/key', 'tiles.png'])
      await expect(host.readReferenced({ from, path })).rejects.toThrow('may refer only to')
    await expect(host.readFile({ path: workspace.resolvePath('tiles.png') })).rejects.toThrow('not a kind of file')
    await expect(host.readFile({ path: workspace.resolvePath('../other/b.txt') })).rejects.toThrow(
      'not in an open project',
    )

    const { path, hash } = await host.readReferenced({ from, path: '../other/b.txt' })
    await expect(host.saveFile({ path, content: '', baseHash: hash })).rejects.toThrow('not in an open project')
    await expect(host.trashFile({ path })).rejects.toThrow('not in an open project')
    await expect(host.saveFile({ path: from, content: 'x', baseHash: computeHash('') })).rejects.toThrow(
      'does not write',
    )
  })

  test("a project's link cannot turn a save into a write to another kind of file", async () => {
    const workspace = createWorkspace({ '../settings.json': '{}' })
    const path = workspace.resolvePath('foothold.json')
    fs.symlinkSync(workspace.resolvePath('../settings.json'), path)
    const { host } = await connectService(workspace)
    await expect(host.saveFile({ path, content: 'x', baseHash: computeHash('{}') })).rejects.toThrow(
      'another kind of file',
    )
  })

  test('malformed requests and oversized files are refused', async () => {
    const workspace = createWorkspace({ 'huge.txt': '' })
    fs.truncateSync(workspace.resolvePath('huge.txt'), LIMITS.fileBytes + 1)
    const { host, service } = await connectService(workspace)
    await expect(host.readFile({ path: workspace.resolvePath('huge.txt') })).rejects.toThrow('larger than the limit')
    await expect(
      host.createFile({ directory: workspace.projectDirectory, name: '../a.txt', content: '' }),
    ).rejects.toThrow('name')
    await expect(host.openProject({ root: join(workspace.projectDirectory, '..') })).rejects.toThrow(
      'not in an open project',
    )
    expect(await service.handleCall('readFile', { path: 7 })).toMatchObject({ error: { code: 'refused' } })
    expect(await service.handleCall('constructor', {})).toMatchObject({ error: { code: 'refused' } })
  })
})
