import { COIN, DEADLY, GOAL, PICKUP, SWITCH } from '../../level/cells'
import type { Entity } from '../../level/entities'
import {
  containsRegion,
  expandRegion,
  getCellRegion,
  intersectRegions,
  isSamePoint,
  roundRegionOutward,
  translateShape,
  uniteRegions,
} from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { getItemIndex } from '../../mechanics/item-index'
import type { Player } from '../../physics/player'
import type { BodySample, Box } from '../game-session'
import type { GameLevel } from './confirmation'
import type { TargetCell } from './legs'
import { convertToCells } from './player-mirror'

/** In cells: how far an area may extend beyond the goal or coin that it is taken for. */
const AREA_TOLERANCE = 1
/** In cells: how far from the player's box its hurtbox may touch a hazard. */
const HAZARD_OFFSETS = [-1 / 2, 0, 1 / 2].flatMap((x) => [-1 / 2, 0, 1 / 2].map((y) => ({ x, y })))
const TARGET_FLAGS = [PICKUP | SWITCH, COIN, GOAL]

const getEntityRegion = (entity: Entity): Region =>
  entity.hitbox ? translateShape(entity.hitbox.outer, entity.x, entity.y) : getCellRegion(entity)

const getArea = (region: Region | null): number => (region ? region.width * region.height : 0)

/** From 0 for regions that are apart, to 1 for equal ones. */
const getFit = (a: Region, b: Region): number => getArea(intersectRegions(a, b)) / getArea(uniteRegions(a, b))

/** Whether `region` has most of the part of `goal` that wins in the simulation. The outer hitbox may be far larger. */
function coversGoal(region: Region, goal: Entity): boolean {
  const cell = getCellRegion(goal)
  const trigger = goal.hitbox ? intersectRegions(translateShape(goal.hitbox.inner, goal.x, goal.y), cell) : cell
  return trigger !== null && getArea(intersectRegions(trigger, region)) > getArea(trigger) / 2
}

function getBodyBox({ shapes }: BodySample): Box | null {
  const points = shapes.flatMap(({ points }) => points.map((point) => ({ ...point, width: 0, height: 0 })))
  return points.length > 0 ? points.reduce(uniteRegions) : null
}

/**
 * Decides what the game's player has touched in one run. A goal or coin that has an Area2D is touched when that area
 * detects the player. One that has none is touched when the player's real box overlaps it.
 */
export class ContactTracker {
  readonly touchedCoins = new Set<Entity>()
  isGoalTouched = false
  /** What the first touched goal depends on, if Foothold cannot decide whether it is open. */
  goalCondition?: string
  /** Whether a script of the touched goal can end the level. */
  isExitTouched = false
  private readonly overlappedCells: TargetCell[] = []
  private readonly coins: Entity[]
  private readonly goals: Entity[]
  private readonly entitiesByArea = new Map<string, Entity[]>()
  private readonly entitiesWithArea = new Set<Entity>()

  constructor(
    private readonly level: GameLevel,
    bodies: readonly BodySample[],
  ) {
    const { entities } = level.simulation.world
    this.coins = entities.filter(({ kind }) => kind === 'coin')
    this.goals = entities.filter(({ kind }) => kind === 'goal')
    const areas = bodies.flatMap((body) => {
      const box = body.className === 'Area2D' && getBodyBox(body)
      if (!box) return []
      const region = convertToCells(level, box)
      const coinFit = Math.max(0, ...this.coins.map((coin) => getFit(getEntityRegion(coin), region)))
      return { nodePath: body.nodePath, region, coinFit }
    })
    // A coin has one area, the one that fits it best, and not that of an enemy that starts on it.
    for (const { nodePath, region } of areas.sort((a, b) => b.coinFit - a.coinFit)) this.matchArea(nodePath, region)
  }

  /** Returns the coin and the goal cells that the area is, as first seen at `region`. */
  private matchArea(nodePath: string, region: Region): Entity[] {
    const known = this.entitiesByArea.get(nodePath)
    if (known) return known
    const getOverlap = (entity: Entity) => getArea(intersectRegions(getEntityRegion(entity), region))
    const isCovered = (entity: Entity) =>
      getOverlap(entity) > Math.min(getArea(getEntityRegion(entity)), getArea(region)) / 4
    const isWithin = (entities: Entity[]) =>
      entities.length > 0 &&
      containsRegion(expandRegion(entities.map(getEntityRegion).reduce(uniteRegions), AREA_TOLERANCE), region)
    const coins = this.coins.filter(isCovered).sort((a, b) => getOverlap(b) - getOverlap(a))
    const nearestCoin = coins.find((coin) => !this.entitiesWithArea.has(coin))
    const coin = nearestCoin && isWithin([nearestCoin]) ? nearestCoin : undefined
    // A coin is a goal only in a level that the last coin wins.
    const goals = this.goals.filter((goal) =>
      coin ? isSamePoint(goal, coin) && goal.requiredCoins : this.isAtGoal(nodePath, region, goal),
    )
    const isGoal = isWithin(goals) || this.level.exitPaths.includes(nodePath)
    const entities = [...(coin ? [coin] : []), ...(isGoal ? goals : [])]
    this.entitiesByArea.set(nodePath, entities)
    for (const entity of entities) this.entitiesWithArea.add(entity)
    return entities
  }

