import type { ZodMiniType } from 'zod/mini'
import { InputError } from '../../errors'
import { parseJson, validateSchema } from '../common/json'
import { parseTiledXml } from './read-xml'
import { mapSchema, projectSchema, templateSchema, tilesetSchema } from './tiled-schema'

/** Parses `text` as XML or JSON, detected by content, since Tiled uses several extensions for each. */
function parseDocument<Output>(
  text: string,
  rootTag: string,
  requiredKey: string,
  schema: ZodMiniType<Output>,
): Output {
  if (text.trimStart().startsWith('<')) return validateSchema(schema, parseTiledXml(text.trimStart(), rootTag))
  const value = parseJson(text)
  if (typeof value !== 'object' || !value || !(requiredKey in value))
    throw new InputError(`this is not a Tiled ${rootTag}: it has no "${requiredKey}"`)
  return validateSchema(schema, value, text)
}

export const parseMap = (text: string) => parseDocument(text, 'map', 'layers', mapSchema)
export const parseTileset = (text: string) => parseDocument(text, 'tileset', 'tilewidth', tilesetSchema)
export const parseTemplate = (text: string) => parseDocument(text, 'template', 'object', templateSchema)
export const parseProject = (text: string) => validateSchema(projectSchema, parseJson(text), text)
