import { InputError } from '../../errors'
import type { Parallax, Sprite } from '../../level/art'
import { createParallax } from '../../level/parallax'
import { parseJson, validateSchema } from '../common/json'
import { GridAllocator, packSpritesIntoLayers, createSpriteLayers, type PictureCollection } from '../map/art-builder'
import type { MapLayer, MapReader } from '../map/game-map'
import type { ReferenceResolver } from '../map/references'
import { computeWorldBounds } from '../map/world-bounds'
import { createRectangle } from '../map/shapes'
import { classifyName } from '../map/guess/keywords'
import { projectSchema, roomSchema, type LdtkProject, type LdtkRoom } from './ldtk-schema'
import { LdtkLayerReader, type RoomLayer } from './read-layers'
import { LdtkTileRegistry } from './tile-registry'
import { getRoomBounds, getSharedBorder, listRoomSets, findRoomSet, type RoomSet } from './room-sets'

/** The least scale that LDtk gives a layer with parallax. */
const MIN_PARALLAX_SCALE = 0.01

const parseRoom = (text: string) => validateSchema(roomSchema, parseJson(text), text)

async function loadRooms({ rooms }: RoomSet, references: ReferenceResolver): Promise<void> {
  for (const room of rooms) {
    if (room.layerInstances) continue
    const path = room.externalRelPath && references.resolvePath(room.externalRelPath)
    const externalRoom = path ? await references.loadDocument(path, parseRoom) : null
    if (!externalRoom)
      throw new InputError(
        `level ${JSON.stringify(room.identifier)} is in ${JSON.stringify(path)}, which cannot be read`,
      )
    room.layerInstances = externalRoom.layerInstances ?? []
  }
}

/** Returns the first room set that contains a start entity, or else the first. */
async function findDefaultRoomSet(roomSets: RoomSet[], references: ReferenceResolver): Promise<RoomSet> {
  for (const roomSet of roomSets.filter(({ excludedRooms }) => !excludedRooms.length)) {
    await loadRooms(roomSet, references)
    const entities = roomSet.rooms
      .flatMap((room) => room.layerInstances ?? [])
      .flatMap((layer) => layer.entityInstances)
    if (entities.some((entity) => classifyName(entity.__identifier) === 'start')) return roomSet
  }
  return roomSets[0]
}

/** Groups the layer instances of `rooms` by definition, back to front. LDtk lists the top layer first. */
function groupRoomLayers(rooms: LdtkRoom[]): RoomLayer[][] {
  const layers = new Map<number, RoomLayer[]>()
  for (const { worldX, worldY, layerInstances } of rooms)
    for (const data of layerInstances ?? []) {
      const roomLayers = layers.get(data.layerDefUid) ?? []
      roomLayers.push({ data, x: worldX + data.__pxTotalOffsetX, y: worldY + data.__pxTotalOffsetY })
      layers.set(data.layerDefUid, roomLayers)
    }
  return [...layers.values()].reverse()
}

/** LDtk scales a layer about the top-left corner of its `room`. Without scaling, it is in place at the room's centre. */
function readParallax({ defs }: LdtkProject, { data }: RoomLayer, room: LdtkRoom): Parallax | undefined {
  const definition = defs.layers.find(({ uid }) => uid === data.layerDefUid)
  if (!definition) return undefined
  const { parallaxFactorX, parallaxFactorY, parallaxScaling } = definition
  const anchor = parallaxScaling ? 0 : 0.5
  const origin = { x: room.worldX + anchor * room.pxWid, y: room.worldY + anchor * room.pxHei }
  const parallax = createParallax({ x: 1 - parallaxFactorX, y: 1 - parallaxFactorY }, origin)
  return parallax && parallaxScaling ? { ...parallax, scale: Math.max(MIN_PARALLAX_SCALE, parallax.x) } : parallax
}

function readBackground(room: LdtkRoom, pictures: PictureCollection, references: ReferenceResolver): Sprite[] {
  if (!room.bgRelPath || !room.__bgPos) return []
  const {
    topLeftPx: [left, top],
    scale,
    cropRect: [x, y, width, height],
  } = room.__bgPos
  const tile = pictures.registerPicture({ image: references.resolvePath(room.bgRelPath), x, y, width, height })
  return [{ tile, x: room.worldX + left, y: room.worldY + top, width: width * scale[0], height: height * scale[1] }]
}

