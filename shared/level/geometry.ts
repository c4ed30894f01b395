import type { Point, Region } from './level'

/** `length` consecutive cells of row `y`, starting at `x`. */
export interface RowSpan extends Point {
  length: number
}

export interface Size {
  width: number
  height: number
}

export const getBoundsRegion = ({ width, height }: Size): Region => ({ x: 0, y: 0, width, height })

export const getCellRegion = ({ x, y }: Point): Region => ({ x, y, width: 1, height: 1 })

/** The smallest region that contains the cells `a` and `b`. */
export const getRegionBetween = (a: Point, b: Point): Region => uniteRegions(getCellRegion(a), getCellRegion(b))

export function uniteRegions(a: Region, b: Region): Region {
  const x = Math.min(a.x, b.x)
  const y = Math.min(a.y, b.y)
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  }
}

export function intersectRegions(a: Region, b: Region): Region | null {
  const x = Math.max(a.x, b.x)
  const y = Math.max(a.y, b.y)
  const width = Math.min(a.x + a.width, b.x + b.width) - x
  const height = Math.min(a.y + a.height, b.y + b.height) - y
  return width > 0 && height > 0 ? { x, y, width, height } : null
}

/** Returns the non-empty parts of `region` above, below, left of and right of `subtrahend`. */
export function subtractRegion<Shape extends Region>(region: Shape, subtrahend: Region): Shape[] {
  const overlap = intersectRegions(region, subtrahend)
  if (!overlap) return [region]
  const [right, bottom] = [overlap.x + overlap.width, overlap.y + overlap.height]
  const middleRows = { ...region, y: overlap.y, height: overlap.height }
  return [
    { ...region, height: overlap.y - region.y },
    { ...region, y: bottom, height: region.y + region.height - bottom },
    { ...middleRows, width: overlap.x - region.x },
    { ...middleRows, x: right, width: region.x + region.width - right },
  ].filter(({ width, height }) => width > 0 && height > 0)
}

export const containsRegion = (outer: Region, { x, y, width, height }: Region): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height

export function expandRegion({ x, y, width, height }: Region, margin: number): Region {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }
}

/** The smallest region with integer coordinates that contains the given one. */
export function roundRegionOutward({ x, y, width, height }: Region): Region {
  const left = Math.floor(x)
  const top = Math.floor(y)
  return { x: left, y: top, width: Math.ceil(x + width) - left, height: Math.ceil(y + height) - top }
}

export const isSamePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y

export const translateShape = <Shape extends Point>(shape: Shape, dx: number, dy: number): Shape => ({
  ...shape,
  x: shape.x + dx,
  y: shape.y + dy,
})

export function getRowSpans({ x, y, width, height }: Region): RowSpan[] {
  return Array.from({ length: height }, (_, row) => ({ x, y: y + row, length: width }))
}
