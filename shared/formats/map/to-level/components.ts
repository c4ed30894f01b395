import type { ShapeComponents } from '../../../level/shapes'
import { DEFAULT_ITEM_COLOR } from '../../../level/entities'
import { LIMITS } from '../../../limits'
import type { MapElement } from '../elements'
import type { MapProperties } from '../game-map'
import { listItemNames } from '../guess/item-names'
import { findFlag, findPositiveNumber } from '../properties'
import type { ComponentRole } from '../roles'

/** In tiles per second. */
const ASSUMED_BOUNCE_SPEED = 14
const ASSUMED_CRUMBLE = { delaySeconds: 0.5, respawnSeconds: 2 }

export type Components = Omit<ShapeComponents, 'role'>

export interface RoleComponents {
  components: Components
  /** What is assumed because the map does not give it, to follow "treating it as". */
  assumption?: string
}

/** `declared` are the components that the element's properties give in Foothold's own names. */
type ComponentFactory = (element: MapElement, declared: Components) => RoleComponents

export const isStompable = (properties: MapProperties): boolean => findFlag(properties, /stomp/) !== false

const createEnemy: ComponentFactory = ({ elementType, object }, { bounceSpeed }) => {
  if (bounceSpeed || object?.alwaysHurts || !isStompable(elementType.properties)) return { components: {} }
  const assumption = `an enemy that bounces a player who stomps it at ${ASSUMED_BOUNCE_SPEED} tiles a second`
  return { components: { bounceSpeed: ASSUMED_BOUNCE_SPEED }, assumption }
}

const createCrumbling: ComponentFactory = ({ elementType: { properties }, fallDelaySeconds }, declared) => {
  if (declared.crumble) return { components: {} }
  if (fallDelaySeconds) return { components: { crumble: { delaySeconds: fallDelaySeconds, respawnSeconds: null } } }
  const [delay, respawn] = [/^((crumble|collapse) )?(delay|time)\b/, /respawn|reset|regenerat/].map((pattern) => {
    const seconds = findPositiveNumber(properties, pattern)
    return seconds && seconds <= LIMITS.seconds ? seconds : undefined
  })
  const neverReturns = findFlag(properties, /respawn|reset|regenerat/) === false
  const delaySeconds = delay ?? ASSUMED_CRUMBLE.delaySeconds
  const respawnSeconds = neverReturns ? null : (respawn ?? ASSUMED_CRUMBLE.respawnSeconds)
  const returnText = respawnSeconds === null ? 'never returning' : `returning after ${respawnSeconds} s`
  const assumption =
    delay && (respawn || neverReturns) ? undefined : `crumbling after ${delaySeconds} s and ${returnText}`
  return { components: { crumble: { delaySeconds, respawnSeconds } }, assumption }
}

const createDoor: ComponentFactory = ({ elementType, color }) => {
  // Keys without a colour are interchangeable, so each opens one door.
  const consumesKey = findFlag(elementType.properties, /consume|spend/) ?? color === undefined
  return { components: { lock: { color: color ?? DEFAULT_ITEM_COLOR, consumesKey } } }
}

const createSwitchBlock: ComponentFactory = (element) => {
  const { elementType, color = DEFAULT_ITEM_COLOR } = element
  const names = listItemNames(element)
  const isNamed = (pattern: RegExp) => names.some((name) => pattern.test(name))
  const isOpenAtStart = findFlag(elementType.properties, /^(is |starts? )?open$/)
  const isSolidAtStart = findFlag(elementType.properties, /^(is |starts? )?(active|enabled|solid|closed)$/)
  const isInitiallyAbsent = isOpenAtStart ?? (isSolidAtStart === undefined ? undefined : !isSolidAtStart)
  const isObstacle = isNamed(/door|gate|wall|barrier|\boff\b/)
  const presentWhen = (isInitiallyAbsent ?? !isObstacle) ? 'on' : 'off'
  const isCertain = isInitiallyAbsent !== undefined || isObstacle
  return {
    components: { switch: { color, presentWhen } },
    assumption: isCertain ? undefined : 'absent until its switch is on',
  }
}

export const COMPONENT_FACTORIES: Record<ComponentRole, ComponentFactory> = {
  enemy: createEnemy,
  crumbling: createCrumbling,
  breakable: () => ({
    components: { breakable: true },
    assumption: 'a block that only a Big player breaks, from below',
  }),
  door: createDoor,
  switchBlock: createSwitchBlock,
}
