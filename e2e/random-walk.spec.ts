import type { Locator } from '@playwright/test'
import { SeededRandom } from '../shared/testing/seeded-random'
import { expect, test, type EditorDriver } from './support'
import { clickCell, getLevelCanvas } from './support/canvas'
import { getNumberField, getSection, showPanel } from './support/feel-panel'
import { WalkModel } from './support/walk-model'
import {
  ENTITIES,
  extractFieldValues,
  LEVEL_NAMES,
  ORIGINAL_FILES,
  PROFILE_IDS,
  readProjectFiles,
} from './support/walk-project'

/** For other walks: FOOTHOLD_WALK_SEEDS=2,3 FOOTHOLD_WALK_STEPS=200 npx playwright test random-walk */
const SEEDS = (process.env.FOOTHOLD_WALK_SEEDS ?? '1').split(',').map(Number)
const STEP_COUNT = Number(process.env.FOOTHOLD_WALK_STEPS ?? 60)

interface EditableField {
  /** Its key in the model. */
  key: string
  locator: Locator
  sampleTexts: string[]
}

/** Performs each action in the window, and in the model of what the window should do. */
class RandomWalkDriver {
  readonly model = new WalkModel(extractFieldValues(ORIGINAL_FILES))
  private level = LEVEL_NAMES[0]
  private panel = 'Level'
  private entity: (typeof ENTITIES)[number] | null = null
  /** Text that was typed and is still in the focused field. */
  private draft: { key: string; text: string } | null = null
  private savedValues = this.model.values

  constructor(
    private readonly editor: EditorDriver,
    private readonly random: SeededRandom,
  ) {}

  pickRandom<Item>(items: readonly Item[]): Item {
    return this.random.pickItem(...items)
  }

  private listFields(): EditableField[] {
    const { page } = this.editor
    const { level, entity } = this
    const profile = this.model.values[`${level} profile`]
    const createTextField = (name: string, label: string) => ({
      key: `${level} ${name}`,
      locator: page.getByRole('textbox', { name: label, exact: true }),
      sampleTexts: ['hi', 'yo', 'b 2'],
    })
    if (this.panel === 'Feel')
      return [
        {
          key: `${profile} jumpHeight`,
          locator: getNumberField(page, 'Jump height'),
          sampleTexts: ['2.7', '3.5', '4'],
        },
        { key: `${profile} topSpeed`, locator: getNumberField(page, 'Top speed'), sampleTexts: ['6', '9', '7.5'] },
      ]
    if (entity?.kind === 'note') return [createTextField(`text${entity.x}`, 'Note text')]
    if (entity)
      return [createTextField(`text${entity.x}`, 'Entity name'), createTextField(`property${entity.x}`, 'Value of key')]
    return [
      createTextField('title', 'Level title'),
      { key: `${level} width`, locator: getNumberField(page, 'Level width'), sampleTexts: ['16', '20', '23'] },
    ]
  }

  private commitDraft(): void {
    if (this.draft) this.model.setValue(this.level, this.draft.key, this.draft.text)
    this.draft = null
  }

  async expectFieldValues(): Promise<void> {
    for (const { key, locator } of this.listFields())
      await expect(locator, key).toHaveValue(this.draft?.key === key ? this.draft.text : this.model.values[key])
  }

  async typeText(): Promise<void> {
    const { key, locator, sampleTexts } = this.pickRandom(this.listFields())
    // A note's draft may be applied before it ends, so retyping within one draft has no single expected history.
    if (this.draft?.key === key) await this.pressKey('Tab')
    this.commitDraft()
    await locator.click({ force: true })
    const text = this.pickRandom(sampleTexts.filter((sample) => sample !== this.model.values[key]))
    await this.editor.page.keyboard.press('Control+a')
    await this.editor.page.keyboard.type(text)
    this.draft = { key, text }
  }

  async pressKey(key: 'Tab' | 'Enter'): Promise<void> {
    if (!this.draft) return
    await this.editor.page.keyboard.press(this.hasNoteDraft() ? 'Tab' : key)
    this.commitDraft()
  }

  private hasNoteDraft(): boolean {
    return this.draft !== null && this.panel === 'Level' && this.entity?.kind === 'note'
  }

  async clickEntity(): Promise<void> {
    this.commitDraft()
    this.entity = this.pickRandom(ENTITIES)
    this.panel = 'Level'
    await clickCell(this.editor.page, this.entity.x, this.entity.y)
  }

  async switchPanel(): Promise<void> {
    this.commitDraft()
    this.panel = this.panel === 'Feel' ? 'Level' : 'Feel'
    await showPanel(this.editor.page, this.panel)
  }

  async switchLevel(): Promise<void> {
    const { page } = this.editor
    this.commitDraft()
    this.level = LEVEL_NAMES.find((name) => name !== this.level)!
    this.entity = null
    const tab = page.getByRole('tablist', { name: 'Open levels' }).getByRole('tab').nth(LEVEL_NAMES.indexOf(this.level))
    if (this.pickRandom([true, false])) await tab.click({ force: true, position: { x: 12, y: 12 } })
    else await this.editor.runMenuCommand('view.nextTab')
    await expect(tab).toHaveAttribute('aria-selected', 'true')
  }

  async switchProfile(): Promise<void> {
    this.commitDraft()
    const profile = this.pickRandom(PROFILE_IDS)
    this.model.setValue(this.level, `${this.level} profile`, profile)
    await getSection(this.editor.page, 'Profiles').getByText(profile, { exact: true }).click({ force: true })
  }

