import type { GameSession, ProgressListener } from '@shared/engine/game-session'
import { runGame, type RunGameOptions } from '../../electron/files/engine/run-game'
import { printNote } from './load'
import { exitForSignal, STOP_SIGNALS } from './signals'

const MAX_PRINTED_ERROR_COUNT = 5

/** On a terminal, progress overwrites one line. Elsewhere each new message gets a line. */
function createProgressPrinter(): ProgressListener {
  let lastMessage = ''
  return ({ message, fraction }) => {
    if (process.stderr.isTTY) {
      const text = fraction === undefined ? message : `${message} ${Math.round(100 * fraction)}%`
      process.stderr.write(`\x1b[K${text.slice(0, process.stderr.columns - 1)}\r`)
    } else if (message && message !== lastMessage) printNote(message)
    lastMessage = message
  }
}

/** `runGame` for a command: it prints progress and the game's script errors, and stops Godot on Ctrl-C. */
export async function runGameInTerminal<Result>(
  directory: string,
  task: (session: GameSession, reportProgress: ProgressListener) => Promise<Result>,
  options: Pick<RunGameOptions, 'isVisible'> = {},
): Promise<Result> {
  const controller = new AbortController()
  const onProgress = createProgressPrinter()
  let stopSignal: NodeJS.Signals | undefined
  const stopGame = (signal: NodeJS.Signals) => {
    stopSignal = signal
    controller.abort()
  }
  for (const signal of STOP_SIGNALS) process.once(signal, stopGame)
  try {
    return await runGame({ ...options, directory, onProgress, signal: controller.signal }, async (session) => {
      const result = await task(session, onProgress)
      onProgress({ message: '' })
      for (const error of session.scriptErrors.slice(0, MAX_PRINTED_ERROR_COUNT)) printNote(`Script error: ${error}`)
      return result
    })
  } finally {
    onProgress({ message: '' })
    for (const signal of STOP_SIGNALS) process.off(signal, stopGame)
    if (stopSignal) exitForSignal(stopSignal)
  }
}
