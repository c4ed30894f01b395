import type { MapProperties, Transport } from '../game-map'
import type { ImportRole } from '../roles'

/**
 * Category implied by a name. Besides the roles: `ground` is a lower-priority `solid`; `platform` is one-way only if
 * the map has other solids; `slope` is solid if it has a shape; `passable` disables collision; `front` may be scenery
 * or terrain.
 */
export type ElementCategory = ImportRole | 'ground' | 'platform' | 'slope' | 'passable' | 'scenery' | 'front' | 'actor'

const COLLISION_KEYWORDS = '\\w*colli[sdz]\\w*|solid|impassable|hitbox|physics?'
const ENEMY_KEYWORDS = 'enem\\w*|mob|monster|boss|bad ?guy|badd(?:y|ie)|foe|slime'
const ENEMY_PATTERN = new RegExp(`\\b(?:${ENEMY_KEYWORDS})s?\\b`)
const COLLISION_PATTERN = new RegExp(COLLISION_KEYWORDS)
/** "End" denotes a goal only with these keywords: in "bridge end" it denotes a side. */
const END_CONTEXT_KEYWORDS =
  'the|of|level|map|stage|game|player|point|pos|position|zone|area|trigger|marker|flag|door|gate|portal|line'
const LEVEL_END_PATTERN = `^(?:(?:${END_CONTEXT_KEYWORDS}) )*end(?: ?(?:${END_CONTEXT_KEYWORDS}))*$`
/** Suffixes that exclude a start, as in "Player wall", "Start platform" and "Player trigger". */
const NON_START_PATTERN =
  /\b(wall|floor|ground|platform|block|blocker|barrier|collision|collider|trigger|detector|sensor|spawner)s?$/

/** Suffixes of an object that only creates or triggers the hazard in its name, as in "Falling spike sensor". */
const NON_HAZARD_PATTERN = /\b(spike|saw|trap|thorn)s? (sensor|detector|trigger|spawner)s?$/

/** The first match takes precedence, so "player death zone" is a hazard and "wall shadows" is scenery. */
// prettier-ignore
const CATEGORY_KEYWORDS: [ElementCategory, string][] = [
  ['passable', '(?:no|non|not|un) ?(?:coll\\w*|solid|block\\w*|clip)|passable|intangible'],
  ['actor', `${ENEMY_KEYWORDS}|npc|patrol|camera|bullet|sound|music`],
  ['oneWay', 'one ?way\\w*|one ?sided|(?:jump|pass|drop|fall) ?(?:through|thru)|semi ?solid|top ?only|(?:collides?|collision) (?:up|top)'],
  ['scenery', '\\w*(?:back ?ground|deco)\\w*|bg|back|backdrop|detail|shadow|shading|parallax|sky|sign|overlay|scenery|light|lighting|prop'],
  ['hazard', 'hazard\\w*|\\w*spike\\w*|lava|death\\w*|dead\\w*|die|kill\\w*|lethal|fatal|danger\\w*|dont touch|trap|acid|saw|thorn|damag\\w*|poison|pit|harm\\w*'],
  ['hurt', 'hurt'],
  ['slope', 'slope\\w*|ramp|stair'],
  ['checkpoint', 'check ?point|save ?point|respawn'],
  ['goal', `goal|exit|finish\\w*|victory|win|flag ?pole|^(?:(?:level|final|red|white|chec?k?ered) )?flag(?: area| zone)?$|${LEVEL_END_PATTERN}|(?:next|change) ?(?:level|map|stage)|level ?(?:end|complete)`],
  ['hatched', 'moving\\w*|movable|moveable|mover|elevator|lift|\\w*door|door\\w*|gate|teleport\\w*|portal|warp|conveyor|crate|pushable|dynamic|kinematic|breakable\\w*|destruct[ai]ble|crumbl\\w*|collaps\\w*|falling\\w*|vanish\\w*|swing|rope|wind|fan'],
  ['ladder', 'ladder\\w*|climb\\w*'],
  ['spring', 'spring\\w*|trampoline|bounc\\w*|(?:jump|launch) ?pad|jumper'],
  ['water', 'water|swim\\w*|liquid'],
  ['powerUp', 'power ?up'],
  ['coin', 'coin\\w*|gem|diamond|treasure|star|collect[ai]ble|ring|fruit|cherry|jewel'],
  ['start', 'player\\w*|hero|spawn\\w*|start\\w*|entrance|entry'],
  ['note', 'note'],
  ['oneWay', 'shelf|shelve|bridge'],
  ['platform', '\\w*platform\\w*|plat|ledge'],
  ['solid', `${COLLISION_KEYWORDS}|block(?:ed|ing|er)|static|barrier|bound|boundar(?:y|ie)`],
  ['ground', '(?:wall|ground|floor|terrain)(?:layer|tile)?|block|obstacle|ceiling|dirt|earth|stone|rock|brick|pipe|land|level|world|main|mid ?ground'],
  ['scenery', 'cloud|tree|flower|bush|plant|foliage|mushroom|fence|torch|mountain|hill|vine'],
  ['front', 'fore ?ground|front|fg|above|top'],
]

