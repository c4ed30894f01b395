import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { applyLevelPatch, LevelPatchRecorder } from './level-patch'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { parseTextLevel } from '../formats/text/text-level'
import { Cell, CELL_KINDS } from '../level/cells'
import { ENTITY_KINDS, type EntityKind } from '../level/entities'
import { createLevel } from '../level/level'
import {
  addLayer,
  addTileset,
  updateLayer,
  setLayerView,
  moveLayer,
  removeLayer,
  replaceTileset,
  rescaleArt,
} from './art'
import { computeAutoTileEdits } from './auto-tile'
import { createUnitBlock } from './block'
import { canEditCells, clearRegion, copyRegion, pasteClip } from './clip'
import { HISTORY_LIMIT, LevelDocument, type LevelChange } from './document'
import { addEntities, canPlaceEntity, replaceEntity } from './entities'
import { getBoundsRegion, getCellRegion, getRegionBetween } from '../level/geometry'
import { getCollisionGrid, getTileGrid } from './grid'
import { paintBlock } from './paint-block'
import {
  createCutSelection,
  flipFloatingSelection,
  moveFloatingSelection,
  placeFloatingSelection,
} from './floating-selection'
import { resizeLevel, spliceLevel } from './resize'
import { findConnectedSpans, sweepBox } from './shapes'
import type { Vertex } from '../level/polygon'
import { addShapes, replaceShape } from './shape-edits'
import { offsetShape } from './shape-geometry'

const LEVEL_TEXT = '........\n..o..=..\n.P....G.\n###~~###\n'
const createDocument = () => new LevelDocument(parseTextLevel(LEVEL_TEXT))
const SHEET = {
  name: 's',
  image: 's.png',
  tileWidth: 16,
  tileHeight: 16,
  margin: 0,
  spacing: 0,
  columns: 4,
  tileCount: 16,
}

