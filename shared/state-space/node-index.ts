import { dequal } from 'dequal/lite'
import { FLOOR, ONE_WAY, SHAPE, SOLID } from '../level/cells'
import type { Region } from '../level/level'
import { clamp } from '../numbers'
import type { Obstacle } from '../physics/obstacle-index'
import { EPSILON } from '../physics/tolerances'
import type { Player } from '../physics/player'
import { BoundNode, type NodeDefinition, type NodeRule, type TargetKind } from './bound-node'
import type { BoundRule } from './bound-rule'
import type { BoxModeTable } from './box-mode-table'
import { createRowRange, OVERLAP_TOLERANCE, type CellFlagIndex, type RowRange } from './cell-flag-index'
import { NodeTable } from './node-table'
import type { PositionBounds } from './position-bounds'
import type { ShapeIndex } from './shape-index'
import { StateBox } from './state-box'
import { intersectsSurface, SURFACE_TOLERANCE, SurfaceBuilder } from './surface-builder'
import { INITIAL_STATE_ID, type StateTable } from './state-table'

/** Spans and runs are cut at multiples of these, so that an edit invalidates only nodes near it. */
export const CHUNK_COLUMNS = 32
export const CHUNK_ROWS = 8
const FALL_BOUNDARY_COLUMNS = 2
/** In cells. The top of a wall node is rounded up to a multiple of this. */
export const WALL_HEIGHT_QUANTUM = 0.25

/** The first and last index of the run around `index` for which `isInRun` holds, within its chunk. */
export function findRun(index: number, chunkSize: number, isInRun: (index: number) => boolean): [number, number] {
  let [first, last] = [index, index]
  while (first % chunkSize !== 0 && isInRun(first - 1)) first--
  while ((last + 1) % chunkSize !== 0 && isInRun(last + 1)) last++
  return [first, last]
}

export const isFallBoundaryRow = (row: number): boolean => row > 0 && row % CHUNK_ROWS === 0

export interface NodeIndexOptions {
  cells: CellFlagIndex
  shapes: ShapeIndex
  states: StateTable
  modes: BoxModeTable
  /** A cell's size in the profile's unit. */
  tile: number
  /** How near a wall, in cells, the positions of its node are. */
  wallReach: number
  /** The flags of the cells that a living player cannot overlap. */
  deadlyFlags: number
}

/** Creates each node once, on demand, and removes those that an edit may have changed. */
export class NodeIndex {
  readonly bodyWidth: number
  rules: readonly BoundRule[] = []
  private readonly cells: CellFlagIndex
  private readonly states: StateTable
  /** By node kind or rule, and then by state and variant. */
  private readonly tables = new Map<string | NodeRule, NodeTable[][]>()

  constructor(private readonly options: NodeIndexOptions) {
    this.cells = options.cells
    this.states = options.states
    this.bodyWidth = options.cells.bodyWidth
  }

  getTable(family: string | NodeRule, stateId: number, variant = 0): NodeTable {
    let tables = this.tables.get(family)
    if (!tables) this.tables.set(family, (tables = []))
    return ((tables[stateId] ??= [])[variant] ??= new NodeTable())
  }

  /** The highest row that a body overlaps when its feet are at `feetY`. */
  getTopRow(feetY: number, stateId: number): number {
    return Math.floor(feetY - this.states.getBodyHeight(stateId) + OVERLAP_TOLERANCE)
  }

  /** Visits the spans that contain one of the grounded positions `bounds`. */
  forEachSpan(bounds: PositionBounds, stateId: number, visit: (span: BoundNode) => void): void {
    if (this.options.shapes.isEmpty)
      return this.forEachSpanInRow(bounds, Math.round(bounds.y1), stateId, EPSILON, visit)
    const visitIfOnSurface = (span: BoundNode) => {
      if (isOnSpan(bounds, span)) visit(span)
    }
    const lastRow = Math.ceil(bounds.y1 + SURFACE_TOLERANCE)
    for (let floorRow = Math.ceil(bounds.y0 - 2 * SURFACE_TOLERANCE); floorRow <= lastRow; floorRow++)
      this.forEachSpanInRow(bounds, floorRow, stateId, SURFACE_TOLERANCE, visitIfOnSurface)
  }

