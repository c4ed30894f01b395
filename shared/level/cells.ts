import type { Vertex } from './polygon'

/** Bit flags for a cell's effects on the player. The physics and the analysis read only these. */
export const SOLID = 1
export const ONE_WAY = 2
export const DEADLY = 4
export const WATER = 8
export const LADDER = 16
export const SPRING = 32
export const POWER_UP = 64
export const HURT = 128
export const GOAL = 256
export const COIN = 512
/** The cell contains something that Foothold does not model. */
export const UNMODELLED = 1024
/** It may move the player to any position. Without UNMODELLED, it is an unrecognised object. */
export const UNBOUNDED_EXIT = 2048
/** The unmodelled shape may extend to the cell's boundary, so a proof may not even be flush with the cell. */
export const NO_CONTACT = 4096
/** A hazard covers part of the cell, or covers it at times. No proof overlaps it; the bound passes and may die. */
export const MAY_KILL = 8192
/** The outer hitbox of a goal or coin overlaps the cell. See `World.getHitboxEntities`. */
export const HITBOX = 32768
export const CONVEYOR_LEFT = 1 << 16
export const CONVEYOR_RIGHT = 1 << 17
export const ICE = 1 << 18
/** A shape may be in or flush with the cell, at some time. */
export const SHAPE = 1 << 19
/** With SHAPE: that shape has a path, or is an enemy. */
export const MOVING = 1 << 25
/** A run that overlaps the cell does not count. See `Challenge`. */
export const FORBIDDEN = 1 << 24
/** In the bound, it replaces GOAL where a player may overlap the goal without winning. */
export const CONDITIONAL_GOAL = 1 << 23
/** The cell holds a key or an ability. */
export const PICKUP = 1 << 26
export const SWITCH = 1 << 27
export const TELEPORTER = 1 << 28
/** A lock or a breakable shape may be within REMOVAL_REACH of the cell, at some time. */
export const REMOVABLE = 1 << 29
/** In cells: how near a player must be to open a lock or to break a block. */
export const REMOVAL_REACH = 0.01
export const FLOOR = SOLID | ONE_WAY

export interface CellKind {
  id: string
  label: string
  /** Its character in a text level. */
  char: string
  flags: number
  /** The top cell of a column of this kind is also a one-way floor, unless it is under a solid cell. */
  hasOneWayTop?: boolean
  /** A solid that fills only this part of the cell. The physics treats it as a shape. */
  polygon?: readonly Vertex[]
  /** Where the layers of an imported map overlap, the kind with the higher priority applies. */
  priority: number
  /** For flat drawings: thumbnails, the minimap and PNG files. */
  colour: string
}

/** `left` and `right` are the thickness of the solid at each side of the cell. */
function defineSlope<Id extends string>(
  id: Id,
  label: string,
  char: string,
  { left, right, isCeiling = false }: { left: number; right: number; isCeiling?: boolean },
) {
  const getY = (thickness: number) => (isCeiling ? thickness : 1 - thickness)
  const polygon: Vertex[] = [
    [0, getY(0)],
    [1, getY(0)],
  ]
  if (right > 0) polygon.push([1, getY(right)])
  if (left > 0) polygon.push([0, getY(left)])
  return { id, label, char, flags: 0, polygon, priority: 7.5, colour: '#66748c' }
}

