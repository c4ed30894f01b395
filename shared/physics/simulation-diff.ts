import { dequal } from 'dequal/lite'
import { SHAPE } from '../level/cells'
import { ENTITY_KINDS, isConditionalGoal, isItemKind, type Entity } from '../level/entities'
import { getCellRegion, roundRegionOutward, translateShape, uniteRegions } from '../level/geometry'
import type { Point, Region } from '../level/level'
import type { Vertex } from '../level/polygon'
import { getShapeBounds, isStaticShape, type Shape } from '../level/shapes'
import type { Profile } from './profile'
import { isPlayerAssumed } from './assumed-player'
import type { Simulation } from './simulation'
import type { World } from './world'

/** What differs between two simulations: nothing, only what lies within `region`, or something that acts everywhere. */
export type SimulationDiff = { scope: 'none' } | { scope: 'local'; region: Region } | { scope: 'global' }

/** Whether `shape` only moves, and leaves nothing in the state or the speed of a player who has left it. */
function actsLocally(shape: Shape, { values }: Profile): boolean {
  const keepsVelocity = (values.platformVelocity ?? 'none') !== 'none'
  return (
    Boolean(shape.path) &&
    isStaticShape({ ...shape, path: undefined }) &&
    !shape.pathTrigger &&
    !shape.bounceSpeed &&
    !keepsVelocity
  )
}

/** The swept bounds of the moving shapes of `world` that `other` does not have at the same index. */
function listChangedSweeps(world: World, other: World): Region[] {
  return world.obstacles.all
    .filter(({ shape, shapeIndex }) => shape?.path && !dequal(shape, other.shapes[shapeIndex]))
    .map(({ minX, maxX, minY, maxY }) =>
      roundRegionOutward({ x: minX, y: minY, width: maxX - minX, height: maxY - minY }),
    )
}

function getGlobalInputs({ profile, tickRate, world }: Simulation): unknown[] {
  const { width, height, cellSize, cellsPerTile, edges, settings, start, activeMechanics } = world
  const mechanicFlags = activeMechanics.map(({ flags }) => flags)
  const grid = [width, height, cellSize, cellsPerTile, edges]
  // A player's state refers to these by their index.
  const dynamicShapes = world.shapes.flatMap((shape, index) =>
    isStaticShape(shape) || actsLocally(shape, profile) ? [] : [index, shape],
  )
  // An item acts far from its own cell, and so does a coin that a goal counts.
  const countsCoins = world.needsAllCoins || world.entities.some(isConditionalGoal)
  const items = world.entities.filter(
    ({ kind }) => isItemKind(kind) || (countsCoins && (kind === 'coin' || kind === 'goal')),
  )
  // The bound has one trajectory for each.
  const springSpeeds = [...new Set(world.shapes.flatMap(({ springSpeed }) => springSpeed ?? []))].sort()
  const shapes = [dynamicShapes, springSpeeds, world.presentFlags & SHAPE]
  return [
    profile.model,
    profile.values,
    isPlayerAssumed({ profile, world }),
    tickRate,
    grid,
    settings,
    start?.x,
    start?.y,
    mechanicFlags,
    world.hasUnlocatedCarrier,
    world.hasPossiblePortal,
    shapes,
    items,
    world.conditionalMarks,
  ]
}

/** The items that are in only one of the lists, comparing every field. */
function listChangedItems<Item>(before: readonly Item[], after: readonly Item[]): Item[] {
  // An edit usually leaves a long common prefix and suffix, which need no serialising.
  const commonLength = Math.min(before.length, after.length)
  let prefix = 0
  while (prefix < commonLength && dequal(before[prefix], after[prefix])) prefix++
  let suffix = 0
  while (prefix + suffix < commonLength && dequal(before.at(-1 - suffix), after.at(-1 - suffix))) suffix++
  const [removed, added] = [before, after].map(
    (items) => new Map(items.slice(prefix, items.length - suffix).map((item) => [JSON.stringify(item), item])),
  )
  return [...removed, ...added].filter(([key]) => removed.has(key) !== added.has(key)).map(([, item]) => item)
}

function getEntityBounds(entity: Entity): Region {
  const cell = getCellRegion(entity)
  return entity.hitbox
    ? uniteRegions(cell, roundRegionOutward(translateShape(entity.hitbox.outer, entity.x, entity.y)))
    : cell
}

/** Cells that are obstacles, such as two kinds of slope, need not differ in their cell flags. */
function listCellObstacles({ obstacles }: World): [Point, number, readonly Vertex[]][] {
  return obstacles.all
    .filter(({ shape }) => !shape)
    .map(({ origin, flags, polygon }) => [origin, flags, polygon.vertices])
}

/** The one decision on whether an analysis of `before` can be updated incrementally to `after`. */
export function diffSimulations(before: Simulation, after: Simulation): SimulationDiff {
  if (!dequal(getGlobalInputs(before), getGlobalInputs(after))) return { scope: 'global' }
  const regions = listChangedItems(before.world.entities, after.world.entities)
    .filter(({ kind }) => ENTITY_KINDS[kind].isAnalysed)
    .map(getEntityBounds)
  const changedShapes = listChangedItems(before.world.shapes, after.world.shapes)
  for (const shape of changedShapes) regions.push(roundRegionOutward(getShapeBounds(shape)))
  for (const [{ x, y }, , points] of listChangedItems(listCellObstacles(before.world), listCellObstacles(after.world)))
    regions.push(roundRegionOutward(translateShape(getShapeBounds({ points }), x, y)))
  regions.push(...listChangedSweeps(before.world, after.world), ...listChangedSweeps(after.world, before.world))
  const changedCells = after.world.findChangedCells(before.world)
  if (changedCells) regions.push(changedCells)
  return regions.length > 0 ? { scope: 'local', region: regions.reduce(uniteRegions) } : { scope: 'none' }
}
