import { expandRegion, uniteRegions } from '../../level/geometry'
import { containsPoint, type Region } from '../../level/level'
import { clamp } from '../../numbers'
import type { GridLayer, MapGrid, MapObject, MapProperties, ObjectLayer } from '../map/game-map'
import { isFloorRole } from '../map/roles'
import { getBoundingBox } from '../map/shapes'
import { WORLD_BOUNDARY_EXTENT } from './read-bodies'

// The bounds and the edges of a scene, from its tiles and objects.

/** Objects further than this from the tile layers do not enlarge the level. */
const MAX_OBJECT_DISTANCE_TILES = 32

interface SceneContent {
  tileLayers: readonly GridLayer[]
  objectLayers: ReadonlyMap<string, ObjectLayer>
}

type SceneGrid = Pick<MapGrid, 'x' | 'y' | 'cellWidth' | 'cellHeight'>

export const listFloorObjects = ({ objectLayers }: SceneContent): MapObject[] =>
  [...objectLayers.values()]
    .flatMap(({ objects }) => objects)
    .filter(({ knownRole }) => knownRole && isFloorRole(knownRole.role))

const getExactSweep = ({ box, motion }: MapObject) => (motion?.path === 'exact' ? motion.sweep : box)

const isBoundary = ({ box, knownRole }: MapObject) =>
  knownRole?.role === 'solid' && box.width > WORLD_BOUNDARY_EXTENT / 2

/** Returns the left and right edge kinds: `wall` where a world boundary covers the side, and otherwise `open`. */
export function getSideEdgeProperties({ objectLayers }: SceneContent, bounds: Region): MapProperties {
  const walls = [...objectLayers.values()].flatMap((layer) => layer.objects).filter(isBoundary)
  const isClosedAt = (x: number) =>
    walls.some(({ shapes }) =>
      shapes.some(
        ({ points }) =>
          containsPoint(getBoundingBox(points), x, bounds.y - WORLD_BOUNDARY_EXTENT / 4) &&
          containsPoint(getBoundingBox(points), x, bounds.y + WORLD_BOUNDARY_EXTENT / 4),
      ),
    )
  return {
    edgeLeft: isClosedAt(bounds.x - 1) ? 'wall' : 'open',
    edgeRight: isClosedAt(bounds.x + bounds.width + 1) ? 'wall' : 'open',
  }
}

/** The bounding box of each tile layer, or in a scene without one, of each static body. */
export function listTerrainBoxes(scene: SceneContent): Region[] {
  if (!scene.tileLayers.length)
    return listFloorObjects(scene).flatMap((object) => (isBoundary(object) ? [] : [object.box]))
  return scene.tileLayers.map(({ grids: [grid] }) => ({
    x: grid.x,
    y: grid.y,
    width: grid.columns * grid.cellWidth,
    height: grid.rows * grid.cellHeight,
  }))
}

/** A scene has no size. Returns the bounding box of its terrain and nearby objects, aligned to `grid`. */
export function computeSceneBounds(grid: SceneGrid, scene: SceneContent): Region {
  const { x, y, cellWidth, cellHeight } = grid
  const { objectLayers } = scene
  const tileBounds = listTerrainBoxes(scene).reduce(uniteRegions)
  const maxGrowth = 2 * MAX_OBJECT_DISTANCE_TILES * cellWidth
  // Of a world boundary, only the point nearest to the tiles is included.
  const getNearestPoint = (box: Region): Region => ({
    x: clamp(tileBounds.x + tileBounds.width / 2, box.x, box.x + box.width),
    y: clamp(tileBounds.y + tileBounds.height / 2, box.y, box.y + box.height),
    width: 0,
    height: 0,
  })
  const nearbyBoxes = [...objectLayers.values()]
    .flatMap((layer) =>
      layer.objects.map((object) => (isBoundary(object) ? getNearestPoint(object.box) : getExactSweep(object))),
    )
    .map((box) => (box.width ? box : expandRegion(box, 1)))
    .filter(
      (box) =>
        uniteRegions(box, tileBounds).width < tileBounds.width + maxGrowth &&
        uniteRegions(box, tileBounds).height < tileBounds.height + maxGrowth,
    )
  const contentBounds = nearbyBoxes.reduce(uniteRegions, tileBounds)
  // Godot saves a 90° rotation in single precision. The rounding error must not add a row.
  const tolerance = 1e-3
  const [left, top] = [
    x + Math.floor((contentBounds.x - x + tolerance) / cellWidth) * cellWidth,
    y + Math.floor((contentBounds.y - y + tolerance) / cellHeight) * cellHeight,
  ]
  return {
    x: left,
    y: top,
    width: contentBounds.x + contentBounds.width - left,
    height: contentBounds.y + contentBounds.height - top,
  }
}
