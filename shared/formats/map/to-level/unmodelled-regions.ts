import { InputError } from '../../../errors'
import { Cell, isSolidCell } from '../../../level/cells'
import { getBoundsRegion, intersectRegions } from '../../../level/geometry'
import type { Level, Point, Region, UnmodelledRegion } from '../../../level/level'
import { LIMITS } from '../../../limits'
import { clamp } from '../../../numbers'

const MAX_ANNOTATED_CELLS = LIMITS.levelSide ** 2 / 8
const MAX_OPERATION_COUNT = LIMITS.levelSide ** 2

export type CellAnnotation = Omit<UnmodelledRegion, keyof Region>

/** Where annotations overlap, the higher rank is kept. Each rank allows the bound everything that lower ranks do. */
const getRank = ({ kind, far }: CellAnnotation) => (far || kind === 'unrecognised' ? 2 : kind === 'hazard' ? 0 : 1)

/** Collects the hatched cells of a level, and those whose treatment the verdicts rest on. */
export class UnmodelledRegionBuilder {
  private readonly hatchedCells = new Map<number, CellAnnotation>()
  private readonly treatedCells = new Map<number, CellAnnotation>()
  /** An annotation that affects the whole level keeps a region even if its own cells are covered or outside. */
  private readonly fallbackCells = new Map<CellAnnotation, Point>()
  private operationCount = 0

  constructor(private readonly level: Level) {}

  annotateRegion(region: Region, annotation: CellAnnotation): void {
    const { width, height } = this.level
    const cells = intersectRegions(region, getBoundsRegion(this.level))
    const isLevelWide = annotation.isPathUnknown || (cells && annotation.treatedAs !== null)
    if (isLevelWide && !this.fallbackCells.has(annotation))
      this.fallbackCells.set(annotation, { x: clamp(region.x, 0, width - 1), y: clamp(region.y, 0, height - 1) })
    if (!cells) return
    const annotations = annotation.treatedAs === null ? this.hatchedCells : this.treatedCells
    for (let y = cells.y; y < cells.y + cells.height; y++)
      for (let x = cells.x; x < cells.x + cells.width; x++) {
        if (++this.operationCount > MAX_OPERATION_COUNT || annotations.size > MAX_ANNOTATED_CELLS)
          throw new InputError('the map has too many overlapping or unmodelled shapes to work out')
        const existing = annotations.get(y * width + x)
        if (!existing || getRank(annotation) > getRank(existing)) annotations.set(y * width + x, annotation)
      }
  }

  /** Returns the annotated cells as rectangles. Call it once, when the level's cells are final. */
  listRegions(): UnmodelledRegion[] {
    const { cells } = this.level
    for (const [index, { kind }] of this.hatchedCells)
      if (isSolidCell(cells[index]) || (kind === 'hazard' && cells[index] === Cell.hazard))
        this.hatchedCells.delete(index)
    const keptAnnotations = new Set([...this.hatchedCells.values(), ...this.treatedCells.values()])
    const fallbackRegions = [...this.fallbackCells]
      .filter(([annotation]) => !keptAnnotations.has(annotation))
      .map(([annotation, cell]): UnmodelledRegion => ({
        ...cell,
        width: 1,
        height: 1,
        kind: 'interior',
        ...annotation,
      }))
    return [...this.mergeCells(this.hatchedCells), ...fallbackRegions, ...this.mergeCells(this.treatedCells)]
  }

  /** Empties `remaining`, and returns its cells as rectangles. */
  private mergeCells(remaining: Map<number, CellAnnotation>): UnmodelledRegion[] {
    const { width } = this.level
    const regions: UnmodelledRegion[] = []
    for (const index of Uint32Array.from(remaining.keys()).sort()) {
      const annotation = remaining.get(index)
      if (!annotation) continue
      const region = { x: index % width, y: Math.floor(index / width), width: 1, height: 1, ...annotation }
      const getRowIndices = (dy: number) => Array.from({ length: region.width }, (_, dx) => index + dy * width + dx)
      while (region.x + region.width < width && remaining.get(index + region.width) === annotation) region.width++
      while (getRowIndices(region.height).every((cellIndex) => remaining.get(cellIndex) === annotation)) region.height++
      for (let dy = 0; dy < region.height; dy++) for (const cellIndex of getRowIndices(dy)) remaining.delete(cellIndex)
      regions.push(region)
    }
    return regions
  }
}
