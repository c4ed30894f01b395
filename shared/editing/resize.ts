import { mapParallaxOrigin } from '../level/parallax'
import type { ArtLayer, TileLayer } from '../level/art'
import { Cell, isSolidOrSlopeCell } from '../level/cells'
import type { Entity } from '../level/entities'
import { isSamePoint } from '../level/geometry'
import type { Level, Point, Region } from '../level/level'
import { checkLevelSize } from '../limits'
import { clamp } from '../numbers'
import { retileLevel } from './art'
import type { GridBlock } from './block'
import type { LevelDocument } from './document'
import { AXIS_FIELDS, splitLayer, mergeShiftedLayers } from './split-layer'
import { shiftCell, shiftCoordinate, type Splice } from './splice'
import { spliceShapes } from './splice-shapes'
import { mapDestination } from './teleporters'

const EXTENT_FIELDS = { x: 'width', y: 'height' } as const

function spliceValues<Values extends GridBlock['values']>(
  { width, height, values }: GridBlock & { values: Values },
  { axis, position, count, duplicatesLines }: Splice,
): Values {
  const [stride, length, stripCount] = axis === 'x' ? [1, width, height] : [width, height, 1]
  const [oldStripLength, newStripLength] = [length * stride, (length + count) * stride]
  const result = new (values.constructor as new (length: number) => Values)(newStripLength * stripCount)
  const headEnd = duplicatesLines ? Math.min(position + count, length) : position
  const tailStart = position + Math.max(-count, 0)
  for (let stripIndex = 0; stripIndex < stripCount; stripIndex++) {
    const source = values.subarray(stripIndex * oldStripLength, (stripIndex + 1) * oldStripLength)
    result.set(source.subarray(0, headEnd * stride), stripIndex * newStripLength)
    result.set(source.subarray(tailStart * stride), stripIndex * newStripLength + (tailStart + count) * stride)
  }
  return result
}

const isDeleted = (value: number, { position, count }: Pick<Splice, 'position' | 'count'>) =>
  value >= position && value < position - count

type Interval = [from: number, to: number]

/** Maps an interval through `splice`. One that covers only some of the duplicated lines is split in two. */
function spliceInterval([from, to]: Interval, splice: Splice): Interval[] {
  const { position, count, duplicatesLines } = splice
  if (!duplicatesLines) return [[shiftCoordinate(from, splice), to <= position ? to : shiftCoordinate(to, splice)]]
  if (from <= position && to >= position + count) return [[from, to + count]]
  return [
    [from, Math.min(to, position + count)],
    [Math.max(from, position) + count, to + count],
  ]
}

function spliceRegions<Shape extends Region>(regions: Shape[], splice: Splice): Shape[] {
  const { axis } = splice
  return regions.flatMap((region) =>
    spliceInterval([region[axis], region[axis] + region[EXTENT_FIELDS[axis]]], splice)
      .filter(([from, to]) => to > from)
      .map(([from, to]) => ({ ...region, [axis]: from, [EXTENT_FIELDS[axis]]: to - from })),
  )
}

function spliceTiles(layer: TileLayer, splice: Splice, level: Level): TileLayer {
  const { axis } = splice
  const { offset: offsetName, length: lengthName, size: sizeName } = AXIS_FIELDS[axis]
  const [offset, length, size] = [layer[offsetName], layer[lengthName], layer[sizeName]]
  const { pixelsPerCell } = level.art
  const pixels = splice.count * pixelsPerCell
  const clampToSpliceSign = (lineCount: number) => (pixels > 0 ? Math.max(lineCount, 0) : Math.min(lineCount, 0))
  const getLineIndex = (cell: number) => clamp(Math.round((cell * pixelsPerCell - offset) / size), 0, length)
  let lineIndex = getLineIndex(splice.position)
  let lineDelta = pixels > 0 ? Math.round(pixels / size) : lineIndex - getLineIndex(splice.position - splice.count)
  // At the level's edges, round so that the layer still covers the level for any tile size.
  if (splice.position === 0) {
    lineIndex = 0
    lineDelta = clampToSpliceSign(Math.ceil((offset + pixels) / size))
  } else if (splice.position - Math.min(splice.count, 0) >= level[EXTENT_FIELDS[axis]]) {
    lineDelta = clampToSpliceSign(
      Math.ceil((level[EXTENT_FIELDS[axis]] * pixelsPerCell + pixels - offset) / size) - length,
    )
    lineIndex = length + Math.min(lineDelta, 0)
  }
  if (length + lineDelta < 1) return { ...layer, tiles: new Uint32Array(layer.tiles.length) }
  const block = { width: layer.columns, height: layer.rows, values: layer.tiles }
  return {
    ...layer,
    [lengthName]: length + lineDelta,
    // If the whole layer shifts, its offset takes the remainder that is less than a tile.
    [offsetName]: lineIndex === 0 ? offset + pixels - lineDelta * size : offset,
    tiles: spliceValues(block, { ...splice, position: lineIndex, count: lineDelta }),
  }
}

