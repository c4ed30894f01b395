import { InputError } from '../../errors'
import { splitFileName } from '../../file-kinds'
import type { Entity } from '../../level/entities'
import { getBoundsRegion, intersectRegions, translateShape, uniteRegions } from '../../level/geometry'
import { containsPoint, createLevel, lacksPlayer, type Level } from '../../level/level'
import type { Room } from '../../level/rooms'
import { moveShape } from '../../level/shapes'
import { createWorld, listActiveMechanics } from '../../mechanics'
import { basename, dirname, join } from '../../paths'
import { RoomBorders, type PlacedRoom } from './room-borders'
import { listRoomPaths, type WorldFile } from './world-file'

/** In cells: the least headroom above a room whose top is open. */
const SKY_HEIGHT = 32
/** In cells, between rooms that have no position. Each needs one cell for its own edge. */
const ROOM_GAP = 2

export interface ComposedWorld {
  level: Level
  rooms: Room[]
  /** The level of each of `rooms`, with its art, if the world consists of level files. */
  roomLevels?: readonly Level[]
}

const getStem = (path: string) => splitFileName(basename(path)).stem

/** Rooms without a position go in a row to the right of the others. The first cell of the world is left free. */
function placeRooms(file: WorldFile, paths: string[], levels: readonly Level[]): PlacedRoom[] {
  const rightEdges = file.rooms.flatMap(({ x }, index) => (x === undefined ? [] : x + levels[index].width))
  let nextX = Math.max(0, ...rightEdges) + ROOM_GAP
  const rooms = file.rooms.map(({ x, y }, index): PlacedRoom => {
    const level = levels[index]
    const region = { x: x ?? nextX, y: y ?? 0, width: level.width, height: level.height }
    if (x === undefined) nextX += level.width + ROOM_GAP
    return { name: level.name || getStem(paths[index]), region, path: paths[index], level }
  })
  const minX = Math.min(...rooms.map(({ region }) => region.x)) - 1
  const minY = Math.min(...rooms.map(({ region, level }) => region.y - (level.edges.top === 'open' ? SKY_HEIGHT : 1)))
  for (const [index, room] of rooms.entries()) {
    const earlierRooms = rooms.slice(0, index)
    if (earlierRooms.some(({ path }) => path === room.path))
      throw new InputError(`it lists ${file.rooms[index].path} twice`)
    const other = earlierRooms.find(({ region }) => intersectRegions(region, room.region))
    if (other) throw new InputError(`the rooms ${other.name} and ${room.name} overlap`)
  }
  return rooms.map((room) => ({ ...room, region: translateShape(room.region, -minX, -minY) }))
}

/** The value that `rooms` agree on. A room for which `getValue` is undefined accepts any. */
function getCommonValue<Value>(
  rooms: readonly PlacedRoom[],
  name: string,
  getValue: (room: PlacedRoom) => Value | undefined,
): Value | undefined {
  const [first, ...others] = rooms.filter((room) => getValue(room) !== undefined)
  const other = others.find((room) => getValue(room) !== getValue(first))
  if (!other) return first && getValue(first)
  const [firstValue, otherValue] = [first, other].map((room) => JSON.stringify(getValue(room)))
  throw new InputError(
    `a world has one ${name}, but it is ${firstValue} in ${first.name} and ${otherValue} in ${other.name}`,
  )
}

/** Only the rooms that use a mechanic need to agree on its settings. */
function mergeSettings(rooms: readonly PlacedRoom[]): Level['settings'] {
  const valuesByRoom = new Map<PlacedRoom, Level['settings']>()
  for (const room of rooms) {
    const parameters = listActiveMechanics(createWorld(room.level)).flatMap(({ settings = {} }) =>
      Object.entries(settings),
    )
    valuesByRoom.set(
      room,
      Object.fromEntries(parameters.map(([name, { default: value }]) => [name, room.level.settings[name] ?? value])),
    )
  }
  const names = new Set([...valuesByRoom.values()].flatMap(Object.keys))
  return Object.fromEntries(
    [...names].map((name) => [name, getCommonValue(rooms, name, (room) => valuesByRoom.get(room)![name])!]),
  )
}

