import type { GameSession, JobProgress, ProgressListener } from '@shared/engine/game-session'
import type { GameSetup } from '@shared/engine/game-setup'
import { createRemoteSession } from '@shared/engine/session-calls'
import { getErrorMessage, hasErrorCode, InputError } from '@shared/errors'
import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { basename, join } from 'pathe'
import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { host } from '@renderer/host'
import { useGame } from '@renderer/project/game-store'
import { useProject } from '@renderer/project/project-store'
import { promptChoice, promptConfirmation, reportError, showToast } from '@renderer/workbench/notifications'

export interface JobOptions {
  title: string
  /** Shows the game's window, and runs in real time. */
  isVisible?: boolean
}

/** `signal` aborts when the job is cancelled. Calls of `session` then reject. */
export type JobTask<Result> = (
  session: GameSession,
  reportProgress: ProgressListener,
  signal: AbortSignal,
) => Promise<Result>

/** Runs the open project's game in Godot, one job at a time. */
export const useEngineStore = defineStore('engine', () => {
  const project = useProject()
  const directory = computed(() => useGame().game?.directory)
  const job = shallowRef<{ title: string; controller: AbortController } | null>(null)
  const progress = shallowRef<JobProgress>({ message: '' })
  const isTrusted = ref(false)
  /** The setup that the input actions dialog shows, or null while it is closed. */
  const editedSetup = shallowRef<GameSetup | null>(null)
  const canRunJob = computed(() => directory.value !== undefined && job.value === null)

  async function loadSetup(gameDirectory: string): Promise<GameSetup> {
    const { readGameSetup } = await import('@shared/engine/game-setup')
    const source = project.createSource(join(gameDirectory, GODOT_PROJECT_FILE))
    return readGameSetup(gameDirectory, source, project.settings.godot?.actions)
  }

  async function setTrust(nextIsTrusted: boolean): Promise<void> {
    if (!nextIsTrusted) cancelJob()
    await host.setGameTrust({ directory: directory.value!, isTrusted: nextIsTrusted })
    isTrusted.value = nextIsTrusted
  }

  /** Asks the user, unless the project is already trusted. Resolves to whether it is trusted afterwards. */
  async function requestTrust(): Promise<boolean> {
    const gameDirectory = directory.value!
    if (await host.isGameTrusted({ directory: gameDirectory })) return true
    const isAccepted = await promptConfirmation({
      title: `Trust ${basename(gameDirectory)} and run it in Godot?`,
      message:
        'Godot will run this project’s scripts and plugins, which can do anything that you can do on this computer. ' +
        'It runs on a copy, with separate saved games.\n\nTo withdraw your trust, use Play > Godot.',
      details: [gameDirectory],
      action: 'Trust and run',
    })
    if (!isAccepted || directory.value !== gameDirectory) return false
    await setTrust(true)
    return true
  }

  function cancelJob(): void {
    job.value?.controller.abort()
  }

  async function executeTask<Result>({ isVisible = false }: JobOptions, task: JobTask<Result>, signal: AbortSignal) {
    const gameDirectory = directory.value!
    const setup = await loadSetup(gameDirectory)
    signal.throwIfAborted()
    const state = await host.startGame({ directory: gameDirectory, setup, isVisible })
    const session = createRemoteSession(state, (call) => {
      signal.throwIfAborted()
      return host.callGame(call)
    })
    const reportProgress = (nextProgress: JobProgress) => {
      if (!signal.aborted) progress.value = nextProgress
    }
    const result = await task(session, reportProgress, signal)
    signal.throwIfAborted()
    if (session.scriptErrors.length) showToast(`Script error: ${session.scriptErrors[0]}`, { kind: 'warning' })
    return result
  }

  /** Resolves to whether the user chose another Godot, with which the job can be retried. */
  async function reportFailure(title: string, error: unknown): Promise<boolean> {
    if (!(error instanceof InputError)) console.error(error)
    const canChooseGodot = host.isDesktop && hasErrorCode(error, 'missing')
    const choice = await promptChoice({
      title: `${title} failed`,
      message: getErrorMessage(error),
      choices: [
        canChooseGodot
          ? { value: 'godot', label: 'Choose Godot…', variant: 'primary' }
          : { value: 'actions', label: 'Input actions…' },
      ],
      cancel: 'Close',
    })
    if (choice === 'actions') await editActions().catch(reportError)
    return choice === 'godot' && (await host.pickGodot()) !== null
  }

  /** Resolves to the result of `task`, or to undefined if the user declines or cancels, or after showing an error. */
  async function runJob<Result>(options: JobOptions, task: JobTask<Result>): Promise<Result | undefined> {
    if (!canRunJob.value || !(await requestTrust()) || job.value) return undefined
    const controller = new AbortController()
    const { signal } = controller
    const cancellation = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)))
    job.value = { title: options.title, controller }
    progress.value = { message: 'Starting Godot' }
    let failure: unknown
    try {
      return await Promise.race([cancellation, executeTask(options, task, signal)])
    } catch (error) {
      failure = error
    } finally {
      await host.stopGame().finally(() => (job.value = null))
    }
    return (await reportFailure(options.title, failure)) ? runJob(options, task) : undefined
  }

  async function editActions(): Promise<void> {
    editedSetup.value = await loadSetup(directory.value!)
  }

  host.on('gameProgress', (nextProgress) => (progress.value = nextProgress))
  watch(
    directory,
    async (gameDirectory) => {
      cancelJob()
      editedSetup.value = null
      isTrusted.value = gameDirectory !== undefined && (await host.isGameTrusted({ directory: gameDirectory }))
    },
    { immediate: true },
  )

  return { job, progress, isTrusted, editedSetup, canRunJob, runJob, cancelJob, setTrust, editActions }
})
