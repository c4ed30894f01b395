import { attachFilePath } from '@shared/errors'
import { alignRecordedJump, fitProfile } from '@shared/feel/trace/fit'
import { readTrace, type PositionTrace } from '@shared/feel/trace/read-trace'
import {
  findBestJumpIndex,
  inferTraceInterpretation,
  listTraceNotes,
  createRecording,
  type TraceInterpretation,
  type TraceRecording,
} from '@shared/feel/trace/recording'
import { compareJump, type NormalisedJump } from '@shared/feel/trace/normalised-jump'
import { decodeText } from '@shared/formats/common/source'
import { basename } from 'pathe'
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { host } from '@renderer/host'
import { showToast } from '@renderer/workbench/notifications'
import { catchInputError, useFeel } from './feel-store'
import { useProfiles } from '@renderer/project/profile-store'

interface LoadedTrace {
  name: string
  trace: PositionTrace
  interpretation: TraceInterpretation
  recording: TraceRecording
  /** The index of `jump` in `recording.jumps`. */
  jumpIndex: number
  jump: NormalisedJump
  notes: string[]
}

/** A position trace recorded in the user's game, and its difference from the active profile. */
export const useTrace = defineStore('trace', () => {
  const profiles = useProfiles()
  const feel = useFeel()
  const loadedTrace = shallowRef<LoadedTrace | null>(null)
  const difference = computed(
    () =>
      loadedTrace.value &&
      feel.measurements &&
      compareJump(loadedTrace.value.jump, profiles.activeProfile, feel.conditions),
  )

  function setTrace(
    name: string,
    trace: PositionTrace,
    interpretation: TraceInterpretation,
    selectedIndex?: number,
  ): void {
    const recording = createRecording(trace, interpretation)
    const jumpIndex = selectedIndex ?? findBestJumpIndex(recording)
    const jump = alignRecordedJump(profiles.activeProfile, recording, jumpIndex, feel.conditions)
    loadedTrace.value = {
      name,
      trace,
      interpretation,
      recording,
      jumpIndex,
      jump,
      notes: listTraceNotes(trace, recording, profiles.activeProfile),
    }
  }

  async function loadTrace(): Promise<void> {
    const path = await host.pickFile({ kind: 'trace', title: 'Load recorded positions' })
    if (!path) return
    const { bytes } = await host.readFile({ path })
    try {
      const trace = readTrace(decodeText(bytes))
      setTrace(basename(path), trace, inferTraceInterpretation(trace, profiles.activeProfile, feel.cellSize))
    } catch (error) {
      throw attachFilePath(basename(path), error)
    }
  }

  /** Applies `changes` to the interpretation, and selects jump `index`, or the best jump if that is undefined. */
  function adjustInterpretation(changes: Partial<TraceInterpretation>, index?: number): void {
    if (!loadedTrace.value) return
    const { name, trace, interpretation } = loadedTrace.value
    const { errorMessage } = catchInputError(() => setTrace(name, trace, { ...interpretation, ...changes }, index))
    if (errorMessage) showToast(`Read that way, ${errorMessage}`, { kind: 'warning' })
  }

  function fitActiveProfile(): void {
    if (!loadedTrace.value) return
    const { name: source, recording, jumpIndex } = loadedTrace.value
    let fittedNames: string[] = []
    const wasApplied = feel.tuneProfile('Fit to recording', (profile) => {
      const result = fitProfile(profile, recording, { ...feel.conditions, index: jumpIndex, source })
      fittedNames = result.fittedNames
      return result.profile
    })
    if (wasApplied) showToast(`Fitted ${fittedNames.join(', ')}.`, { kind: 'success' })
  }

  return { loadedTrace, difference, loadTrace, adjustInterpretation, fitActiveProfile }
})
