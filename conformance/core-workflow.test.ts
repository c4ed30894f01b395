import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { parseTextLevel } from '@shared/formats/text/text-level'
import { runWithEditor } from '../bench/support'
import { SHARED_DIRECTORY } from '../e2e/support/runtime'
import { runCoreWorkflow } from '../e2e/support/core-workflow'

test("the core workflow, on a shipped game's level", async () => {
  const file = 'side-1-1.txt'
  const text = readFileSync(join(SHARED_DIRECTORY, 'corpus/vglc', file), 'utf8')
  const { x, y } = parseTextLevel(text).entities.findLast(({ kind }) => kind === 'goal')
  const size = { width: 1600, height: 900 }
  await runWithEditor({ files: { [file]: text }, open: file, size }, (editor) =>
    runCoreWorkflow(editor, {
      file,
      goal: [x, y],
      wall: [
        [8, 2],
        [8, 12],
      ],
      cellBeyondWall: [32, 12],
    }),
  )
})
