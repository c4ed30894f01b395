import { describe, expect, it } from 'vitest'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { createProjectSettings, formatProjectFile, parseProjectFile } from '../formats/foothold/project-file'
import type { TileLayer } from '../level/art'
import { Cell } from '../level/cells'
import { getBoundsRegion } from '../level/geometry'
import { createLevel } from '../level/level'
import type { Shape } from '../level/shapes'
import { addLayer, setAutoTiling } from './art'
import { Neighbour, SLOPE_SLOTS } from '../level/auto-tile-slots'
import { AUTO_TILE_LAYOUT } from './auto-tile-layouts'
import { clearRegion, copyRegion, copyShape, flipClip, listPasteErrors, parseClipText, pasteClip } from './clip'
import { LevelDocument, type LevelChange } from './document'
import { createCutSelection, moveFloatingSelection, placeFloatingSelection } from './floating-selection'
import { applyLevelPatch, LevelPatchRecorder } from './level-patch'
import { resizeLevel, spliceLevel } from './resize'
import { addShapes, findOverlappingShapes, removeShapes, replaceShape } from './shape-edits'
import { offsetShape } from './shape-geometry'
import { listShapeHandles, type ShapeHandle } from './shape-handles'
import type { Splice } from './splice'
import { createStamp, parseStamp } from './stamp'

const RAMP: Shape = {
  role: 'solid',
  points: [
    [2, 6],
    [6, 3.4],
    [6, 6],
  ],
}
const BELT: Shape = { role: 'conveyorLeft', x: 8.1, y: 2, width: 2, height: 0.5 }
const LIFT: Shape = {
  role: 'oneWay',
  x: 1,
  y: 1,
  width: 2,
  height: 0.25,
  path: [
    { x: 0, y: 0, seconds: 2 },
    { x: 6, y: 1, seconds: 2 },
  ],
}

const createDocument = (...shapes: Shape[]) => new LevelDocument(createLevel(12, 8, { shapes }))

describe('an edit', () => {
  it('reports the cells that the old and new shapes sweep, and is one undo step', () => {
    const document = createDocument(RAMP, LIFT)
    const changes: LevelChange[] = []
    document.onChange((change) => changes.push(change))
    replaceShape(document, RAMP, offsetShape(RAMP, 0.5, 0))
    removeShapes(document, [LIFT])
    expect(changes.map(({ region }) => region)).toEqual([
      { x: 2, y: 3, width: 5, height: 3 },
      { x: 1, y: 1, width: 8, height: 2 },
    ])
    document.undo()
    document.undo()
    expect(document.level.shapes).toEqual([RAMP, LIFT])
  })

  it('is refused on a locked layer, or if the file could not store it', () => {
    const document = createDocument(RAMP)
    expect(() => addShapes(document, [offsetShape(BELT, 1e6, 0)])).toThrow(/at most 100000 cells/)
    document.level.views.collision.locked = true
    expect(() => removeShapes(document, [RAMP])).toThrow(/locked/)
    expect(listPasteErrors(document.level, copyShape(document.level, RAMP))).toHaveLength(1)
    expect(document.level.shapes).toEqual([RAMP])
  })

  it('moves a start that a new solid covers to the free cell above', () => {
    const document = createDocument()
    document.level.entities = [{ kind: 'start', x: 4, y: 5 }]
    addShapes(document, [RAMP])
    expect(document.level.entities).toEqual([{ kind: 'start', x: 4, y: 3 }])
  })

  it('survives in a recovery patch, in file order', () => {
    const document = createDocument(RAMP, BELT, LIFT)
    const recorder = new LevelPatchRecorder(document)
    const recovered = parseLevelFile(formatLevelFile(document.level))
    recorder.resetBaseline()
    replaceShape(document, BELT, offsetShape(BELT, 0, -20))
    addShapes(document, [offsetShape(RAMP, 3, 0)])
    removeShapes(document, [RAMP])
    applyLevelPatch(recovered, recorder.createPatch()!)
    expect(recovered).toEqual(document.level)
  })
})

