import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'

const ROOM_WIDTH = 10
const HEIGHT = 9
const FLOOR_ROW = HEIGHT - 1

/** `roomCount` rooms in a row under one ceiling. Each has a ledge, and a doorway in its right wall. */
function createRooms(roomCount: number): Level {
  const width = roomCount * ROOM_WIDTH + 4
  const level = createLevel(width, HEIGHT)
  level.cells.fill(Cell.solid, 0, width).fill(Cell.solid, FLOOR_ROW * width)
  for (let left = 0; left < roomCount * ROOM_WIDTH; left += ROOM_WIDTH) {
    level.cells.fill(Cell.oneWay, (FLOOR_ROW - 2) * width + left + 4, (FLOOR_ROW - 2) * width + left + 7)
    for (let y = 1; y < FLOOR_ROW - 2; y++) level.cells[y * width + left + ROOM_WIDTH - 1] = Cell.solid
  }
  level.entities.push({ kind: 'start', x: 1, y: FLOOR_ROW - 1 }, { kind: 'goal', x: width - 1, y: FLOOR_ROW - 1 })
  return level
}

const createDoor = (room: number) =>
  ({ role: 'solid', x: (room + 1) * ROOM_WIDTH - 1, y: FLOOR_ROW - 2, width: 1, height: 2 }) as const
const getLedgeCell = (room: number) => ({ x: room * ROOM_WIDTH + 5, y: FLOOR_ROW - 3 })

/** Each room's ledge has the key to its door. With `consumesKey`, all keys have one colour. */
export function createKeyLevel(roomCount: number, { consumesKey }: { consumesKey: boolean }): Level {
  const level = createRooms(roomCount)
  for (let room = 0; room < roomCount; room++) {
    const color = consumesKey ? 'red' : `colour ${room}`
    level.entities.push({ kind: 'key', ...getLedgeCell(room), color })
    level.shapes.push({ ...createDoor(room), lock: { color, consumesKey } })
  }
  return level
}

/** Each room's ledge has a toggle. It opens that room's door or, with `isHall`, one of a row of doors after the last room. */
export function createSwitchLevel(switchCount: number, { isHall }: { isHall: boolean }): Level {
  const level = createRooms(isHall ? 2 * switchCount : switchCount)
  for (let room = 0; room < switchCount; room++) {
    const color = `colour ${room}`
    level.entities.push({ kind: 'switch', ...getLedgeCell(room), color })
    level.shapes.push({ ...createDoor(isHall ? switchCount + room : room), switch: { color, presentWhen: 'off' } })
  }
  return level
}
