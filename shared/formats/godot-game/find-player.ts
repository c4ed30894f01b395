import { walkSyntax } from '../gdscript/syntax-tree'
import { getWorldTransform, IDENTITY_TRANSFORM, walkSubtree, type SceneNode } from '../godot/read-nodes'
import { toText } from '../godot/read-resources'
import { containsTiles, getNodeNames } from '../godot/scene-objects'
import { isPlayerName } from '../map/guess/keywords'
import type { GameFiles } from './game-files'
import { loadSceneTree, loadScriptChain, type PlacedPlayer } from './load-game-data'

/** The player's overrides are compared in this many levels. */
const MAX_SAMPLED_SCENE_COUNT = 12

const listNodes = (root: SceneNode) => [...walkSubtree(root, IDENTITY_TRANSFORM)].map(([node]) => node)

async function readsInput(files: GameFiles, node: SceneNode): Promise<boolean> {
  const script = node.properties.get('script')
  const chain = script ? await loadScriptChain(files, script.value, script.file) : []
  const statements = chain.flatMap(({ tree }) => [...tree.functions.values()].flatMap(({ body }) => body))
  return [...walkSyntax(statements)].some((item) => 'name' in item && /^(Input$|is_action)/.test(item.name))
}

/** A body that reads the input outranks one that only has a player's name. */
async function scoreBody(files: GameFiles, body: SceneNode): Promise<number> {
  let score = getNodeNames(body).some(isPlayerName) ? 2 : 0
  if (await readsInput(files, body)) score += 2
  for (const node of listNodes(body)) if (await readsInput(files, node)) return score + 1
  return score
}

/** Returns the most likely player in the scene, and its score. */
export async function findPlayerInScene(
  files: GameFiles,
  scenePath: string,
): Promise<[PlacedPlayer, number] | undefined> {
  const sceneRoot = await loadSceneTree(files, scenePath)
  if (!sceneRoot) return undefined
  const nodes = listNodes(sceneRoot)
  let best: [PlacedPlayer, number] | undefined
  for (const body of nodes.filter(({ type }) => type === 'CharacterBody2D')) {
    const score = await scoreBody(files, body)
    const parent = nodes.find(({ children }) => children.includes(body))
    const isWrapped = parent && !body.sceneName && (parent.sceneName || parent === sceneRoot) && !containsTiles(parent)
    if (score > (best?.[1] ?? 0)) best = [{ scenePath, sceneRoot, root: isWrapped ? parent : body, body }, score]
  }
  return best
}

/** The body's transform in its scene, without the translation. */
export function getBodyTransform({ sceneRoot, body }: PlacedPlayer) {
  const nodes = [...walkSubtree(sceneRoot, getWorldTransform(sceneRoot, IDENTITY_TRANSFORM))]
  const [, transform] = nodes.find(([node]) => node === body)!
  const origin = transform({ x: 0, y: 0 })
  return (point: typeof origin) => ({ x: transform(point).x - origin.x, y: transform(point).y - origin.y })
}

/** Equal for two placements that have the same script, scale and numbers. */
export function getPlayerSignature(player: PlacedPlayer): string {
  const { x, y } = getBodyTransform(player)({ x: 1, y: 1 })
  const properties = [...player.body.properties].flatMap(([name, { value, file }]) => {
    if (/^(z_index|collision_|unique_name|metadata)|camera|limit/i.test(name)) return []
    const comparedValue = typeof value === 'object' ? file.resolvePath(value) : value
    return typeof value === 'string' || comparedValue === null || /\.tscn$/.test(`${comparedValue}`)
      ? []
      : `${name}=${comparedValue}`
  })
  return JSON.stringify([Math.abs(x).toFixed(3), Math.abs(y).toFixed(3), properties.sort()])
}

/** Finds the player as most levels configure it, or else in a scene of its own. */
export async function findPlayer(files: GameFiles, levelPaths: string[], scenesWithPlayer: string[]) {
  const otherPaths = scenesWithPlayer.filter((path) => !levelPaths.includes(path))
  const mainPath = await files.resolvePath(toText(files.settings.get('application/run/main_scene')?.value))
  // The main scene comes first, and so wins a tie.
  const placedPaths = levelPaths
    .filter((path) => scenesWithPlayer.includes(path))
    .sort((a, b) => Number(b === mainPath) - Number(a === mainPath))
  for (const paths of [placedPaths, otherPaths]) {
    const candidates: [PlacedPlayer, number][] = []
    for (const path of paths.slice(0, MAX_SAMPLED_SCENE_COUNT)) {
      const candidate = await findPlayerInScene(files, path)
      if (candidate) candidates.push(candidate)
    }
    const bestScore = Math.max(...candidates.map(([, score]) => score))
    const players = candidates.filter(([, score]) => score === bestScore).map(([player]) => player)
    const signatures = players.map(getPlayerSignature)
    const counts = signatures.map((signature) => signatures.filter((other) => other === signature).length)
    if (players.length) return players[counts.indexOf(Math.max(...counts))]
  }
  return undefined
}
