import { convertToRoomCell } from '@shared/analysis/diagnosis/room-summaries'
import { getFileKind } from '@shared/file-kinds'
import { decodeText } from '@shared/formats/common/source'
import { iterateElementBounds, type MapElement } from '@shared/formats/map/elements'
import { toCellRegion, type CellLattice } from '@shared/formats/map/lattice'
import { isMarkerRole } from '@shared/formats/map/roles'
import type { GuessedMap } from '@shared/formats/map/to-level/build-level'
import type { Region } from '@shared/level/level'
import { findRoom, type Room } from '@shared/level/rooms'
import { readBytesSync } from '../../../electron/files/read'
import { loadLevel, type LoadedLevelFile } from '../../files/load'
import type { Annotation } from './level-summary'
import { createElementLineFinder, listCellRowLines } from './source-lines'

type SourcePosition = Pick<Annotation, 'file' | 'line'>
type SourceLocator = (region: Region) => SourcePosition | Promise<SourcePosition>

/** In cells. A marker may be moved this far out of the floor, and a foothold is this near to its ground. */
const MAX_ELEMENT_DISTANCE = 1.5

const readSourceText = (path: string) => decodeText(readBytesSync(path))

function createRowLocator(file: string, rowLines: readonly number[]): SourceLocator {
  return ({ y }) => ({ file, line: rowLines[Math.min(Math.max(0, Math.floor(y)), rowLines.length - 1)] })
}

function getDistanceToCell(cell: Region, { x, y, width, height }: Region): number {
  const [centreX, centreY] = [Math.floor(cell.x) + 0.5, Math.floor(cell.y) + 0.5]
  return Math.hypot(Math.max(0, x - centreX, centreX - x - width), Math.max(0, y - centreY, centreY - y - height))
}

/** The element nearest to the first cell of `region`. At equal distances, a marker precedes terrain. */
function findNearestElement(elements: MapElement[], lattice: CellLattice, region: Region): MapElement | undefined {
  let nearestElement: MapElement | undefined
  let nearestDistance = MAX_ELEMENT_DISTANCE
  for (const [element, box] of iterateElementBounds(elements)) {
    const distance = getDistanceToCell(region, toCellRegion(lattice, box))
    if (distance > nearestDistance || (distance === nearestDistance && !isMarkerRole(element.role))) continue
    nearestElement = element
    nearestDistance = distance
  }
  return nearestElement
}

function createMapLocator({ path: file, map, elements }: GuessedMap, lattice: CellLattice): SourceLocator {
  const text = readSourceText(file)
  if (/\.(csv|txt)$/i.test(file)) {
    const rowLines = text
      .trimEnd()
      .split(/\r\n|\r|\n/)
      .map((_, index) => index + 1)
    const hasLinePerRow = rowLines.length * map.tileHeight === map.bounds.height
    return createRowLocator(file, hasLinePerRow ? rowLines : [])
  }
  const findElementLine = createElementLineFinder(file, text)
  const activeElements = elements.filter(({ role }) => role !== 'ignored')
  return (region) => {
    const element = findNearestElement(activeElements, lattice, region)
    return { file, line: element && findElementLine(element) }
  }
}

function createWorldLocator(worldPath: string, rooms: Room[]): SourceLocator {
  const roomLocators = new Map<string, SourceLocator>()
  return async (region) => {
    const room = findRoom(rooms, region)
    if (!room?.path) return { file: worldPath }
    const locateInRoom = roomLocators.get(room.path) ?? createSourceLocator(await loadLevel(room.path))
    roomLocators.set(room.path, locateInRoom)
    return locateInRoom({ ...region, ...convertToRoomCell(region, room) })
  }
}

/** Returns a function that gives the file and line which define a region of the level, in cells. */
export function createSourceLocator({ path, level, guessedMap, lattice, rooms = [] }: LoadedLevelFile): SourceLocator {
  if (guessedMap && lattice) return createMapLocator(guessedMap, lattice)
  const kind = getFileKind(path)
  if (kind === 'world') return createWorldLocator(path, rooms)
  if (kind === 'level') return createRowLocator(path, listCellRowLines(readSourceText(path)))
  return createRowLocator(
    path,
    Array.from({ length: level.height }, (_, index) => index + 1),
  )
}
