import { convertStopsToPath, createStops, DEFAULT_PATH_SPEED } from '@shared/editing/path-stops'
import { Cell, CELL_KINDS } from '@shared/level/cells'
import type { Point } from '@shared/level/level'
import type { Vertex } from '@shared/level/polygon'
import { SHAPE_ROLES, type Shape, type Waypoint } from '@shared/level/shapes'
import { useToolbox } from './toolbox-store'

export interface ShapePreset {
  id: string
  label: string
  /** The palette group. */
  group?: string
  /** Returns the shape for the tile at the origin, with lengths in tiles. */
  createShape(): Shape
}

export const ROLE_OPTIONS = SHAPE_ROLES.map((role) => ({ value: role, label: CELL_KINDS[Cell[role]].label }))

export const DEFAULT_CRUMBLE = { delaySeconds: 0.5, respawnSeconds: 2 }
/** In tiles per second. */
export const DEFAULT_BOUNCE_SPEED = 14
const SAW_VERTEX_COUNT = 16
const GROUP = 'Moving and crumbling'
const ITEM_GROUP = 'Doors and blocks'

/** Back and forth between the shape's own position and `end`. */
export const createDefaultPath = (end: Point, speed = DEFAULT_PATH_SPEED, waitSeconds = 0): Waypoint[] =>
  convertStopsToPath(
    createStops(
      [{ x: 0, y: 0 }, end].map((point) => ({ ...point, waitSeconds })),
      'backAndForth',
      speed,
    ),
  )

function createSaw(): Shape {
  const points = Array.from({ length: SAW_VERTEX_COUNT }, (_, index): Vertex => {
    const angle = (2 * Math.PI * index) / SAW_VERTEX_COUNT
    const toCoordinate = (value: number) => Number((0.5 + value / 2).toFixed(3))
    return [toCoordinate(Math.cos(angle)), toCoordinate(Math.sin(angle))]
  })
  return { role: 'hazard', points, path: createDefaultPath({ x: 0, y: -3 }, 3) }
}

/** Each gets a command and a swatch. */
export const SHAPE_PRESETS: ShapePreset[] = [
  {
    id: 'platform',
    label: 'Moving platform',
    group: GROUP,
    createShape: () => ({
      role: 'oneWay',
      ...{ x: 0, y: 0, width: 2, height: 0.25 },
      path: createDefaultPath({ x: 4, y: 0 }, DEFAULT_PATH_SPEED, 0.5),
    }),
  },
  { id: 'saw', label: 'Saw', group: GROUP, createShape: createSaw },
  {
    id: 'enemy',
    label: 'Enemy',
    group: GROUP,
    createShape: () => ({
      role: 'hazard',
      ...{ x: 0.1, y: 0.25, width: 0.8, height: 0.75 },
      bounceSpeed: DEFAULT_BOUNCE_SPEED,
      path: createDefaultPath({ x: 3, y: 0 }, 1.5),
    }),
  },
  {
    id: 'crumbling',
    label: 'Crumbling block',
    group: GROUP,
    createShape: () => ({ role: 'solid', x: 0, y: 0, width: 1, height: 1, crumble: DEFAULT_CRUMBLE }),
  },
  {
    id: 'door',
    label: 'Locked door',
    group: ITEM_GROUP,
    createShape: () => ({ role: 'solid', x: 0, y: 0, width: 1, height: 1, lock: { color: useToolbox().itemColour } }),
  },
  {
    id: 'switchBlock',
    label: 'Switch block',
    group: ITEM_GROUP,
    createShape: () => ({
      role: 'solid',
      ...{ x: 0, y: 0, width: 1, height: 1 },
      switch: { color: useToolbox().itemColour, presentWhen: 'off' },
    }),
  },
  {
    id: 'breakable',
    label: 'Breakable block',
    group: ITEM_GROUP,
    createShape: () => ({ role: 'solid', x: 0, y: 0, width: 1, height: 1, breakable: true }),
  },
]
