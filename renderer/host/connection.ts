import type { HostEventMap } from '@shared/ipc'
import { ref } from 'vue'
import { host } from '.'

/** Browser only: the cause of the lost server connection, or null while connected. */
export const connectionFailure = ref<HostEventMap['connection']['failure']>(null)
/** Whether the connection error dialog is open. */
export const isConnectionDialogOpen = ref(false)

export function watchConnection(): void {
  host.on('connection', (connection) => {
    if (connection.failure !== connectionFailure.value) openConnectionDialog()
    connectionFailure.value = connection.failure
  })
}

export function openConnectionDialog(): void {
  isConnectionDialogOpen.value = true
}

/** If the server is unreachable, opens the dialog that offers downloads and returns true. */
export async function interceptOfflineSave(): Promise<boolean> {
  if (connectionFailure.value !== 'stopped') return false
  try {
    // The server may accept requests before the event stream has reconnected.
    await host.listRecentProjects()
    return false
  } catch {
    openConnectionDialog()
    return true
  }
}