function spliceLayer(sourceLayer: ArtLayer, splice: Splice, level: Level): ArtLayer | ArtLayer[] {
  const { axis, position, count } = splice
  const { pixelsPerCell } = level.art
  const pixelSplice = { ...splice, position: position * pixelsPerCell, count: count * pixelsPerCell }
  const layer = mapParallaxOrigin(sourceLayer, (origin) => ({
    ...origin,
    // At position 0 the whole level moves, so an origin outside it moves too.
    [axis]: position === 0 ? origin[axis] + pixelSplice.count : shiftCoordinate(origin[axis], pixelSplice),
  }))
  if (layer.kind === 'tiles') {
    const { offset, size } = AXIS_FIELDS[axis]
    const isAtEdge = position === 0 || position - Math.min(count, 0) >= level[EXTENT_FIELDS[axis]]
    const splitsTiles = [pixelSplice.position - layer[offset], pixelSplice.count].some(
      (pixels) => pixels % layer[size] !== 0,
    )
    return splitsTiles && !isAtEdge && !layer.auto ? splitLayer(layer, pixelSplice) : spliceTiles(layer, splice, level)
  }
  const isSpriteDeleted = (sprite: Region) =>
    isDeleted(sprite[axis], pixelSplice) && isDeleted(sprite[axis] + sprite[EXTENT_FIELDS[axis]] - 1, pixelSplice)
  const sprites = layer.sprites
    .filter((sprite) => !isSpriteDeleted(sprite))
    .map((sprite) =>
      sprite[axis] < pixelSplice.position ? sprite : { ...sprite, [axis]: sprite[axis] + pixelSplice.count },
    )
  return { ...layer, sprites }
}

/** The non-solid cell nearest to `from` that is not in `occupied`, or `from` itself if there is none. */
function findNearestOpenCell({ cells, width }: Pick<Level, 'cells' | 'width'>, from: Point, occupied: Point[]): Point {
  let [nearestCell, minDistance] = [from, Infinity]
  cells.forEach((value, index) => {
    const [x, y] = [index % width, Math.floor(index / width)]
    const distance = Math.abs(x - from.x) + Math.abs(y - from.y)
    if (isSolidOrSlopeCell(value) || distance >= minDistance || occupied.some((cell) => isSamePoint(cell, { x, y })))
      return
    nearestCell = { x, y }
    minDistance = distance
  })
  return nearestCell
}

/** Inserts or deletes rows or columns in every layer, including locked ones, so that the layers stay aligned. */
export function spliceLevel(document: LevelDocument, splice: Splice): void {
  const { level } = document
  const { axis, count } = splice
  if (!count) return
  const size = { width: level.width, height: level.height, [EXTENT_FIELDS[axis]]: level[EXTENT_FIELDS[axis]] + count }
  checkLevelSize(size.width, size.height)
  const cells = spliceValues({ width: level.width, height: level.height, values: level.cells }, splice)
  const shiftShape = <Shape extends Point>(shape: Shape): Shape => ({
    ...shape,
    [axis]: Math.min(shiftCoordinate(shape[axis], splice), size[EXTENT_FIELDS[axis]] - 1),
  })
  // The start and the last goal are relocated instead of deleted, because the analysis needs both.
  const isKept = (entity: Entity) => !isDeleted(entity[axis], splice)
  const goals = level.entities.filter(({ kind }) => kind === 'goal')
  const lastGoal = goals.some(isKept) ? undefined : goals.at(-1)
  const occupied: Point[] = level.entities
    .filter((entity) => isKept(entity) && (entity.kind === 'start' || entity.kind === 'goal'))
    .map(shiftShape)
  const shiftDestination = (cell: Point) =>
    isDeleted(cell[axis], splice)
      ? findNearestOpenCell({ cells, width: size.width }, shiftShape(cell), [])
      : shiftShape(cell)
  const entities = level.entities.flatMap((entity): Entity[] => {
    if (isKept(entity)) return [mapDestination(shiftShape(entity), shiftDestination)]
    if (entity.kind !== 'start' && entity !== lastGoal) return []
    const { x, y } = findNearestOpenCell({ cells, width: size.width }, shiftShape(entity), occupied)
    if (isSolidOrSlopeCell(cells[y * size.width + x])) cells[y * size.width + x] = Cell.empty
    occupied.push({ x, y })
    return [{ ...entity, x, y }]
  })
  const { art } = level
  const label = `${count > 0 ? 'Insert' : 'Delete'} ${axis === 'x' ? 'columns' : 'rows'}`
  document.transact(label, () => {
    document.setFields(
      {
        ...size,
        cells,
        entities,
        shapes: spliceShapes(level.shapes, splice, level),
        marks: spliceRegions(level.marks, splice),
        unmodelled: spliceRegions(level.unmodelled, splice),
        // The end of a run may be outside the level, so it is not clamped.
        runs: level.runs.map((run) => ({ ...run, end: shiftCell(run.end, [splice]) })),
        art: { ...art, layers: mergeShiftedLayers(art.layers.flatMap((layer) => spliceLayer(layer, splice, level))) },
      },
      label,
      { splices: [splice] },
    )
    retileLevel(document)
  })
}

/** Resizes the level to `bounds`, which is in current cell coordinates and may extend past any edge. */
export function resizeLevel(document: LevelDocument, bounds: Region): void {
  checkLevelSize(bounds.width, bounds.height)
  document.transact('Resize', () => {
    for (const axis of ['x', 'y'] as const) {
      const length = document.level[EXTENT_FIELDS[axis]]
      const endDelta = bounds[axis] + bounds[EXTENT_FIELDS[axis]] - length
      spliceLevel(document, { axis, position: length + Math.min(endDelta, 0), count: endDelta })
      spliceLevel(document, { axis, position: 0, count: -bounds[axis] })
    }
  })
}
