import { basename, normalize } from '@shared/paths'
import { formatNumber } from '@shared/feel/number-format'
import { alignRecordedJump, fitProfile } from '@shared/feel/trace/fit'
import { readTrace } from '@shared/feel/trace/read-trace'
import {
  findBestJumpIndex,
  inferTraceInterpretation,
  listTraceNotes,
  createRecording,
} from '@shared/feel/trace/recording'
import { compareJump, formatDifferenceRows } from '@shared/feel/trace/normalised-jump'
import { getParameterUnit, type Profile } from '@shared/physics/profile'
import { printNote, parseFile } from '../files/load'
import { formatTable } from './table'

/** Compares the best jump in the recording at `tracePath` with that of `profile`, and fits the parameters to it. */
export function compareTrace(profile: Profile, tracePath: string) {
  return parseFile(normalize(tracePath), (text) => {
    const trace = readTrace(text)
    const reading = inferTraceInterpretation(trace, profile)
    const recording = createRecording(trace, reading)
    const index = findBestJumpIndex(recording)
    listTraceNotes(trace, recording, profile).forEach(printNote)
    printNote(
      `Using jump ${index + 1} of ${recording.jumps.length}, with y ${reading.yUp ? 'up' : 'down'} and a tile of ${reading.tile}.`,
    )
    const normalisedJump = alignRecordedJump(profile, recording, index)
    const difference = compareJump(normalisedJump, profile)
    const fit = fitProfile(profile, recording, { index, source: basename(tracePath) })
    const fitted = Object.fromEntries(fit.fittedNames.map((name) => [name, fit.profile.values[name]]))
    const sections = [
      formatTable(['Recorded jump', 'Game', 'Profile', 'Difference'], formatDifferenceRows(normalisedJump, difference)),
      formatTable(
        ['Constant', 'Now', 'Fitted'],
        fit.fittedNames.map((name) => [
          `${name} (${getParameterUnit(profile, name)})`,
          ...[profile, fit.profile].map(({ values }) => formatNumber(Number(values[name]), 6)),
        ]),
      ),
    ]
    return {
      sections,
      measurements: { typicalGapTiles: difference.rmsError, worstGapTiles: difference.maxError, fitted },
    }
  })
}
