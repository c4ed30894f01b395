import { HOST_CALLS, type HostBridge, type HostCalls, type HostEvent, type HostReply } from '@shared/ipc'
import { fromWire, toWire } from '@shared/wire'
import { createBrowserClipboard } from './browser-clipboard'

const createErrorReply = (problem: string): HostReply => ({ error: { code: 'failed', problem } })

/** Creates the bridge to `foothold serve`. Calls in `localHandlers` are handled in the page. */
export function createHttpBridge(): HostBridge {
  const baseUrl = `/${new URLSearchParams(location.search).get('token')}/${crypto.randomUUID()}`

  const localHandlers: Partial<HostCalls> = {
    setMenu: async () => {},
    acknowledgeClose: async () => {},
    ...createBrowserClipboard(),
  }

  async function postRequest(name: string, request: unknown): Promise<HostReply> {
    try {
      const response = await fetch(`${baseUrl}/call/${name}`, { method: 'POST', body: toWire({ request }) })
      return fromWire(await response.text()) as HostReply
    } catch {
      return createErrorReply('`foothold serve` does not answer at this address.')
    }
  }

  function dispatchCall(name: string, request: unknown): Promise<HostReply> {
    const localHandler = localHandlers[name as keyof HostCalls] as ((request: unknown) => Promise<unknown>) | undefined
    if (!localHandler) return postRequest(name, request)
    return localHandler(request).then(
      (value) => ({ value }),
      (error: Error) => createErrorReply(error.message),
    )
  }

  const calls = Object.keys(HOST_CALLS).map((name) => [name, (request: unknown) => dispatchCall(name, request)])
  return {
    calls: Object.fromEntries(calls),
    listen(listener) {
      const eventSource = new EventSource(`${baseUrl}/events`)
      let wasRejected = false
      eventSource.onmessage = ({ data }) => {
        const event = JSON.parse(data) as HostEvent
        wasRejected = event.name === 'connection' && event.payload.failure === 'crowded'
        listener(event)
      }
      eventSource.onerror = () => {
        if (!wasRejected) listener({ name: 'connection', payload: { failure: 'stopped' } })
        wasRejected = false
      }
      // A page cannot delay its own unload, but the last snapshots can be sent while the browser shows its prompt.
      window.addEventListener('beforeunload', () => listener({ name: 'closing', payload: null }))
    },
  }
}
