import { contextBridge, ipcRenderer, webUtils } from 'electron'
import { HOST_CALLS, type HostBridge, type HostEvent } from '@shared/ipc'
import { getCallChannel, DROP_CHANNEL, EVENT_CHANNEL } from './channels'

const calls = Object.keys(HOST_CALLS).map((name) => [
  name,
  (request: unknown) => ipcRenderer.invoke(getCallChannel(name), request),
])

const bridge: HostBridge = {
  calls: Object.fromEntries(calls),
  listen: (listener) => void ipcRenderer.on(EVENT_CHANNEL, (_event, event: HostEvent) => listener(event)),
}
contextBridge.exposeInMainWorld('footholdBridge', bridge)

/** Electron before 29 has no webUtils, and puts the path on the file. */
const getFilePath = (file: File) => (webUtils ? webUtils.getPathForFile(file) : (file as File & { path: string }).path)

// Drops are handled in the isolated world, so that only a trusted user event can supply a path.
window.addEventListener('dragover', (event) => {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
})
window.addEventListener('drop', (event) => {
  const paths = [...(event.dataTransfer?.files ?? [])].map(getFilePath).filter(Boolean)
  if (!event.isTrusted || paths.length === 0) return
  event.preventDefault()
  ipcRenderer.send(DROP_CHANNEL, paths)
})
