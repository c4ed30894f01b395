import { existsSync } from 'node:fs'
import type { GameSession, ProgressListener } from '@shared/engine/game-session'
import { recordGame } from '@shared/engine/record/record-game'
import { getRecordingPath } from '@shared/formats/godot/recording/recording-file'
import { join, relative } from '@shared/paths'
import { createDiskSource, printNote } from '../files/load'
import { writeFiles } from '../files/write-files'

/** Records each of `levelPaths`, and writes the recordings. A level that cannot be recorded is reported and left out. */
export async function recordLevels(
  session: GameSession,
  root: string,
  levelPaths: string[],
  reportProgress: ProgressListener,
): Promise<void> {
  const job = { session, directory: root, createSource: createDiskSource }
  for await (const { scenePath, summary, file } of recordGame(job, levelPaths, reportProgress)) {
    reportProgress({ message: '' })
    printNote(`${file ? 'Recorded' : 'Could not record'} ${scenePath}: ${summary}`)
    const name = getRecordingPath(scenePath)
    if (file && (!file.isEmpty || existsSync(join(root, name))))
      await writeFiles(relative('.', root) || '.', [{ name, content: file.content }], true)
  }
}
