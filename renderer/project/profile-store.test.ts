import { Cell } from '@shared/level/cells'
import { createLevel } from '@shared/level/level'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues } from '@shared/physics/profile'
import { createPinia, setActivePinia } from 'pinia'
import { beforeEach, expect, test, vi } from 'vitest'
import { useDocuments } from './document-store'
import { useProfiles } from './profile-store'

vi.mock('@renderer/workbench/pending-input')
vi.mock('@renderer/host', () => ({ host: { on() {} } }))
beforeEach(() => void setActivePinia(createPinia()))

const openDocument = (profile = 'modern') => useDocuments().addTab(createLevel(8, 8, { profile })).document
const tuneProfile = (values, mergeKey?) =>
  useProfiles().changeActiveProfile(updateProfileValues(useProfiles().activeProfile, values), { mergeKey })
const presetValues = findPreset('modern').values

test('dragging a preset creates one project profile in one undo step', () => {
  const document = openDocument()
  const profiles = useProfiles()
  for (const coyoteTicks of [11, 12, 13]) tuneProfile({ coyoteTicks }, 'drag')
  expect(document.level.profile).toBe('my-modern')
  expect(profiles.activeProfile).toMatchObject({ name: 'My Modern', values: { coyoteTicks: 13 } })
  expect(profiles.findProfile('modern').values).toBe(presetValues)

  document.undo()
  expect([document.level.profile, document.undoLabel, profiles.projectProfiles]).toEqual(['modern', null, []])
  document.redo()
  expect(profiles.activeProfile.values.coyoteTicks).toBe(13)
})

test('undo reverts painting and tuning in reverse chronological order', () => {
  const document = openDocument()
  const getState = () => [useProfiles().activeProfile.values.coyoteTicks, document.level.cells[0]]
  tuneProfile({ coyoteTicks: 11 }, 'drag')
  document.paintCells({ x: 0, y: 0, width: 1, height: 1 }, Cell.solid, 'Paint')
  tuneProfile({ coyoteTicks: 12 }, 'drag')
  const states = [getState()]
  for (let undoCount = 0; undoCount < 3; undoCount++) {
    document.undo()
    states.push(getState())
  }
  expect(states).toEqual([
    [12, Cell.solid],
    [11, Cell.solid],
    [11, Cell.empty],
    [presetValues.coyoteTicks, Cell.empty],
  ])
})

test('undo in one level preserves later tuning from another level', () => {
  const firstDocument = openDocument()
  tuneProfile({ coyoteTicks: 11 })
  openDocument('my-modern')
  tuneProfile({ jumpHeight: 2.125 })
  firstDocument.undo()
  expect(useProfiles().activeProfile.values).toMatchObject({ coyoteTicks: presetValues.coyoteTicks, jumpHeight: 2.125 })
})

test('changes to one constant from two levels can be undone in either order', () => {
  const firstDocument = openDocument()
  tuneProfile({ jumpHeight: 3 })
  const { activeProfile: initial } = useProfiles()
  tuneProfile({ jumpHeight: 4 })
  const secondDocument = openDocument('my-modern')
  tuneProfile({ jumpHeight: 5 })
  const getHeight = () => useProfiles().activeProfile.values.jumpHeight
  firstDocument.undo()
  expect(getHeight()).toBe(5)
  secondDocument.undo()
  expect(useProfiles().activeProfile).toBe(initial)
  secondDocument.redo()
  firstDocument.redo()
  expect(getHeight()).toBe(4)
  firstDocument.undo()
  expect(getHeight()).toBe(5)
})

test('undo keeps a change that is in no history, such as a rename', () => {
  const document = openDocument()
  tuneProfile({ jumpHeight: 3 })
  tuneProfile({ jumpHeight: 4 })
  const [entry] = useProfiles().projectProfiles
  entry.profile = { ...entry.profile, name: 'Hero' }
  document.undo()
  expect(entry.profile).toMatchObject({ name: 'Hero', values: { jumpHeight: 3 } })
})

test('a copy of a preset is removed when its creation and its last use are both undone', () => {
  const profiles = useProfiles()
  const firstDocument = openDocument()
  tuneProfile({ jumpHeight: 3 })
  const secondDocument = openDocument()
  profiles.assignProfile('my-modern')
  firstDocument.undo()
  expect(profiles.activeProfile.id).toBe('my-modern')
  secondDocument.undo()
  expect(profiles.projectProfiles).toEqual([])
  secondDocument.redo()
  firstDocument.redo()
  expect(profiles.activeProfile).toMatchObject({ id: 'my-modern', values: { jumpHeight: 3 } })
  secondDocument.undo()
  expect(profiles.projectProfiles).toHaveLength(1)
})

test('a second copy of a preset gets a unique id and name', () => {
  openDocument()
  tuneProfile({ coyoteTicks: 11 })
  openDocument()
  tuneProfile({ coyoteTicks: 12 })
  const { projectProfiles } = useProfiles()
  expect(projectProfiles.map(({ profile }) => [profile.id, profile.name, profile.values.coyoteTicks])).toEqual([
    ['my-modern', 'My Modern', 11],
    ['my-modern-2', 'My Modern 2', 12],
  ])
})

test('redo restores a level’s tuning, even if another level has tuned the same preset since', () => {
  const firstDocument = openDocument()
  tuneProfile({ coyoteTicks: 11 })
  firstDocument.undo()
  tuneProfile({ coyoteTicks: 12 })
  expect(firstDocument.level.profile).toBe('my-modern')
  firstDocument.undo()
  const secondDocument = openDocument()
  tuneProfile({ coyoteTicks: 13 })
  firstDocument.redo()
  expect(
    [firstDocument, secondDocument].map(({ level }) => useProfiles().getLevelProfile(level).values.coyoteTicks),
  ).toEqual([12, 13])
})