  private forEachSpanInRow(
    { x0, x1 }: PositionBounds,
    floorRow: number,
    stateId: number,
    tolerance: number,
    visit: (span: BoundNode) => void,
  ): void {
    const table = this.getTable('span', stateId)
    const halfWidth = this.bodyWidth / 2
    const firstColumn = Math.floor((x0 + halfWidth) / CHUNK_COLUMNS) * CHUNK_COLUMNS
    for (let column = firstColumn; column <= x1 + halfWidth; column += CHUNK_COLUMNS) {
      const spans =
        table.get(column, floorRow) ?? table.set(column, floorRow, this.createSpans(column, floorRow, stateId))
      for (const span of spans) if (span.x0 <= x1 + tolerance && span.x1 >= x0 - tolerance) visit(span)
    }
  }

  private createSpans(column: number, floorRow: number, stateId: number): BoundNode[] {
    const { cells, bodyWidth } = this
    const box = new StateBox()
    box.x0 = column - bodyWidth / 2
    box.x1 = box.x0 + CHUNK_COLUMNS
    box.y0 = box.y1 = floorRow
    box.top = this.getTopRow(floorRow, stateId)
    box.bottom = floorRow - 1
    box.mode = this.options.modes.getMode({ stateId, spentAirMovesId: 0, direction: 0, isMuted: false })
    if (this.options.shapes.isNear(box.x0 - 1, box.x1 + 1, floorRow - 2, floorRow, box.mode.bodyHeight))
      return new SurfaceBuilder(cells, this.options.shapes, this.rules, box.mode)
        .build(box.x0, box.x1, floorRow)
        .map(({ segments, bounds, shapeIndex }) => {
          const surface = bounds.y0 < bounds.y1 ? segments : undefined
          const variant = shapeIndex + 1
          return new BoundNode({ kind: 'span', bounds, column, row: floorRow - 1, stateId, surface, variant })
        })

    const supported = cells.selectOverlapping([box.x0, box.x1], createRowRange(floorRow), FLOOR)
    let walkable = cells.selectClear(supported, box, SOLID)
    for (const rule of this.rules) walkable = rule.restrictSpan?.(walkable, box) ?? walkable

    const spans: BoundNode[] = []
    for (let index = 0; index < walkable.length; index += 2) {
      const bounds = { x0: walkable[index], x1: walkable[index + 1], y0: floorRow, y1: floorRow }
      spans.push(new BoundNode({ kind: 'span', bounds, column, row: floorRow - 1, stateId }))
    }
    return spans
  }

  /** The span that a real player stands on. */
  findSpanUnder(player: Player): BoundNode | null {
    if (!player.grounded || player.outcome !== 'playing') return null
    const { tile } = this.options
    const x = player.x / tile
    const y = (player.y + player.height) / tile
    const row = Math.ceil(y - EPSILON) - 1
    let found = null as BoundNode | null
    this.forEachSpan({ x0: x, x1: x, y0: y, y1: y }, this.states.getStateId(player), (span) => {
      if (!found || span.row === row) found = span
    })
    return found
  }

  /** The span or the moving platform that a real player stands on. */
  findFloorUnder(player: Player): BoundNode | null {
    if (!player.grounded || player.outcome !== 'playing') return null
    for (const rule of this.rules) {
      const floor = rule.findFloor?.(player, this.states.getStateId(player))
      if (floor) return floor
    }
    return this.findSpanUnder(player)
  }

  /** The cell of the level that is nearest to the feet of a player in the middle of `bounds`. */
  getNearestCell({ x0, x1, y1 }: PositionBounds): { column: number; row: number } {
    const { width, height } = this.cells.world
    const column = clamp(Math.floor((x0 + x1 + this.bodyWidth) / 2), 0, width - 1)
    return { column, row: clamp(Math.ceil(y1 - EPSILON) - 1, 0, height - 1) }
  }

  /** Visits the footholds that a body on top of `floorRow` stands in, anywhere from `x0` to `x1`. */
  forEachFoothold(
    { x0, x1 }: Pick<PositionBounds, 'x0' | 'x1'>,
    floorRow: number,
    visit: (x: number, y: number) => void,
  ): void {
    const { cells } = this
    for (let x = cells.getFirstColumn(x0), last = cells.getLastColumn(x1); x <= last; x++)
      if (cells.world.isFoothold(x, floorRow - 1)) visit(x, floorRow - 1)
  }

  /** The positions that overlap `rows` of a column, or come within `margin` of them. */
  getContactBounds(column: number, rows: RowRange, stateId: number, margin = 0): PositionBounds {
    const outset = margin - EPSILON
    return {
      x0: column - this.bodyWidth - outset,
      x1: column + 1 + outset,
      y0: rows.top - outset,
      y1: rows.bottom + 1 + this.states.getBodyHeight(stateId) + outset,
    }
  }

