import { constants } from 'node:os'

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const SIGNAL_STATUS_OFFSET = 128

/** Exits with the status that a shell reports for a process that `signal` ended. */
export function exitForSignal(signal: NodeJS.Signals): never {
  process.exit(SIGNAL_STATUS_OFFSET + constants.signals[signal])
}
