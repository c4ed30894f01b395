import { test as base, expect } from '@playwright/test'
import { EditorDriver, Workspace, type LaunchOptions } from './editor'

export { expect, EditorDriver, Workspace }
export { CLI_PATH, REPOSITORY_ROOT } from './runtime'

export const test = base.extend<{ launch(options?: LaunchOptions): Promise<EditorDriver> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async launch({}, use, testInfo) {
    const reason = process.env.FOOTHOLD_TEST_NO_WINDOW
    base.skip(Boolean(reason), reason)
    const editors: EditorDriver[] = []
    await use((options) => {
      editors.push(new EditorDriver(new Workspace(options)))
      return editors.at(-1)!.start(options)
    })
    for (const editor of editors) {
      if (testInfo.errors.length > 0)
        await editor.page?.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 3000 }).catch(() => {})
      await editor.dispose()
    }
    expect(
      editors.flatMap((editor) => editor.errors),
      'errors in the page',
    ).toEqual([])
  },
})
