import type { GoalRequirement } from '../map/game-map'
import { EffectReader } from './effect-reader'
import type { Guard } from './guards'
import { hasScript } from './project-scripts'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import { RequirementReader } from './requirements'
import type { SceneScripts } from './scene-scripts'
import { indexSignalHandlers } from './signal-handlers'

const CONTACT_SIGNAL_PATTERN = /^(body|area)(_shape)?_entered$/
/** Fewer areas may be the exits of a level. */
const MIN_COLLECTABLE_COUNT = 3

/** Sets `contact` and `requirements` on each area that has a script or a handler. `playerNode` is the player's body, if the scene has it. */
export function markContactEffects(scripts: SceneScripts, playerNode: SceneNode | undefined): void {
  const handlersByNode = indexSignalHandlers(scripts)
  const player = playerNode && scripts.instances.get(playerNode.properties)
  const exitPathsByNode = new Map<SceneNode, (readonly Guard[])[]>()
  for (const node of scripts.index.locations.keys()) {
    if (node.type !== 'Area2D') continue
    const handlers = handlersByNode.get(node)?.filter(({ signal }) => CONTACT_SIGNAL_PATTERN.test(signal)) ?? []
    const reader = new EffectReader(scripts, handlersByNode, player)
    for (const handler of handlers) reader.readHandler(handler, true)
    for (const { target } of handlers) if (target) reader.readPolling(target.instance)
    // Without a handler, its own script or its scene's may poll it.
    const parent = scripts.index.getParent(node)
    const isScripted = hasScript(node) || (!!parent?.sceneName && hasScript(parent))
    const owner =
      scripts.instances.get(node.properties) ?? (parent ? scripts.instances.get(parent.properties) : undefined)
    if (handlers.length) node.contact = reader.effects
    else if (isScripted) {
      if (owner) reader.readInteraction(owner)
      node.contact = { hasOtherEffect: true, changesScene: reader.effects.changesScene === true }
    }
    exitPathsByNode.set(node, reader.exitPaths)
    if (toNumber(getNodeProperty(node, 'gravity_space_override'), 0) !== 0)
      node.contact = { ...node.contact, overridesGravity: true }
  }
  const requirementReader = new RequirementReader(scripts)
  for (const [node, paths] of exitPathsByNode) {
    if (!paths.length) continue
    node.requirements = [...requirementReader.readActivation(node), ...requirementReader.readPaths(paths)]
    // The mask may select an area of the player instead of its body.
    const detectsAreas = handlersByNode.get(node)?.some(({ signal }) => signal.startsWith('area_'))
    if (playerNode && !detectsAreas) node.requirements.push(...requirementReader.readDetection(node, playerNode))
  }
  markCollectables(scripts, [...exitPathsByNode.keys()])
}

/** Makes coins of the areas of one script that each count, and end the level only on a condition, such as being the last. */
function markCollectables(scripts: SceneScripts, areas: readonly SceneNode[]): void {
  const getScript = (area: SceneNode) =>
    [area, ...scripts.index.listAncestors(area)]
      .map(({ properties }) => scripts.instances.get(properties))
      .find(Boolean)?.tree
  const candidates = areas.filter(({ contact, requirements }) => contact?.counts && requirements?.length)
  for (const area of candidates) {
    const copies = candidates.filter((other) => getScript(other) === getScript(area))
    if (copies.length >= MIN_COLLECTABLE_COUNT) area.contact!.freesItself = true
  }
}

/** For each statement of the scene's scripts that changes the scene, what it requires. Call `markContactEffects` first. */
export function listWinRequirements(scripts: SceneScripts): GoalRequirement[][] {
  const handlersByNode = indexSignalHandlers(scripts)
  const requirementReader = new RequirementReader(scripts)
  const reader = new EffectReader(scripts, handlersByNode, undefined)
  for (const instance of scripts.listDistinctInstances())
    for (const declaration of instance.tree.functions.values())
      reader.readFunction(declaration, { instance, playerNames: new Set(), locals: new Map() })
  return reader.exitPaths.map((guards) => requirementReader.readPaths([guards])).filter(({ length }) => length > 0)
}