it('a cell overlaps a shape by its outline, and not by its bounds or by touching', () => {
  const isOverlapped = (x: number, y: number) =>
    findOverlappingShapes({ shapes: [RAMP] }, { x, y, width: 1, height: 1 }).length > 0
  expect([isOverlapped(5, 5), isOverlapped(5, 3), isOverlapped(2, 3), isOverlapped(6, 5)]).toEqual([
    true,
    true,
    false,
    false,
  ])
})

describe('a clip', () => {
  it('takes only the shapes that it contains, and a move and its reverse restore them exactly', () => {
    const document = createDocument(RAMP, BELT)
    const region = { x: 2, y: 2, width: 7, height: 4 }
    const selection = createCutSelection(document.level, region)
    const moved = placeFloatingSelection(document, moveFloatingSelection(selection, { x: 3, y: 1 }), 'Move')
    expect(document.level.shapes).toEqual([BELT, offsetShape(RAMP, 1, -1)])
    placeFloatingSelection(document, moveFloatingSelection(moved, region), 'Move')
    expect(document.level.shapes).toEqual([BELT, RAMP])
  })

  it('of the whole level includes shapes that extend outside it', () => {
    const document = createDocument({ role: 'hazard', x: -5, y: 9, width: 30, height: 1 })
    clearRegion(document, getBoundsRegion(document.level))
    expect(document.level.shapes).toEqual([])
  })

  it('mirrors outlines, conveyors, paths and arcs', () => {
    const orbit = { ...LIFT, path: LIFT.path!.map((waypoint) => ({ ...waypoint, arcDegrees: 180 })) }
    const { level } = createDocument(RAMP, BELT, orbit)
    const clip = copyRegion(level, getBoundsRegion(level))
    expect(flipClip(clip, 'x').shapes).toMatchObject([
      {
        points: [
          [10, 6],
          [6, 3.4],
          [6, 6],
        ],
      },
      { role: 'conveyorRight', x: 1.9, width: 2 },
      { x: 9, path: [{ x: 0 }, { x: -6, y: 1, arcDegrees: -180 }] },
    ])
    expect(flipClip(clip, 'y').shapes[1]).toEqual({ ...BELT, y: 5.5 })
    expect(flipClip(flipClip(clip, 'y'), 'y').shapes).toEqual(clip.shapes)
  })

  it('keeps a row that starts with sloped ceilings, which is not a code fence', () => {
    expect(parseClipText('```\n```.\n####\n```')).toMatchObject({ width: 4, height: 2 })
  })

  it('is saved as a stamp of version 2, and stamping it twice adds its shapes once', () => {
    const { level } = createDocument(RAMP, LIFT)
    level.cells.fill(Cell.ceilingRight, 0, level.width)
    const stamp = createStamp('Hill', copyRegion(level, getBoundsRegion(level)))
    const text = formatProjectFile({ ...createProjectSettings(), stamps: [stamp] })
    const document = createDocument()
    const clip = parseStamp(parseProjectFile(text).stamps[0])
    for (let count = 0; count < 2; count++) pasteClip(document, clip, { x: 0, y: 0 }, false)
    expect(JSON.parse(text).version).toBe(2)
    expect(document.level).toEqual(level)
  })
})

