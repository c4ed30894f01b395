import * as z from 'zod/mini'
import type { LevelDocument } from './document'
import { listGrids, toGridCoordinates } from './grid'
import { getBoundsRegion, intersectRegions, uniteRegions } from '../level/geometry'
import { containsPoint, type Level, type Region } from '../level/level'
import { parseJson, validateSchema } from '../formats/common/json'
import { entitySchema, shapeSchema } from '../formats/common/component-schemas'
import { escapeReservedFields } from '../formats/foothold/reserved-fields'
import { formatTileRow, readTileRow } from '../formats/foothold/rows'
import { measureCommonEnds } from './edits'
import type { Shape } from '../level/shapes'

// A level patch is the full content of one region of a level. It updates an earlier snapshot of the level, and its size
// depends on the edited region, not on the level.

const regionSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })
const patchSchema = z.object({
  region: regionSchema,
  entities: z.array(entitySchema),
  /** A splice of the snapshot's list of shapes. */
  shapes: z.optional(z.object({ start: z.int(), deleteCount: z.int(), items: z.array(shapeSchema) })),
  /** The collision grid, then each tile layer. Null for a grid that does not intersect `region`. */
  grids: z.array(z.nullable(z.object({ places: regionSchema, rows: z.array(z.string()) }))),
})

/** Serialising a larger patch would delay a frame. */
const MAX_PATCH_CELLS = 100_000
const MAX_PATCH_SHAPES = 2000

/** Tracks the region of `document` that was edited since the last snapshot. */
export class LevelPatchRecorder {
  private region: Region | null = null
  private isPatchable = false
  private profile: string | null = null
  private shapes: Shape[] = []

  constructor(private readonly document: LevelDocument) {
    document.onChange(({ region, fields }) => {
      if (region) this.region = uniteRegions(region, this.region ?? region)
      else if (fields.length) this.isPatchable = false
    })
  }

  /** Call when a snapshot is taken. */
  resetBaseline(): void {
    this.region = null
    this.isPatchable = true
    this.profile = this.document.level.profile
    this.shapes = this.document.level.shapes
  }

  /** Serialises all edits since the snapshot. Returns null if a new snapshot is required instead. */
  createPatch(): string | null {
    const { region, document } = this
    const { level } = document
    // Renaming a profile changes `level.profile` without a change event.
    if (!region || !this.isPatchable || level.profile !== this.profile) return null
    const gridRegions = listGrids(level).map((grid) => ({
      grid,
      gridRegion: intersectRegions(toGridCoordinates(grid, region), getBoundsRegion(grid)),
    }))
    const cellCount = gridRegions.reduce(
      (sum, { gridRegion }) => sum + (gridRegion ? gridRegion.width * gridRegion.height : 0),
      0,
    )
    const [start, suffixLength] = measureCommonEnds(this.shapes, level.shapes)
    const shapes = {
      start,
      deleteCount: this.shapes.length - start - suffixLength,
      items: level.shapes.slice(start, level.shapes.length - suffixLength),
    }
    if (cellCount > MAX_PATCH_CELLS || shapes.items.length > MAX_PATCH_SHAPES) return null
    const grids = gridRegions.map(({ grid, gridRegion }) => {
      if (!gridRegion) return null
      const rowOffsets = Array.from(
        { length: gridRegion.height },
        (_, row) => (gridRegion.y + row) * grid.width + gridRegion.x,
      )
      return {
        places: gridRegion,
        rows: rowOffsets.map((start) => formatTileRow(grid.values.subarray(start, start + gridRegion.width))),
      }
    })
    const entities = level.entities.filter(({ x, y }) => containsPoint(region, x, y))
    return JSON.stringify({ version: 2, region, entities, shapes, grids })
  }
}

/** Applies `patch` in place to `level`, which must have been parsed from the snapshot. */
export function applyLevelPatch(level: Level, patch: string): void {
  const json = parseJson(patch)
  const { version } = validateSchema(z.object({ version: z.prefault(z.int(), 1) }), json)
  const { region, entities, shapes, grids } = validateSchema(
    patchSchema,
    version === 1 ? escapeReservedFields(json) : json,
  )
  if (shapes) level.shapes = level.shapes.toSpliced(shapes.start, shapes.deleteCount, ...(shapes.items as Shape[]))
  level.entities = [...level.entities.filter(({ x, y }) => !containsPoint(region, x, y)), ...entities]
  listGrids(level).forEach(({ values, width }, index) => {
    const gridPatch = grids[index]
    gridPatch?.rows.forEach((text, row) => {
      const start = (gridPatch.places.y + row) * width + gridPatch.places.x
      readTileRow(text, values.subarray(start, start + gridPatch.places.width).fill(0))
    })
  })
}
