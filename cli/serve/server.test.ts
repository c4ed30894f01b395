import { once } from 'node:events'
import { existsSync, readdirSync, symlinkSync } from 'node:fs'
import { request, type IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, expect, test, vi } from 'vitest'
import { fromWire, toWire } from '@shared/wire'
import { Workspace } from '../../e2e/support/editor'
import { computeHash } from '../../electron/files/hash'
import { startServer } from './server'

const workspace = new Workspace({
  files: {
    'a.txt': 'inside',
    '../outside/b.txt': 'outside',
    '../app/out/renderer/index.html': '<script src="./assets/a.js"></script>',
    '../app/out/renderer/assets/a.js': 'code',
    '../app/out/secret.js': 'secret',
  },
})
symlinkSync(workspace.resolvePath('../outside/b.txt'), workspace.resolvePath('link.txt'))
symlinkSync(workspace.resolvePath('../outside'), workspace.resolvePath('linked'))
const options = {
  servedDirectory: workspace.projectDirectory,
  paths: [workspace.projectDirectory],
  port: 0,
  stateDirectory: workspace.homeDirectory,
  installationDirectory: workspace.resolvePath('../app'),
}
const server = await startServer(options)
const address = new URL(server.address)
const token = address.searchParams.get('token')
afterAll(async () => {
  await server.close()
  workspace.remove()
})

async function sendRequest(path: string, headers = {}, body?: string) {
  const clientRequest = request({
    host: address.hostname,
    port: address.port,
    path,
    headers,
    method: body ? 'POST' : 'GET',
  })
  const [response] = (await once(clientRequest.end(body), 'response')) as [IncomingMessage]
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}
const callHost = async (name: string, payload?: object, tab = 'tab') =>
  fromWire((await sendRequest(`/${token}/${tab}/call/${name}`, {}, toWire({ request: payload }))).body)
await callHost('start')

test('serves the page and its files on loopback, with a policy', async () => {
  expect(address.hostname).toBe('127.0.0.1')
  const page = await sendRequest(`/${address.search}`)
  expect(page.headers['content-security-policy']).toContain("default-src 'none'")
  expect((await sendRequest(/src="(.*)"/.exec(page.body)![1])).body).toBe('code')
  for (const path of ['../secret.js', '%2e%2e/secret.js', '..%2fsecret.js', '..\\secret.js'])
    expect((await sendRequest(`/${token}/${path}`)).body).not.toBe('secret')
})

test.each([
  ['no token', '/', {}],
  ['a wrong token', '/?token=guess', {}],
  ['a call with a wrong token', '/guess/tab/call/start', {}],
  ['a wrong Host', `/${address.search}`, { Host: `elsewhere.test:${address.port}` }],
  ['a wrong Origin', `/${token}/tab/call/start`, { Origin: 'http://elsewhere.test' }],
  ['the Origin of another port', `/${token}/tab/call/start`, { Origin: 'http://127.0.0.1:1' }],
])('refuses %s', async (_description, path, headers) => {
  expect((await sendRequest(path, headers, path.includes('/call/') ? '{}' : undefined)).status).toBe(403)
})

test('reads and writes bytes inside the served directory', async () => {
  const content = Uint8Array.of(0, 255, 10)
  const path = workspace.resolvePath('new.txt')
  expect(await callHost('saveFile', { path, content, baseHash: null })).toMatchObject({ value: { status: 'saved' } })
  expect(await callHost('readFile', { path })).toMatchObject({ value: { bytes: content } })
  await callHost('trashFile', { path })
  expect([existsSync(path), existsSync(workspace.resolvePath('.trash/new.txt'))]).toEqual([false, true])
})

test('the trash keeps each file from one path, and restores without overwriting', async () => {
  const path = workspace.resolvePath('deep/c.txt')
  for (const content of ['first', 'second']) {
    workspace.writeFile('deep/c.txt', content)
    await callHost('trashFile', { path })
  }
  const expectedEntries = ['.2/deep/c.txt', 'deep/c.txt'].map((id) =>
    expect.objectContaining({ id, relativePath: 'deep/c.txt' }),
  )
  expect(await callHost('listTrash', undefined)).toEqual({ value: expect.arrayContaining(expectedEntries) })
  await callHost('restoreFromTrash', { id: '.2/deep/c.txt' })
  await callHost('restoreFromTrash', { id: 'deep/c.txt' })
  expect([workspace.readFile('deep/c.txt'), workspace.readFile('deep/c-2.txt')]).toEqual(['second', 'first'])
  expect(await callHost('restoreFromTrash', { id: '../a.txt' })).toMatchObject({ error: { code: 'missing' } })
})

