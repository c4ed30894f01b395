import type { Entity } from '../../../level/entities'

/** Returns `entities` with goals that need every coin. If there is no goal, each coin is one, so that the last wins. */
export function requireAllCoins(entities: readonly Entity[]): Entity[] {
  if (entities.some(({ kind }) => kind === 'goal'))
    return entities.map((entity) => (entity.kind === 'goal' ? { ...entity, requiredCoins: 'all' } : entity))
  const coins = entities.filter(({ kind }) => kind === 'coin')
  const goals = coins.map(({ x, y, hitbox }): Entity => ({
    kind: 'goal',
    x,
    y,
    requiredCoins: 'all',
    ...(hitbox && { hitbox }),
  }))
  return [...entities, ...goals]
}

/** Returns `entity` without the requirement of every coin. */
export function omitAllCoins(entity: Entity): Entity {
  const { requiredCoins, ...otherFields } = entity
  return requiredCoins === 'all' ? otherFields : entity
}
