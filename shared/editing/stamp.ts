import * as z from 'zod/mini'
import { parseClipRows, formatClipText, omitStartEntity, type LevelClip } from './clip'
import { hasTiles } from './clip-art'
import { ENTITY_KINDS, isConditionalGoal, type Entity } from '../level/entities'
import type { Region } from '../level/level'
import { getBoundsRegion, containsRegion, getCellRegion } from '../level/geometry'
import { validateSchema } from '../formats/common/json'
import { serialiseArt, serialiseEntity, serialiseShape, readArt } from '../formats/foothold/level-file'
import { entitySchema, shapeSchema } from '../formats/common/component-schemas'
import { artSchema, markSchema, unmodelledSchema } from '../formats/foothold/level-schema'
import type { SavedStamp } from '../formats/foothold/project-file'
import type { Shape } from '../level/shapes'
import { omitSourceId } from './shape-geometry'

const extrasSchema = z.object({
  entities: z.prefault(z.array(entitySchema), []),
  shapes: z.prefault(z.array(shapeSchema), []),
  marks: z.prefault(z.array(markSchema), []),
  unmodelled: z.prefault(z.array(unmodelledSchema), []),
  art: z.prefault(artSchema, {}),
})

export function createStamp(name: string, sourceClip: LevelClip): SavedStamp {
  const clip = omitStartEntity(sourceClip)
  const getCellIndex = ({ x, y }: Entity) => y * clip.width + x
  // A character represents one entity. It is assigned to the bottom one, which preserves the stacking order.
  const bottomEntities = new Map(clip.entities.toReversed().map((entity) => [getCellIndex(entity), entity]))
  const isTextRepresentable = (entity: Entity) =>
    ENTITY_KINDS[entity.kind].char &&
    !entity.text &&
    !entity.properties &&
    !isConditionalGoal(entity) &&
    !clip.cells?.values[getCellIndex(entity)] &&
    bottomEntities.get(getCellIndex(entity)) === entity
  const extraEntities = clip.entities.filter((entity) => !isTextRepresentable(entity))
  const layers = clip.art.layers.filter(hasTiles)
  const { marks, unmodelled } = clip.regions
  return {
    name,
    rows: formatClipText({ ...clip, entities: clip.entities.filter(isTextRepresentable) })
      .trimEnd()
      .split('\n'),
    ...(extraEntities.length > 0 && { entities: extraEntities.map(serialiseEntity) }),
    ...(clip.shapes.length > 0 && { shapes: clip.shapes.map(omitSourceId).map(serialiseShape) }),
    ...(marks.length > 0 && { marks }),
    ...(unmodelled.length > 0 && { unmodelled }),
    ...(layers.length > 0 && { art: serialiseArt({ ...clip.art, layers }) }),
  }
}

/** Parses `stamp` on use, so that an invalid stamp does not prevent its project from opening. */
export function parseStamp(stamp: SavedStamp): LevelClip {
  const clip = parseClipRows(stamp.rows.join('\n'))
  const extras = validateSchema(extrasSchema, stamp)
  const art = readArt(extras.art, '')
  const isInsideClip = (region: Region) => containsRegion(getBoundsRegion(clip), region)
  return {
    ...clip,
    entities: [...clip.entities, ...extras.entities.filter((entity) => isInsideClip(getCellRegion(entity)))],
    shapes: extras.shapes as Shape[],
    regions: { marks: extras.marks.filter(isInsideClip), unmodelled: extras.unmodelled.filter(isInsideClip) },
    art: { ...art, layers: art.layers.filter((layer) => layer.kind === 'tiles') },
  }
}