const CATEGORY_PATTERNS = CATEGORY_KEYWORDS.map(([category, keywords]) => ({
  category,
  pattern: new RegExp(`\\b(?:${keywords})(?:e?s)?\\b`),
}))

/** Names are truncated to this length, which bounds the cost of matching. */
const MAX_NAME_LENGTH = 80

/** Converts `name` to lower-case words without digits: "PlayerSpawn_2" becomes "player spawn". */
export function normaliseName(name: string): string {
  const spacedName = name
    .slice(0, MAX_NAME_LENGTH)
    .replace(/['’]/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
  return (spacedName.toLowerCase().match(/[a-z]+/g) ?? []).join(' ')
}

export function classifyName(name: string): ElementCategory | null {
  const normalisedName = normaliseName(name)
  if (!normalisedName) return null
  const matchingCategories = CATEGORY_PATTERNS.filter(({ pattern }) => pattern.test(normalisedName)).map(
    ({ category }) => category,
  )
  const isExcluded = (category: ElementCategory) =>
    (category === 'scenery' && COLLISION_PATTERN.test(normalisedName)) ||
    ((category === 'hazard' || category === 'hatched') && NON_HAZARD_PATTERN.test(normalisedName)) ||
    (category === 'start' && NON_START_PATTERN.test(normalisedName))
  return matchingCategories.find((category) => !isExcluded(category)) ?? null
}

export interface RoleHint {
  category: ElementCategory
  /** The name or property that matched. */
  text: string
}

export function findHintInNames(names: readonly string[]): RoleHint | null {
  const hints = names.flatMap((text) => {
    const category = classifyName(text)
    return category ? [{ category, text }] : []
  })
  return selectMostSpecificHint(hints)
}

/** Matches the names of properties whose value gives the category. */
export const CLASSIFIER_PROPERTY_PATTERN =
  /\b(type|kind|class|category|role|tags?|variant|body|material|collision|collider|behaviou?r|terrain)$/
const DESTINATION_PROPERTY_PATTERN = /^(to|map|(next|target|to|destination) (level|map|scene))$/
const FALSE_PATTERN = /^(false|no|none|off|0)$/i
const TRUE_PATTERN = /^(true|yes|on|1|)$/i
/** Categories that a Boolean property does not imply: there the keyword describes behaviour or rendering. */
const NAME_ONLY_CATEGORIES: readonly ElementCategory[] = ['scenery', 'front', 'note', 'actor']

export function findHintInProperties(properties: MapProperties): RoleHint | null {
  const hints = Object.entries(properties).flatMap(([name, value]): RoleHint[] => {
    const text = String(value)
    const category = classifyName(name)
    if (FALSE_PATTERN.test(text)) return category === 'solid' ? [{ category: 'passable', text: `${name}=${text}` }] : []
    // A number under a name such as "level" is a count or an index.
    if (typeof value === 'number' && category === 'ground') return []
    if (TRUE_PATTERN.test(text))
      return category && !NAME_ONLY_CATEGORIES.includes(category) ? [{ category, text: name }] : []
    if (typeof value !== 'string') return category === 'hazard' ? [{ category, text: name }] : []
    if (DESTINATION_PROPERTY_PATTERN.test(normaliseName(name))) return [{ category: 'goal', text: name }]
    const valueCategory = CLASSIFIER_PROPERTY_PATTERN.test(normaliseName(name)) && classifyName(value)
    return valueCategory ? [{ category: valueCategory, text: `${name}=${value}` }] : []
  })
  return selectMostSpecificHint(hints)
}

const TERRAIN_NAME_PATTERN = /\b(wall|ground|floor|terrain|block|obstacle|ceiling|brick|pipe)s?$/
const MOTION_PROPERTY_PATTERN =
  /\b(speed|velocity|vel|move|moves|movement|path|waypoints?|patrol|distance|change [xy]|d[xy]|off (neg|pos))\b/
/** Speeds and distances that are not those of a displacement. */
const NON_MOTION_PROPERTY_PATTERN = /\b(bounce|spring|anim\w*|conveyor)\b/

const TRANSPORT_PATTERNS: [Transport, RegExp][] = [
  ['moving', /moving|mover|elevator|\blifts?\b/],
  ['onContact', /teleport|portal|warp|moves|lift|platform|conveyor|swing|rope|wind|fan\b/],
]

/** How a mechanic with this `name` can move the player outside the mechanic's own region, if it can. */
export const getTransportByName = (name: string): Transport | undefined =>
  TRANSPORT_PATTERNS.find(([, pattern]) => pattern.test(normaliseName(name)))?.[0]

/** Whether an object's `name` denotes terrain: true for "Stone wall", false for "Rock" and "Wall lamp". */
export const isTerrainName = (name: string): boolean => TERRAIN_NAME_PATTERN.test(normaliseName(name))

/** Materials may be decoration as layer names, but are solid in a value grid that has other solid values. */
export const isMaterialName = (name: string): boolean =>
  /^(ice|sand|snow|mud|metal|steel|wood|concrete)$/.test(normaliseName(name))

/** True for "Slime", and false for "Enemy patrol route" and "Boss music". */
export const isEnemyName = (name: string): boolean =>
  ENEMY_PATTERN.test(normaliseName(name)) &&
  !/\b(path|route|patrol|camera|music|sound|wall|zone|area|limit|trigger)s?$/.test(normaliseName(name))

/** Whether `name` denotes a floor that moves: true for "Lift", and false for "Lift door". */
export const isMoverName = (name: string): boolean =>
  getTransportByName(name) === 'moving' && !/door|gate|button|switch|lever|crate/.test(normaliseName(name))

export const isPlayerName = (name: string): boolean => /player|hero/.test(normaliseName(name))

/** Whether `name` implies motion, as "Moving saw" and "Falling spikes" do. */
export const isMotionName = (name: string): boolean =>
  /\b(moving|mover|falling|swinging|rotating|orbiting|sliding|retract\w*)\b/.test(normaliseName(name))

/** Returns the name of the first enabled property that implies motion. */
export function findMotionProperty(properties: MapProperties): string | undefined {
  return Object.keys(properties).find(
    (name) =>
      MOTION_PROPERTY_PATTERN.test(normaliseName(name)) &&
      !NON_MOTION_PROPERTY_PATTERN.test(normaliseName(name)) &&
      properties[name] &&
      !FALSE_PATTERN.test(String(properties[name])),
  )
}

/** Categories that any other overrides: a spike that is also marked as colliding is a hazard. */
export const GENERIC_CATEGORIES: readonly ElementCategory[] = ['solid', 'ground', 'platform', 'passable', 'front']

export function selectMostSpecificHint<Hint extends RoleHint>(hints: readonly (Hint | null)[]): Hint | null {
  const candidates = hints.filter((hint) => hint !== null)
  const findByCategory = (category: ElementCategory) => candidates.find((hint) => hint.category === category)
  return (
    candidates.find(({ category }) => !GENERIC_CATEGORIES.includes(category)) ??
    findByCategory('passable') ??
    findByCategory('platform') ??
    findByCategory('solid') ??
    candidates[0] ??
    null
  )
}
