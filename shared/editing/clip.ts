import { formatTextLevel, parseTextGrid } from '../formats/text/text-level'
import { Cell } from '../level/cells'
import type { Entity } from '../level/entities'
import { flipPointFields } from '../level/entity-types'
import { getCellRegion, getRowSpans, roundRegionOutward, type Size } from '../level/geometry'
import { containsPoint, type Level, type Point, type Region } from '../level/level'
import { COLLISION_LOCKED_MESSAGE, isEditable } from './art'
import { flipCells, readBlock, type Axis, type GridBlock } from './block'
import { listArtPasteErrors, clearArt, copyArt, flipArt, EMPTY_CLIP_ART, pasteArt, type ClipArt } from './clip-art'
import {
  clearRegions,
  copyRegions,
  flipRegions,
  EMPTY_CLIP_REGIONS,
  pasteRegions,
  type ClipRegions,
} from './clip-regions'
import type { LevelDocument } from './document'
import { canPlaceEntity, overlayEntities, removeEntities } from './entities'
import { getCollisionGrid } from './grid'
import { paintBlock } from './paint-block'
import { getShapeBounds, type Shape } from '../level/shapes'
import { addShapes, findContainedShapes, removeShapes } from './shape-edits'
import { flipShape, offsetShape } from './shape-geometry'
import { clamp } from '../numbers'
import { flipClipCell, fromClipEntity, mapDestination, toClipEntity } from './teleporters'

/** A rectangle copied from every visible, unlocked layer. */
export interface LevelClip extends Size {
  cells: GridBlock | null
  /** Positions are relative to the clip's top-left corner. */
  entities: Entity[]
  shapes: Shape[]
  /** The corner that it was copied from. A stamp has none. */
  sourceOrigin?: Point
  regions: ClipRegions
  art: ClipArt
}

/** Ignores visibility: an imported map may hide its collision layer, which must still move with the art. */
export const canEditCells = ({ views }: Level): boolean => !views.collision.locked

export function copyRegion(level: Level, region: Region): LevelClip {
  const entities = isEditable(level.views.entities)
    ? level.entities.filter(({ x, y }) => containsPoint(region, x, y))
    : []
  const shapes = canEditCells(level) ? findContainedShapes(level, region) : []
  return {
    width: region.width,
    height: region.height,
    cells: canEditCells(level) ? readBlock(getCollisionGrid(level), region) : null,
    entities: entities.map((entity) => toClipEntity(entity, region)),
    sourceOrigin: { x: region.x, y: region.y },
    shapes: shapes.map((shape) => offsetShape(shape, -region.x, -region.y)),
    regions: canEditCells(level) ? copyRegions(level, region) : EMPTY_CLIP_REGIONS,
    art: copyArt(level, region),
  }
}

export function copyEntity(entity: Entity): LevelClip {
  return {
    width: 1,
    height: 1,
    cells: null,
    entities: [toClipEntity(entity, entity)],
    sourceOrigin: { x: entity.x, y: entity.y },
    shapes: [],
    regions: EMPTY_CLIP_REGIONS,
    art: EMPTY_CLIP_ART,
  }
}

/** The clip has the cells around `shape`, so that the shape keeps its alignment to the grid. */
export function copyShape(level: Level, shape: Shape): LevelClip {
  const { x, y, width, height } = roundRegionOutward(getShapeBounds(shape))
  return {
    width: clamp(width, 1, level.width),
    height: clamp(height, 1, level.height),
    cells: null,
    entities: [],
    shapes: [offsetShape(shape, -x, -y)],
    regions: EMPTY_CLIP_REGIONS,
    art: EMPTY_CLIP_ART,
  }
}

export const omitStartEntity = (clip: LevelClip): LevelClip => ({
  ...clip,
  entities: clip.entities.filter(({ kind }) => kind !== 'start'),
})

export function clearRegion(document: LevelDocument, region: Region): void {
  const { level } = document
  document.transact('Delete', () => {
    if (canEditCells(level)) {
      document.paintCells(region, Cell.empty, 'Delete')
      clearRegions(document, region)
      removeShapes(document, findContainedShapes(level, region))
    }
    if (isEditable(level.views.entities)) removeEntities(document, ({ x, y }) => containsPoint(region, x, y))
    clearArt(document, region)
  })
}

