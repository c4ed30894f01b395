import { InputError } from '../../errors'
import type { ReferenceResolver } from '../map/references'
import { markContactEffects } from './contact-effects'
import { findPlayerChangers } from './player-changes'
import { markMotions } from './read-motion'
import { buildSceneTree, type SceneNode } from './read-nodes'
import { GodotProject, ResourceFile, toNumber } from './read-resources'
import {
  applyRecordedMotions,
  applyRecordedStates,
  applyRecordedStructure,
  indexWorldPaths,
} from './recording/apply-recording'
import { loadRecording } from './recording/load-recording'
import type { Recording } from './recording/recording-file'
import { parseResourceText } from './resource-text'
import { findScenePlayer, isCollider } from './scene-objects'
import { SceneScripts, type ScriptInstance } from './scene-scripts'
import { markDisabledColliders, selectPhysicsWorld } from './scene-state'
import { markScriptWrites } from './script-writes'
import { applyInitialShapes } from './scripted-motion/initial-shapes'
import { traceScriptedMotions } from './scripted-motion/trace-motion'
import { applyScriptedStart, markUnnamedPlayer, moveNode } from './scripted-start'
import { findFloorSpawners } from './spawned-bodies'

/** The `format` attribute of the first Godot 4 scenes. */
const MIN_SCENE_FORMAT = 3

/** A scene's tree, with what its scripts and its recording show. */
export interface PreparedScene {
  project: GodotProject
  /** All nodes, and those of the level's physics world. */
  tree: SceneNode
  root: SceneNode
  /** The nodes under `root`, by their path in `tree`. */
  nodesByPath: Map<string, SceneNode>
  scripts: SceneScripts
  /** The scripts that change the terrain in a way that the recording does not show. */
  terrainWriters: ScriptInstance[]
  /** The names of the objects that may change the terrain or how the player moves. */
  uncertainNames: string[]
  /** Why the scene's recording was not used. */
  staleReason?: string
}

export const createNoTilesError = () =>
  new InputError('the scene has no TileMapLayer with any tiles, and no start with static bodies', {}, 'notALevel')

/** The name of the instanced scene or the body that `node` is part of. */
function getObjectName({ index }: SceneScripts, node: SceneNode): string {
  const owners = [node, ...index.listAncestors(node).slice(0, -1)]
  return owners.find(({ sceneName }) => sceneName)?.sceneName ?? (owners.find(isCollider) ?? node).name
}

/** Parses the scene `text`. `ownRecording` replaces the recording that is stored beside the scene. */
export async function prepareScene(
  text: string,
  references: ReferenceResolver,
  ownRecording?: Recording,
): Promise<PreparedScene> {
  const sections = parseResourceText(text)
  if (sections[0]?.tag !== 'gd_scene') throw new InputError('this is not a Godot scene')
  if (toNumber(sections[0].attributes.get('format'), 0) < MIN_SCENE_FORMAT)
    throw new InputError('this is a Godot 3 scene; Foothold reads those of Godot 4')
  const project = new GodotProject(references)
  await project.findRoot(sections)
  await project.loadSettings()
  await project.resolveUids(sections, '.')
  const tree = await buildSceneTree(new ResourceFile(sections, '.', project))
  if (!tree) throw createNoTilesError()
  const { recording, staleReason } = ownRecording ? { recording: ownRecording } : await loadRecording(project)
  await applyRecordedStructure(tree, project, recording)

  const root = selectPhysicsWorld(tree)
  markDisabledColliders(root)
  const scripts = await SceneScripts.load(root, project)
  if (!findScenePlayer(root).body) await markUnnamedPlayer(scripts)
  const { body, mask } = findScenePlayer(root)
  markContactEffects(scripts, body)
  await applyScriptedStart(scripts, project, body)
  if (recording.start && body?.properties.size)
    moveNode(scripts, body, { x: recording.start[0], y: recording.start[1] })
  const shapeWriters = await applyInitialShapes(scripts, body)
  const nodesByPath = indexWorldPaths(tree, root)
  applyRecordedStates(nodesByPath, project, recording)
  await traceScriptedMotions(scripts, body)
  const findNodes = (paths: string[]) => paths.flatMap((path) => nodesByPath.get(path) ?? [])
  const explainedNodes = new Set<SceneNode | undefined>(findNodes(recording.explainedNodes))
  const terrainWriters = [
    ...shapeWriters,
    ...markScriptWrites(scripts, body),
    ...(await findFloorSpawners(scripts, project, mask ?? 1)),
  ].filter(({ node }) => !explainedNodes.has(node))
  const uncertainNames = [
    ...[...terrainWriters, ...findPlayerChangers(scripts, body)].map((instance) => scripts.getOwnerName(instance)),
    ...findNodes(recording.uncertainNodes).map((node) => getObjectName(scripts, node)),
  ]
  await markMotions(root)
  applyRecordedMotions(nodesByPath, project, recording)
  return { project, tree, root, nodesByPath, scripts, terrainWriters, uncertainNames, staleReason }
}
