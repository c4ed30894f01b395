import { basename } from 'pathe'
import { FLIP_DIAGONAL, findTileImage, type Sprite } from '../../level/art'
import type { Size } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import type { MapObject, MapShape, MapElementType } from '../map/game-map'
import type { ReferenceResolver } from '../map/references'
import {
  getShapesBoundingBox,
  createCapsule,
  createEllipse,
  createFlipTransform,
  transformShape,
  createRectangle,
  createRotation,
} from '../map/shapes'
import { classifyName } from '../map/guess/keywords'
import { parseTemplate } from './read-document'
import type { TiledClasses } from './read-classes'
import { readTypedEntity } from './read-typed-entity'
import type { TiledTilesets } from './read-tilesets'
import type { TiledObject } from './tiled-schema'

/** Returns the shape of `object` in map coordinates, including its rotation and `offset`. */
function getObjectShape(object: TiledObject, offset: Point): MapShape {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0, polygon, polyline } = object
  const box = { x: 0, y: 0, width, height }
  const points = [polygon, polyline].find((corners) => corners?.length)
  const shape = points
    ? { points, closed: points === polygon }
    : (object.capsule ? createCapsule : object.ellipse ? createEllipse : createRectangle)(box)
  return transformShape(shape, createRotation(rotation, { x: x + offset.x, y: y + offset.y }))
}

function isOneWay({ name = '', type = '', class: kind = '', properties }: TiledObject): boolean {
  const enabledProperties = Object.keys(properties).filter((key) => String(properties[key]) === 'true')
  return [name, type, kind, ...enabledProperties].some((keyword) => classifyName(keyword) === 'oneWay')
}

/** Returns the metadata of `gid`. Its shapes are flipped, and relative to the top-left corner of its picture. */
export function describeTile(
  gid: number,
  tilesets: TiledTilesets,
  classes: TiledClasses,
): MapElementType & { width: number; height: number; offset: Point } {
  const lookup = tilesets.findTile(gid)
  const { tile, tileset } = lookup ?? {}
  const { width = 0, height = 0 } = (tileset && findTileImage([tileset.art], gid)?.picture) ?? {}
  const outlines = tile?.objectgroup?.objects ?? []
  const shapes = outlines
    .filter((object) => object.width || object.height || object.polygon || object.polyline)
    .map((object) => ({
      ...transformShape(getObjectShape(object, { x: 0, y: 0 }), createFlipTransform(gid, width, height)),
      oneWay: isOneWay({
        ...object,
        properties: classes.applyDefaults(object.type || object.class, 'object', object.properties),
      }),
    }))
  const shapeTypes = outlines.length === 1 ? [outlines[0].type, outlines[0].class] : []
  return {
    id: lookup ? `${lookup.tileset.data.name}/${lookup.index}` : String(gid),
    name: '',
    types: [tile?.type, tile?.class, ...shapeTypes].filter((type): type is string => !!type),
    properties: classes.applyDefaults(tile?.type || tile?.class, 'tile', tile?.properties ?? {}),
    imageName: tile?.image && basename(tile.image).replace(/\.\w+$/, ''),
    shapes,
    ...(gid & FLIP_DIAGONAL ? { width: height, height: width } : { width, height }),
    offset: tileset?.data.tileoffset ?? { x: 0, y: 0 },
  }
}

/** Scales a tile's picture into `frame`. `transform` maps the picture's own pixels, and includes the tile offset. */
export function fitPicture(tile: Size & { offset: Point }, frame: Region, fillMode?: string) {
  const [width, height] = [tile.width || frame.width || 1, tile.height || frame.height || 1]
  let [scaleX, scaleY] = [frame.width / width, frame.height / height]
  const preservesAspect = fillMode === 'preserve-aspect-fit'
  if (preservesAspect) scaleX = scaleY = Math.min(scaleX, scaleY)
  const size = preservesAspect
    ? { width: width * scaleX, height: height * scaleY }
    : { width: frame.width, height: frame.height }
  const left = frame.x + (frame.width - size.width) / 2
  const top = frame.y + (frame.height - size.height) / 2
  const transform = ({ x, y }: Point) => ({
    x: left + (x + tile.offset.x) * scaleX,
    y: top + (y + tile.offset.y) * scaleY,
  })
  return { size, transform }
}