/** `reference` is a path from the file of `source`, a file's name without its extension, or a level's name. */
function findReferencedRoom(rooms: readonly PlacedRoom[], source: PlacedRoom, reference: string): PlacedRoom[] {
  const byPath = rooms.filter(({ path }) => path === join(dirname(source.path!), reference))
  return byPath.length > 0
    ? byPath
    : rooms.filter(({ name, path }) => name === reference || getStem(path!) === reference)
}

function resolveTeleporter({ to, ...entity }: Entity, room: PlacedRoom, rooms: readonly PlacedRoom[]): Entity {
  if (!to) return entity
  const subject = `the teleporter at ${entity.x}, ${entity.y} in ${room.name}`
  const targets = to.level === undefined ? [room] : findReferencedRoom(rooms, room, to.level)
  if (targets.length !== 1) {
    const problem = targets.length > 0 ? 'the name of several rooms' : 'no room of this world'
    throw new InputError(`${subject} leads to ${JSON.stringify(to.level)}, which is ${problem}`)
  }
  const [{ name, region }] = targets
  if (containsPoint(getBoundsRegion(region), to.x, to.y))
    return { ...entity, to: { x: region.x + to.x, y: region.y + to.y } }
  throw new InputError(`${subject} leads to ${to.x}, ${to.y}, which is outside ${name}`)
}

function copyRoom(world: Level, room: PlacedRoom, rooms: readonly PlacedRoom[]): void {
  const { level, region } = room
  const { x, y, width, height } = region
  for (let row = 0; row < height; row++)
    world.cells.set(level.cells.subarray(row * width, (row + 1) * width), (y + row) * world.width + x)
  for (const entity of level.entities) {
    if (entity.kind === 'start' && room !== rooms[0]) continue
    world.entities.push(
      translateShape(entity.kind === 'teleporter' ? resolveTeleporter(entity, room, rooms) : entity, x, y),
    )
  }
  for (const shape of level.shapes) world.shapes.push(moveShape(shape, x, y))
  for (const mark of level.marks) world.marks.push(translateShape(mark, x, y))
  for (const unmodelled of level.unmodelled) world.unmodelled.push(translateShape(unmodelled, x, y))
}

/** Joins `levels`, which are the rooms of `file` in order, as one level without art. Play begins in the first room. */
export function composeWorld(file: WorldFile, worldPath: string, levels: readonly Level[]): ComposedWorld {
  const rooms = placeRooms(file, listRoomPaths(file, worldPath), levels)
  if (!levels[0].entities.some(({ kind }) => kind === 'start'))
    throw new InputError(`its first room, ${rooms[0].name}, has no start; list the room where the player begins first`)
  const { x, y, width, height } = rooms.map(({ region }) => region).reduce(uniteRegions)
  const level = createLevel(x + width + 1, y + height + 1, {
    name: file.name ?? getStem(worldPath),
    profile: file.profile ?? getCommonValue(rooms, 'profile', (room) => room.level.profile ?? undefined) ?? null,
    ...(levels.some(lacksPlayer) && { needsPlayer: true }),
    cellSize: getCommonValue(rooms, 'cellSize', (room) => room.level.cellSize ?? undefined) ?? null,
    cellsPerTile: getCommonValue(rooms, 'cellsPerTile', (room) => room.level.cellsPerTile ?? 1),
    settings: mergeSettings(rooms),
    edges: { left: 'wall', right: 'wall', top: 'wall', bottom: 'open' },
  })
  for (const room of rooms) copyRoom(level, room, rooms)
  new RoomBorders(level, rooms).drawBorders()
  return { level, rooms: rooms.map(({ name, region, path }) => ({ name, region, path })), roomLevels: levels }
}