  getTarget(kind: TargetKind, x: number, y: number): BoundNode {
    const { world } = this.cells
    const column = Math.max(-1, Math.min(x, world.width))
    const row = Math.max(-1, Math.min(y, world.height))
    const table = this.getTable(kind, INITIAL_STATE_ID)
    const known = table.get(column, row)
    if (known) return known[0]
    const bounds = this.getContactBounds(column, createRowRange(row), INITIAL_STATE_ID)
    if (kind === 'foothold') {
      bounds.y0 = world.getFlags(column, row) & SHAPE ? row : row + 1
      bounds.y1 = row + 1
    }
    return table.set(column, row, [new BoundNode({ kind, bounds, column, row })])[0]
  }

  /** The `item` node for touching `obstacle`, at any time. */
  getShapeTarget({ minX, maxX, minY, maxY, shapeIndex }: Obstacle): BoundNode {
    const bounds = { x0: minX - this.bodyWidth, x1: maxX, y0: minY, y1: maxY + this.states.maxBodyHeight }
    const table = this.getTable('shape target', INITIAL_STATE_ID, shapeIndex)
    return internNode(table, { kind: 'item', bounds, column: 0, row: 0, variant: shapeIndex + 1 })
  }

  /** The positions within reach of the run of wall through `x, y`. `wallSide` is where the wall is, from the player. */
  getWall(x: number, y: number, wallSide: number, stateId: number): BoundNode {
    const table = this.getTable(wallSide > 0 ? 'wallRight' : 'wallLeft', stateId)
    const known = table.get(x, y)
    if (known) return known[0]

    const { cells } = this
    const { wallReach, deadlyFlags } = this.options
    const isWall = (row: number) => (cells.getFlags(x, row) & SOLID) !== 0
    const isFace = (row: number) =>
      isWall(row) && !(cells.getFlags(x - wallSide, row) & (SOLID | ONE_WAY | deadlyFlags))
    const [top, bottom] = y >= 0 && isFace(y) ? findRun(y, CHUNK_ROWS, isFace) : [y, y]
    const x0 = wallSide > 0 ? x - this.bodyWidth - wallReach : x + 1
    // Feet below the run belong to the next run down, if there is one. That keeps them above a one-way floor.
    const continuesBelow = bottom < cells.world.height && isWall(bottom + 1)
    const y1 = continuesBelow ? bottom + 1 : bottom + 1 + this.states.getBodyHeight(stateId) - EPSILON
    const bounds = { x0, x1: x0 + wallReach, y0: top + EPSILON, y1 }
    const nodes = [new BoundNode({ kind: 'wall', bounds, column: x, row: top, stateId, wallSide })]
    for (let row = top; row <= bottom; row++) table.set(x, row, nodes)
    return nodes[0]
  }

  /** The part of a node from `getWall` that is no higher than `minFeetY`, for a player with some air moves spent. */
  restrictWall(wall: BoundNode, spentAirMovesId: number, minFeetY: number): BoundNode {
    const { column, row, stateId, wallSide } = wall
    const level = Math.max(0, Math.floor((Math.min(minFeetY, wall.y1) - wall.y0) / WALL_HEIGHT_QUANTUM))
    if (level === 0 && spentAirMovesId === 0) return wall
    const table = this.getTable(`wall ${wallSide} ${spentAirMovesId}`, stateId, level)
    const bounds = { x0: wall.x0, x1: wall.x1, y0: wall.y0 + level * WALL_HEIGHT_QUANTUM, y1: wall.y1 }
    return internNode(table, { kind: 'wall', bounds, column, row, stateId, wallSide, spentAirMovesId })
  }

  /** The node for `bounds`, which are positions within reach of a shape's wall. */
  getShapeWall(bounds: PositionBounds, wallSide: number, stateId: number): BoundNode {
    const cell = { column: Math.floor(bounds.x0), row: Math.floor(bounds.y0) }
    return internNode(this.getTable(`shape wall ${wallSide}`, stateId), {
      kind: 'wall',
      bounds,
      ...cell,
      stateId,
      wallSide,
    })
  }

  /** The node of a mechanic's `rule` that has `bounds`, which come from a shape. */
  getShapeNode(rule: NodeRule, bounds: PositionBounds, stateId: number, variant = 0): BoundNode {
    const { width, height } = this.cells.world
    const [column, row] = [clamp(Math.floor(bounds.x0), -1, width), clamp(Math.floor(bounds.y0), -1, height)]
    const definition = { kind: 'mechanic', rule, bounds, column, row, stateId, variant } as const
    return internNode(this.getTable(rule, stateId, variant), definition)
  }

