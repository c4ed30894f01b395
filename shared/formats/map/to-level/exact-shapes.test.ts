import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Cell, CELL_POLYGONS } from '../../../level/cells'
import type { Level, Point } from '../../../level/level'
import type { Vertex } from '../../../level/polygon'
import { getShapeVertices } from '../../../level/shapes'
import { formatLevelFile, parseLevelFile } from '../../foothold/level-file'
import { createLinkedLevel, isModifiedSinceImport } from '../../linked-map'
import {
  formatObjectLayer,
  formatRows,
  formatTileLayer,
  formatTileset,
  formatTmx,
  readFiles,
} from '../../testing/sample-maps'
import type { MapRules } from '../rules'

async function readObjects(objects: string[], rules?: MapRules): Promise<Level> {
  const layer = formatObjectLayer('Collision', ...objects)
  return (await readFiles({ 'a.tmx': formatTmx(4, 3, layer) }, { rules })).level
}

/** Tile n has the collision object `outlines[n - 1]`. */
async function readTiles(rows: string[], outlines: string[], rules?: MapRules): Promise<Level> {
  const tiles = outlines.map(
    (object, id) => `<tile id="${id}"><objectgroup><object ${object}</object></objectgroup></tile>`,
  )
  const map = formatTmx(rows[0].length, rows.length, formatTileset(tiles.join('')), formatTileLayer('Ground', rows))
  return (await readFiles({ 'a.tmx': map }, { rules })).level
}

/** By the even-odd rule. */
function isInPolygon(vertices: readonly Vertex[], { x, y }: Point): boolean {
  const crossings = vertices.filter(([toX, toY], index) => {
    const [fromX, fromY] = vertices.at(index - 1)!
    return fromY > y !== toY > y && x < fromX + ((toX - fromX) * (y - fromY)) / (toY - fromY)
  })
  return crossings.length % 2 === 1
}

function isSolidAt({ cells, width, shapes }: Level, point: Point): boolean {
  const value = cells[Math.floor(point.y) * width + Math.floor(point.x)]
  const slope = CELL_POLYGONS[value]
  if (value === Cell.solid || (slope && isInPolygon(slope, { x: point.x % 1, y: point.y % 1 }))) return true
  return shapes.some((shape) => shape.role === 'solid' && isInPolygon(getShapeVertices(shape), point))
}

test('the solid area of the level is that of the polygons, whether they become cells or shapes', async () => {
  const createPolygon = (stepX: number, stepY: number) => {
    const coordinate = (step: number, max: number) => fc.integer({ min: -1, max: max / step + 1 }).map((n) => n * step)
    return fc.array(fc.tuple(coordinate(stepX, 128), coordinate(stepY, 96)), { minLength: 3, maxLength: 3 })
  }
  const polygon = fc.oneof(createPolygon(32, 32), createPolygon(32, 16), createPolygon(1, 1))
  const property = fc.asyncProperty(fc.array(polygon, { minLength: 1, maxLength: 3 }), async (polygons) => {
    const objects = polygons.map((points) => `x="0" y="0"><polygon points="${points.join(' ')}"/>`)
    const level = await readObjects(objects, { roles: { 'layer:Collision/frame': 'solid' } })
    // A polygon above or below the map enlarges the level.
    fc.pre(level.height === 3)
    expect(level.unmodelled).toEqual([])
    for (let sample = 1; sample <= 200; sample++) {
      const point = { x: ((sample * 0.754877666) % 1) * 4, y: ((sample * 0.569840291) % 1) * 3 }
      const expected = polygons.some((points) => isInPolygon(points, { x: point.x * 32, y: point.y * 32 }))
      expect(isSolidAt(level, point)).toBe(expected)
    }
  })
  await fc.assert(property, { seed: 18, numRuns: 150 })
})

