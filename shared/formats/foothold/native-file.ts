import * as z from 'zod/mini'
import { createJsonPathError, parseJson, validateSchema } from '../common/json'
import type { FileVersion } from './file-version'

/** Of all three kinds of file. `file-version.ts` decides which version each file is written with. */
const LATEST_VERSION = 2

export const versionSchema = z.literal([1, LATEST_VERSION])

interface ObjectSchema {
  shape: object
}

/** Parses `text` against `schema`. The version is checked first, because a newer file may fail any other check. */
export function parseNativeJson(text: string): unknown {
  const json = parseJson(text)
  const { version } = validateSchema(z.object({ version: z.int() }), json, text)
  if (version > LATEST_VERSION)
    throw createJsonPathError(
      ['version'],
      `a newer Foothold wrote this file (version ${version}; this one reads up to ${LATEST_VERSION}). Update Foothold to open it`,
      text,
    )
  return json
}

export function parseNativeFile<Output>(schema: z.ZodMiniType<Output>, text: string): Output {
  return validateSchema(schema, parseNativeJson(text), text)
}

export function getUnknownFields(schema: ObjectSchema, file: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(file).filter(([key]) => !Object.hasOwn(schema.shape, key)))
}

/** Returns `fields` with the keys of `schema` first, in schema order, and then any unknown keys. */
export function orderFields(schema: ObjectSchema, fields: object): object {
  return { ...Object.fromEntries(Object.keys(schema.shape).map((key) => [key, undefined])), ...fields }
}

export function sortByKey<Item>(record: Readonly<Record<string, Item>>): Record<string, Item> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)))
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

const VERTICES_PER_LINE = 6

const isVertex = (value: unknown) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite)

function formatVertices(vertices: number[][], indent: string): string {
  const items = vertices.map((vertex) => `[${vertex.join(', ')}]`)
  if (items.length <= VERTICES_PER_LINE) return `[${items.join(', ')}]`
  const lines = Array.from({ length: Math.ceil(items.length / VERTICES_PER_LINE) }, (_, line) =>
    items.slice(line * VERTICES_PER_LINE, (line + 1) * VERTICES_PER_LINE).join(', '),
  )
  return `[\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}]`
}

const isShapeArray = (value: unknown) => Array.isArray(value) && value.every((item) => item?.role !== undefined)

/** One line, except for the waypoints and a long list of vertices. */
function formatShape(shape: object, indent: string): string {
  const formatField = (name: string, value: unknown) => {
    if (name === 'points' && Array.isArray(value) && value.every(isVertex)) return formatVertices(value, indent)
    return formatJsonValue(value, indent)
  }
  const fields = Object.entries(shape).filter(([, value]) => value !== undefined)
  return `{ ${fields.map(([name, value]) => `${JSON.stringify(name)}: ${formatField(name, value)}`).join(', ')} }`
}

/**
 * Formats `value` as JSON, with one line per top-level field and per item of a non-numeric array. The rest is inline.
 */
function formatJsonValue(value: unknown, indent: string, isShapeList = false): string {
  if (!isObject(value)) return JSON.stringify(value) ?? 'null'
  const childIndent = `${indent}  `
  const isList = Array.isArray(value)
  const entries = Object.entries(value).filter(([, item]) => isList || item !== undefined)
  const formattedEntries = entries.map(
    ([key, item]) =>
      (isList ? '' : `${JSON.stringify(key)}: `) +
      (isShapeList
        ? formatShape(item, childIndent)
        : formatJsonValue(item, childIndent, key === 'shapes' && isShapeArray(item))),
  )
  const [openBracket, closeBracket] = isList ? '[]' : '{}'
  if (!formattedEntries.length) return openBracket + closeBracket
  const isMultiline = isList
    ? value.some((item) => typeof item !== 'number')
    : indent.length <= 2 ||
      entries.every(([, item]) => isObject(item)) ||
      formattedEntries.some((entry) => entry.endsWith(`\n${childIndent}]`) || entry.endsWith(`\n${childIndent}}`))
  if (isMultiline)
    return `${openBracket}\n${childIndent}${formattedEntries.join(`,\n${childIndent}`)}\n${indent}${closeBracket}`
  return isList ? `[${formattedEntries.join(', ')}]` : `{ ${formattedEntries.join(', ')} }`
}

export function formatNativeFile(schema: ObjectSchema, version: FileVersion, fields: object): string {
  return `${formatJsonValue(orderFields(schema, { ...fields, version }), '')}\n`
}
