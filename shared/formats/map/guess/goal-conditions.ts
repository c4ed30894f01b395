import { sumElements, type MapElement } from '../elements'
import type { GameMap, GoalRequirement } from '../game-map'

/** The number of coins that meets `requirement`. Undefined unless `coins` are certainly what it counts. */
function getRequiredCoins({ kind, count = 0 }: GoalRequirement, coins: readonly MapElement[]) {
  const coinCount = sumElements(coins)
  const coinTypes = new Set(coins.map(({ elementType }) => elementType.types.at(-1)))
  if (coinTypes.size !== 1) return undefined
  // A score counts coins only if each is worth one point, which is evident if their number equals it.
  if (kind === 'allCoins' || ((kind === 'coins' || kind === 'score') && count === coinCount)) return 'all'
  return kind === 'coins' && count < coinCount ? count : undefined
}

const listByRole = (elements: readonly MapElement[], role: string) =>
  elements.filter((element) => element.role === role)

/** Gives each goal the coins and the key that its script requires. Any other requirement becomes its `condition`. */
export function assignGoalConditions(elements: readonly MapElement[]): void {
  const [coins, keys] = [listByRole(elements, 'coin'), listByRole(elements, 'key')]
  const keyColors = new Set(keys.map(({ color }) => color))
  for (const element of elements) {
    const unreadSubjects = new Set<string>()
    for (const requirement of element.object?.requirements ?? []) {
      const requiredCoins = getRequiredCoins(requirement, coins)
      if (requiredCoins) element.requiredCoins = requiredCoins
      else if (requirement.kind === 'key' && keyColors.size === 1)
        Object.assign(element, { requiresKey: true, color: keys[0].color })
      else if (requirement.kind !== 'key' || !element.requiresKey) unreadSubjects.add(requirement.subject)
    }
    if (unreadSubjects.size) element.condition = [...unreadSubjects].join(', ')
  }
}

/** Whether `map` has no goal, and its scripts end the level when the last coin is collected. */
export function isWonByAllCoins({ winRequirements = [] }: GameMap, elements: readonly MapElement[]): boolean {
  const coins = listByRole(elements, 'coin')
  const needsAllCoins = (requirement: GoalRequirement) => getRequiredCoins(requirement, coins) === 'all'
  return (
    !listByRole(elements, 'goal').length && winRequirements.some((requirements) => requirements.every(needsAllCoins))
  )
}
