import { sortByKey } from '../formats/foothold/native-file'
import { containsRegion, intersectRegions, translateShape, subtractRegion, type Size } from '../level/geometry'
import type { Level, Point, Region } from '../level/level'
import type { Axis } from './block'
import type { LevelDocument } from './document'

/** Marks and unmodelled regions, which are copied and moved with the collision cells. */
export type ClipRegions = Pick<Level, 'marks' | 'unmodelled'>

export const EMPTY_CLIP_REGIONS: ClipRegions = { marks: [], unmodelled: [] }

const mapRegionLists = (
  { marks, unmodelled }: ClipRegions,
  mapList: <Kind extends Region>(list: Kind[]) => Kind[],
) => ({
  marks: mapList(marks),
  unmodelled: mapList(unmodelled),
})

const translateRegions = (regions: ClipRegions, dx: number, dy: number) =>
  mapRegionLists(regions, (list) => list.map((item) => translateShape(item, dx, dy)))

/** Copies the marks that `region` contains entirely, and the unmodelled regions clipped to it. */
export function copyRegions(level: Level, region: Region): ClipRegions {
  const marks = level.marks.filter((mark) => containsRegion(region, mark))
  const unmodelled = level.unmodelled.flatMap((unmodelledRegion) => {
    const overlap = intersectRegions(unmodelledRegion, region)
    return overlap ? [{ ...unmodelledRegion, ...overlap }] : []
  })
  return translateRegions({ marks, unmodelled }, -region.x, -region.y)
}

export const flipRegions = (regions: ClipRegions, size: Size, axis: Axis): ClipRegions => {
  const side = axis === 'x' ? 'width' : 'height'
  return mapRegionLists(regions, (list) =>
    list.map((item) => ({ ...item, [axis]: size[side] - item[axis] - item[side] })),
  )
}

export function clearRegions(document: LevelDocument, region: Region): void {
  const { marks, unmodelled } = document.level
  if (marks.some((mark) => containsRegion(region, mark)))
    document.setFields({ marks: marks.filter((mark) => !containsRegion(region, mark)) }, 'Delete')
  if (unmodelled.some((unmodelledRegion) => intersectRegions(unmodelledRegion, region)))
    document.setFields(
      { unmodelled: unmodelled.flatMap((unmodelledRegion) => subtractRegion(unmodelledRegion, region)) },
      'Delete',
    )
}

const getAttributeKey = (region: Region) => JSON.stringify(sortByKey({ ...region, x: 0, y: 0, width: 0, height: 0 }))

function mergeRegions<Kind extends Region>(existing: Kind[], added: Kind[]): Kind[] {
  const isDuplicate = (item: Kind) =>
    existing.some((other) => containsRegion(other, item) && getAttributeKey(other) === getAttributeKey(item))
  const newRegions = added.filter((item) => !isDuplicate(item))
  return newRegions.length ? [...existing, ...newRegions] : existing
}

export function pasteRegions(document: LevelDocument, regions: ClipRegions, origin: Point): void {
  const { level } = document
  const { marks, unmodelled } = translateRegions(regions, origin.x, origin.y)
  document.setFields(
    { marks: mergeRegions(level.marks, marks), unmodelled: mergeRegions(level.unmodelled, unmodelled) },
    'Paste',
  )
}
