import { expect, it } from 'vitest'
import { formatTextLevel, parseTextLevel } from '../formats/text/text-level'
import { Cell, CELL_POLYGONS, getMirroredCells, type CellId } from '../level/cells'
import { getConvexHull, type Vertex } from '../level/polygon'
import { LevelDocument } from './document'
import { getSlopeRun, paintSlopeRun } from './slope-run'

function paintRun(id: CellId, from: number[], to: number[], rows = ['.......', '.......', '......P']): string[] {
  const document = new LevelDocument(parseTextLevel(rows.join('\n')))
  paintSlopeRun(document, getSlopeRun(Cell[id], { x: from[0], y: from[1] }, { x: to[0], y: to[1] }))
  return formatTextLevel(document.level).trimEnd().split('\n')
}

it.each<[CellId, number[], number[], string[]]>([
  ['slopeRight', [0, 2], [2, 0], ['../....', './#....', '/##...P']],
  ['slopeRight', [0, 0], [2, 2], ['\\......', '#\\.....', '##\\...P']],
  ['slopeRightLow', [0, 2], [5, 0], ['....({.', '..({##.', '({####P']],
  ['slopeRightLow', [0, 0], [3, 1], ['}).....', '##})...', '......P']],
  ['ceilingRight', [0, 0], [1, 1], ['`#.....', '.`.....', '......P']],
  ['ceilingRightThin', [0, 1], [3, 0], ['##]%...', ']%.....', '......P']],
])('%s dragged from %j to %j, or back, lays a run with its backing', (id, from, to, expectedRows) => {
  expect(paintRun(id, from, to)).toEqual(expectedRows)
  expect(paintRun(id, to, from)).toEqual(expectedRows)
})

it('a click paints the one cell, and a level drag keeps its direction', () => {
  expect(paintRun('slopeLeftLow', [1, 1], [1, 1])[1]).toBe('.).....')
  expect(paintRun('slopeLeft', [0, 0], [1, 0])).toEqual(['\\......', '#\\.....', '......P'])
})

it('a run keeps the start and other kinds in its backing, and is clipped to the level', () => {
  expect(paintRun('slopeRight', [0, 2], [4, -2], ['...', '.P.', '.^.'])).toEqual(['../', '.P#', '/^#'])
})

it.each(['x', 'y'] as const)('a flip along %s mirrors the polygon of every slope cell', (axis) => {
  const mirroredCells = getMirroredCells(axis)
  CELL_POLYGONS.forEach((polygon, value) => {
    if (!polygon) return
    const expectedPolygon = polygon.map(([x, y]): Vertex => (axis === 'x' ? [1 - x, y] : [x, 1 - y]))
    expect(getConvexHull(CELL_POLYGONS[mirroredCells[value]]!)).toEqual(getConvexHull(expectedPolygon))
  })
})