/** A level's grid holds indices into this table. */
export const CELL_KINDS = [
  { id: 'empty', label: 'Empty', char: '.', flags: 0, priority: 0, colour: '#00000000' },
  { id: 'solid', label: 'Solid', char: '#', flags: SOLID, priority: 8, colour: '#66748c' },
  { id: 'oneWay', label: 'One-way', char: '=', flags: ONE_WAY, priority: 2, colour: '#c8975a' },
  { id: 'hazard', label: 'Hazard', char: '^', flags: DEADLY, priority: 7, colour: '#e5484d' },
  { id: 'water', label: 'Water', char: '~', flags: WATER, priority: 1, colour: '#3b9ee5' },
  { id: 'ladder', label: 'Ladder', char: 'H', flags: LADDER, hasOneWayTop: true, priority: 3, colour: '#d9b26f' },
  { id: 'spring', label: 'Spring', char: 'S', flags: SPRING, priority: 5, colour: '#4cc38a' },
  { id: 'powerUp', label: 'Power-up', char: '*', flags: POWER_UP, priority: 4, colour: '#c678f0' },
  { id: 'hurt', label: 'Hurt', char: '!', flags: HURT, priority: 6, colour: '#f58a3c' },
  {
    id: 'conveyorLeft',
    label: 'Conveyor, left',
    char: '<',
    flags: SOLID | CONVEYOR_LEFT,
    priority: 10,
    colour: '#8f7fb8',
  },
  {
    id: 'conveyorRight',
    label: 'Conveyor, right',
    char: '>',
    flags: SOLID | CONVEYOR_RIGHT,
    priority: 11,
    colour: '#7f8fc8',
  },
  { id: 'ice', label: 'Ice', char: '_', flags: SOLID | ICE, priority: 9, colour: '#a8dcef' },
  defineSlope('slopeRight', 'Slope, up to the right', '/', { left: 0, right: 1 }),
  defineSlope('slopeLeft', 'Slope, up to the left', '\\', { left: 1, right: 0 }),
  defineSlope('slopeRightLow', 'Gentle slope, low, up to the right', '(', { left: 0, right: 0.5 }),
  defineSlope('slopeRightHigh', 'Gentle slope, high, up to the right', '{', { left: 0.5, right: 1 }),
  defineSlope('slopeLeftHigh', 'Gentle slope, high, up to the left', '}', { left: 1, right: 0.5 }),
  defineSlope('slopeLeftLow', 'Gentle slope, low, up to the left', ')', { left: 0.5, right: 0 }),
  defineSlope('ceilingRight', 'Ceiling, down to the right', '`', { left: 0, right: 1, isCeiling: true }),
  defineSlope('ceilingLeft', 'Ceiling, down to the left', "'", { left: 1, right: 0, isCeiling: true }),
  defineSlope('ceilingRightThin', 'Gentle ceiling, thin, down to the right', '&', {
    left: 0,
    right: 0.5,
    isCeiling: true,
  }),
  defineSlope('ceilingRightThick', 'Gentle ceiling, thick, down to the right', '[', {
    left: 0.5,
    right: 1,
    isCeiling: true,
  }),
  defineSlope('ceilingLeftThick', 'Gentle ceiling, thick, down to the left', ']', {
    left: 1,
    right: 0.5,
    isCeiling: true,
  }),
  defineSlope('ceilingLeftThin', 'Gentle ceiling, thin, down to the left', '%', {
    left: 0.5,
    right: 0,
    isCeiling: true,
  }),
] as const satisfies readonly CellKind[]

export type CellId = (typeof CELL_KINDS)[number]['id']

/** Each kind's value in the grid, as in `Cell.solid`. */
export const Cell = Object.fromEntries(CELL_KINDS.map((kind, index) => [kind.id, index])) as Record<CellId, number>

const IS_SOLID = CELL_KINDS.map(({ flags }) => (flags & SOLID) !== 0)

/** Whether a grid value blocks from every side, as ground, conveyors and ice do. */
export const isSolidCell = (value: number): boolean => IS_SOLID[value] === true

/** By grid value: the solid part of a slope cell, and undefined for any other kind. */
export const CELL_POLYGONS = CELL_KINDS.map((kind: CellKind) => kind.polygon)

const MIRRORED_CELLS: Record<'x' | 'y', [CellId, CellId][]> = {
  x: [
    ['conveyorLeft', 'conveyorRight'],
    ['slopeRight', 'slopeLeft'],
    ['slopeRightLow', 'slopeLeftLow'],
    ['slopeRightHigh', 'slopeLeftHigh'],
    ['ceilingRight', 'ceilingLeft'],
    ['ceilingRightThin', 'ceilingLeftThin'],
    ['ceilingRightThick', 'ceilingLeftThick'],
  ],
  y: [
    ['slopeRight', 'ceilingRight'],
    ['slopeLeft', 'ceilingLeft'],
    ['slopeRightLow', 'ceilingRightThin'],
    ['slopeRightHigh', 'ceilingRightThick'],
    ['slopeLeftHigh', 'ceilingLeftThick'],
    ['slopeLeftLow', 'ceilingLeftThin'],
  ],
}

/** By grid value: the value that replaces it when the grid is flipped along `axis`. */
export function getMirroredCells(axis: 'x' | 'y'): number[] {
  const values = CELL_KINDS.map((_, value) => value)
  for (const [a, b] of MIRRORED_CELLS[axis]) {
    values[Cell[a]] = Cell[b]
    values[Cell[b]] = Cell[a]
  }
  return values
}

/** Whether a start in a cell of this value would be inside a solid. */
export const isSolidOrSlopeCell = (value: number): boolean => isSolidCell(value) || CELL_POLYGONS[value] !== undefined