/** Returns one message for each part of the clip that cannot be pasted into `level`. */
export const listPasteErrors = (level: Level, { cells, entities, shapes, art }: LevelClip): string[] => [
  ...(!canEditCells(level) && (shapes.length || cells?.values.some(Boolean)) ? [COLLISION_LOCKED_MESSAGE] : []),
  ...(level.views.entities.locked && entities.length ? ['The entities layer is locked.'] : []),
  ...listArtPasteErrors(level, art),
]

/** Pastes `clip` at `origin`. If `isOpaque`, its empty cells and tiles overwrite the destination. */
export function pasteClip(document: LevelDocument, clip: LevelClip, origin: Point, isOpaque: boolean): void {
  const { level } = document
  const region = { x: origin.x, y: origin.y, width: clip.width, height: clip.height }
  const entities = level.views.entities.locked
    ? []
    : clip.entities.map((entity) => fromClipEntity(entity, region, level, clip.sourceOrigin))
  const shapes = clip.shapes.map((shape) => offsetShape(shape, origin.x, origin.y))
  const start = entities.find(({ kind }) => kind === 'start')
  const cells = canEditCells(level) && clip.cells
  const paintCells = () =>
    cells && paintBlock(document, getCollisionGrid(level), getRowSpans(region), cells, origin, isOpaque)
  document.transact('Paste', () => {
    if (isOpaque && clip.cells && isEditable(level.views.entities))
      removeEntities(document, ({ x, y }) => containsPoint(region, x, y))
    paintCells()
    if (start && cells && !canPlaceEntity(level, start)) document.paintCells(getCellRegion(start), Cell.empty, 'Paste')
    if (cells && isOpaque) removeShapes(document, findContainedShapes(level, region))
    if (canEditCells(level)) addShapes(document, shapes, 'Paste')
    overlayEntities(document, entities)
    // Repaints the start's previous cell, which the first pass skipped.
    if (start) paintCells()
    if (cells && isOpaque) clearRegions(document, region)
    if (cells) pasteRegions(document, clip.regions, origin)
    pasteArt(document, clip.art, region, isOpaque)
  })
}

/** Mirrors an entity's hitbox about the centre of its cell. */
function flipHitbox(entity: Entity, axis: Axis): Entity {
  if (!entity.hitbox) return entity
  const flipBox = (box: Region) => ({ ...box, [axis]: 1 - box[axis] - (axis === 'x' ? box.width : box.height) })
  return { ...entity, hitbox: { inner: flipBox(entity.hitbox.inner), outer: flipBox(entity.hitbox.outer) } }
}

export function flipClip(clip: LevelClip, axis: Axis): LevelClip {
  const lastIndex = (axis === 'x' ? clip.width : clip.height) - 1
  return {
    ...clip,
    cells: clip.cells && flipCells(clip.cells, axis),
    entities: clip.entities.map((entity) => ({
      ...mapDestination(flipPointFields(flipHitbox(entity, axis), axis), (cell) => flipClipCell(cell, clip, axis)),
      [axis]: lastIndex - entity[axis],
    })),
    shapes: clip.shapes.map((shape) => flipShape(shape, axis, (lastIndex + 1) / 2)),
    regions: flipRegions(clip.regions, clip, axis),
    art: flipArt(clip.art, axis),
  }
}

export function formatClipText({ width, height, cells, entities }: LevelClip): string {
  return formatTextLevel({
    width,
    height,
    entities,
    cells: cells ? new Uint8Array(cells.values) : new Uint8Array(width * height),
  })
}

/** Parses a text level or a fragment of one, and ignores a Markdown code fence around it. */
export function parseClipText(text: string): LevelClip {
  // Trailing spaces would parse as empty cells, and erase the destination.
  const lines = text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
  // A row can also start with backticks, which are sloped ceilings.
  const isFence = (line: string) => /^\s*`{3,}[\w -]*$/.test(line)
  const unfencedText = lines.filter((line) => !isFence(line)).join('\n')
  return parseClipRows(unfencedText.replace(/^\n+/, ''))
}

export function parseClipRows(text: string): LevelClip {
  const level = parseTextGrid(text)
  const { width, height, entities } = level
  return {
    width,
    height,
    cells: getCollisionGrid(level),
    entities,
    shapes: [],
    regions: EMPTY_CLIP_REGIONS,
    art: EMPTY_CLIP_ART,
  }
}