  /** Visits the fall boundaries on top of the row below `box` that contain one of its positions. */
  forEachFallBoundary(box: StateBox, visit: (boundary: BoundNode) => void): void {
    const { x0, x1, mode } = box
    const row = box.bottom + 1
    const table = this.getTable('fallBoundary', mode.stateId, mode.spentAirMovesId)
    const firstColumn = Math.floor(x0 / FALL_BOUNDARY_COLUMNS) * FALL_BOUNDARY_COLUMNS
    for (let column = firstColumn; column <= x1; column += FALL_BOUNDARY_COLUMNS) {
      const boundaries = table.get(column, row) ?? table.set(column, row, this.createFallBoundaries(column, row, box))
      for (const boundary of boundaries) if (boundary.x0 <= x1 + EPSILON && boundary.x1 >= x0 - EPSILON) visit(boundary)
    }
  }

  private createFallBoundaries(column: number, row: number, { mode }: StateBox): BoundNode[] {
    const { stateId, spentAirMovesId } = mode
    const rows = createRowRange(this.getTopRow(row, stateId), row - 1)
    const clear = this.cells.selectClear([column, column + FALL_BOUNDARY_COLUMNS], rows, SOLID)
    const boundaries: BoundNode[] = []
    for (let index = 0; index < clear.length; index += 2) {
      const bounds = { x0: clear[index], x1: clear[index + 1], y0: row, y1: row }
      boundaries.push(new BoundNode({ kind: 'fallBoundary', bounds, column, row, stateId, spentAirMovesId }))
    }
    return boundaries
  }

  /** Returns a test for whether a body within some bounds could be affected by the cells in `region`. */
  createEditTest(region: Region): (bounds: PositionBounds) => boolean {
    const margin = 2 + this.options.wallReach + Math.max(0, ...this.rules.map((rule) => rule.dependencyMargin ?? 0))
    const minX = region.x - this.bodyWidth - margin
    const maxX = region.x + region.width + margin
    const minY = region.y - margin
    const maxY = region.y + region.height + this.states.maxBodyHeight + margin
    return ({ x0, x1, y0, y1 }) => x0 < maxX && x1 > minX && y0 < maxY && y1 > minY
  }

  /** Removes the nodes whose bounds an edit within `region` may have changed, and returns the others. */
  update(region: Region): BoundNode[] {
    const isAffected = this.createEditTest(region)
    const kept: BoundNode[] = []
    for (const [family, tablesByState] of this.tables) {
      // These families have any number of nodes for each chunk of a row.
      const chunkWidth = family === 'span' ? CHUNK_COLUMNS : family === 'fallBoundary' ? FALL_BOUNDARY_COLUMNS : 0
      tablesByState.forEach((tables, stateId) =>
        tables.forEach((table) =>
          table.update(kept, (x, y, nodes) => {
            const chunk = { x0: x - this.bodyWidth, x1: x + chunkWidth, y0: y, y1: y }
            if (chunkWidth ? !isAffected(chunk) : !nodes.some(isAffected)) return nodes
            return family === 'span' ? reuseEqualSpans(nodes, this.createSpans(x, y, stateId)) : null
          }),
        ),
      )
    }
    return kept
  }
}

const hasBounds = (node: BoundNode, { x0, x1, y0, y1 }: PositionBounds): boolean =>
  node.x0 === x0 && node.x1 === x1 && node.y0 === y0 && node.y1 === y1

/** The node of `table` that has the cell and the bounds of `definition`. It is created if there is none. */
export function internNode(table: NodeTable, definition: NodeDefinition): BoundNode {
  const { column, row, bounds } = definition
  const nodes = table.get(column, row) ?? table.set(column, row, [])
  return nodes.find((node) => hasBounds(node, bounds)) ?? nodes[nodes.push(new BoundNode(definition)) - 1]
}

/** Whether one of the positions `bounds` is on `span`. */
export function isOnSpan(bounds: PositionBounds, span: BoundNode): boolean {
  return intersectsSurface(span.surface ?? [span], bounds, SURFACE_TOLERANCE)
}

/** An unchanged span keeps its identity, so that its predecessors need not be expanded again. */
function reuseEqualSpans(before: BoundNode[], after: BoundNode[]): BoundNode[] {
  const isEqual = (a: BoundNode, b: BoundNode) =>
    hasBounds(a, b) && a.variant === b.variant && dequal(a.surface, b.surface)
  return after.map((span) => before.find((other) => isEqual(other, span)) ?? span)
}