  async undo(input = this.pickRandom(['key', 'button'])): Promise<void> {
    const { page } = this.editor
    if (input === 'key' && this.draft && !this.hasNoteDraft()) this.draft = null
    else {
      // The button is disabled until there is a step.
      if (input === 'button' && !this.model.getHistory(this.level).undoStack.length) return
      this.commitDraft()
      this.model.undo(this.level)
    }
    if (input === 'key') await page.keyboard.press('Control+z')
    else await page.getByRole('button', { name: /^Undo/ }).click()
  }

  async redo(): Promise<void> {
    if (this.draft) return this.pressKey('Enter')
    this.model.redo(this.level)
    await this.editor.page.keyboard.press('Control+Shift+z')
  }

  /** Reloads the level from its file, which is an undo step. */
  async reloadLevel(): Promise<void> {
    const { values } = this.model
    const savedEntries = Object.entries(this.savedValues).filter(([key]) => key.startsWith(`${this.level} `))
    if (savedEntries.every(([key, value]) => values[key] === value)) return
    this.commitDraft()
    this.model.addStep(this.level, Object.fromEntries(savedEntries))
    await this.editor.runMenuCommand('file.revert')
    await expect(this.editor.page).not.toHaveTitle(/•/)
  }

  /** Checks that the files hold the model's values, and that files without edits are byte-identical. */
  async saveAll(): Promise<void> {
    this.commitDraft()
    await this.editor.runMenuCommand('file.saveAll')
    await expect(async () => {
      const files = readProjectFiles(this.editor)
      expect(Object.keys(files).sort()).toEqual(Object.keys(ORIGINAL_FILES).sort())
      expect(extractFieldValues(files)).toEqual(this.model.values)
      for (const [name, text] of Object.entries(files))
        if (!this.model.editedFiles.has(name.split('.')[0])) expect(text, name).toBe(ORIGINAL_FILES[name])
    }).toPass({ timeout: 15_000 })
    await expect(this.editor.page.getByLabel(/unsaved/)).toHaveCount(0)
    this.savedValues = this.model.values
  }

  /** Empties one stack of each level's history. */
  async drainHistories(stack: 'undoStack' | 'redoStack'): Promise<void> {
    for (let index = 0; index < LEVEL_NAMES.length; index++) {
      await this.switchLevel()
      while (this.model.getHistory(this.level)[stack].length)
        await (stack === 'undoStack' ? this.undo('key') : this.redo())
      await expect(
        this.editor.page.getByRole('button', { name: stack === 'undoStack' ? /^Undo/ : /^Redo/ }),
      ).toBeDisabled()
    }
  }

  /** Restarts the application with a draft in a field. */
  async restartWithDraft(): Promise<void> {
    await this.typeText()
    this.commitDraft()
    await this.editor.quit()
    await this.editor.start()
    await expect(this.editor.page.getByText('Your unsaved work is back')).toBeVisible()
  }
}

const ACTIONS: [name: string, weight: number, runAction: (driver: RandomWalkDriver) => Promise<void>][] = [
  ['type', 9, (driver) => driver.typeText()],
  ['press a key', 1, (driver) => driver.pressKey(driver.pickRandom(['Tab', 'Enter']))],
  ['click an entity', 2, (driver) => driver.clickEntity()],
  ['switch panel', 3, (driver) => driver.switchPanel()],
  ['switch level', 3, (driver) => driver.switchLevel()],
  ['switch profile', 2, (driver) => driver.switchProfile()],
  ['undo', 4, (driver) => driver.undo()],
  ['redo', 2, (driver) => driver.redo()],
  ['reload', 1, (driver) => driver.reloadLevel()],
  ['save', 1, (driver) => driver.saveAll()],
]
const WEIGHTED_ACTIONS = ACTIONS.flatMap((action) => Array<typeof action>(action[1]).fill(action))

for (const seed of SEEDS)
  test(`random walk ${seed}: edits reach only their targets, and undo restores the files`, async ({ launch }) => {
    test.setTimeout(60_000 + 1000 * STEP_COUNT)
    const editor = await launch({ files: ORIGINAL_FILES, open: 'a.level.json', settings: { panel: 'level' } })
    await expect(editor.page).toHaveTitle(/^a /)
    await editor.page.getByRole('navigation').getByText('b', { exact: true }).click()
    await expect(editor.page).toHaveTitle(/^b /)
    await editor.runMenuCommand('view.nextTab')
    await expect(editor.page).toHaveTitle(/^a /)
    await getLevelCanvas(editor.page).press('r')

    const driver = new RandomWalkDriver(editor, new SeededRandom(seed))
    for (let index = 0; index < STEP_COUNT; index++) {
      const [name, , runAction] = driver.pickRandom(WEIGHTED_ACTIONS)
      await test.step(`${index}: ${name}`, async () => {
        await runAction(driver)
        await driver.expectFieldValues()
      })
    }
    await driver.saveAll()
    expect(readProjectFiles(editor)).not.toEqual(ORIGINAL_FILES)

    await driver.drainHistories('undoStack')
    await driver.saveAll()
    expect(readProjectFiles(editor)).toEqual(ORIGINAL_FILES)

    await driver.drainHistories('redoStack')
    await driver.restartWithDraft()
    await driver.saveAll()
  })
