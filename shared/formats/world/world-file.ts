import * as z from 'zod/mini'
import { LIMITS } from '../../limits'
import { dirname, isAbsolute, join, normalize } from '../../paths'
import { parseNativeFile } from '../foothold/native-file'

const coordinateSchema = z.optional(
  z.int().check(z.minimum(-LIMITS.shapeCoordinate), z.maximum(LIMITS.shapeCoordinate)),
)

const roomSchema = z
  .strictObject({ path: z.string().check(z.minLength(1)), x: coordinateSchema, y: coordinateSchema })
  .check(z.refine(({ x, y }) => (x === undefined) === (y === undefined), 'expected both x and y, or neither'))

export const worldSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.literal(2),
  name: z.optional(z.string()),
  profile: z.optional(z.string()),
  rooms: z.array(roomSchema).check(z.minLength(1), z.maxLength(LIMITS.rooms)),
})

/** Levels that are judged as one. A room's `x` and `y` are in cells, and its `path` is relative to this file. */
export type WorldFile = z.infer<typeof worldSchema>

export const parseWorldFile = (text: string): WorldFile => parseNativeFile(worldSchema, text)

export const listRoomPaths = ({ rooms }: WorldFile, worldPath: string): string[] =>
  rooms.map(({ path }) => (isAbsolute(path) ? normalize(path) : join(dirname(worldPath), path)))
