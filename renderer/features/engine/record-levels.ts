import type { RecordedLevel } from '@shared/engine/record/record-game'
import { getRecordingPath } from '@shared/formats/godot/recording/recording-file'
import { join } from 'pathe'
import { host } from '@renderer/host'
import { readFileIfExists } from '@renderer/project/disk'
import { useGame } from '@renderer/project/game-store'
import { useProject } from '@renderer/project/project-store'
import { promptChoice, showToast } from '@renderer/workbench/notifications'
import { useEngineStore } from './engine-store'

async function saveRecording(directory: string, { scenePath, file }: RecordedLevel): Promise<void> {
  const path = join(directory, getRecordingPath(scenePath))
  const existingFile = await readFileIfExists(path)
  if (file && (existingFile || !file.isEmpty))
    await host.saveFile({ path, content: file.content, baseHash: null, overwrite: true })
}

/** Records the scenes `scenePaths` of the open game, and reports the outcome. The levels then reload by themselves. */
export async function recordLevels(scenePaths: readonly string[]): Promise<void> {
  const { directory } = useGame().game!
  const title = scenePaths.length === 1 ? 'Recording the level' : 'Recording the levels'
  const levels = await useEngineStore().runJob({ title }, async (session, reportProgress, signal) => {
    const { recordGame } = await import('@shared/engine/record/record-game')
    const job = { session, directory, createSource: useProject().createSource }
    const recordedLevels: RecordedLevel[] = []
    for await (const level of recordGame(job, scenePaths, reportProgress)) {
      signal.throwIfAborted()
      await saveRecording(directory, level)
      recordedLevels.push(level)
    }
    return recordedLevels
  })
  if (!levels) return
  const lines = levels.map(
    ({ scenePath, summary, file }) => `${file ? 'Recorded' : 'Could not record'} ${scenePath}: ${summary}`,
  )
  if (levels.length === 1 && levels[0].file) showToast(lines[0], { kind: 'success' })
  else await promptChoice({ title, details: lines, choices: [], cancel: 'Close' })
}
