import { getItemColor, isItemKind, type Entity } from '../level/entities'
import { expandRegion, getBoundsRegion, getCellRegion, isSamePoint } from '../level/geometry'
import { containsPoint, type Level, type Mark, type Point, type Region } from '../level/level'
import { getShapeBounds, type Shape } from '../level/shapes'
import type { LevelDocument } from './document'
import { canPlaceEntity, getReferenceName, replaceEntity } from './entities'
import { findFreeCellAbove, findOverlappingShapes, replaceShape } from './shape-edits'
import { getLocalDestination } from './teleporters'

/** What an item acts on. `region` is its bounding box. */
export type LinkTarget = { region: Region } & (
  | { kind: 'shape'; shape: Shape }
  | { kind: 'goal'; goal: Entity }
  | { kind: 'mark'; mark: Mark }
  | { kind: 'destination' }
)

/** Every source acts on every target: the keys of one colour and their doors, for example. */
export interface LinkGroup {
  sources: Entity[]
  targets: LinkTarget[]
}

/** In cells: how far beside a shape a link may be dropped, so that a thin one is easy to hit. */
const SHAPE_TOLERANCE = 0.15

const createShapeTarget = (shape: Shape): LinkTarget => ({ kind: 'shape', shape, region: getShapeBounds(shape) })
const createGoalTarget = (goal: Entity): LinkTarget => ({ kind: 'goal', goal, region: getCellRegion(goal) })
const createMarkTarget = (mark: Mark): LinkTarget => ({ kind: 'mark', mark, region: mark })

/** The groups that have both a source and a target. */
export function listLinkGroups({ entities, shapes, marks }: Level): LinkGroup[] {
  const groups = new Map<string | Entity, LinkGroup>()
  for (const item of entities) {
    if (!isItemKind(item.kind)) continue
    const key = item.kind === 'teleporter' ? item : `${item.kind} ${getReferenceName(item)}`
    if (!groups.has(key)) groups.set(key, { sources: [], targets: [] })
    groups.get(key)!.sources.push(item)
    const destination = getLocalDestination(item)
    if (destination) groups.get(key)!.targets.push({ kind: 'destination', region: getCellRegion(destination) })
  }
  if (!groups.size) return []
  function addTarget(kind: Entity['kind'], name: string | undefined, createTarget: () => LinkTarget): void {
    if (name !== undefined) groups.get(`${kind} ${name}`)?.targets.push(createTarget())
  }
  for (const shape of shapes) {
    const triggerColour = shape.pathTrigger?.kind === 'switch' ? shape.pathTrigger.color : undefined
    addTarget('key', shape.lock?.color, () => createShapeTarget(shape))
    for (const colour of new Set([shape.switch?.color, triggerColour]))
      addTarget('switch', colour, () => createShapeTarget(shape))
  }
  for (const goal of entities)
    if (goal.kind === 'goal') addTarget('key', goal.requiredKey, () => createGoalTarget(goal))
  for (const mark of marks)
    for (const kind of ['key', 'ability'] as const) addTarget(kind, mark.requires, () => createMarkTarget(mark))
  return [...groups.values()].filter(({ targets }) => targets.length > 0)
}

/** What a link from `source` would attach to at `point`, which is in cells and not rounded. */
export function findLinkTarget(level: Level, source: Entity, point: Point): LinkTarget | undefined {
  const cell = { x: Math.floor(point.x), y: Math.floor(point.y) }
  if (isSamePoint(cell, source)) return undefined
  if (source.kind === 'teleporter')
    return canPlaceEntity(level, { kind: 'start', ...cell }) && isSamePoint(findFreeCellAbove(level, cell), cell)
      ? { kind: 'destination', region: getCellRegion(cell) }
      : undefined
  const goal =
    source.kind === 'key' && level.entities.find((other) => other.kind === 'goal' && isSamePoint(other, cell))
  if (goal) return createGoalTarget(goal)
  const shape =
    source.kind !== 'ability' &&
    findOverlappingShapes(level, expandRegion({ ...point, width: 0, height: 0 }, SHAPE_TOLERANCE)).at(-1)
  if (shape) return createShapeTarget(shape)
  if (source.kind === 'switch' || !containsPoint(getBoundsRegion(level), cell.x, cell.y)) return undefined
  const mark = level.marks.findLast((region) => containsPoint(region, point.x, point.y))
  return mark && createMarkTarget(mark)
}

/** A switch starts the path of a moving shape, and makes any other shape its block. */
function linkShape(shape: Shape, source: Entity): Shape {
  const color = getItemColor(source)
  if (source.kind === 'key') return { ...shape, lock: { ...shape.lock, color } }
  if (shape.path && !shape.switch) return { ...shape, pathTrigger: { kind: 'switch', color } }
  return { ...shape, switch: { presentWhen: 'off', ...shape.switch, color } }
}

/** Makes `source` act on `target`, which is a result of `findLinkTarget`. */
export function linkItem(document: LevelDocument, source: Entity, target: LinkTarget): void {
  const { marks } = document.level
  const { x, y } = target.region
  if (target.kind === 'destination') replaceEntity(document, source, { ...source, to: { x, y } })
  else if (target.kind === 'goal')
    replaceEntity(document, target.goal, { ...target.goal, requiredKey: getItemColor(source) })
  else if (target.kind === 'shape') replaceShape(document, target.shape, linkShape(target.shape, source), 'Link')
  else
    document.setFields(
      { marks: marks.map((mark) => (mark === target.mark ? { ...mark, requires: getReferenceName(source) } : mark)) },
      'Link',
    )
}
