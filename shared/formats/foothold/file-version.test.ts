import { describe, expect, test } from 'vitest'
import { applyLevelPatch } from '../../editing/level-patch'
import { parseStamp } from '../../editing/stamp'
import { Cell } from '../../level/cells'
import { createLevel, type Level } from '../../level/level'
import { buildProfile } from '../../physics/profile'
import { formatLevelFile, parseLevelFile } from './level-file'
import { formatProfileFile, parseProfileFile } from './profile-file'
import { createProjectSettings, formatProjectFile, parseProjectFile, type ProjectSettings } from './project-file'
import levelSample from './samples/version-1.level.json?raw'
import projectSample from './samples/version-1.foothold.json?raw'

const getVersion = (text: string): number => JSON.parse(text).version
const createLevelText = (fields: object) =>
  JSON.stringify({ version: 2, width: 2, height: 1, cells: ['..'], ...fields })
const BOX = { x: 0, y: 0, width: 1, height: 1 }

describe('a level', () => {
  test('of version 1, which is also the form of recovery copies and history, is saved unchanged', () => {
    expect(formatLevelFile(parseLevelFile(levelSample))).toBe(levelSample)
  })

  test('takes the grid values of a version 1 recovery patch', () => {
    const level = createLevel(2, 1)
    const region = { ...BOX, width: 2 }
    applyLevelPatch(level, JSON.stringify({ region, entities: [], grids: [{ places: region, rows: ['1 8'] }] }))
    expect([...level.cells]).toEqual([Cell.solid, Cell.hurt])
  })

  test.each<[string, Partial<Level>]>([
    ['a left conveyor', { cells: Uint8Array.of(Cell.conveyorLeft) }],
    ['a right conveyor', { cells: Uint8Array.of(Cell.conveyorRight) }],
    ['ice', { cells: Uint8Array.of(Cell.ice) }],
    ['a setting', { settings: { iceTraction: 0.5 } }],
    ['a hitbox', { entities: [{ kind: 'goal', x: 0, y: 0, hitbox: { inner: BOX, outer: BOX } }] }],
    ['a key', { entities: [{ kind: 'key', x: 0, y: 0, color: 'blue' }] }],
    ['an ability', { entities: [{ kind: 'ability', x: 0, y: 0, text: 'Dash', values: { dashes: 1 } }] }],
    ['a goal that needs coins', { entities: [{ kind: 'goal', x: 0, y: 0, requiredCoins: 'all' }] }],
    ['a mark that requires an item', { marks: [{ ...BOX, requires: 'Dash' }] }],
    ['an unmodelled kind', { unmodelled: [{ ...BOX, type: 'saw', treatedAs: null, kind: 'hazard' }] }],
  ])('with %s is written as version 2, and read back', (_, fields) => {
    const level = createLevel(1, 1, fields)
    expect(getVersion(formatLevelFile(level))).toBe(2)
    expect(parseLevelFile(formatLevelFile(level))).toEqual(level)
  })

  test('that needs nothing of version 2 is written as version 1', () => {
    expect(getVersion(formatLevelFile(parseLevelFile(createLevelText({ settings: {}, shapes: undefined }))))).toBe(1)
  })

  test.each<[object, RegExp]>([
    [{ entities: [{ kind: 'goal', x: 0, y: 0, requiredCoins: 'most' }] }, /requiredCoins.*a whole number or "all"/],
    [{ entities: [{ kind: 'ability', x: 0, y: 0, values: { airJumps: [1] } }] }, /airJumps/],
    [{ entities: [{ kind: 'teleporter', x: 0, y: 0, to: { x: 1 } }] }, /to\.y/],
    [{ entities: [{ kind: 'lever', x: 0, y: 0 }] }, /kind/],
    [{ settings: { conveyorSpeed: 0 } }, /conveyorSpeed/],
    [{ settings: { conveyerSpeed: 2 } }, /conveyerSpeed/],
  ])('with %j is refused', (fields, expectedMessage) => {
    expect(() => parseLevelFile(createLevelText(fields))).toThrow(expectedMessage)
  })

  test('that states version 1 but has conveyors uses its settings', () => {
    const level = parseLevelFile(createLevelText({ version: 1, cells: ['>>'], settings: { conveyorSpeed: 5 } }))
    expect(level.settings).toEqual({ conveyorSpeed: 5 })
  })

  test('gives no meaning to the custom fields of a version 1 goal or mark, and saves them unchanged', () => {
    const entities = [
      { kind: 'goal', x: 0, y: 0, requiredCoins: 3, requiredCoinsVersion1: 4, requiredKey: [1] },
      { kind: 'coin', x: 1, y: 0, color: 7, to: 'bank' },
    ]
    const marks = [{ ...BOX, requires: { boots: true } }]
    const level = parseLevelFile(createLevelText({ version: 1, entities, marks }))
    expect([level.entities[0].requiredCoins, level.entities[0].requiredKey, level.marks[0].requires]).toEqual([
      undefined,
      undefined,
      undefined,
    ])
    const saved = JSON.parse(formatLevelFile(level))
    expect([saved.version, saved.entities, saved.marks]).toEqual([1, entities, marks])
    level.cells[0] = Cell.ice
    expect(parseLevelFile(formatLevelFile(level))).toEqual(level)
  })

  test('keeps custom fields of version 1 whose names version 2 reserves', () => {
    const customFields = { settings: { music: 'cave' }, shapes: ['star'] }
    const level = parseLevelFile(createLevelText({ version: 1, ...customFields }))
    expect(JSON.parse(formatLevelFile(level))).toMatchObject({ version: 1, ...customFields })
    level.cells[0] = Cell.ice
    expect(parseLevelFile(formatLevelFile(level)).unknownFields).toEqual({
      settingsVersion1: { music: 'cave' },
      shapesVersion1: ['star'],
    })
  })
})

test.each<[Record<string, unknown>, number]>([
  [{ jumpHeight: 2 }, 1],
  [{ dashes: 1 }, 2],
  [{ uphillSpeed: 'projected' }, 2],
  [{ bodyShape: 'capsule' }, 2],
  [{ variableHeight: 'clamp' }, 2],
  [{ integration: 'launchAfterGravity' }, 2],
])('a profile with %j is written as version %i', (values, expectedVersion) => {
  const profile = buildProfile({ id: 'hero', model: 'kinematic', values })
  const text = formatProfileFile(profile)
  expect(getVersion(text)).toBe(expectedVersion)
  expect(text.includes('hurtboxWidth')).toBe(expectedVersion === 2)
  expect(parseProfileFile(text, 'hero')).toEqual(profile)
})

test.each<[Partial<ProjectSettings>, number]>([
  [{ stamps: [{ name: 'Step', rows: ['##'] }], imports: { maps: { roles: { 'layer:A': 'solid' } } } }, 1],
  [{ stamps: [{ name: 'Belt', rows: ['>>'] }] }, 2],
  [{ imports: { maps: { roles: { 'layer:A': 'ice' } } } }, 2],
])('a project with %j is written as version %i', (fields, expectedVersion) => {
  const settings = { ...createProjectSettings(), ...fields }
  expect(getVersion(formatProjectFile(settings))).toBe(expectedVersion)
  expect(parseProjectFile(formatProjectFile(settings))).toEqual(settings)
})

test('the stamps of a version 1 project open', () => {
  const [stamp] = parseProjectFile(projectSample).stamps
  expect(parseStamp(stamp)).toMatchObject({ width: stamp.rows[0].length, height: stamp.rows.length })
})