/**
 * Creates unmodelled strips, `depth` pixels deep, along borders with excluded rooms, where the player can leave and
 * return.
 */
function createRoomExitLayer({ rooms: [room], excludedRooms }: RoomSet, depth: number): MapLayer {
  const knownRole = { role: 'hatched', reason: 'the room is opened alone', transport: 'onContact' } as const
  const objects = excludedRooms.flatMap((other) => {
    const box = getSharedBorder(room, other, depth)
    return box
      ? [
          {
            id: other.identifier,
            name: '',
            types: ['way to another room'],
            properties: {},
            shapes: [createRectangle(box)],
            box,
            isDrawn: false,
            knownRole,
          },
        ]
      : []
  })
  return { kind: 'objects', name: 'Rooms', types: [], properties: {}, objects }
}

export const readLdtk: MapReader = async (text, references, level) => {
  const project = validateSchema(projectSchema, parseJson(text), text)
  const roomSets = listRoomSets(project)
  if (!roomSets.length) throw new InputError('the project has no levels')
  const roomSet = level ? findRoomSet(roomSets, level) : await findDefaultRoomSet(roomSets, references)
  await loadRooms(roomSet, references)

  const { rooms } = roomSet
  const roomLayers = groupRoomLayers(rooms)
  const gridSizes = roomLayers.flatMap(([{ data }]) => (data.__type === 'IntGrid' ? [data.__gridSize] : []))
  const tileSize =
    !gridSizes.length || gridSizes.includes(project.defaultGridSize) ? project.defaultGridSize : gridSizes[0]
  const areas = rooms.map((room) => ({ name: room.identifier, ...getRoomBounds(room) }))
  const bounds = computeWorldBounds(areas, tileSize, tileSize)
  const allocator = new GridAllocator()
  const tileRegistry = new LdtkTileRegistry(project.defs.tilesets, references)
  const reader = new LdtkLayerReader(project.defs, references, tileRegistry, allocator)
  const backgrounds = rooms.flatMap((room) => readBackground(room, tileRegistry.pictureCollection, references))
  const art = roomLayers.flatMap((layer) => {
    const { __identifier: name, __opacity: opacity, __gridSize: size, __type: type, visible } = layer[0].data
    const sprites = layer.flatMap((roomLayer) => reader.readSprites(roomLayer))
    // Parallax is relative to one room. In a world, it would move each room's art into its neighbours.
    const parallax = rooms.length === 1 ? readParallax(project, layer[0], rooms[0]) : undefined
    const layerStyle = { name, opacity, visible, parallax }
    return type === 'Entities'
      ? createSpriteLayers(layerStyle, sprites)
      : packSpritesIntoLayers(layerStyle, sprites, bounds, size, size, allocator)
  })
  const asepriteTilesets = project.defs.tilesets.filter(({ relPath }) => relPath && /\.ase(prite)?$/i.test(relPath))
  const others = roomSets.filter((other) => !other.excludedRooms.length && !other.rooms.includes(rooms[0]))
  const getNames = (subset: RoomSet[]) => subset.map(({ name }) => name)
  const layers = roomLayers.map((layer) => reader.readLayer(layer))
  reader.resolveReferences()
  const background = rooms[0].__bgColor
  return {
    name: roomSet.name,
    tileWidth: tileSize,
    tileHeight: tileSize,
    hasPixelSize: true,
    bounds,
    properties: {},
    layers: [...layers, createRoomExitLayer(roomSet, tileSize)],
    art: {
      background: background && /^#[\da-f]{6}$/i.test(background) ? background.toLowerCase() : null,
      tilesets: tileRegistry.tilesets,
      layers: [...createSpriteLayers({ name: 'Background', visible: true, opacity: 1 }, backgrounds), ...art],
    },
    artLacksTerrain: asepriteTilesets.length > 0 || !art.some(({ kind }) => kind === 'tiles'),
    ...(rooms.length > 1 && { rooms: areas }),
    ...(roomSets.length > 1 && {
      levelSelection: { level: roomSet.name, levels: getNames(roomSets), disjointLevels: getNames(others) },
    }),
    notes: [
      ...(rooms.length > 1 ? [`${rooms.length} neighbouring rooms are joined as one world`] : []),
      ...asepriteTilesets.map(
        ({ relPath }) => `${relPath} is an Aseprite file and cannot be shown; export it as PNG and relink it`,
      ),
    ],
  }
}
