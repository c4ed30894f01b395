import { expandRegion, intersectRegions } from '../../level/geometry'
import { InputError } from '../../errors'
import type { Region } from '../../level/level'
import type { LdtkProject, LdtkRoom } from './ldtk-schema'

/** The rooms that are imported as one level: a connected group, or a single room. */
export interface RoomSet {
  name: string
  world: string
  rooms: LdtkRoom[]
  /** For a single room, the connected group that it belongs to. Otherwise empty. */
  excludedRooms: LdtkRoom[]
}

export const getRoomBounds = (room: LdtkRoom): Region => ({
  x: room.worldX,
  y: room.worldY,
  width: room.pxWid,
  height: room.pxHei,
})

/** Returns the strip of `room`, `depth` pixels deep, that borders `other`, or null if they share at most a corner. */
export function getSharedBorder(room: LdtkRoom, other: LdtkRoom, depth = 1): Region | null {
  if (room === other || room.worldDepth !== other.worldDepth) return null
  const strip = intersectRegions(getRoomBounds(room), expandRegion(getRoomBounds(other), depth))
  return strip && Math.max(strip.width, strip.height) > depth ? strip : null
}

function findConnectedRooms(rooms: LdtkRoom[]): LdtkRoom[][] {
  const unvisited = new Set(rooms)
  const groups: LdtkRoom[][] = []
  for (const first of unvisited) {
    const group = [first]
    unvisited.delete(first)
    for (const room of group)
      for (const other of unvisited) if (getSharedBorder(room, other) && unvisited.delete(other)) group.push(other)
    groups.push(group)
  }
  return groups
}

/** Lists each connected group, named after its first room with a `+` suffix, and then each room of those groups. */
export function listRoomSets(project: LdtkProject): RoomSet[] {
  const worlds = project.worlds.length ? project.worlds : [{ ...project, identifier: 'World' }]
  return worlds.flatMap(({ identifier: world, worldLayout, levels }) => {
    const prefix = worlds.length > 1 ? `${world}/` : ''
    // In a linear layout, the levels are independent and have no world position.
    const isLinear = worldLayout?.startsWith('Linear') ?? false
    if (isLinear) for (const room of levels) Object.assign(room, { worldX: 0, worldY: 0 })
    const groups = isLinear ? levels.map((room) => [room]) : findConnectedRooms(levels)
    const multiRoomGroups = groups.filter((rooms) => rooms.length > 1)
    return [
      ...groups.map((rooms) => ({
        name: prefix + rooms[0].identifier + (rooms.length > 1 ? '+' : ''),
        world,
        rooms,
        excludedRooms: [],
      })),
      ...multiRoomGroups.flatMap((rooms) =>
        rooms.map((room) => ({ name: prefix + room.identifier, world, rooms: [room], excludedRooms: rooms })),
      ),
    ]
  })
}

/** Matches `name` against the set's name, then a single room's identifier, then a world or any member room. */
export function findRoomSet(roomSets: RoomSet[], name: string): RoomSet {
  const containsRoom = (roomSet: RoomSet, room: string) => roomSet.rooms.some(({ identifier }) => identifier === room)
  const match =
    roomSets.find((roomSet) => roomSet.name === name) ??
    roomSets.find((roomSet) => roomSet.rooms.length === 1 && containsRoom(roomSet, name)) ??
    roomSets.find((roomSet) => roomSet.world === name || containsRoom(roomSet, name.replace(/^.*\/|\+$/g, '')))
  if (match) return match
  const availableNames = roomSets.slice(0, 20).map((roomSet) => JSON.stringify(roomSet.name))
  throw new InputError(`it has no level called ${JSON.stringify(name)}; it has ${availableNames.join(', ')}`)
}
