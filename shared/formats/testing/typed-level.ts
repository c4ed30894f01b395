import { createEntityTemplate, type EntityType } from '../../level/entity-types'
import type { Level } from '../../level/level'
import { parseTextLevel } from '../text/text-level'

/** It has a field of each type. The importer would take its name and those of several fields as hints. */
export const SAMPLE_ENTITY_TYPE: EntityType = {
  ...{ name: 'Spike', role: 'none', icon: 'gem', color: '#3bb4e6' },
  fields: [
    { name: 'text', type: 'text', default: 'Say "hi"' },
    { name: 'damage', type: 'integer', default: 3 },
    { name: 'speed', type: 'number', default: 2 },
    { name: 'solid', type: 'boolean', default: true },
    { name: 'type', type: 'choice', choices: ['water', 'ladder'] },
    { name: 'glow', type: 'color', default: '#12ab9f' },
    { name: 'target', type: 'point', default: { x: 2, y: -1 } },
  ],
}

/** A corridor one cell high, whose last entity is of `type` and lies between the start and the goal. */
export function createCorridor(type: EntityType): Level {
  const level = parseTextLevel('#########\n#########\nP.......G\n#########\n')
  return { ...level, entities: [...level.entities, { ...createEntityTemplate(type), x: 4, y: 2 }] }
}