describe('rows and columns', () => {
  const BOX: Shape = { role: 'solid', x: 4, y: 2, width: 2, height: 1 }

  it.each<[string, Omit<Splice, 'axis'>, object[]]>([
    ['inserted before a shape move it', { position: 4, count: 2 }, [{ x: 6, width: 2 }]],
    ['inserted after it leave it', { position: 6, count: 2 }, [{ x: 4, width: 2 }]],
    ['inserted in it stretch it', { position: 5, count: 2 }, [{ x: 4, width: 4 }]],
    ['deleted in part shorten it', { position: 3, count: -2 }, [{ x: 3, width: 1 }]],
    ['deleted around it remove it', { position: 4, count: -2 }, []],
    ['duplicated around it copy it', { position: 3, count: 3, duplicatesLines: true }, [{ x: 4 }, { x: 7 }]],
    ['duplicated in it stretch it', { position: 5, count: 1, duplicatesLines: true }, [{ x: 4, width: 3 }]],
  ])('%s', (_, splice, expectedShapes) => {
    const document = createDocument(BOX)
    spliceLevel(document, { axis: 'x', ...splice })
    expect(document.level.shapes).toMatchObject(expectedShapes)
  })

  it('inserted across a path lengthen it, and keep the size and timing of its shape', () => {
    const document = createDocument(LIFT)
    spliceLevel(document, { axis: 'x', position: 5, count: 3 })
    expect(document.level.shapes).toEqual([{ ...LIFT, path: [LIFT.path![0], { x: 9, y: 1, seconds: 2 }] }])
  })

  it('cropped at the edge leave a shape that crosses it undistorted', () => {
    const document = createDocument(RAMP, BELT)
    resizeLevel(document, { x: 3, y: 1, width: 5, height: 4 })
    expect(document.level.shapes).toEqual([offsetShape(RAMP, -3, -1)])
  })
})

describe('handles', () => {
  const findHandle = (shape: Shape, kind: ShapeHandle['kind'], x: number, y: number) =>
    listShapeHandles(shape, 1 / 32).find(
      (handle) => handle.kind === kind && Math.hypot(handle.position.x - x, handle.position.y - y) < 1e-9,
    )!

  it('resize only the dragged sides, to a positive size', () => {
    const corner = findHandle(BELT, 'resize', 10.1, 2.5)
    expect(corner.drag({ x: 0.1, y: 1.4 }, 1)).toEqual({ ...BELT, height: 2 })
    expect(corner.drag({ x: -9, y: 0 }, 0.5)).toEqual({ ...BELT, width: 0.5 })
  })

  it('move, add, merge and remove vertices', () => {
    const apex = findHandle(RAMP, 'vertex', 6, 3.4)
    expect(apex.drag({ x: -0.9, y: -0.3 }, 0.5)).toMatchObject({
      points: [
        [2, 6],
        [5, 3],
        [6, 6],
      ],
    })
    expect(apex.drag({ x: 0, y: 2.5 }, 1)).toEqual(apex.remove!())
    expect(findHandle(RAMP, 'newVertex', 4, 6).drag({ x: 0, y: 1 }, 1)).toMatchObject({
      points: [
        [2, 6],
        [6, 3.4],
        [6, 6],
        [4, 7],
      ],
    })
    expect(findHandle(apex.remove!(), 'vertex', 2, 6).remove).toBeUndefined()
  })
})

it('auto-tiles join the covered sides of slopes and solid shapes, and slopes have tiles of their own', () => {
  const document = createDocument()
  addLayer(document, 16, 16)
  setAutoTiling(document, 0, { cell: 'solid', tiles: AUTO_TILE_LAYOUT.map((_, index) => index + 1) })
  const getSlot = (x: number, y: number) => (document.level.art.layers[0] as TileLayer).tiles[y * 12 + x] - 1
  const paintCell = (x: number, y: number, value: number) =>
    document.paintCells({ x, y, width: 1, height: 1 }, value, 'Paint')
  paintCell(4, 6, Cell.solid)
  paintCell(3, 6, Cell.slopeRight)
  paintCell(5, 6, Cell.slopeLeftLow)
  expect(getSlot(3, 6)).toBe(SLOPE_SLOTS[0].index)
  expect(getSlot(4, 6)).toBe(Neighbour.left)
  addShapes(document, [RAMP])
  expect(getSlot(4, 6)).toBe(Neighbour.left | Neighbour.up)
  removeShapes(document, [RAMP])
  expect(getSlot(4, 6)).toBe(Neighbour.left)
})
