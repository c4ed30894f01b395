import * as z from 'zod/mini'
import { formatNativeFile, parseNativeFile, versionSchema } from '../../foothold/native-file'

// What running a scene showed, where that differs from its files. Lengths are in Godot's pixels. Node paths are
// relative to the scene's root, and files have `res://` paths.

const RECORDING_VERSION = 2

const vectorSchema = z.tuple([z.number(), z.number()])
const createListSchema = <Item extends z.ZodMiniType>(item: Item) => z.prefault(z.array(item), [])

/** A Shape2D or a CollisionPolygon2D. Vectors are flattened to lists of numbers. */
const geometrySchema = z.object({
  type: z.string(),
  properties: z.record(z.string(), z.union([z.number(), z.array(z.number())])),
})

const addedNodeSchema = z.object({
  path: z.string(),
  type: z.string(),
  scene: z.optional(z.string()),
  script: z.optional(z.string()),
  tileSet: z.optional(z.string()),
  groups: z.optional(z.array(z.string())),
  /** In its parent's coordinates. */
  position: z.optional(vectorSchema),
})

const waypointSchema = z.object({ x: z.number(), y: z.number(), seconds: z.number().check(z.positive()) })

/** A collision shape or a tile layer. A field is present only if it overrides the scene. */
const changedNodeSchema = z.object({
  path: z.string(),
  /** Global, on the first tick. */
  pose: z.optional(z.object({ position: vectorSchema, rotation: z.number(), scale: vectorSchema, skew: z.number() })),
  geometry: z.optional(geometrySchema),
  /** For each layer, Godot's cell bytes in base64. */
  cells: z.optional(z.array(z.base64())),
  isDisabled: z.optional(z.boolean()),
  isOneWay: z.optional(z.boolean()),
  collisionLayer: z.optional(z.int()),
  /**
   * `toggled` stays in place and turns its collision on and off. `onScreen` starts when the camera shows it. Waypoints
   * are a loop of offsets from `pose`.
   */
  motion: z.optional(
    z.union([z.enum(['still', 'toggled', 'onScreen', 'unknown']), z.array(waypointSchema).check(z.minLength(2))]),
  ),
})

export const recordingSchema = z.object({
  version: versionSchema,
  /** The global position of the player's body. */
  start: z.optional(vectorSchema),
  addedNodes: createListSchema(addedNodeSchema),
  removedNodes: createListSchema(z.string()),
  changedNodes: createListSchema(changedNodeSchema),
  /** The nodes that may act differently in play, so that nothing can be ruled out. */
  uncertainNodes: createListSchema(z.string()),
  /** The nodes whose script changes the terrain only as recorded. */
  explainedNodes: createListSchema(z.string()),
  /** The hash of each file that the recording depends on. */
  sources: z.prefault(z.record(z.string(), z.string()), {}),
})

export type ShapeGeometry = z.infer<typeof geometrySchema>
export type AddedNode = z.infer<typeof addedNodeSchema>
export type ChangedNode = z.infer<typeof changedNodeSchema>
export type Recording = Omit<z.infer<typeof recordingSchema>, 'version'>

export function createRecording(): Recording {
  return { addedNodes: [], removedNodes: [], changedNodes: [], uncertainNodes: [], explainedNodes: [], sources: {} }
}

/** Whether `recording` leaves the scene as its files describe it. */
export function isEmptyRecording(recording: Recording): boolean {
  const { start, addedNodes, removedNodes, changedNodes, uncertainNodes, explainedNodes } = recording
  return (
    !start && [addedNodes, removedNodes, changedNodes, uncertainNodes, explainedNodes].every(({ length }) => !length)
  )
}

export const getRecordingPath = (scenePath: string): string => `${scenePath.replace(/\.tscn$/i, '')}.recording.json`

export const parseRecordingFile = (text: string): Recording => parseNativeFile(recordingSchema, text)

export const formatRecordingFile = (recording: Recording): string =>
  formatNativeFile(recordingSchema, RECORDING_VERSION, recording)
