import { describe, expect, it } from 'vitest'
import type { Entity } from '../level/entities'
import { createLevel, type Point, type Region } from '../level/level'
import { Cell } from '../level/cells'
import { copyEntity, copyRegion, flipClip, pasteClip } from './clip'
import { LevelDocument } from './document'
import { replaceEntity } from './entities'
import {
  createCutSelection,
  flipFloatingSelection,
  moveFloatingSelection,
  placeFloatingSelection,
} from './floating-selection'
import { resizeLevel, spliceLevel } from './resize'
import { createStamp, parseStamp } from './stamp'

const REGION: Region = { x: 2, y: 2, width: 4, height: 3 }
const createTeleporter = (text: string, x: number, y: number, to: Entity['to']): Entity => ({
  kind: 'teleporter',
  text,
  x,
  y,
  to,
})
/** The names say how each link relates to `REGION`. */
const createDocument = () =>
  new LevelDocument(
    createLevel(20, 10, {
      entities: [
        createTeleporter('internal', 2, 2, { x: 4, y: 4 }),
        createTeleporter('outgoing', 3, 2, { x: 1, y: 1 }),
        createTeleporter('incoming', 18, 8, { x: 5, y: 2 }),
        createTeleporter('foreign', 4, 2, { x: 3, y: 3, level: 'cave' }),
      ],
    }),
  )
/** The destinations by name. A later teleporter replaces an earlier one of the same name. */
const getDestinations = ({ level }: LevelDocument) =>
  Object.fromEntries(level.entities.map(({ text, to }) => [text, to]))
const INITIAL = getDestinations(createDocument())

describe('a destination', () => {
  it('moves with the selection that contains it, however often that moves, and undo restores it', () => {
    const document = createDocument()
    let selection = createCutSelection(document.level, REGION)
    for (const position of [
      { x: 0, y: 0 },
      { x: 10, y: 5 },
    ] satisfies Point[])
      selection = placeFloatingSelection(document, moveFloatingSelection(selection, position), 'Move')
    expect(getDestinations(document)).toEqual({ ...INITIAL, internal: { x: 12, y: 7 }, incoming: { x: 13, y: 5 } })
    document.undo()
    document.undo()
    expect(getDestinations(document)).toEqual(INITIAL)
  })

  it('is mirrored with the selection that contains it', () => {
    const document = createDocument()
    let selection = flipFloatingSelection(createCutSelection(document.level, REGION), 'x')
    selection = placeFloatingSelection(document, selection, 'Flip')
    expect(getDestinations(document)).toEqual({ ...INITIAL, internal: { x: 3, y: 4 }, incoming: { x: 2, y: 2 } })
    placeFloatingSelection(document, flipFloatingSelection(selection, 'y'), 'Flip')
    expect(getDestinations(document)).toEqual({ ...INITIAL, internal: { x: 3, y: 2 }, incoming: { x: 2, y: 4 } })
  })

  it('is in the pasted copy if it was copied too, and is otherwise unchanged', () => {
    const document = createDocument()
    pasteClip(document, flipClip(copyRegion(document.level, REGION), 'x'), { x: 10, y: 5 }, false)
    expect(getDestinations(document)).toEqual({ ...INITIAL, internal: { x: 11, y: 7 } })
    pasteClip(document, copyEntity(document.level.entities[0]), { x: 15, y: 0 }, false)
    expect(document.level.entities.at(-1)).toMatchObject({ x: 15, y: 0, to: INITIAL.internal })
  })

  it('keeps its offset in a stamp, within the level', () => {
    const stamp = JSON.parse(JSON.stringify(createStamp('Portals', copyRegion(createDocument().level, REGION))))
    const document = new LevelDocument(createLevel(12, 8))
    pasteClip(document, parseStamp(stamp), { x: 6, y: 0 }, false)
    expect(getDestinations(document)).toEqual({
      internal: { x: 8, y: 2 },
      outgoing: { x: 5, y: 0 },
      foreign: INITIAL.foreign,
    })
  })

  it('follows inserted columns and a resize', () => {
    const document = createDocument()
    spliceLevel(document, { axis: 'x', position: 3, count: 2 })
    resizeLevel(document, { x: 0, y: -1, width: 22, height: 11 })
    expect(getDestinations(document)).toEqual({
      internal: { x: 6, y: 5 },
      outgoing: { x: 1, y: 2 },
      incoming: { x: 7, y: 3 },
      foreign: INITIAL.foreign,
    })
  })

  it('goes to the nearest open cell when its row is deleted', () => {
    const document = createDocument()
    document.paintCells({ x: 0, y: 5, width: 20, height: 2 }, Cell.solid, 'Paint')
    spliceLevel(document, { axis: 'y', position: 4, count: -1 })
    expect(getDestinations(document).internal).toEqual({ x: 4, y: 3 })
  })

  it('follows the teleporter that it leads to', () => {
    const pair = [createTeleporter('a', 1, 1, { x: 5, y: 5 }), createTeleporter('b', 5, 5, { x: 1, y: 1 })]
    const document = new LevelDocument(createLevel(10, 10, { entities: pair }))
    replaceEntity(document, pair[1], { ...pair[1], x: 7 })
    expect(getDestinations(document)).toEqual({ a: { x: 7, y: 5 }, b: { x: 1, y: 1 } })
  })
})

it('keeps the conditions of a goal in a stamp', () => {
  const goal: Entity = { kind: 'goal', x: 0, y: 0, requiredCoins: 3, requiredKey: 'boss' }
  const clip = copyRegion(createLevel(2, 1, { entities: [goal] }), { x: 0, y: 0, width: 2, height: 1 })
  expect(parseStamp(createStamp('Exit', clip)).entities).toEqual([goal])
})

it('keeps a key under a pasted one of another colour, and does not double one of the same colour', () => {
  const key: Entity = { kind: 'key', x: 0, y: 0, color: 'red' }
  const document = new LevelDocument(createLevel(2, 1, { entities: [key] }))
  for (const color of ['red', 'blue']) pasteClip(document, copyEntity({ ...key, color }), key, false)
  expect(document.level.entities.map(({ color }) => color)).toEqual(['red', 'blue'])
})
