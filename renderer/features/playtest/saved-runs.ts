import { InputError } from '@shared/errors'
import type { SavedRun } from '@shared/level/level'
import { Simulation } from '@shared/physics/simulation'
import { describeRunResult, getFeetCell, recordRun, isSameRunResult } from '@shared/playtest/runs'
import { findUnusedName } from '@shared/text-format'
import { useDocuments } from '@renderer/project/document-store'
import { usePlaytest } from './playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { promptText, showToast } from '@renderer/workbench/notifications'

/** Adds the latest recording to the level's runs, after verifying that its replay has the same result. */
export async function saveRun(): Promise<void> {
  const playtest = usePlaytest()
  const document = useDocuments().activeDocument
  const lastFrame = playtest.trailSession?.findLastPlayedFrame()
  if (!document || !lastFrame || !playtest.world) return
  if (lastFrame.recording.startCell)
    throw new InputError('Only a run from the start can be saved, and this one began elsewhere.')
  const { activeProfile, missingId } = useProfiles()
  if (missingId) throw new InputError(`The profile “${missingId}” is missing. Choose one, and play the run again.`)
  const simulation = new Simulation(playtest.world, activeProfile)
  const run = recordRun(simulation, '', lastFrame.recording.getInputs(lastFrame.recordedTicks))
  const { state } = lastFrame.player
  const playedProfile = playtest.trailSession?.scene.simulation.profile ?? activeProfile
  if (!isSameRunResult(run, { outcome: state.outcome, end: getFeetCell(simulation, state) }))
    throw new InputError(
      playedProfile.id === activeProfile.id
        ? 'This run no longer ends as it did, because the level or the profile changed. Play it again.'
        : `This run was played with “${playedProfile.name}”, and ends differently with the level’s “${activeProfile.name}”. Play it again.`,
    )

  if (playtest.mode === 'play' && run.outcome === 'playing') playtest.isPaused = true
  const isTaken = (name: string) => document.level.runs.some((other) => other.name === name.trim())
  const seconds = (lastFrame.recordedTicks / simulation.tickRate).toFixed(1)
  const name = await promptText({
    title: 'Save the run',
    message: `This run ${describeRunResult(run)} after ${seconds} s. It is kept with the level, and foothold check fails if it ever ends differently.`,
    label: 'Name',
    value: findUnusedName((number) => `Run ${number}`, isTaken, document.level.runs.length + 1),
    action: 'Save run',
    validate: (text) => (!text.trim() ? 'A run needs a name.' : isTaken(text) ? 'Another run has this name.' : null),
  })
  if (name === null) return
  document.setFields({ runs: [...document.level.runs, { ...run, name: name.trim() }] }, 'Save run')
  showToast(`Added “${name.trim()}” to the level’s runs.`, { kind: 'success' })
}

export function deleteRun(run: SavedRun): void {
  const document = useDocuments().activeDocument
  document?.setFields({ runs: document.level.runs.filter((other) => other !== run) }, 'Delete run')
}

/** Sets the expected result of `run` to `outcome` and `end`. */
export function acceptRun(run: SavedRun, { outcome, end }: Pick<SavedRun, 'outcome' | 'end'>): void {
  const document = useDocuments().activeDocument
  document?.setFields(
    { runs: document.level.runs.map((other) => (other === run ? { ...run, outcome, end } : other)) },
    'Update run',
  )
}