describe('an object', () => {
  test('that misses the grid by one pixel is a shape, in a level of whole tiles', async () => {
    const level = await readObjects(['x="0" y="64" width="128" height="32"', 'x="32" y="33" width="48" height="16"'])
    expect(formatRows(level)).toEqual(['....', '....', '####'])
    expect(level.shapes).toEqual([{ role: 'solid', x: 1, y: 33 / 32, width: 1.5, height: 0.5 }])
    expect(level).toMatchObject({ cellsPerTile: 1, cellSize: 32, unmodelled: [] })
  })

  test.each([
    ['0,96 64,32 96,32 96,96', ['....', './#.', '/##.']],
    ['0,96 128,32 128,96', ['....', '..({', '({##']],
    ['0,0 64,0 0,64', ["#'..", "'...", '....']],
  ])('with the outline %s becomes slope cells', async (points, expectedRows) => {
    const level = await readObjects([`x="0" y="0"><polygon points="${points}"/>`])
    expect([formatRows(level), level.shapes]).toEqual([expectedRows, []])
  })

  test('keeps its rotation', async () => {
    const turned = await readObjects(['x="64" y="0" width="64" height="32" rotation="90"'])
    expect([formatRows(turned), turned.shapes]).toEqual([['.#..', '.#..', '....'], []])
    const [tilted] = (await readObjects(['x="32" y="0" width="64" height="8" rotation="30"'])).shapes
    expect(getShapeVertices(tilted)[1]).toEqual([expect.closeTo(1 + Math.sqrt(3), 6), 1])
  })

  test('that is an ellipse is a polygon on its outline', async () => {
    const [shape] = (await readObjects(['x="32" y="32" width="64" height="32"><ellipse/>'])).shapes
    expect(getShapeVertices(shape).length).toBeGreaterThanOrEqual(16)
    for (const [x, y] of getShapeVertices(shape)) expect(Math.hypot(x - 2, 2 * (y - 1.5))).toBeCloseTo(1, 3)
  })

  test('that is a polyline is a line for each segment', async () => {
    const { shapes } = await readObjects(['x="0" y="64"><polyline points="0,0 64,0 128,-48"/>'])
    expect(shapes.map((shape) => getShapeVertices(shape).join(' '))).toEqual(['0,2 2,2', '2,2 4,0.5'])
  })

  test('that is one-way needs only its top on the grid to be cells', async () => {
    const formatPlatform = (y: number) => `type="oneway" x="32" y="${y}" width="64" height="5"`
    const level = await readObjects([formatPlatform(32), formatPlatform(72)])
    expect(formatRows(level)).toEqual(['....', '.==.', '....'])
    expect(level.shapes).toMatchObject([{ role: 'oneWay', y: 2.25 }])
  })

  test('of water stays in the open part of a slope cell', async () => {
    const slope = 'x="0" y="96"><polygon points="0,0 32,-32 32,0"/>'
    const level = await readObjects([slope, 'type="water" x="0" y="64" width="64" height="32"'])
    expect(formatRows(level)[2]).toBe('/~..')
    expect(level.shapes).toEqual([{ role: 'water', x: 0, y: 2, width: 1, height: 1 }])
  })
})

describe('tile shapes', () => {
  const FULL = 'x="0" y="0" width="32" height="32">'
  const LOWER_HALF = 'x="0" y="16" width="32" height="16">'
  const LEFT_HALF = 'x="0" y="0" width="16" height="32">'

  test('are merged with equal neighbours, in rows and in columns', async () => {
    const level = await readTiles(['3....', '3....', '22.22', '11111'], [FULL, LOWER_HALF, LEFT_HALF])
    expect(formatRows(level)).toEqual(['.....', '.....', '.....', '#####'])
    expect(level.shapes).toEqual([
      { role: 'solid', x: 0, y: 0, width: 0.5, height: 2 },
      { role: 'solid', x: 0, y: 2.5, width: 2, height: 0.5 },
      { role: 'solid', x: 3, y: 2.5, width: 2, height: 0.5 },
    ])
  })

  test('that are one-way keep a top in each row', async () => {
    const level = await readTiles(['1', '1'], [`type="oneway" ${LEFT_HALF}`])
    expect(level.shapes.map(getShapeVertices).map(([topLeft]) => topLeft.join())).toEqual(['0,0', '0,1'])
  })

  test('give one shape for each row of a large layer', async () => {
    const level = await readTiles(Array<string>(200).fill('1'.repeat(500)), [LOWER_HALF])
    expect(level.shapes).toHaveLength(200)
  })

  test('follow a slope role that a rule gives to a tile without shapes', async () => {
    const map = formatTmx(2, 1, formatTileLayer('Ground', ['21']))
    const { level } = await readFiles({ 'a.tmx': map }, { rules: { roles: { 'tile:Ground/2': 'slopeRight' } } })
    expect(formatRows(level)).toEqual(['/#'])
  })
})

test('the rules of version 0.2.0 for slopes and shapes off the grid leave them exact', async () => {
  const objects = ['x="0" y="96"><polygon points="0,0 50,-20 50,0"/>']
  const level = await readObjects(objects, { roles: { 'shape:slope': 'solid', 'shape:off-grid': 'solid' } })
  expect(level.shapes).toEqual((await readObjects(objects)).shapes)
})

test('an edit of a shape is a modification of a linked level, and saving is not', async () => {
  const imported = await readObjects(['x="3" y="33" width="48" height="16"'])
  const level = parseLevelFile(formatLevelFile(createLinkedLevel(imported, 'a.tmx', 'a.level.json')))
  expect(isModifiedSinceImport(level)).toBe(false)
  expect(isModifiedSinceImport({ ...level, shapes: [{ ...level.shapes[0], role: 'hazard' }] })).toBe(true)
})
