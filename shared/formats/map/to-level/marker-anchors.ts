import { dequal } from 'dequal/lite'
import type { Level, Point, Region } from '../../../level/level'
import { findOffset, listLandmarks, type Landmark } from '../alignment'
import type { GameMap } from '../game-map'
import type { CellLattice } from '../lattice'
import type { PlacedMarker } from '../rules'

// A finite map that grows on the left or at the top keeps its origin, so the coordinates of its terrain change.

const ANCHOR_CORNER_COUNT = 16

interface Terrain {
  level: Level
  lattice: CellLattice
}

const getMapSize = ({ bounds }: GameMap) => [bounds.width, bounds.height]
const listCorners = (level: Level) => listLandmarks({ ...level, entities: [] })

const getMarkerCell = ({ x, y }: Point, { tileWidth, tileHeight }: GameMap, lattice: CellLattice): Point => ({
  x: Math.floor((x * tileWidth - lattice.x) / lattice.cellSize),
  y: Math.floor((y * tileHeight - lattice.y) / lattice.cellSize),
})

/** Returns a marker at `tile` that follows its terrain when `map` is resized. */
export function createPlacedMarker(tile: Point, map: GameMap, { level, lattice }: Terrain): PlacedMarker {
  const cell = getMarkerCell(tile, map, lattice)
  const corners = listCorners(level)
    .map(({ key, x, y }) => ({ key, x: x - cell.x, y: y - cell.y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))
    .slice(0, ANCHOR_CORNER_COUNT)
    .map(({ key, x, y }) => [key, x, y].join())
  const { x, y } = tile
  return { x, y, anchor: { position: [x, y], mapSize: getMapSize(map), corners: corners.join(' ') } }
}

/** How far the terrain around `marker` has moved since it was placed, in cells. */
function findTerrainOffset(marker: PlacedMarker, map: GameMap, { level, lattice }: Terrain): Point {
  const { x, y, anchor } = marker
  if (!anchor || !dequal(anchor.position, [x, y]) || dequal(anchor.mapSize, getMapSize(map))) return { x: 0, y: 0 }
  const cell = getMarkerCell(marker, map, lattice)
  const previousCorners = anchor.corners.split(' ').map((text): Landmark => {
    const [key, dx, dy] = text.split(',').map(Number)
    return { key, x: cell.x + dx, y: cell.y + dy }
  })
  return findOffset(previousCorners, listCorners(level), 1).offset
}

/** The tile of `marker` in the current version of `map`, in map pixels. */
export function getMarkerBounds(marker: PlacedMarker, map: GameMap, terrain: Terrain): Region {
  const { tileWidth: width, tileHeight: height } = map
  const { cellSize } = terrain.lattice
  const offset = findTerrainOffset(marker, map, terrain)
  return { x: marker.x * width + offset.x * cellSize, y: marker.y * height + offset.y * cellSize, width, height }
}
