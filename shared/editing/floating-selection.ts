import { translateShape } from '../level/geometry'
import { containsPoint, type Level, type Point, type Region } from '../level/level'
import { isEditable } from './art'
import type { Axis } from './block'
import { clearRegion, copyRegion, flipClip, pasteClip, type LevelClip } from './clip'
import type { LevelDocument } from './document'
import { flipClipCell, mapDestination } from './teleporters'

/** A clip that is applied provisionally. Moving it restores the content that it covered. */
export interface FloatingSelection {
  clip: LevelClip
  region: Region
  /** The region that it was cut from. Null if it was pasted, in which case it is opaque. */
  source: Region | null
  /** The flips that have been applied to `clip`. */
  flippedAxes?: readonly Axis[]
  /** Reverts the last placement. Valid only until the next edit. */
  revertPlacement?(): void
}

export const createCutSelection = (level: Level, region: Region): FloatingSelection => ({
  clip: copyRegion(level, region),
  region,
  source: region,
})

export const createPastedSelection = (clip: LevelClip, region: Region): FloatingSelection => ({
  clip,
  region,
  source: null,
})

export const moveFloatingSelection = (selection: FloatingSelection, { x, y }: Point): FloatingSelection => ({
  ...selection,
  region: { ...selection.region, x, y },
})

export const flipFloatingSelection = (selection: FloatingSelection, axis: Axis): FloatingSelection => ({
  ...selection,
  clip: flipClip(selection.clip, axis),
  flippedAxes: [...(selection.flippedAxes ?? []), axis],
})

/** Points the teleporters that lead into `source` at the new position of their destination. */
function moveIncomingDestinations(document: LevelDocument, source: Region, selection: FloatingSelection): void {
  const { entities, views } = document.level
  if (!isEditable(views.entities)) return
  const { region, flippedAxes = [] } = selection
  function moveCell(cell: Point): Point {
    if (!containsPoint(source, cell.x, cell.y)) return cell
    const clipCell = translateShape(cell, -source.x, -source.y)
    const flippedCell = flippedAxes.reduce((result, axis) => flipClipCell(result, source, axis), clipCell)
    return translateShape(flippedCell, region.x, region.y)
  }
  const moved = entities.map((entity) => mapDestination(entity, moveCell))
  if (moved.some((entity, index) => entity !== entities[index])) document.setFields({ entities: moved }, 'Move')
}

/** Reverts the previous placement of `selection`, and applies it at its current region. */
export function placeFloatingSelection(
  document: LevelDocument,
  selection: FloatingSelection,
  label: string,
): FloatingSelection {
  const { clip, region, source } = selection
  const applied = { ...selection }
  document.transact(label, () => {
    selection.revertPlacement?.()
    applied.revertPlacement = document.transactReversibly(label, () => {
      if (source) clearRegion(document, source)
      if (source) moveIncomingDestinations(document, source, selection)
      pasteClip(document, clip, region, !source)
    })
  })
  return applied
}

/** Reverts the placement and clears the `source` region. */
export function deleteFloatingSelection(
  document: LevelDocument,
  { revertPlacement, source }: Pick<FloatingSelection, 'revertPlacement' | 'source'>,
): void {
  document.transact('Delete', () => {
    revertPlacement?.()
    if (source) clearRegion(document, source)
  })
}