export async function applyTemplate(
  object: TiledObject,
  tilesets: TiledTilesets,
  references: ReferenceResolver,
): Promise<TiledObject> {
  if (!object.template) return object
  const path = references.resolvePath(object.template)
  const template = await references.loadDocument(path, parseTemplate)
  if (!template) return { name: basename(path).replace(/\.\w+$/, ''), ...object }
  const inherited = { ...template.object }
  if (inherited.gid && template.tileset)
    inherited.gid +=
      (await tilesets.getFirstGid(references.resolvePath(template.tileset.source, path))) - template.tileset.firstgid
  const definedEntries = Object.entries(object).filter(([, value]) => value !== undefined)
  return {
    ...inherited,
    ...Object.fromEntries(definedEntries),
    properties: { ...inherited.properties, ...object.properties },
  }
}

/** Sets the `references` of each object in `sources`, from the properties of the object that it was read from. */
export function resolveReferences(sources: ReadonlyMap<MapObject, TiledObject>): void {
  const objectsById = new Map([...sources].map(([object, { id }]) => [id, object]))
  for (const [object, { references }] of sources)
    for (const { name, id } of references) {
      const target = objectsById.get(id)
      if (target && target !== object) (object.references ??= []).push({ name, target })
    }
}

/** Returns the anchor of a tile object for `alignment`, as fractions of its width and height. */
function getAnchor(alignment: string): Point {
  if (!alignment || alignment === 'unspecified') return { x: 0, y: 1 }
  const getAxisAnchor = (start: string, end: string) =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5
  return { x: getAxisAnchor('left', 'right'), y: getAxisAnchor('top', 'bottom') }
}

export function readObject(
  object: TiledObject,
  index: number,
  offset: Point,
  tilesets: TiledTilesets,
  classes: TiledClasses,
): { object: MapObject; sprite?: Sprite } {
  const { gid, x = 0, y = 0, rotation = 0, text, visible = true } = object
  const baseFields = {
    id: String(object.id ?? index + 1),
    name: object.name ?? '',
    types: [object.type, object.class].filter((type): type is string => !!type),
    properties: classes.applyDefaults(object.type || object.class, 'object', object.properties),
    ...readTypedEntity(object.properties),
  }
  if (!gid) {
    const shapes = [
      { ...getObjectShape(object, offset), oneWay: isOneWay({ ...object, properties: baseFields.properties }) },
    ]
    const note = text && {
      name: text.text,
      types: ['text'],
      knownRole: { role: 'note', reason: 'a text object' } as const,
    }
    return { object: { ...baseFields, ...note, shapes, box: getShapesBoundingBox(shapes), isDrawn: false } }
  }
  const tile = describeTile(gid, tilesets, classes)
  const lookup = tilesets.findTile(gid)
  const defaultSize = tilesets.getRenderSize(gid, tile)
  const [width, height] = [object.width || defaultSize.width, object.height || defaultSize.height]
  const anchor = getAnchor(lookup?.tileset.data.objectalignment ?? '')
  const toMapPoint = createRotation(rotation, { x: x + offset.x, y: y + offset.y })
  const corner = { x: -anchor.x * width, y: -anchor.y * height }
  const picture = fitPicture(tile, { ...corner, width, height }, lookup?.tileset.data.fillmode)
  const transformTilePoint = (point: Point) => toMapPoint(picture.transform(point))
  // Tiled's order of precedence: the object, its tile, and the object's class, or else the tile's.
  const properties = baseFields.types.length
    ? classes.applyDefaults(baseFields.types[0], 'object', { ...lookup?.tile?.properties, ...object.properties })
    : { ...tile.properties, ...baseFields.properties }
  const frame = transformShape(createRectangle({ ...corner, width, height }), toMapPoint)
  return {
    object: {
      ...baseFields,
      types: [...baseFields.types, ...tile.types],
      properties,
      imageName: tile.imageName,
      shapes: tile.shapes.length ? tile.shapes.map((shape) => transformShape(shape, transformTilePoint)) : [frame],
      box: getShapesBoundingBox([frame]),
      isDrawn: true,
    },
    sprite:
      visible && width > 0 && height > 0
        ? { tile: gid >>> 0, ...transformTilePoint({ x: 0, y: 0 }), ...picture.size, ...(rotation && { rotation }) }
        : undefined,
  }
}
