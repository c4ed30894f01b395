import { InputError } from '../../errors'
import { ONE_WAY, SHAPE } from '../../level/cells'
import { isItemKind } from '../../level/entities'
import { expandRegion, getBoundsRegion, getRegionBetween, translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { moveShape, type Shape } from '../../level/shapes'
import { convertTilesToCells } from '../../level/tile-units'
import { itemTable } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Profile } from '../../physics/profile'
import type { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { type WorldSource, type World } from '../../physics/world'
import type { Target } from '../report/report'
import { getAdjacentFoothold, listFootholdsFrom } from '../diagnosis/connected-ground'
import { listHazardZones } from '../route/hazard-zones'
import { getFootholdBounds } from '../route/platform'
import { hasMovers } from '../route/rides'
import { cropTerrain, PLACEHOLDER_SHAPE } from '../diagnosis/crop'
import { tryAnalyseLevel } from '../diagnosis/level-check'
import type { JumpDestination } from '../diagnosis/miss'
import type { Findings } from '../diagnosis/problems'
import type { RegressionCheck } from './regression-check'
import { getVerdict } from '../diagnosis/verdict-lookup'
import { isProvablyReachable, type Task } from '../diagnosis/tasks'
import { PlacingSimulation } from '../diagnosis/placing-simulation'
import type { NearestMiss, ReachabilityQuestion } from '../diagnosis/nearest-miss'

export interface CellChange extends Point {
  /** A value of `Cell`. */
  value: number
}

export interface ShapeChange {
  /** An index into `Level.shapes`. */
  index: number
  /** Null deletes the shape. */
  shape: Shape | null
}

export interface TerrainEdit {
  changes: CellChange[]
  shapeChange?: ShapeChange
}

export const NO_EDIT: TerrainEdit = { changes: [] }

/** What a fix is proved to open: the way to the target, or only the way past the first of several obstacles. */
export type FixScope = 'target' | 'obstacle'

export interface FixOutcome {
  opens: FixScope
  /** The first problem that the fix would add, or null. */
  problemText: string | null
}

/** Margin of the crop around the miss. It leaves room for a run-up. */
const CROP_MARGIN_TILES = 12
const QUICK_SEARCH_OPTIONS = { effort: 0.25, slices: 20 }
/** A search that has to wait for something that moves takes longer. */
const TIMED_SEARCH_OPTIONS = { effort: 0.25, slices: 30 }
/** The bound seldom rules out a timing, so a fix that does not work would otherwise use up the whole budget. */
const TIMED_VERIFY_OPTIONS = { effort: 0.25, slices: 600 }

/** The rows above the original take-off in which it is sought, since an edit may have raised a shape there. */
const MAX_RAISED_ROWS = 8

/**
 * `origin` is the position of `terrain` in the coordinates of `edit`. A deleted shape leaves a placeholder, so that a
 * trap's witness still refers to the right shapes.
 */
function applyEdit<Grid extends WorldSource>(terrain: Grid, edit: TerrainEdit, origin = { x: 0, y: 0 }): Grid {
  const cells = terrain.cells.slice()
  for (const { x, y, value } of edit.changes) cells[(y - origin.y) * terrain.width + x - origin.x] = value
  if (!edit.shapeChange) return { ...terrain, cells }
  const { index, shape } = edit.shapeChange
  const shapes = terrain.shapes.with(index, shape ? moveShape(shape, -origin.x, -origin.y) : PLACEHOLDER_SHAPE)
  return { ...terrain, cells, shapes }
}

/** The cell of `destination` after an edit, which may have lowered its ledge. */
function findLandingCell(world: World, destination: JumpDestination): Point {
  let { y } = destination
  while (destination.requiresLanding && y < world.height && !world.isFoothold(destination.x, y)) y++
  return { x: destination.x, y }
}

/** `miss.from`, or the nearest foothold behind it that no moving hazard comes to. */
function findCellBeforeHazards(simulation: Simulation, { from, to }: NearestMiss): Point {
  const isInZone = (cell: Point) => listHazardZones(simulation, getFootholdBounds(simulation, cell)).length > 0
  if (!isInZone(from)) return from
  const backward = to.x > from.x ? -1 : 1
  const lastInZone = listFootholdsFrom(simulation.world, from, backward, isInZone).at(-1) ?? from
  return getAdjacentFoothold(simulation.world, lastInZone, backward) ?? from
}

/** Evaluates changes to the level or the profile against one miss: first on a crop, then on the whole level. */
export class FixTrial {
  private readonly crop
  /** Where the trial on the crop begins. */
  private readonly takeOffCell: Point
  /** Whether that trial succeeds without any change, so that it tells nothing. Null until it has been run. */
  private isCropMisleading: boolean | null = null

  constructor(
    readonly question: ReachabilityQuestion,
    readonly miss: NearestMiss,
    private readonly regressionCheck: RegressionCheck,
  ) {
    const margin = convertTilesToCells(CROP_MARGIN_TILES, question.terrain)
    this.takeOffCell = findCellBeforeHazards(question.simulation, miss)
    const surroundings = expandRegion(getRegionBetween(this.takeOffCell, miss.to), margin)
    // Items are stored by their cell in the whole level.
    const holdsItems = itemTable.getSize(miss.holder) > 0
    this.crop = cropTerrain(question.terrain, holdsItems ? getBoundsRegion(question.terrain) : surroundings)
  }

  /** Whether a quick search gets past the miss. This is only a filter for `verifyFix`. */
  *resolvesMiss(edit: TerrainEdit, profile = this.question.simulation.profile): Task<boolean> {
    const { terrain, simulation, start, target, trap } = this.question
    // The time or the items with which the player is placed at the take-off may be those of no run.
    const isPlacementExact = !hasMovers(simulation.world) && itemTable.getSize(this.miss.holder) === 0
    this.isCropMisleading ??= !isPlacementExact && (yield* this.succeedsOnCrop(NO_EDIT, simulation.profile))
    if (!this.isCropMisleading) return yield* this.succeedsOnCrop(edit, profile)
    const edited = this.tryCreateSimulation(applyEdit(terrain, edit), profile, trap?.witnessState)
    return edited !== null && (yield* isProvablyReachable(edited, start, target, TIMED_SEARCH_OPTIONS))
  }

  private *succeedsOnCrop(edit: TerrainEdit, profile: Profile): Task<boolean> {
    if (!this.crop) return false
    const { region } = this.crop
    const terrain = applyEdit(this.crop.terrain, edit, region)
    const world = createWorld(terrain)
    const to = findLandingCell(world, translateShape(this.miss.to, -region.x, -region.y))
    if (to.y >= world.height && this.miss.to.requiresLanding) return false
    // A goal is the cheapest target to search for, and touching the cell above a solid floor implies a landing.
    const isOnSolidCell =
      to.y >= 0 && !(world.getFlags(to.x, to.y + 1) & ONE_WAY) && !(world.getFlags(to.x, to.y) & SHAPE)
    const mustLand = this.miss.to.requiresLanding && !isOnSolidCell
    const items = terrain.entities.filter(({ kind }) => isItemKind(kind))
    const entities = mustLand ? items : [...items, { kind: 'goal' as const, ...to }]
    const simulation = this.tryCreateSimulation({ ...terrain, entities }, profile, this.getTemplate(), region)
    const start = simulation && this.findTakeOffCell(simulation, translateShape(this.takeOffCell, -region.x, -region.y))
    if (!simulation || !start) return false
    const target: Target = mustLand ? { kind: 'foothold', ...to } : { kind: 'goal' }
    const options = hasMovers(world) ? TIMED_SEARCH_OPTIONS : QUICK_SEARCH_OPTIONS
    return yield* isProvablyReachable(simulation, start, target, options)
  }

  /** The state in which the missed jump is tried again. Null is the initial one of each profile that is tried. */
  private getTemplate(): Player | null {
    const { holder } = this.miss
    return itemTable.getSize(holder) > 0 ? holder : (this.question.trap?.witnessState ?? null)
  }

  /** Analyses the whole changed level. Returns null if the change is not proved to open anything. */
  *verifyFix(edit: TerrainEdit, profile = this.regressionCheck.input.profile): Task<FixOutcome | null> {
    const { input } = this.regressionCheck
    const level = applyEdit(input.level, edit)
    const simulation = this.tryCreateSimulation(level, profile, this.question.trap?.witnessState)
    const opened = simulation && (yield* this.findOpenedTarget(simulation))
    if (!opened) return null
    const findings = yield* tryAnalyseLevel({ ...input, level, profile })
    if (!findings || !this.isShownByOverlay(opened, findings)) return null
    const opens = opened === this.question.target ? 'target' : 'obstacle'
    return { opens, problemText: yield* this.regressionCheck.findRegression(findings) }
  }

  /** Null if `terrain` or `profile` is invalid. `origin` is the position of `terrain` in the level. */
  private tryCreateSimulation(
    terrain: WorldSource,
    profile: Profile,
    template?: Player | null,
    origin?: Point,
  ): Simulation | null {
    try {
      return new PlacingSimulation(createWorld(terrain), profile, template, origin)
    } catch (error) {
      if (error instanceof InputError) return null
      throw error
    }
  }

  /** The question's target if it has a proof, or else the ledge behind the obstacle if that has one. */
  private *findOpenedTarget(simulation: Simulation): Task<Target | null> {
    const { start, target } = this.question
    const options = hasMovers(simulation.world) ? TIMED_VERIFY_OPTIONS : {}
    if (yield* isProvablyReachable(simulation, start, target, options)) return target
    if (this.miss.isLast) return null
    const ledge: Target = { kind: 'foothold', ...findLandingCell(simulation.world, this.miss.to) }
    return (yield* isProvablyReachable(simulation, start, ledge, options)) ? ledge : null
  }

  /** A search for one target can find a proof that the overlay's complete analysis misses. */
  private isShownByOverlay(opened: Target, { report }: Findings): boolean {
    const { trap, target } = this.question
    if (!trap) return getVerdict(report, opened)?.status === 'reachable'
    return opened !== target || !getVerdict(report, trap.target)?.trap
  }

  /** The nearest cell to `original` in which the body fits. An edit may have filled the original. */
  private findTakeOffCell(simulation: Simulation, original: Point): Point | null {
    const { world } = simulation
    const backward = this.miss.to.x > this.miss.from.x ? -1 : 1
    for (let distance = 0; distance <= world.cellsPerTile; distance++)
      for (const direction of [backward, -backward]) {
        const cell = translateShape(original, direction * distance, 0)
        if (world.isFoothold(cell.x, cell.y) && simulation.trySpawn(cell)) return cell
      }
    for (let { x, y } = original; y >= original.y - MAX_RAISED_ROWS; y--)
      if (world.getFlags(x, y) & SHAPE && world.isFoothold(x, y) && simulation.trySpawn({ x, y })) return { x, y }
    return null
  }
}