  /** An area that can end the level need only overlap `goal`. */
  private isAtGoal(nodePath: string, region: Region, goal: Entity): boolean {
    const isExit = this.level.exitPaths.includes(nodePath)
    return isExit ? intersectRegions(getEntityRegion(goal), region) !== null : coversGoal(region, goal)
  }

  private touchEntities(entities: readonly Entity[]): void {
    const items = getItemIndex(this.level.simulation.world)
    for (const entity of entities) if (entity.kind === 'coin') this.touchedCoins.add(entity)
    for (const entity of entities) {
      if (entity.kind !== 'goal' || this.isGoalTouched || this.touchedCoins.size < items.getRequiredCoins(entity))
        continue
      this.isGoalTouched = true
      this.goalCondition = entity.condition
    }
  }

  /** Records that an area detected the player, and returns what it is. `player` is at the real position. */
  touchArea(nodePath: string, box: Box, player: Player): 'target' | 'hazard' | 'other' {
    const region = convertToCells(this.level, box)
    const matches = this.matchArea(nodePath, region)
    // An area that began at a goal and has left it, such as an enemy's, is not that goal.
    const isInPlace = matches.some(
      (entity) => entity.kind === 'coin' || this.isAtGoal(nodePath, expandRegion(region, 1 / 2), entity),
    )
    const entities = isInPlace ? matches : []
    this.touchEntities(entities)
    if (this.isGoalTouched && entities.some(({ kind }) => kind === 'goal'))
      this.isExitTouched ||= this.level.exitPaths.includes(nodePath)
    if (entities.length > 0) return 'target'
    const body = this.level.simulation.collider.getBox(player)
    const offsetToCentre = {
      x: region.x + region.width / 2 - (body.left + body.right) / 2,
      y: region.y + region.height / 2 - (body.top + body.bottom) / 2,
    }
    return this.isDeadlyAt(player, offsetToCentre) && this.isNearHazard(player) ? 'hazard' : 'other'
  }

  isNearHazard(player: Player): boolean {
    return HAZARD_OFFSETS.some((offset) => this.isDeadlyAt(player, offset))
  }

  /** Whether the body overlaps a hazard when it is moved by `offset`, in cells. */
  private isDeadlyAt(player: Player, offset: Point): boolean {
    const { collider, tile } = this.level.simulation
    return (
      (collider.getBoxFlags(player.x + offset.x * tile, player.y + offset.y * tile, player.height, player) & DEADLY) !==
      0
    )
  }

  /** Records the cells that the player's real `box` overlaps, and touches the goals and coins there without an area. */
  touchCells(box: Box): void {
    const { world } = this.level.simulation
    const region = convertToCells(this.level, box)
    const cells = roundRegionOutward(region)
    const overlapsBox = (hitbox: Region) => intersectRegions(hitbox, region) !== null
    for (let y = cells.y; y < cells.y + cells.height; y++)
      for (let x = cells.x; x < cells.x + cells.width; x++)
        for (const flag of TARGET_FLAGS) {
          if (!(world.getFlags(x, y) & flag) || !world.isTriggeredBy(x, y, flag, overlapsBox)) continue
          this.overlappedCells.push({ x, y, flag })
          // Outside the level, a goal is an exit edge.
          if (flag === GOAL && !world.containsCell(x, y)) this.isGoalTouched = true
          const entities = flag === COIN ? this.coins : flag === GOAL ? this.goals : []
          this.touchEntities(
            entities.filter((entity) => isSamePoint(entity, { x, y }) && !this.entitiesWithArea.has(entity)),
          )
        }
  }

  /** Returns a cell of `target` that the player's real box has overlapped, whether or not the game detected that. */
  findOverlappedCell(target: TargetCell): Point | undefined {
    return this.overlappedCells.find(
      (cell) => cell.flag === target.flag && (cell.flag === GOAL || isSamePoint(cell, target)),
    )
  }

  findGoalCondition(cell: Point): string | undefined {
    return this.goals.find((goal) => isSamePoint(goal, cell))?.condition
  }

  hasTouched(target: TargetCell): boolean {
    if (target.flag === GOAL) return this.isGoalTouched
    if (target.flag === COIN) return [...this.touchedCoins].some((coin) => isSamePoint(coin, target))
    return this.findOverlappedCell(target) !== undefined
  }
}
