import { InputError } from '../../errors'
import { GODOT_PROJECT_FILE } from '../../formats/common/source'
import { GameFiles } from '../../formats/godot-game/game-files'
import { formatRecordingFile, isEmptyRecording } from '../../formats/godot/recording/recording-file'
import { join } from '../../paths'
import type { ProgressListener } from '../game-session'
import { PLAYER_WAIT_SECONDS } from '../observation'
import { describeRecording } from './describe-recording'
import { recordLevel, type RecordingJob } from './record-level'

export interface RecordedLevel {
  scenePath: string
  /** What was recorded, or else why it failed. */
  summary: string
  /** Undefined if it failed. An empty recording need only be written to replace an earlier one. */
  file?: { content: string; isEmpty: boolean }
}

/** Records each of `scenePaths` in turn. */
export async function* recordGame(
  job: Omit<RecordingJob, 'files'>,
  scenePaths: readonly string[],
  onProgress: ProgressListener,
): AsyncGenerator<RecordedLevel> {
  const files = await GameFiles.load(job.directory, job.createSource(join(job.directory, GODOT_PROJECT_FILE)))
  for (const [index, scenePath] of scenePaths.entries()) {
    const reportFraction = (fraction: number) =>
      onProgress({ message: `Recording ${scenePath}`, fraction: (index + fraction) / scenePaths.length })
    reportFraction(0)
    try {
      const { recording, hasPlayer } = await recordLevel({ ...job, files }, scenePath, reportFraction)
      const file = { content: formatRecordingFile(recording), isEmpty: isEmptyRecording(recording) }
      const playerNote = hasPlayer
        ? ''
        : `; no player appeared in ${PLAYER_WAIT_SECONDS} s, so the start was not recorded`
      yield { scenePath, summary: describeRecording(recording) + playerNote, file }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      yield { scenePath, summary: error.message }
    }
  }
}
