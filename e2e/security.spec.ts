import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, REPOSITORY_ROOT, test } from './support'
import { getLevelTab, TEXT_LEVEL } from './support/files'

test('the page has no Node, no network, no permissions and no navigation', async ({ launch }) => {
  const requests: unknown[] = []
  const server = createServer((request, response) => response.end(String(requests.push(request.url))))
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
  const editor = await launch({ files: { 'a.txt': TEXT_LEVEL, '../outside.txt': 'private' }, open: 'a.txt' })
  const { app, page } = editor
  await expect(getLevelTab(page, 'a')).toBeVisible()
  expect(editor.errors).toEqual([])

  const outcomes = await page.evaluate(
    async ({ url, outside }) => {
      const getOutcome = (operation: Promise<unknown>) => operation.then(() => 'allowed').catch(() => 'refused')
      const script = Object.assign(document.createElement('script'), { textContent: 'window.injected = true' })
      document.head.append(script)
      const { footholdBridge } = window as unknown as { footholdBridge: import('@shared/ipc').HostBridge }
      return {
        globals: ['require', 'process', 'injected'].filter((name) => name in window),
        fetch: await getOutcome(fetch(url)),
        image: await getOutcome(Object.assign(new Image(), { src: url }).decode()),
        file: await getOutcome(fetch(`file://${outside}`)),
        popup: window.open(url),
        notifications: await Notification.requestPermission(),
        clipboard: await getOutcome(navigator.clipboard.readText()),
        read: await footholdBridge.calls.readFile({ path: outside }),
        write: await footholdBridge.calls.saveFile({ path: outside, content: '', baseHash: null, overwrite: true }),
        malformed: await footholdBridge.calls.trashFile(['a.txt']),
      }
    },
    { url, outside: editor.resolvePath('../outside.txt') },
  )
  const refused = { error: { code: 'refused' } }
  expect(outcomes).toMatchObject({
    globals: [],
    fetch: 'refused',
    image: 'refused',
    file: 'refused',
    popup: null,
    notifications: 'denied',
    clipboard: 'refused',
    read: refused,
    write: refused,
    malformed: refused,
  })

  // Evaluated in the main process, because Playwright would wait indefinitely for the blocked navigation.
  const mainProcessResults = await app.evaluate(
    async ({ BrowserWindow, net }, { url, preload }) => {
      const [{ webContents }] = BrowserWindow.getAllWindows()
      const navigation = new Promise((resolve) => webContents.once('will-frame-navigate', resolve))
      await webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
      await navigation
      const windows = BrowserWindow.getAllWindows().length

      const untrustedWindow = new BrowserWindow({ show: false, webPreferences: { preload } })
      await untrustedWindow.loadURL('data:text/html,')
      const callScript = 'footholdBridge.calls.listSnapshots().then(() => "allowed", () => "refused")'
      const { sandbox, contextIsolation, nodeIntegration } = (
        webContents as unknown as { getLastWebPreferences(): Electron.WebPreferences }
      ).getLastWebPreferences()
      return {
        windows,
        address: webContents.getURL(),
        preferences: { sandbox, contextIsolation, nodeIntegration },
        untrustedCall: await untrustedWindow.webContents.executeJavaScript(callScript),
        sessionRequest: await net
          .fetch(url)
          .then(() => 'allowed')
          .catch(() => 'refused'),
      }
    },
    { url, preload: `${REPOSITORY_ROOT}/out/preload/index.js` },
  )
  expect(mainProcessResults).toEqual({
    windows: 1,
    address: 'foothold://app/',
    preferences: { sandbox: true, contextIsolation: true, nodeIntegration: false },
    untrustedCall: 'refused',
    sessionRequest: 'refused',
  })
  expect(requests).toEqual([])
  expect(editor.readFile('../outside.txt')).toBe('private')
  // The page has logged each refusal.
  editor.errors.length = 0
  server.close()
})
