import { expect, test } from 'vitest'
import { DEADLY } from '../level/cells'
import { EPSILON } from '../physics/tolerances'
import type { MotionTraits } from '../physics/model'
import { Player } from '../physics/player'
import { createTestSimulation } from '../testing/play'
import type { BoundNode } from './bound-node'
import { BoxModeTable } from './box-mode-table'
import { CellFlagIndex } from './cell-flag-index'
import { findRun, NodeIndex } from './node-index'
import type { PositionBounds } from './position-bounds'
import { ShapeIndex, type ShapeIndexOptions } from './shape-index'
import { INITIAL_STATE_ID, StateTable } from './state-table'
import { createBox } from './testing/boxes'

const createTestWorld = (rows: string[]) =>
  createTestSimulation('asymmetric', rows, { edges: { left: 'wall', right: 'wall' } }).world

/** For a body 0.5 cells wide and 1 high, with a wall reach of 0.25. */
function createIndex(rows: string[]) {
  const cells = new CellFlagIndex(createTestWorld(rows), 0.5)
  const states = new StateTable([], { height: 1 } as MotionTraits, 1)
  const modes = new BoxModeTable(states, 1)
  const shapes = new ShapeIndex({ cells, states } as ShapeIndexOptions)
  return {
    cells,
    nodes: new NodeIndex({ cells, shapes, states, modes, tile: 1, wallReach: 0.25, deadlyFlags: DEADLY }),
  }
}

function listSpans(nodes: NodeIndex, { x0 = 0, x1 = 99, floorRow = 1 } = {}): BoundNode[] {
  const spans: BoundNode[] = []
  nodes.forEachSpan({ x0, x1, y0: floorRow, y1: floorRow }, INITIAL_STATE_ID, (span) => spans.push(span))
  return spans
}

const getXInterval = ({ x0, x1 }: PositionBounds) => [x0, x1]
const getBounds = ({ x0, x1, y0, y1 }: PositionBounds) => [x0, x1, y0, y1]

test('findRun ends at the first mismatch or at the chunk boundary', () => {
  expect(findRun(10, 8, () => true)).toEqual([8, 15])
  expect(findRun(10, 8, (index) => index >= 9 && index <= 12)).toEqual([9, 12])
})

test('a span ends flush with a wall, or at the last position over the floor', () => {
  const { nodes } = createIndex(['P......#..', '###..#####'])
  expect(listSpans(nodes).map(getXInterval)).toEqual([
    [0, 3 - EPSILON],
    [4.5 + EPSILON, 6.5],
    [8, 9.5],
  ])
  expect(listSpans(nodes, { x0: 3.25, x1: 4.25 })).toEqual([])
})

test('a span is split where the body’s centre crosses a multiple of 32 columns', () => {
  const { nodes } = createIndex(['P', '#'.repeat(40)])
  expect(listSpans(nodes).map(getXInterval)).toEqual([
    [0, 31.75],
    [31.75, 39.5],
  ])
})

test('findSpanUnder returns the cached span of a grounded player, and otherwise null', () => {
  const { nodes } = createIndex(['P......#..', '###..#####'])
  const player = Object.assign(new Player(), { x: 5, y: 0, height: 1, grounded: true })
  expect(nodes.findSpanUnder(player)).toBe(listSpans(nodes)[1])
  player.grounded = false
  expect(nodes.findSpanUnder(player)).toBeNull()
})

test('a target’s bounds are the positions that overlap its cell, and cells beyond an edge share a node', () => {
  const { nodes } = createIndex(['P.........', '..........', '##########'])
  expect(getBounds(nodes.getTarget('coin', 4, 1))).toEqual([3.5 + EPSILON, 5 - EPSILON, 1 + EPSILON, 3 - EPSILON])
  expect(getBounds(nodes.getTarget('foothold', 4, 1))).toEqual([3.5 + EPSILON, 5 - EPSILON, 2, 2])
  expect(nodes.getTarget('goal', 50, 1)).toBe(nodes.getTarget('goal', 10, 1))
})

const WALL_ROWS = ['P.......', '....#...', '....#...', '....#...', '........', '########']

test('a wall node covers the positions within reach of one side of a run', () => {
  const { nodes } = createIndex(WALL_ROWS)
  const wall = nodes.getWall(4, 2, 1, INITIAL_STATE_ID)
  expect(getBounds(wall)).toEqual([3.25, 3.5, 1 + EPSILON, 5 - EPSILON])
  expect(nodes.getWall(4, 3, 1, INITIAL_STATE_ID)).toBe(wall)
  expect(getXInterval(nodes.getWall(4, 2, -1, INITIAL_STATE_ID))).toEqual([5, 5.25])
})

test('restrictWall rounds the highest position upward to a quarter of a cell', () => {
  const { nodes } = createIndex(WALL_ROWS)
  const wall = nodes.getWall(4, 2, 1, INITIAL_STATE_ID)
  expect(nodes.restrictWall(wall, 0, 1.2)).toBe(wall)
  expect(nodes.restrictWall(wall, 0, 2.6).y0).toBeCloseTo(2.5 + EPSILON, 12)
  expect(nodes.restrictWall(wall, 0, 2.7)).toBe(nodes.restrictWall(wall, 0, 2.6))
  expect(nodes.restrictWall(wall, 1, 0)).toMatchObject({ y0: wall.y0, spentAirMovesId: 1 })
})

test('fall boundaries are two columns wide, less the positions inside walls', () => {
  const { nodes } = createIndex(['P', ...Array<string>(9).fill('.....#..')])
  const boundaries: number[][] = []
  const box = createBox({ x0: 3, x1: 4.25, top: 7, bottom: 7 })
  nodes.forEachFallBoundary(box, (boundary) => boundaries.push(getBounds(boundary)))
  expect(boundaries).toEqual([
    [2, 4, 8, 8],
    [4, 4.5, 8, 8],
  ])
})

test('update removes the nodes that an edit changes, and keeps the identity of the others', () => {
  const { cells, nodes } = createIndex(['P', '###..#####'.padEnd(30, '.')])
  const [unchangedSpan, changedSpan] = listSpans(nodes)
  const [nearCoin, farCoin] = [8, 20].map((x) => nodes.getTarget('coin', x, 0))
  cells.reset(createTestWorld(['P', '###..####'.padEnd(30, '.')]), [])

  const keptNodes = nodes.update({ x: 9, y: 1, width: 1, height: 1 })
  expect(keptNodes).toEqual([unchangedSpan, farCoin])
  expect([changedSpan.isRemoved, nearCoin.isRemoved]).toEqual([true, true])
  expect(listSpans(nodes)[0]).toBe(unchangedSpan)
  expect(getXInterval(listSpans(nodes)[1])).toEqual([4.5 + EPSILON, 9 - EPSILON])
})
