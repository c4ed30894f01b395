import { config } from 'zod/mini'
import { FileError } from '@shared/file-error'
import { HOST_CALLS, type HostBridge, type HostCallName, type HostCalls, type HostEventMap } from '@shared/ipc'
import { createHttpBridge } from './http-bridge'

// The content security policy forbids compiled validators.
config({ jitless: true })

const preloadBridge = (globalThis as { footholdBridge?: HostBridge }).footholdBridge
const eventTarget = new EventTarget()
const closingTasks = new Set<() => unknown>()
let connectedBridge: HostBridge | undefined

/** Connects on first use, so that importing a store in a test opens nothing. */
function getBridge(): HostBridge {
  if (connectedBridge) return connectedBridge
  connectedBridge = preloadBridge ?? createHttpBridge()
  connectedBridge.listen(async ({ name, payload }) => {
    eventTarget.dispatchEvent(new CustomEvent(name, { detail: payload }))
    if (name !== 'closing') return
    const results = await Promise.allSettled([...closingTasks].map(async (task) => task()))
    const failure = results.find((result) => result.status === 'rejected')
    await host.acknowledgeClose({ problem: failure ? String(failure.reason?.message) : null })
  })
  return connectedBridge
}

async function callHost(name: HostCallName, request: unknown): Promise<unknown> {
  const reply = await getBridge().calls[name](request)
  if ('error' in reply) throw new FileError(reply.error.code, reply.error.problem, reply.error.file)
  return reply.value
}

const calls = Object.fromEntries(
  Object.keys(HOST_CALLS).map((name) => [name, (request: unknown) => callHost(name as HostCallName, request)]),
) as HostCalls

/** The renderer's only file system API. Requests must be plain data. Calls reject with a displayable FileError. */
export const host = {
  ...calls,
  /** False in a browser, which has no native menu. */
  isDesktop: preloadBridge !== undefined,

  /** Subscribes `listener` to the event `name`. Returns the unsubscribe function. */
  on<Name extends keyof HostEventMap>(name: Name, listener: (payload: HostEventMap[Name]) => void): () => void {
    const forwardEvent = (event: Event) => listener((event as CustomEvent<HostEventMap[Name]>).detail)
    eventTarget.addEventListener(name, forwardEvent)
    return () => eventTarget.removeEventListener(name, forwardEvent)
  },

  /** Registers `task`, which must settle before the window closes. If it rejects, the user is asked to confirm. */
  onBeforeClose(task: () => unknown): void {
    closingTasks.add(task)
  },
}
