import { InputError } from '../../errors'
import { FLIP_X, FLIP_Y, type Sprite } from '../../level/art'
import { containsPoint, type Point } from '../../level/level'
import type { GridAllocator } from '../map/art-builder'
import type { MapGrid, MapLayer, MapObject, MapProperties, MapElementType } from '../map/game-map'
import {
  findHintInNames,
  findHintInProperties,
  selectMostSpecificHint,
  type ElementCategory,
} from '../map/guess/keywords'
import type { ReferenceResolver } from '../map/references'
import { createRectangle } from '../map/shapes'
import type { LdtkEntityInstance, LdtkLayerInstance, LdtkProject } from './ldtk-schema'
import type { LdtkTileRegistry } from './tile-registry'

/** One room's instance of a layer. `x, y` is its top-left corner in world pixels. */
export interface RoomLayer extends Point {
  data: LdtkLayerInstance
}

const isGridPoint = (value: unknown): value is { cx: number; cy: number } =>
  typeof value === 'object' &&
  value !== null &&
  'cx' in value &&
  'cy' in value &&
  Number.isFinite(value.cx) &&
  Number.isFinite(value.cy)

const isEntityReference = (value: unknown): value is { entityIid: string } =>
  typeof value === 'object' && value !== null && 'entityIid' in value && typeof value.entityIid === 'string'

/** Bits of a tile instance's `f` field. */
const LDTK_FLIP_X = 1
const LDTK_FLIP_Y = 2

/** Priorities of stacked tiles. */
const DECORATION = 0
const UNTAGGED = 1
const TAGGED = 2
const DECORATION_CATEGORIES: readonly ElementCategory[] = ['passable', 'scenery', 'front', 'actor']

function getTilePriority({ name, properties }: MapElementType): number {
  const hint = selectMostSpecificHint([findHintInNames([name]), findHintInProperties(properties)])
  if (!hint) return UNTAGGED
  return DECORATION_CATEGORIES.includes(hint.category) ? DECORATION : TAGGED
}

/** Converts LDtk layer instances to `MapLayer`s and sprites. */
export class LdtkLayerReader {
  private readonly entitiesByObject = new Map<MapObject, LdtkEntityInstance>()

  constructor(
    private readonly defs: LdtkProject['defs'],
    private readonly references: ReferenceResolver,
    private readonly tileRegistry: LdtkTileRegistry,
    private readonly allocator: GridAllocator,
  ) {}

  /** Merges `roomLayers`, the instances of one layer definition, into one layer. */
  readLayer(roomLayers: RoomLayer[]): MapLayer {
    const [{ data }] = roomLayers
    const base = { name: data.__identifier, types: [], properties: {} }
    if (data.__type === 'Entities') {
      const objects = roomLayers.flatMap((roomLayer) =>
        roomLayer.data.entityInstances.map((entity) => {
          const object = this.readObject(entity, roomLayer)
          this.entitiesByObject.set(object, entity)
          return object
        }),
      )
      return { ...base, kind: 'objects', objects }
    }
    if (data.__type === 'IntGrid') {
      const grids = roomLayers.map((roomLayer) => this.readIntGrid(roomLayer))
      return { ...base, kind: 'values', grids, getElementType: (value) => this.describeValue(data, value) }
    }
    const grids = roomLayers.flatMap((roomLayer) => this.readTileGrids(roomLayer))
    return { ...base, kind: 'tiles', grids, getElementType: (value) => this.describeTile(data, value - 1) }
  }

  /** Sets the `references` of the objects in all layers read so far, from their EntityRef fields. */
  resolveReferences(): void {
    const objectsById = new Map([...this.entitiesByObject.keys()].map((object) => [object.id, object]))
    for (const [object, { fieldInstances }] of this.entitiesByObject)
      for (const { __identifier: name, __value } of fieldInstances)
        for (const { entityIid } of [__value].flat().filter(isEntityReference)) {
          const target = objectsById.get(entityIid)
          if (target && target !== object) (object.references ??= []).push({ name, target })
        }
  }

  readSprites(roomLayer: RoomLayer): Sprite[] {
    const { data, x, y } = roomLayer
    const image = this.getImagePath(data.__tilesetDefUid)
    const size = this.findTileset(data.__tilesetDefUid)?.tileGridSize ?? data.__gridSize
    const tiles = [...data.autoLayerTiles, ...data.gridTiles].flatMap(({ px, src, f, a }): Sprite[] => {
      if (!image) return []
      const unflippedTile = this.tileRegistry.registerTile(data.__tilesetDefUid, {
        image,
        x: src[0],
        y: src[1],
        width: size,
        height: size,
      })
      const tile = (unflippedTile | (f & LDTK_FLIP_X ? FLIP_X : 0) | (f & LDTK_FLIP_Y ? FLIP_Y : 0)) >>> 0
      return [
        { tile, x: x + px[0], y: y + px[1], width: size, height: size, ...(a < 1 && { opacity: Math.max(0, a) }) },
      ]
    })
    return [...tiles, ...data.entityInstances.flatMap((entity) => this.readEntitySprite(entity, roomLayer))]
  }

  private findTileset(uid: number | null | undefined) {
    return this.defs.tilesets.find((tileset) => tileset.uid === uid)
  }

  /** LDtk's built-in icons have no file. */
  private getImagePath(uid: number | null | undefined): string | null {
    const path = this.findTileset(uid)?.relPath
    return path ? this.references.resolvePath(path) : null
  }

  private createGrid({ data, x, y }: RoomLayer): MapGrid {
    const { __cWid: columns, __cHei: rows, __gridSize: size } = data
    return {
      x,
      y,
      cellWidth: size,
      cellHeight: size,
      columns,
      rows,
      values: this.allocator.allocateGrid(columns, rows),
    }
  }

