import type { LevelDocument } from '@shared/editing/document'
import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import type { Mark, Region } from '@shared/level/level'

export function addMark(document: LevelDocument, region: Region): void {
  const clippedRegion = intersectRegions(region, getBoundsRegion(document.level))
  if (clippedRegion) document.setFields({ marks: [...document.level.marks, clippedRegion] }, 'Mark as out of reach')
}

export function removeMark(document: LevelDocument, mark: Mark): void {
  document.setFields({ marks: document.level.marks.filter((other) => other !== mark) }, 'Remove mark')
}

export function updateMark(document: LevelDocument, mark: Mark, changes: Partial<Mark>): void {
  const updatedMark = { ...mark, ...changes }
  document.setFields(
    { marks: document.level.marks.map((other) => (other === mark ? updatedMark : other)) },
    'Edit mark',
  )
}
