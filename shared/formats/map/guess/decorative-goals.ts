import type { MapElement } from '../elements'
import { getDeclaredRole } from './classify-layer'

/** Whether the object has no shape, and the format shows that the game does not act on contact with it. */
const isInert = ({ object }: MapElement) =>
  object?.hasBehaviour === false && !object.box.width && !object.box.height && !getDeclaredRole(object.properties)

/** In a map with a scripted exit, ignores the objects that are only named like goals, such as the picture of a flag. */
export function ignoreDecorativeGoals(elements: readonly MapElement[]): void {
  const goals = elements.filter(({ role }) => role === 'goal')
  if (!goals.some(({ object }) => object?.hasBehaviour)) return
  for (const goal of goals.filter(isInert))
    Object.assign(goal, { role: 'ignored', reason: 'it has no area, and another goal has a script' })
}
