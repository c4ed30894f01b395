import type { ScriptChain, ScriptFile } from '../../gdscript/instance'
import type { Scalar, Vector } from '../../gdscript/values'

// What the analysis of the player needs from a game's files, loaded in advance. Paths are relative to the project.

/** A property's value as a scene or a resource file stores it. */
export type StoredValue =
  | Scalar
  | Vector
  | string
  | boolean
  | null
  | undefined
  | StoredValue[]
  | Map<string, StoredValue>
  | StoredObject
  | { nodePath: string }

/** A node or a resource. */
export interface StoredObject {
  name: string
  type: string
  groups: string[]
  chain: ScriptChain
  properties: Map<string, StoredValue>
  children: StoredObject[]
  connections: { signal: string; target: StoredObject; method: string }[]
}

export interface GameData {
  /** The root of the player's scene. */
  root: StoredObject
  /** The CharacterBody2D, which is `root` or a descendant. */
  body: StoredObject
  autoloads: Map<string, StoredObject>
  /** The resources that scripts load by path. */
  resources: Map<string, StoredObject>
  /** By the name in project.godot, such as `physics/2d/default_gravity`. */
  settings: Map<string, StoredValue>
  tickRate: number
  /** Finds a script by its class name, or by its path as written in the script `referrerPath`. */
  findScript(reference: string, referrerPath?: string): ScriptChain
  getChain(script: ScriptFile): ScriptChain
}
