import { DOMParser, type Element } from '@xmldom/xmldom'
import { InputError } from '../../errors'
import { LIMITS } from '../../limits'
import { getSourceLocation } from '../common/json'

type ElementFields = Record<string, unknown>

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

/** The JSON list that each of these elements is an item of. */
const LIST_KEYS = new Map([
  ['frame', 'animation'],
  ['wangset', 'wangsets'],
  ['wangcolor', 'colors'],
  ['wangtile', 'wangtiles'],
  ['terrain', 'terrains'],
])
/** Elements that only wrap a list. */
const WRAPPER_TAGS = ['animation', 'wangsets', 'terraintypes']

/** The oldest encoding has one element per cell. These are rewritten as CSV text, which parses much faster. */
const CELL_ELEMENT = /<tile(?: gid="(\d+)")? ?(?:\/>|><\/tile>)/g

const TAG_PATTERN = /<(\/?)[A-Za-z][^<>]*>/g

/** Throws if `text` is nested deeper than `LIMITS.nesting`. Runs before the DOM is built. */
function checkNesting(text: string): void {
  let depth = 0
  for (const { 0: tag, 1: closing, index } of text.matchAll(TAG_PATTERN)) {
    depth += closing ? -1 : tag.endsWith('/>') ? 0 : 1
    if (depth > LIMITS.nesting)
      throw new InputError(`nested more than ${LIMITS.nesting} deep`, getSourceLocation(text, index))
  }
}

function getChildElements(element: Element): Element[] {
  return Array.from(element.childNodes).filter((node): node is Element => node.nodeType === node.ELEMENT_NODE)
}

function readProperty(element: Element, depth: number): ElementFields {
  const { name, type, propertytype, value = element.textContent ?? '', properties } = readElementFields(element, depth)
  if (type === 'class') return { name, propertytype, value: properties ?? [] }
  const isNumeric = (type === 'int' || type === 'float' || type === 'object') && Number.isFinite(Number(value))
  return { name, type, value: type === 'bool' ? value === 'true' : isNumeric ? Number(value) : value }
}

/** Converts `element` to the structure of Tiled's JSON format. */
function readElementFields(element: Element, depth: number): ElementFields {
  if (depth > LIMITS.nesting)
    throw new InputError(`nested more than ${LIMITS.nesting} deep`, { line: element.lineNumber })
  const fields: ElementFields = Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]))
  const appendItem = (listKey: string, item: ElementFields) =>
    Array.isArray(fields[listKey]) ? fields[listKey].push(item) : (fields[listKey] = [item])
  const parent = element.tagName
  if (parent === 'map') fields.layers = []
  for (const child of getChildElements(element)) {
    const tag = child.tagName
    if (tag === 'properties') {
      fields.properties = getChildElements(child).map((property) => readProperty(property, depth + 1))
      continue
    }
    const childFields = readElementFields(child, depth + 1)
    if (LAYER_TYPES.has(tag) && parent !== 'tile') appendItem('layers', { ...childFields, type: LAYER_TYPES.get(tag) })
    else if (['tileset', 'tile', 'object'].includes(tag) && parent !== 'template') appendItem(`${tag}s`, childFields)
    else if (LIST_KEYS.has(tag)) appendItem(LIST_KEYS.get(tag)!, childFields)
    else if (WRAPPER_TAGS.includes(tag)) Object.assign(fields, childFields)
    else if (tag === 'chunk') appendItem('chunks', { ...childFields, data: child.textContent })
    else if (tag === 'data') Object.assign(fields, childFields, childFields.chunks ? {} : { data: child.textContent })
    else if (tag === 'text') fields.text = { text: child.textContent }
    else if (tag === 'image')
      Object.assign(fields, {
        image: childFields.source,
        imagewidth: childFields.width,
        imageheight: childFields.height,
        transparentcolor: childFields.trans,
      })
    else if (tag === 'polygon' || tag === 'polyline')
      fields[tag] = String(childFields.points)
        .trim()
        .split(/\s+/)
        .map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] }))
    else fields[tag] = childFields
  }
  return fields
}

export function parseTiledXml(text: string, rootTag: string): unknown {
  let parseError: InputError | undefined
  // If the text contains U+FFFD, xmldom's first warning is about that. A name in another encoding is still valid XML.
  let isEncodingWarningPending = text.includes('\ufffd')
  const onError = (level: string, message: string, context?: { locator?: { lineNumber?: number } }) => {
    if (level === 'warning' && isEncodingWarningPending) {
      isEncodingWarningPending = false
      return
    }
    parseError ??= new InputError(`not valid XML: ${message.split(/[\r\n]/)[0].slice(0, 120)}`, {
      line: context?.locator?.lineNumber,
    })
    throw parseError
  }
  const compactText = text.replace(CELL_ELEMENT, (_, gid = '0') => `${gid},`)
  checkNesting(compactText)
  let element: Element | null
  try {
    element = new DOMParser({ onError }).parseFromString(compactText, 'text/xml').documentElement
  } catch {
    throw parseError ?? new InputError('not valid XML')
  }
  if (element?.tagName !== rootTag)
    throw new InputError(`this is not a Tiled ${rootTag}: it holds <${element?.tagName}>`)
  return readElementFields(element, 0)
}
