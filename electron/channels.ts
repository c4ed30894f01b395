/** IPC channel names, shared by the main process and the preload script. */
export const getCallChannel = (name: string): string => `foothold:${name}`
export const EVENT_CHANNEL = 'foothold:event'
export const DROP_CHANNEL = 'foothold:drop'
