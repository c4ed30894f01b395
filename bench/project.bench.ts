import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { getLevelCanvas } from '../e2e/support/canvas'
import { measureLatency, measureMedianTime, measureCliTime, runWithEditor, Workspace, type Benchmark } from './support'
import { createCourseLevel, STOREY_HEIGHT } from './support/levels'

const LEVEL_COUNT = 200

export default (async (report) => {
  const levels = Array.from({ length: LEVEL_COUNT }, (_, index) => [
    `stage-${index + 1}.level.json`,
    formatLevelFile(createCourseLevel(200, STOREY_HEIGHT, index + 1)),
  ])
  const files = Object.fromEntries(levels)
  const note = `${LEVEL_COUNT} levels of 200 × ${STOREY_HEIGHT}`

  const workspace = new Workspace({ files })
  try {
    for (const flags of [[], ['--goal-only']])
      report({
        name: ['check', ...flags].join(' '),
        value: await measureCliTime(['check', workspace.projectDirectory, '--json', ...flags], 1),
        note,
      })
  } finally {
    workspace.remove()
  }

  await runWithEditor({ files, open: null }, async (editor) => {
    const { page } = editor
    const rows = page.getByRole('list', { name: 'Levels', exact: true })
    await editor.answerDialog('.')
    const openProject = async () => {
      await editor.runMenuCommand('file.openProject')
      await getLevelCanvas(page).waitFor()
    }
    report({ name: 'open in the window', value: await measureMedianTime(openProject, 1), note })
    const clickLevel = () => rows.getByText('stage-7', { exact: true }).click()
    const value = await measureLatency(page, clickLevel, '[role=tab][aria-label="stage-7"]')
    report({ name: 'go to another level while they are checked', value, note })
  })
}) satisfies Benchmark
