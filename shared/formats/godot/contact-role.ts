import type { MapElementType } from '../map/game-map'
import { classifyItemNames } from '../map/guess/item-names'
import { classifyName, normaliseName, type ElementCategory } from '../map/guess/keywords'
import type { ImportRole } from '../map/roles'
import { getNodeProperty, type ContactEffects, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import { classifyNode, getNodeNames, isGenericCategory } from './scene-objects'

type KnownRole = NonNullable<MapElementType['knownRole']>

/** The names that a handler may contradict. Others, such as a checkpoint's or a ladder's, say more than it does. */
const OVERRIDABLE_CATEGORIES: readonly (ElementCategory | undefined)[] = ['coin', 'spring', 'hatched', 'goal', 'hazard']
/** The roles that the name of a collision layer can give. */
const LAYER_ROLES: readonly ImportRole[] = ['hazard', 'coin', 'goal', 'spring', 'ladder', 'water', 'checkpoint']

/** The union of the effects of the areas among `nodes`, or undefined if none has any behaviour. */
export function mergeContactEffects(nodes: readonly SceneNode[]): ContactEffects | undefined {
  const entries = nodes.flatMap(({ contact }) => Object.entries(contact ?? {})).filter(([, value]) => value !== false)
  return entries.length ? Object.fromEntries(entries) : undefined
}

function classifyEffects(effects: ContactEffects, category: ElementCategory | undefined): KnownRole | undefined {
  const { hurts, freesItself, counts, changesScene, reloadsScene, launchSpeed, destination } = effects
  // A hazard may end the game, and an exit may restart it.
  if (category === 'goal' && (changesScene || reloadsScene)) return undefined
  if (category === 'hazard' && (hurts || changesScene || reloadsScene || destination || launchSpeed !== undefined))
    return undefined
  if (effects.isDirectional && launchSpeed !== undefined && (hurts || reloadsScene))
    return { role: 'unrecognised', reason: 'its script launches or hurts the player, depending on the side' }
  if (counts && freesItself && !hurts) return { role: 'coin', reason: 'its script frees it and counts' }
  if (hurts) return { role: 'hazard', reason: 'its script hurts the player' }
  if (changesScene) return { role: 'goal', reason: 'its script changes the scene' }
  if (reloadsScene) return { role: 'hazard', reason: 'its script reloads the scene' }
  if (destination && !launchSpeed)
    return { role: 'teleporter', reason: 'its script moves the player to a fixed position' }
  if (launchSpeed) return { role: 'spring', reason: `its script launches the player at ${launchSpeed} px/s` }
  if (launchSpeed === null || category === 'spring')
    return { role: 'unrecognised', reason: 'its script may launch the player, at a speed that was not found' }
  if (destination === null && category !== 'hazard' && category !== 'goal')
    return { role: 'unrecognised', reason: 'its script moves the player to a position that was not found' }
  if (effects.overridesGravity) return { role: 'unrecognised', reason: 'it overrides gravity' }
  return undefined
}

/** The role that the handlers of the areas among `nodes` imply. The first node is the object's root. */
export function findContactRole(nodes: readonly SceneNode[]): KnownRole | undefined {
  const [root] = nodes
  const effects = mergeContactEffects(nodes)
  const category = classifyNode(root)
  if (!effects || nodes.some(({ type }) => type === 'CharacterBody2D')) return undefined
  const knownRole = classifyEffects(effects, category)
  const isMisnamedExit = knownRole?.role === 'goal' && (category === 'checkpoint' || category === 'start')
  if (!isGenericCategory(category) && !OVERRIDABLE_CATEGORIES.includes(category) && !isMisnamedExit) return undefined
  const isItem = classifyItemNames(getNodeNames(root).map(normaliseName)) !== undefined
  if (knownRole?.role === category || (knownRole?.role === 'coin' && isItem)) return undefined
  // An area on a floor is one part of it, such as a trigger, so only a spring describes the whole.
  const hasBody = nodes.some(({ type }) => type.endsWith('Body2D') && type !== 'RigidBody2D')
  return hasBody && knownRole?.role !== 'spring' && category !== 'spring' ? undefined : knownRole
}

/** The role that all of `layerNames` imply. */
export function findLayerNameRole(layerNames: readonly string[]): KnownRole | undefined {
  const role = LAYER_ROLES.find(
    (candidate) => layerNames.length > 0 && layerNames.every((name) => classifyName(name) === candidate),
  )
  return role && { role, reason: `its collision layer is ${JSON.stringify(layerNames[0])}` }
}

/** The role that the collision layers of the areas among `nodes` imply. */
export function findAreaLayerRole(nodes: readonly SceneNode[]): KnownRole | undefined {
  const layerNames = nodes.flatMap((node) => {
    const project = node.type === 'Area2D' && node.properties.get('collision_layer')?.file.project
    return project ? project.listLayerNames(toNumber(getNodeProperty(node, 'collision_layer'), 1)) : []
  })
  return findLayerNameRole(layerNames)
}
