import { expandRegion, intersectRegions, getCellRegion, translateShape } from '../../level/geometry'
import { FLOOR, SOLID } from '../../level/cells'
import type { Point, Region } from '../../level/level'
import { convertTilesToCells } from '../../level/tile-units'
import type { Profile } from '../../physics/profile'
import { createWorld } from '../../mechanics'
import { type WorldSource } from '../../physics/world'
import type { Report } from '../report/report'
import { getStillFlags } from '../route/still-geometry'
import { simulateJumpArcs, simulateJumps, listEdgeTakeOffs, createRunningState, type JumpArc } from './jump-arcs'
import { getAdjacentFoothold } from './connected-ground'
import { cropTerrain } from './crop'
import { getRegionDistance, listLedges, getNearestCell } from './ledges'
import { getPointAt, getTickCount } from './feet-paths'
import { PlacingSimulation } from './placing-simulation'

/** Radius of the crop that contains every cell that an arc can touch. */
const CROP_RADIUS_TILES = 48
const NEIGHBOUR_RADIUS_TILES = 14
const MAX_NEIGHBOUR_LEDGES = 8
const TAKE_OFF_RADIUS_TILES = 12
/** Jumps from take-offs this far apart still cover the cells between them. */
const TAKE_OFF_SPACING_TILES = 2

function createCroppedSimulation(terrain: WorldSource, profile: Profile, cell: Point) {
  const crop = cropTerrain(terrain, expandRegion(getCellRegion(cell), convertTilesToCells(CROP_RADIUS_TILES, terrain)))
  return crop && { region: crop.region, simulation: new PlacingSimulation(createWorld(crop.terrain), profile) }
}

/** The jump arcs from `cell`, simulated on a crop so that the cost is independent of the level's size. */
export function simulateLocalJumpArcs(terrain: WorldSource, profile: Profile, cell: Point): JumpArc[] {
  const cropped = createCroppedSimulation(terrain, profile, cell)
  if (!cropped) return []
  const { x, y } = cropped.region
  return simulateJumpArcs(cropped.simulation, translateShape(cell, -x, -y)).map((arc) => ({
    ...arc,
    points: arc.points.map((value, index) => value + (index % 2 ? y : x)),
  }))
}

export interface ReachSource {
  terrain: WorldSource
  report: Report
  /** The profile with the abilities that the player has on `foothold`. */
  getProfileAt(foothold: Point): Profile
}

/** The empty cells near `focus` in which a block could be landed on from the reachable ledges around `platform`. */
export function findLandingCells({ terrain, report, getProfileAt }: ReachSource, platform: Region, focus: Point) {
  const onPlatform = translateShape(platform, 0, -1)
  const neighbours = listLedges(
    report,
    expandRegion(getCellRegion(focus), convertTilesToCells(NEIGHBOUR_RADIUS_TILES, terrain)),
  )
    .filter((ledge) => ledge.status === 'reachable' && (intersectRegions(ledge, onPlatform)?.width ?? 0) < ledge.width)
    .sort((a, b) => getRegionDistance(a, getCellRegion(focus)) - getRegionDistance(b, getCellRegion(focus)))
    .slice(0, MAX_NEIGHBOUR_LEDGES)
  if (neighbours.length === 0) return []
  const cropped = createCroppedSimulation(terrain, getProfileAt(getNearestCell(neighbours[0], focus.x)), focus)
  if (!cropped) return []
  const { region, simulation } = cropped
  const { world, traits, tile } = simulation

  const takeOffRadius = convertTilesToCells(TAKE_OFF_RADIUS_TILES, terrain)
  const takeOffSpacing = convertTilesToCells(TAKE_OFF_SPACING_TILES, terrain)
  const cellIndices = new Set<number>()
  const player = simulation.motion.createPlayer()
  const hasFloor = (x: number, y: number) => (getStillFlags(simulation, getCellRegion({ x, y }), player) & FLOOR) !== 0
  const addCellsBelow = (feet: Point) => {
    const halfWidth = traits.width / tile / 2
    const top = Math.max(0, Math.ceil(feet.y - 1e-4))
    for (let x = Math.floor(feet.x - halfWidth + 1e-4); x < feet.x + halfWidth - 1e-4; x++)
      for (let y = top; world.containsCell(x, y) && !cellIndices.has(y * world.width + x) && !hasFloor(x, y); y++)
        cellIndices.add(y * world.width + x)
  }
  for (const ledge of neighbours) {
    const nearest = getNearestCell(ledge, focus.x).x
    const last = Math.min(ledge.x + ledge.width - 1, nearest + takeOffRadius)
    for (let x = Math.max(ledge.x, nearest - takeOffRadius); x <= last; x++) {
      const cell = translateShape({ x, y: ledge.y }, -region.x, -region.y)
      if (intersectRegions(onPlatform, getCellRegion({ x, y: ledge.y })) || world.getFlags(cell.x, cell.y) & SOLID)
        continue
      const isEnd = !getAdjacentFoothold(world, cell, -1) || !getAdjacentFoothold(world, cell, 1)
      for (const direction of isEnd || x % takeOffSpacing === 0 ? [-1, 1] : []) {
        const takeOffs = getAdjacentFoothold(world, cell, direction)
          ? [createRunningState(simulation, cell, direction)]
          : [simulation.trySpawn(cell), ...listEdgeTakeOffs(simulation, cell, direction)]
        for (const path of takeOffs.flatMap((from) => (from ? simulateJumps(simulation, from, direction) : [])))
          for (let tick = 0; tick <= getTickCount(path); tick++) addCellsBelow(getPointAt(path, tick))
      }
    }
  }
  return [...cellIndices].map((index): Point => ({
    x: region.x + (index % world.width),
    y: region.y + Math.floor(index / world.width),
  }))
}
