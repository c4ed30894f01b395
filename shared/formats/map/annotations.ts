import type { Entity } from '../../level/entities'
import type { Level, Point, Region } from '../../level/level'
import { findAlignment, type MapAlignment } from './alignment'

// Annotations are what the user adds at a position on a linked map: marks, notes, and the ends of saved runs.

export const isNote = ({ kind }: Entity): boolean => kind === 'note'

export const hasAnnotations = ({ marks, runs, entities }: Level): boolean =>
  marks.length > 0 || runs.length > 0 || entities.some(isNote)

export function removeAnnotations(level: Level): Level {
  return { ...level, marks: [], runs: [], entities: level.entities.filter((entity) => !isNote(entity)) }
}

/** The result is the cell at the bottom centre of the given one, where a player's feet are. */
function alignCell<Shape extends Point>(cell: Shape, { scale, offset }: MapAlignment): Shape {
  return {
    ...cell,
    x: Math.floor((cell.x + 0.5) * scale) + offset.x,
    y: Math.ceil((cell.y + 1) * scale) - 1 + offset.y,
  }
}

function alignRegion<Shape extends Region>(region: Shape, { scale, offset }: MapAlignment): Shape {
  if (scale === 1) return { ...region, x: region.x + offset.x, y: region.y + offset.y }
  const scaleInterval = (start: number, length: number) => {
    const [from, to] = [Math.round(start * scale), Math.round((start + length) * scale)]
    return to > from ? [from, to - from] : [Math.floor((start + length / 2) * scale), 1]
  }
  const [x, width] = scaleInterval(region.x, region.width)
  const [y, height] = scaleInterval(region.y, region.height)
  return { ...region, x: x + offset.x, y: y + offset.y, width, height }
}

/** `next` with the annotations of `previous`, each on the terrain that it was on. Those outside `next` are kept too. */
export function transferAnnotations(previous: Level, next: Level): Level {
  const level = removeAnnotations(next)
  if (!hasAnnotations(previous)) return level
  const alignment = findAlignment(previous, next)
  return {
    ...level,
    marks: previous.marks.map((mark) => alignRegion(mark, alignment)),
    runs: previous.runs.map((run) => ({ ...run, end: alignCell(run.end, alignment) })),
    entities: [...level.entities, ...previous.entities.filter(isNote).map((note) => alignCell(note, alignment))],
  }
}
