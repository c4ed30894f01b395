import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { join } from '@shared/paths'
import { SECURITY_HEADERS } from '@shared/content-policy'
import { InputError } from '@shared/errors'
import { LIMITS } from '@shared/limits'
import { fromWire, toWire } from '@shared/wire'
import { readAsset } from '../../electron/files/assets'
import { computeHash } from '../../electron/files/hash'
import { isInstalledPath, SAMPLES_DIRECTORY_NAME } from '../../electron/files/samples'
import { openHostState } from '../../electron/files/host-state'
import { BrowserTab } from './tab'

const LOOPBACK_ADDRESS = '127.0.0.1'
const TOKEN_BYTE_COUNT = 24
/** `LIMITS.fileBytes` in base64 (× 4/3), plus a margin for the JSON envelope. */
const MAX_REQUEST_BYTES = LIMITS.fileBytes * 1.5
/**
 * Browsers allow six connections per server, and queue further requests, including saves. Each tab's event stream uses
 * one connection, and an open file dialog uses two.
 */
const MAX_STREAMING_TAB_COUNT = 4

export interface ServerOptions {
  /** The only accessible directory. It must be a real path, without symlinks. */
  servedDirectory: string
  paths: string[]
  port: number
  stateDirectory: string
  installationDirectory: string
}

/**
 * Serves the page at `/?token=TOKEN`, and `assets/`, `TAB/events` and `TAB/call/NAME` under `/TOKEN/`. No cookie is
 * set, so a cross-site request from another local page carries no credentials.
 */
export async function startServer({
  servedDirectory,
  paths,
  port,
  stateDirectory,
  installationDirectory,
}: ServerOptions) {
  const token = randomBytes(TOKEN_BYTE_COUNT).toString('hex')
  const tabs = new Map<string, BrowserTab>()
  const installedDirectory = join(installationDirectory, 'levels')
  const serviceOptions = {
    state: openHostState(stateDirectory),
    paths,
    rootDirectory: servedDirectory,
    samples: { installedDirectory, copyDirectory: join(servedDirectory, SAMPLES_DIRECTORY_NAME) },
    readOnlyDirectory: isInstalledPath(installedDirectory) ? installedDirectory : undefined,
  }

  function getOrCreateTab(id: string): BrowserTab {
    const tab = tabs.get(id) ?? new BrowserTab(serviceOptions)
    tabs.set(id, tab)
    return tab
  }

  function connectEventStream(tab: BrowserTab, response: ServerResponse): void {
    const otherTabs = [...tabs.values()].filter((otherTab) => otherTab !== tab && otherTab.isStreaming)
    if (otherTabs.length < MAX_STREAMING_TAB_COUNT) tab.attachStream(response)
    else tab.rejectStream(response)
  }

  function isAuthorised({ headers: { host = '', origin }, socket }: IncomingMessage, requestToken: string): boolean {
    const allowedHosts = [LOOPBACK_ADDRESS, 'localhost'].map(
      (name) => new URL(`http://${name}:${socket.localPort}`).host,
    )
    const [expectedHash, actualHash] = [token, requestToken].map((secret) => Buffer.from(computeHash(secret)))
    return (
      allowedHosts.includes(host) &&
      (origin ?? `http://${host}`) === `http://${host}` &&
      timingSafeEqual(expectedHash, actualHash)
    )
  }

  async function handleRequest(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const sendResponse = (status: number, body: string | Buffer, headers: object = {}) =>
      response.writeHead(status, { ...SECURITY_HEADERS, 'Cache-Control': 'no-store', ...headers }).end(body)
    const url = new URL(request.url ?? '/', 'http://any')
    const [firstSegment, ...otherSegments] = url.pathname.slice(1).split('/')
    if (!isAuthorised(request, firstSegment || (url.searchParams.get('token') ?? '')))
      return sendResponse(403, 'Refused. Use the address that `foothold serve` printed.')

    const [tabId, action, name] = otherSegments
    if (request.method === 'POST' && action === 'call') {
      if (!(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) return sendResponse(413, 'Too large')
      const message = fromWire(await text(request)) as { request?: unknown }
      const reply = await getOrCreateTab(tabId).service.handleCall(name, message.request)
      return sendResponse(200, toWire(reply), { 'Content-Type': 'application/json' })
    }
    if (request.method !== 'GET') return sendResponse(405, 'Not allowed')
    if (action === 'events') return connectEventStream(getOrCreateTab(tabId), response)
    const { status, body, headers } = await readAsset(
      join(installationDirectory, 'out/renderer'),
      `/${otherSegments.join('/')}`,
    )
    return sendResponse(status, firstSegment ? body : String(body).replaceAll('="./', `="/${token}/`), headers)
  }

  const server = createServer((request, response) => {
    handleRequest(request, response).catch(() => response.writeHead(400).end('Bad request'))
  })
  await once(server.listen(port, LOOPBACK_ADDRESS), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(`port ${port} ${code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`}`)
  })

  return {
    address: `http://${LOOPBACK_ADDRESS}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close(): Promise<void> {
      server.close()
      server.closeAllConnections()
      await Promise.all([...tabs.values()].map((tab) => tab.close()))
    },
  }
}
