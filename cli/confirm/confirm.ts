import { setImmediate } from 'node:timers/promises'
import { Analysis } from '@shared/analysis/analysis'
import { confirmLevel } from '@shared/engine/confirm/confirm-level'
import { getLevelProofs } from '@shared/engine/confirm/level-proofs'
import type { GameSession, ProgressListener } from '@shared/engine/game-session'
import { attachFilePath, InputError } from '@shared/errors'
import { createTasks } from '../check/tasks'
import type { ProfileOptions } from '../files/profile-options'
import { runGameInTerminal } from '../files/run-game'
import { loadGameLevel, type LoadedGameLevel } from './load-game-level'
import { createJsonEntry, formatTextReport, hasPassed, type ConfirmedLevel } from './report'

export interface ConfirmOptions extends ProfileOptions {
  json?: boolean
}

async function analyseAndConfirm(
  session: GameSession,
  level: LoadedGameLevel,
  reportProgress: ProgressListener,
): Promise<ConfirmedLevel> {
  const { path, simulation } = level
  reportProgress({ message: `${path}: Finding proofs` })
  const analysis = new Analysis(simulation, { skipTraps: true })
  // The event loop has to run, so that Ctrl-C is handled.
  for (const slices = analysis.runUntilSettled(); !slices.next().done;) await setImmediate()
  const confirmation = await confirmLevel(session, level, getLevelProofs(analysis), ({ message, fraction }) =>
    reportProgress({ message: `${path}: ${message}`, fraction }),
  ).catch((error: unknown) => {
    throw attachFilePath(path, error)
  })
  return { level, report: analysis.getReport(), confirmation }
}

/** Confirms the levels under `paths`, with one session for each game, and prints the results. Returns whether all hold. */
export async function confirmPaths(paths: string[], options: ConfirmOptions): Promise<boolean> {
  const levels: LoadedGameLevel[] = []
  for (const task of await createTasks(paths, {})) {
    const level = await loadGameLevel(task, options)
    if (level) levels.push(level)
  }
  if (levels.length === 0) throw new InputError(`there are no Godot levels in ${paths.join(', ')}`)

  const results: ConfirmedLevel[] = []
  for (const directory of new Set(levels.map(({ gameDirectory }) => gameDirectory)))
    await runGameInTerminal(directory, async (session, reportProgress) => {
      for (const level of levels.filter(({ gameDirectory }) => gameDirectory === directory)) {
        const result = await analyseAndConfirm(session, level, reportProgress)
        results[levels.indexOf(level)] = result
        reportProgress({ message: '' })
        if (!options.json) console.log(formatTextReport(result))
      }
    })
  if (options.json) console.log(JSON.stringify({ levels: results.map(createJsonEntry) }))
  return results.every(hasPassed)
}
