import { spawnSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { test } from '@playwright/test'
import { createGameFiles, createLevelScene, TEMPLATE_SCRIPT } from '../../shared/formats/testing/sample-game'
import { CLI_PATH, expect, Workspace } from '../support'
import { launchBrowser } from '../support/browser'

const CI_ARGUMENTS = ['check', '.', '--reporter', 'github', '--report', 'foothold.html']

let workspace: Workspace

test.skip(spawnSync('which', ['chromium']).status !== 0, 'Chromium is not installed')
test.afterEach(() => workspace.remove())

function runCiStep() {
  const directory = workspace.projectDirectory
  const env = { ...workspace.env, GITHUB_WORKSPACE: directory }
  return spawnSync(process.execPath, [CLI_PATH, ...CI_ARGUMENTS], { cwd: directory, env, encoding: 'utf8' })
}

test('check in a game’s CI fails a weaker jump, and its report shows the broken level', async () => {
  const meadowScene = createLevelScene().replace('Vector2(168, 56)', 'Vector2(56, 56)')
  workspace = new Workspace({ files: createGameFiles({ 'levels/meadow.tscn': meadowScene }) })
  const firstRun = runCiStep()
  expect(firstRun.status).toBe(0)
  expect(firstRun.stdout).not.toContain('::error')

  workspace.writeFile('hero.gd', TEMPLATE_SCRIPT.replace('-300.0', '-100.0'))
  const { status, stdout } = runCiStep()
  expect(status).toBe(1)
  const goalLine =
    workspace
      .readFile('levels/cave.tscn')
      .split('\n')
      .findIndex((line) => line.includes('"Goal"')) + 1
  expect(stdout).toContain(`file=levels/cave.tscn,line=${goalLine}::The goal is unreachable`)

  const browser = await launchBrowser()
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
    const requestedUrls: string[] = []
    page.on('request', (request) => requestedUrls.push(request.url()))
    const reportUrl = pathToFileURL(workspace.resolvePath('foothold.html')).href
    await page.goto(reportUrl)
    await page.screenshot({ path: test.info().outputPath('report.png') })
    await expect(page.getByRole('heading', { level: 1 })).toContainText('1 of 2 levels passed')
    const links = page.getByRole('navigation').getByRole('link')
    await expect(links).toHaveText([/cave\.tscn.*The goal is unreachable/, /meadow\.tscn.*reachable/])

    await links.first().click()
    const section = page.locator(':target')
    await expect(section.getByRole('listitem').first()).toContainText(`levels/cave.tscn:${goalLine}`)
    await expect(section).toContainText(/jumps 0\.3\d* tiles high/)
    await expect(section.getByRole('img')).toBeInViewport()
    expect(await section.getByRole('img').evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0)
    expect(requestedUrls.filter((url) => !url.startsWith('data:'))).toEqual([reportUrl])
  } finally {
    await browser.close()
  }
})
