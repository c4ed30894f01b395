import { LIMITS } from '../../../limits'
import type { MapElement } from '../elements'
import { findPositiveNumber } from '../properties'
import { getDeclaredRole } from './classify-layer'
import { listItemNames } from './item-names'

const FALLING_NAME_PATTERN =
  /\b(falling|vanishing|disappearing) ?(platform|block|floor|bridge)s?\b|\b(platform|block) falling\b/
const DELAY_PATTERN = /^(fall )?delay\b|^fall time$/

/** Makes a crumbling block of each hatched platform that falls a known time after it is stepped on. */
export function assignFallingPlatforms(elements: readonly MapElement[]): void {
  for (const element of elements) {
    const { role, object } = element
    if (role !== 'hatched' || !object?.box.width || object.knownRole || getDeclaredRole(object.properties)) continue
    const seconds = object.delaySeconds ?? findPositiveNumber(object.properties, DELAY_PATTERN)
    if (seconds && seconds <= LIMITS.seconds && listItemNames(element).some((name) => FALLING_NAME_PATTERN.test(name)))
      Object.assign(element, { role: 'crumbling', reason: `it falls after ${seconds} s`, fallDelaySeconds: seconds })
  }
}