/** Each edit draws its arguments from `nextInteger`, which returns an integer in [0, limit). */
const EDITS: ((document: LevelDocument, nextInteger: (limit: number) => number) => unknown)[] = (() => {
  const pickPoint = ({ level }, nextInteger) => ({ x: nextInteger(level.width), y: nextInteger(level.height) })
  const pickRegion = (document, nextInteger) =>
    getRegionBetween(pickPoint(document, nextInteger), pickPoint(document, nextInteger))
  const pickAxis = (nextInteger) => (nextInteger(2) ? 'x' : 'y')
  const withRandomLayer = (edit) => (document, nextInteger) =>
    document.level.art.layers.length && edit(document, nextInteger(document.level.art.layers.length), nextInteger)
  const paintValue = (document, grid, spans, value) =>
    paintBlock(document, grid, spans, createUnitBlock(value), { x: 0, y: 0 }, /* isOpaque */ true)
  return [
    (document, nextInteger) =>
      paintValue(
        document,
        getCollisionGrid(document.level),
        sweepBox(pickPoint(document, nextInteger), pickPoint(document, nextInteger), { width: 2, height: 2 }),
        nextInteger(CELL_KINDS.length),
      ),
    (document, nextInteger) =>
      paintValue(
        document,
        getCollisionGrid(document.level),
        findConnectedSpans(getCollisionGrid(document.level), pickPoint(document, nextInteger)),
        nextInteger(3),
      ),
    (document, nextInteger) =>
      addEntities(document, [
        { kind: Object.keys(ENTITY_KINDS)[nextInteger(6)] as EntityKind, ...pickPoint(document, nextInteger) },
      ]),
    (document, nextInteger) => {
      const entity = document.level.entities[nextInteger(document.level.entities.length)]
      replaceEntity(document, entity, {
        ...entity,
        ...pickPoint(document, nextInteger),
        properties: { value: nextInteger(9) },
      })
    },
    (document, nextInteger) => clearRegion(document, pickRegion(document, nextInteger)),
    (document, nextInteger) => {
      const moved = placeFloatingSelection(
        document,
        moveFloatingSelection(
          createCutSelection(document.level, pickRegion(document, nextInteger)),
          pickPoint(document, nextInteger),
        ),
        'Move',
      )
      if (nextInteger(2)) placeFloatingSelection(document, flipFloatingSelection(moved, pickAxis(nextInteger)), 'Flip')
    },
    (document, nextInteger) =>
      pasteClip(
        document,
        copyRegion(document.level, pickRegion(document, nextInteger)),
        pickPoint(document, nextInteger),
        !nextInteger(2),
      ),
    (document, nextInteger) => {
      const spliceAxis = pickAxis(nextInteger)
      spliceLevel(document, {
        axis: spliceAxis,
        position: pickPoint(document, nextInteger)[spliceAxis],
        count: 1 + nextInteger(3),
        duplicatesLines: !nextInteger(2),
      })
    },
    (document, nextInteger) =>
      resizeLevel(document, {
        ...pickRegion(document, nextInteger),
        x: -nextInteger(3),
        height: 3 + nextInteger(5),
        width: 3 + nextInteger(9),
      }),
    (document, nextInteger) =>
      document.setFields(
        {
          marks: [...document.level.marks, pickRegion(document, nextInteger)],
          edges: { ...document.level.edges, top: 'deadly' },
        },
        'Set',
      ),
    (document, nextInteger) => addLayer(document, 8 << nextInteger(3), 16),
    (document) => addTileset(document, SHEET),
    (document) => document.level.art.tilesets.length && replaceTileset(document, document.level.art.tilesets[0], null),
    (document, nextInteger) => rescaleArt(document, 8 << nextInteger(3)),
    (document, nextInteger) =>
      setLayerView(document, nextInteger(2) ? 'collision' : 'entities', { locked: !nextInteger(3) }, 'Lock'),
    (document) => document.setFields(parseTextLevel('P.G\n###'), 'Reload'),
    withRandomLayer((document, index, nextInteger) => {
      const layer = document.level.art.layers[index]
      if (!layer.auto)
        paintValue(
          document,
          getTileGrid(document.level, layer),
          sweepBox(pickPoint(document, nextInteger), pickPoint(document, nextInteger), { width: 1, height: 1 }),
          nextInteger(16),
        )
    }),
    withRandomLayer((document, index) =>
      updateLayer(document, index, { auto: { cell: 'solid', tiles: [...Array(16).keys()].map((n) => n + 1) } }, 'Auto'),
    ),
    withRandomLayer((document, index, nextInteger) => moveLayer(document, index, nextInteger(2) ? 1 : -1)),
    withRandomLayer(removeLayer),
    (document, nextInteger) => {
      const points = Array.from({ length: 3 + nextInteger(2) }, (): Vertex => [
        nextInteger(40) / 4 - 1,
        nextInteger(20) / 4,
      ])
      const path = nextInteger(3) ? undefined : [0, 3].map((x) => ({ x, y: 0, seconds: 1 }))
      if (canEditCells(document.level)) addShapes(document, [{ role: 'solid', points, ...(path && { path }) }])
    },
    (document, nextInteger) => {
      const shape = document.level.shapes[nextInteger(document.level.shapes.length)]
      if (shape && canEditCells(document.level))
        replaceShape(document, shape, offsetShape(shape, nextInteger(9) / 4 - 1, 0.5))
    },
  ]
})()

const gestureSequences = fc.array(
  fc.record({
    edits: fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.array(fc.nat(999), { minLength: 12, maxLength: 12 })), {
      minLength: 1,
      maxLength: 3,
    }),
    finalAction: fc.constantFrom('commit', 'commit', 'commit', 'rollback', 'undo'),
  }),
  { maxLength: 25, size: 'max' },
)

function applyEdit(document: LevelDocument, [editIndex, numbers]: [number, number[]]): void {
  let numberIndex = 0
  EDITS[editIndex](document, (limit) => numbers[numberIndex++ % numbers.length] % limit)
}

