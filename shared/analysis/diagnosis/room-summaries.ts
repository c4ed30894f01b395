import { containsPoint, type Point } from '../../level/level'
import { findRoom, type Room } from '../../level/rooms'
import type { Report } from '../report/report'
import { formatCell } from './format'
import { listLedges } from './ledges'
import type { Problem } from './problem'
import type { VerdictCounts } from './verdict-counts'

export interface RoomSummary {
  room: Room
  footholds: VerdictCounts
  coins: VerdictCounts
  problems: Problem[]
}

/** A quoted name, which is the user's text, or else a cell as `formatCell` writes it. */
const CELL_PATTERN = /"(?:[^"\\]|\\.)*"|(?<= )(-?\d+), (-?\d+)\b(?!\.\d)/g

/** `cell` as its room has it. */
export const convertToRoomCell = (cell: Point, { region }: Room): Point => ({
  x: cell.x - region.x,
  y: cell.y - region.y,
})

/** Rewrites each cell in a problem's `text`, such as "45, 12", as "5, 2 in Cellar". */
export function localiseText(text: string, rooms: readonly Room[]): string {
  return text.replace(CELL_PATTERN, (match, x?: string, y?: string) => {
    const cell = { x: Number(x), y: Number(y) }
    const room = x === undefined ? undefined : findRoom(rooms, cell)
    return room ? `${formatCell(convertToRoomCell(cell, room))} in ${room.name}` : match
  })
}

export const findProblemRoom = ({ region }: Problem, rooms: readonly Room[]): Room | undefined =>
  region && findRoom(rooms, region)

/** The verdicts of a composed level, by room. A problem without a region is in none. */
export function summariseRooms(rooms: readonly Room[], report: Report, problems: readonly Problem[]): RoomSummary[] {
  const problemRooms = problems.map((problem) => findProblemRoom(problem, rooms))
  return rooms.map((room) => {
    const [footholds, coins] = [0, 0].map((): VerdictCounts => ({ reachable: 0, unreachable: 0, unknown: 0 }))
    for (const { status, width } of listLedges(report, room.region)) footholds[status] += width
    for (const { status, x, y } of report.coins) if (containsPoint(room.region, x, y)) coins[status]++
    return { room, footholds, coins, problems: problems.filter((_, index) => problemRooms[index] === room) }
  })
}
