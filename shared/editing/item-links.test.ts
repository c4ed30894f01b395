import { expect, it } from 'vitest'
import { Cell } from '../level/cells'
import type { Entity } from '../level/entities'
import { getColourMonogram, listCustomColours } from '../level/item-colours'
import { createLevel } from '../level/level'
import { LevelDocument } from './document'
import { replaceEntity } from './entities'
import { findLinkTarget, linkItem, listLinkGroups } from './item-links'

const KEY: Entity = { kind: 'key', x: 0, y: 0, color: 'boss' }
const SWITCH: Entity = { kind: 'switch', x: 1, y: 0, color: 'boss' }
const ABILITY: Entity = { kind: 'ability', x: 2, y: 0, text: 'Dash' }
const TELEPORTER: Entity = { kind: 'teleporter', x: 3, y: 0 }
const PATH = [0, 3].map((x) => ({ x, y: 0, seconds: 1 }))

const createDocument = () =>
  new LevelDocument(
    createLevel(20, 8, {
      entities: [KEY, SWITCH, ABILITY, TELEPORTER, { kind: 'goal', x: 19, y: 0 }],
      shapes: [
        { role: 'solid', x: 5, y: 2, width: 1, height: 3, lock: { color: 'red', consumesKey: true } },
        { role: 'solid', x: 8, y: 2, width: 1, height: 1 },
        { role: 'oneWay', x: 10, y: 2, width: 2, height: 1, path: PATH },
      ],
      marks: [{ x: 15, y: 4, width: 2, height: 2 }],
    }),
  )

function dragLink(document: LevelDocument, source: Entity, x: number, y: number): boolean {
  const target = findLinkTarget(document.level, source, { x: x + 0.5, y: y + 0.5 })
  if (target) linkItem(document, source, target)
  return target !== undefined
}

it('links each kind of item to what it acts on, and lists those links', () => {
  const document = createDocument()
  const { level } = document
  expect(listLinkGroups(level)).toEqual([])
  dragLink(document, KEY, 5, 3)
  dragLink(document, KEY, 19, 0)
  dragLink(document, SWITCH, 8, 2)
  dragLink(document, SWITCH, 11, 2)
  dragLink(document, ABILITY, 16, 5)
  dragLink(document, TELEPORTER, 13, 6)
  expect(level.shapes).toMatchObject([
    { lock: { color: 'boss', consumesKey: true } },
    { switch: { color: 'boss', presentWhen: 'off' } },
    { pathTrigger: { kind: 'switch', color: 'boss' } },
  ])
  expect(level.entities.slice(3)).toMatchObject([{ to: { x: 13, y: 6 } }, { requiredKey: 'boss' }])
  expect(level.marks[0].requires).toBe('Dash')
  expect(
    listLinkGroups(level).map(({ sources, targets }) => [sources[0].kind, ...targets.map(({ kind }) => kind)]),
  ).toEqual([
    ['key', 'shape', 'goal'],
    ['switch', 'shape', 'shape'],
    ['ability', 'mark'],
    ['teleporter', 'destination'],
  ])
})

it('finds no target that the item cannot act on', () => {
  const document = createDocument()
  document.paintCells({ x: 0, y: 7, width: 1, height: 1 }, Cell.solid, 'Paint')
  const invalidDrags = [
    [KEY, 13, 6],
    [SWITCH, 19, 0],
    [SWITCH, 16, 5],
    [ABILITY, 5, 3],
    [TELEPORTER, 0, 7],
    [TELEPORTER, 20, 0],
    [TELEPORTER, 3, 0],
  ] as const
  expect(invalidDrags.filter(([source, x, y]) => dragLink(document, source, x, y))).toEqual([])
})

it('gives each custom colour its own monogram', () => {
  const colours = ['boss', 'bronze', 'red', 'Red', '#ff0000', '#00ff00', '7', '', '鍵']
  const entities = colours.map((color, x): Entity => ({ kind: 'key', x, y: 0, color }))
  const customColours = listCustomColours({ entities, shapes: [] })
  expect(customColours).not.toContain('red')
  const monograms = customColours.map((colour) => getColourMonogram(colour, customColours))
  expect(new Set(monograms).size).toBe(colours.length - 1)
  expect(monograms).not.toContain('')
})

it.each([
  ['the only one of its name', [], 'Rocket'],
  ['one of two', [{ ...ABILITY, x: 7 }], 'Dash'],
])('renaming an ability that is %s leaves its mark requiring the right one', (_, others, expectedName) => {
  const marks = [{ x: 15, y: 4, width: 2, height: 2, requires: 'Dash' }]
  const document = new LevelDocument(createLevel(20, 8, { entities: [ABILITY, ...others], marks }))
  replaceEntity(document, ABILITY, { ...ABILITY, text: 'Rocket' })
  expect(document.level.marks[0].requires).toBe(expectedName)
  document.undo()
  expect(document.level.marks).toEqual(marks)
})