describe('any sequence of edits', () => {
  it('is undone to the identical level at every step, and redone to the edited one', async () => {
    await fc.assert(
      fc.property(gestureSequences, (gestures) => {
        const document = createDocument()
        const states = [structuredClone(document.level)]
        for (const { edits, finalAction } of gestures) {
          const before = document.version
          document.beginGesture('Gesture')
          for (const edit of edits) applyEdit(document, edit)
          if (finalAction === 'rollback') document.rollbackGesture()
          else document.commitGesture()
          if (document.version !== before) states.push(structuredClone(document.level))
          if (finalAction === 'undo' && states.length > 1) {
            document.undo()
            states.pop()
          }
          expect(document.level).toEqual(states.at(-1))
        }
        for (const state of states.slice(0, -1).reverse()) {
          document.undo()
          expect(document.level).toEqual(state)
        }
        expect([document.undoLabel, document.isDirty]).toEqual([null, false])
        for (const state of states.slice(1)) {
          document.redo()
          expect(document.level).toEqual(state)
        }
      }),
      { seed: 5, numRuns: 200 },
    )
  })

  it('leaves one start in a non-solid cell, consistent auto-tiles, and a level that round-trips through its file', async () => {
    await fc.assert(
      fc.property(gestureSequences, (gestures) => {
        const document = createDocument()
        const { level } = document
        for (const edit of gestures.flatMap(({ edits }) => edits)) {
          applyEdit(document, edit)
          expect(
            level.entities.filter(({ kind }) => kind === 'start').map((start) => canPlaceEntity(level, start)),
          ).toEqual([true])
          expect(computeAutoTileEdits(level)).toEqual([])
        }
        const saved = formatLevelFile(level)
        expect(formatLevelFile(parseLevelFile(saved))).toBe(saved)
      }),
      { seed: 6, numRuns: 200 },
    )
  })

  it('is restored exactly from an earlier snapshot and a patch', async () => {
    let patchCount = 0
    await fc.assert(
      fc.property(gestureSequences, (gestures) => {
        const document = createDocument()
        const recorder = new LevelPatchRecorder(document)
        let snapshot = ''
        for (const { edits, finalAction } of gestures)
          for (const edit of edits) {
            applyEdit(document, edit)
            if (finalAction === 'undo') document.undo()
            const patch = recorder.createPatch()
            if (!patch) {
              recorder.resetBaseline()
              snapshot = formatLevelFile(document.level)
              continue
            }
            const level = parseLevelFile(snapshot)
            applyLevelPatch(level, patch)
            expect(formatLevelFile(level)).toBe(formatLevelFile(document.level))
            patchCount++
          }
      }),
      { seed: 7, numRuns: 200 },
    )
    expect(patchCount).toBeGreaterThan(1000)
  })
})

describe('a document', () => {
  it('reports the changed region and fields, and whether they affect the physics', () => {
    const document = createDocument()
    const changes: LevelChange[] = []
    document.onChange((change) => changes.push(change))
    document.paintCells({ x: 1, y: 3, width: 50, height: 9 }, Cell.solid, 'Paint')
    addEntities(document, [{ kind: 'note', x: 7, y: 0 }])
    addEntities(document, [{ kind: 'start', x: 3, y: 0 }])
    document.setFields({ profile: 'moon' }, 'Profile')
    expect(changes).toEqual([
      { region: { x: 3, y: 3, width: 2, height: 1 }, affectsPhysics: true, fields: ['cells'] },
      { region: { x: 7, y: 0, width: 1, height: 1 }, affectsPhysics: false, fields: ['entities'] },
      { region: { x: 1, y: 0, width: 3, height: 3 }, affectsPhysics: true, fields: ['entities'] },
      { region: null, affectsPhysics: true, fields: ['profile'] },
    ])
  })

  it('stays dirty after a save that began before the last edit, and is clean again on undoing to it', () => {
    const document = createDocument()
    document.setFields({ name: 'one' }, 'Name')
    const savedVersion = document.version
    document.setFields({ name: 'two' }, 'Name')
    document.markSaved(savedVersion)
    expect(document.isDirty).toBe(true)
    document.undo()
    expect(document.isDirty).toBe(false)
  })

  it('adds no undo step for an edit that changes nothing or throws', () => {
    const document = createDocument()
    document.paintCells(getCellRegion({ x: 0, y: 3 }), Cell.solid, 'Paint')
    expect(() =>
      document.transact('Too large', () => {
        document.paintCells(getBoundsRegion(document.level), Cell.water, 'Paint')
        spliceLevel(document, { axis: 'x', position: 0, count: 5000 })
      }),
    ).toThrow(/1 to 4096 cells/)
    expect([document.undoLabel, document.isDirty]).toEqual([null, false])
    expect(document.level).toEqual(createDocument().level)
  })

  it('limits the history to HISTORY_LIMIT.bytes', () => {
    const document = createDocument()
    for (let step = 0; step < 20; step++) document.replaceLevel(createLevel(4096, 4096), 'Reload')
    let stepCount = 0
    for (; document.undoLabel; stepCount++) document.undo()
    expect(stepCount).toBe(HISTORY_LIMIT.bytes / 4096 ** 2)
  })

  it('drops the oldest steps beyond HISTORY_LIMIT.steps', () => {
    const document = createDocument()
    for (let step = 0; step < HISTORY_LIMIT.steps + 3; step++) document.setFields({ name: String(step) }, 'Name')
    while (document.undoLabel) document.undo()
    expect([document.level.name, document.isDirty]).toEqual(['2', true])
  })
})
