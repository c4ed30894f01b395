import { join } from 'node:path'
import { app, protocol, session } from 'electron'
import { readAsset } from './files/assets'

const SCHEME = 'foothold'
export const PAGE_URL = `${SCHEME}://app/`

/** Registers the scheme and blocks navigation. It must be called before Electron's `ready` event. */
export function configureAppSecurity(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.on('will-frame-navigate', (event) => event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
  })
}

export function configureSessionSecurity(): void {
  const defaultSession = session.defaultSession
  defaultSession.setPermissionRequestHandler((_contents, _permission, callback) => callback(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.setDevicePermissionHandler(() => false)
  defaultSession.on('will-download', (event) => event.preventDefault())
  // Chromium would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setSpellCheckerLanguages([])
  const blockedUrlPatterns = ['http', 'https', 'ws', 'wss', 'ftp', 'file'].map((scheme) => `${scheme}://*/*`)
  defaultSession.webRequest.onBeforeRequest({ urls: blockedUrlPatterns }, (_details, callback) =>
    callback({ cancel: true }),
  )

  protocol.handle(SCHEME, async ({ url }) => {
    const { body, ...response } = await readAsset(join(__dirname, '../renderer'), new URL(url).pathname)
    return new Response(body, response)
  })
}