test.each(['../outside/b.txt', 'link.txt', 'linked/b.txt', 'linked/new.txt'])('cannot reach %s', async (name) => {
  const path = `${workspace.projectDirectory}/${name}`
  const replies = [
    await callHost('readFile', { path }),
    await callHost('readReferenced', { from: workspace.resolvePath('a.txt'), path: name }),
    await callHost('saveFile', { path, content: 'x', baseHash: null, overwrite: true }),
    await callHost('copyFile', { path, directory: workspace.projectDirectory }),
    await callHost('createFile', { directory: workspace.resolvePath('linked'), name: 'c.txt', content: '' }),
    await callHost('renameFile', { path, name: 'c.txt' }),
    await callHost('trashFile', { path }),
  ]
  for (const reply of replies) expect(reply).toMatchObject({ error: { code: 'refused' } })
  expect(readdirSync(workspace.resolvePath('../outside'))).toEqual(['b.txt'])
  expect(workspace.readFile('../outside/b.txt')).toBe('outside')
  expect(JSON.stringify(await callHost('openProject', { root: workspace.projectDirectory }))).not.toContain('link')
})

test("a tab's unsaved work is offered to another only once it has closed", async () => {
  const events = request({ host: address.hostname, port: address.port, path: `/${token}/first/events` })
  await once(events.end(), 'response')
  const snapshot = { id: 'a', kind: 'level', name: 'A', path: null, project: null, baseHash: null, content: '{}' }
  expect(await callHost('claimSnapshots', { ids: ['a'] }, 'first')).toEqual({ value: ['a'] })
  await callHost('putSnapshot', snapshot, 'first')
  expect(await callHost('claimSnapshots', { ids: ['a'] }, 'first')).toEqual({ value: [] })
  expect(await callHost('listSnapshots', undefined, 'second')).toEqual({ value: [] })

  events.destroy()
  await expect.poll(() => callHost('listSnapshots', undefined, 'second')).toEqual({ value: [snapshot] })
})

test('a tab that reconnects after the idle timeout can save, and receives earlier and later change events', async () => {
  const [path, addedPath] = [workspace.resolvePath('slept.txt'), workspace.resolvePath('added.txt')]
  workspace.writeFile(path, 'before')
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  await callHost('start', undefined, 'sleeper')
  await callHost('openProject', { root: workspace.projectDirectory }, 'sleeper')
  await callHost('readFile', { path }, 'sleeper')
  await vi.advanceTimersByTimeAsync(60 * 60_000)
  vi.useRealTimers()
  workspace.writeFile(path, 'asleep')

  let receivedText = ''
  const events = request({ host: address.hostname, port: address.port, path: `/${token}/sleeper/events` })
  const [response] = (await once(events.end(), 'response')) as [IncomingMessage]
  response.on('data', (chunk) => (receivedText += chunk))
  const expectEventText = (expectedText: string) =>
    expect.poll(() => receivedText, { timeout: 3000 }).toContain(expectedText)
  await expectEventText(computeHash('asleep'))
  workspace.writeFile(path, 'awake')
  await expectEventText(computeHash('awake'))
  workspace.writeFile(addedPath, '')
  await expectEventText(addedPath)
  expect(
    await callHost('saveFile', { path, content: 'mine', baseHash: computeHash('awake') }, 'sleeper'),
  ).toMatchObject({
    value: { status: 'saved' },
  })
  events.destroy()
})

test('returns 400 for a malformed request, and reports a port that is in use', async () => {
  expect((await sendRequest(`/${token}/tab/call/start`, {}, '{')).status).toBe(400)
  await expect(startServer({ ...options, port: Number(address.port) })).rejects.toThrow('is in use')
})
