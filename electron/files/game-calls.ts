import type { GameSession } from '@shared/engine/game-session'
import { executeSessionCall, getSessionState } from '@shared/engine/session-calls'
import { FileError } from '@shared/file-error'
import type { HostCalls } from '@shared/ipc'
import { resolve } from '@shared/paths'
import { resolveRealPath } from './paths'
import type { FileSession } from './session'

interface RunningGame {
  directory: string
  controller: AbortController
  session?: GameSession
  /** Settles once Godot has been killed. */
  end?: Promise<unknown>
}

/** Creates the host calls that run a game, one at a time. Only a trusted project is run. */
export function createGameCalls({ access, shell, state: { preferences }, rootDirectory }: FileSession) {
  let game: RunningGame | undefined

  const resolveGameDirectory = async (directory: string) => resolveRealPath(await access.checkDirectory(directory))
  const isTrusted = (directory: string) => preferences.values.trustedGames.includes(directory)

  async function stopGame(): Promise<void> {
    const stoppedGame = game
    game = undefined
    stoppedGame?.controller.abort(new FileError('failed', 'the game was stopped'))
    await stoppedGame?.end?.catch(() => {})
  }

  return {
    isGameTrusted: async ({ directory }) => isTrusted(await resolveGameDirectory(directory)),

    async setGameTrust(request) {
      const directory = await resolveGameDirectory(request.directory)
      const otherGames = preferences.values.trustedGames.filter((other) => other !== directory)
      if (!request.isTrusted && game?.directory === directory) await stopGame()
      await preferences.updateValues({ trustedGames: request.isTrusted ? [...otherGames, directory] : otherGames })
    },

    async pickGodot() {
      if (rootDirectory) throw new FileError('refused', 'set GODOT to the executable before starting foothold serve')
      const filter = { name: 'Programs', extensions: ['*'] }
      const [path] = await shell.pickFiles({ title: 'Choose Godot', filter, allowsMultiple: false })
      if (path) await preferences.updateValues({ godotExecutable: resolve(path) })
      return path ?? null
    },

    async startGame({ setup, isVisible, ...request }) {
      // `game` is set before the first await, so that a `stopGame` that follows at once still finds it.
      const previousEnd = stopGame()
      const startedGame: RunningGame = (game = { directory: '', controller: new AbortController() })
      const { signal } = startedGame.controller
      await previousEnd
      const directory = (startedGame.directory = await resolveGameDirectory(request.directory))
      if (!isTrusted(directory)) throw new FileError('refused', 'it is not trusted, so its code is not run', directory)
      const { runGame } = await import('./engine/run-game')
      return new Promise((resolveState, reject) => {
        const executable = preferences.values.godotExecutable ?? undefined
        const onProgress = (payload: { message: string }) => shell.emitEvent({ name: 'gameProgress', payload })
        startedGame.end = runGame({ directory, setup, isVisible, executable, signal, onProgress }, (session) => {
          signal.throwIfAborted()
          startedGame.session = session
          resolveState(getSessionState(session))
          return new Promise((resolveEnd) => signal.addEventListener('abort', resolveEnd))
        }).catch(reject)
      })
    },

    async callGame(call) {
      if (!game?.session) throw new FileError('refused', 'no game is running')
      return executeSessionCall(game.session, call)
    },

    stopGame,
  } satisfies Partial<HostCalls>
}