  private readIntGrid(roomLayer: RoomLayer): MapGrid {
    const grid = this.createGrid(roomLayer)
    const { intGridCsv, __identifier } = roomLayer.data
    if (!intGridCsv) throw new InputError('it was saved by an LDtk older than 0.8; open and save it in a newer one')
    if (intGridCsv.length !== grid.values.length || !intGridCsv.every(Number.isInteger))
      throw new InputError(
        `layer ${JSON.stringify(__identifier)} should have ${grid.values.length} whole numbers in intGridCsv`,
      )
    grid.values.set(intGridCsv as number[])
    return grid
  }

  /**
   * Resolves stacked tiles. Each tile with a role tag is kept, in a separate grid. In a cell with none, the top tile
   * that is not decoration is kept.
   */
  private readTileGrids(roomLayer: RoomLayer): MapGrid[] {
    const { data } = roomLayer
    const grids = [this.createGrid(roomLayer)]
    const [{ columns, rows, cellWidth: size }] = grids
    const priorities = new Map<number, number>()
    const getPriority = (value: number) => {
      if (!priorities.has(value)) priorities.set(value, getTilePriority(this.describeTile(data, value - 1)))
      return priorities.get(value)!
    }
    for (const { px, t = 0 } of [...data.autoLayerTiles, ...data.gridTiles]) {
      const [column, row] = [Math.floor(px[0] / size), Math.floor(px[1] / size)]
      if (!containsPoint({ x: 0, y: 0, width: columns, height: rows }, column, row)) continue
      const [index, value] = [row * columns + column, t + 1]
      const existingValue = grids[0].values[index]
      if (existingValue && getPriority(existingValue) > getPriority(value)) continue
      if (!existingValue || getPriority(existingValue) !== TAGGED) grids[0].values[index] = value
      else {
        const freeGrid = grids.find(({ values }) => !values[index] || values[index] === value)
        const grid = freeGrid ?? this.createGrid(roomLayer)
        if (!freeGrid) grids.push(grid)
        grid.values[index] = value
      }
    }
    return grids
  }

  private describeValue({ layerDefUid }: LdtkLayerInstance, value: number): MapElementType {
    const layer = this.defs.layers.find(({ uid }) => uid === layerDefUid)
    const definition = layer?.intGridValues.find((entry, index) => (entry.value ?? index + 1) === value)
    const group = layer?.intGridValuesGroups.find(({ uid }) => uid === definition?.groupUid)?.identifier
    return {
      id: String(value),
      name: definition?.identifier ?? '',
      types: group ? [group] : [],
      properties: {},
      shapes: [],
    }
  }

  private describeTile({ __tilesetDefUid }: LdtkLayerInstance, id: number): MapElementType {
    const tileset = this.findTileset(__tilesetDefUid)
    const tags =
      tileset?.enumTags.filter(({ tileIds }) => tileIds.includes(id)).map(({ enumValueId }) => enumValueId) ?? []
    const name = tileset?.customData.find(({ tileId }) => tileId === id)?.data ?? ''
    return {
      id: `${tileset?.identifier}/${id}`,
      name,
      types: [],
      properties: Object.fromEntries(tags.map((tag) => [tag, true])),
      shapes: [],
    }
  }

  private readObject(entity: LdtkEntityInstance, roomLayer: RoomLayer): MapObject {
    const size = roomLayer.data.__gridSize
    const { px, __pivot: pivot, width = size, height = size, fieldInstances } = entity
    const box = { x: roomLayer.x + px[0] - pivot[0] * width, y: roomLayer.y + px[1] - pivot[1] * height, width, height }
    const primitiveFields = fieldInstances.filter(({ __value }) =>
      ['string', 'number', 'boolean'].includes(typeof __value),
    )
    const points = fieldInstances.flatMap(({ __value }) => __value).filter(isGridPoint)
    // A point is a cell, so the entity gets there when the cell of its pivot does.
    const [column, row] = px.map((coordinate, axis) => Math.floor((coordinate - (pivot[axis] === 1 ? 1 : 0)) / size))
    return {
      id: entity.iid ?? `${box.x},${box.y}`,
      name: '',
      types: [entity.__identifier, ...entity.__tags],
      properties: Object.fromEntries(
        primitiveFields.map(({ __identifier, __value }) => [__identifier, __value]),
      ) as MapProperties,
      shapes: [createRectangle(box)],
      box,
      isDrawn: this.getImagePath(entity.__tile?.tilesetUid) !== null,
      waypoints: points.map(({ cx, cy }) => ({
        x: box.x + width / 2 + (cx - column) * size,
        y: box.y + height / 2 + (cy - row) * size,
      })),
    }
  }

  private readEntitySprite(entity: LdtkEntityInstance, roomLayer: RoomLayer): Sprite[] {
    const image = this.getImagePath(entity.__tile?.tilesetUid)
    if (!image || !entity.__tile || entity.__tile.w <= 0 || entity.__tile.h <= 0) return []
    const { x, y, w, h } = entity.__tile
    const { box } = this.readObject(entity, roomLayer)
    const mode = this.defs.entities.find(({ uid }) => uid === entity.defUid)?.tileRenderMode ?? 'FitInside'
    const scale = mode.startsWith('FullSize') ? 1 : Math.min(box.width / w, box.height / h)
    const [width, height] =
      mode === 'FitInside' || mode.startsWith('FullSize') ? [w * scale, h * scale] : [box.width, box.height]
    const [pivotX, pivotY] = entity.__pivot
    const tile = this.tileRegistry.registerTile(entity.__tile.tilesetUid, { image, x, y, width: w, height: h })
    return [{ tile, x: box.x + (box.width - width) * pivotX, y: box.y + (box.height - height) * pivotY, width, height }]
  }
}
