import type { MapElement } from '../elements'
import { findProperty } from '../properties'
import { CLASSIFIER_PROPERTY_PATTERN, normaliseName } from './keywords'

/** What a name may denote. A `gate` is any door that is not named as locked. */
export type ItemCategory =
  'key' | 'switch' | 'ability' | 'teleporter' | 'door' | 'gate' | 'switchBlock' | 'crumbling' | 'breakable'

/** The names of the ready-made abilities, by the pattern of a map's name for each. */
const ABILITY_PATTERNS = {
  'Double jump': /\b(double|air|extra) ?jump\b/,
  'Wall jump': /\bwall ?jump\b/,
  Dash: /\bdash\b/,
}

/** The first match takes precedence. */
const ITEM_PATTERNS: [ItemCategory | null, RegExp][] = [
  [null, /\b(prompt|hint|label|sign|icon|text|tutorial|camera|sound)s?\b/],
  ['switchBlock', /\b(switch|toggle)\w* ?(block|door|gate|wall|bridge|platform)s?\b/],
  ['door', /\b(locked|lock|keyhole|key ?(door|gate|block))s?\b/],
  ['teleporter', /teleport|portal|\bwarp/],
  ['gate', /door|\bgates?\b/],
  ['key', /\bkey ?(card)?s?\b/],
  ['switch', /\b(switch(es)?|levers?|buttons?|pressure ?plates?)\b/],
  ['crumbling', /crumbl|collaps/],
  ['breakable', /breakable|destruct[ai]ble/],
  ...Object.values(ABILITY_PATTERNS).map((pattern): [ItemCategory, RegExp] => ['ability', pattern]),
]

const COLOUR_PATTERN = /\b(red|green|blue|yellow|orange|purple|pink|cyan|white|black|gold|silver|bronze)\b/
const COLOUR_PROPERTY_PATTERN =
  /^((key|lock|switch|door) )?colou?r$|^(required )?(key|lock|switch)( id| name)?$|^(channel|link)$/

/** The element's normalised names, the most specific first. Its layer's counts only if it has none of its own. */
export function listItemNames({ elementType, layer }: MapElement): string[] {
  const { types, name, imageName = '', properties } = elementType
  const propertyNames = Object.entries(properties).flatMap(([key, value]) => {
    const isClassifier =
      CLASSIFIER_PROPERTY_PATTERN.test(normaliseName(key)) || /^(ability|item)( name)?$/.test(normaliseName(key))
    return value === true ? key : typeof value === 'string' && isClassifier ? value : []
  })
  const layerNames = types.length || name ? [] : [layer.name]
  return [...types, name, ...propertyNames, imageName, ...layerNames].filter(Boolean).map(normaliseName)
}

export function classifyItemNames(names: readonly string[]): ItemCategory | undefined {
  return ITEM_PATTERNS.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0] ?? undefined
}

export function findAbilityName(names: readonly string[]): string | undefined {
  return Object.entries(ABILITY_PATTERNS).find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0]
}

/** The colour or identifier that the element's properties or `names` give. An object reference is none. */
export function findOwnColor({ elementType, object }: MapElement, names: readonly string[]): string | undefined {
  const entries = Object.entries(elementType.properties).filter(
    ([key, value]) =>
      typeof value !== 'boolean' && value !== '' && !object?.references?.some(({ name }) => name === key),
  )
  const value = findProperty(Object.fromEntries(entries), COLOUR_PROPERTY_PATTERN)
  const texts = value === undefined ? names : [normaliseName(String(value))]
  const colourName = texts.map((text) => COLOUR_PATTERN.exec(text)?.[1]).find(Boolean)
  // Tiled writes a colour as #aarrggbb.
  return (
    colourName ??
    value
      ?.toString()
      .toLowerCase()
      .replace(/^#ff(?=\w{6}$)/, '#')
  )
}
