import { DOMParser } from '@xmldom/xmldom'
import { visit, type JSONPath } from 'jsonc-parser'
import { extname } from 'pathe'
import type { MapElement } from '@shared/formats/map/elements'

/** Returns the one-based line that declares `element`, or else its layer. */
type ElementLineFinder = (element: MapElement) => number | undefined

/** Calls `onValue` for each primitive value in the JSON `text`, with its one-based line. */
function visitJsonValues(text: string, onValue: (path: JSONPath, value: unknown, line: number) => void): void {
  visit(text, {
    onLiteralValue(value, offset, _length, lineIndex, _column, getPath) {
      // Nearly all values are the numbers of tile arrays, whose paths are costly to copy.
      if (typeof value === 'string' || text[offset - 1] === ':' || text[offset - 2] === ':')
        onValue(getPath(), value, lineIndex + 1)
    },
  })
}

/** The line of each row of `cells` in a `.level.json` file. */
export function listCellRowLines(text: string): number[] {
  const lines: number[] = []
  visitJsonValues(text, (path, _, line) => {
    if (path.length === 2 && path[0] === 'cells') lines.push(line)
  })
  return lines
}

function indexTiledXml(text: string): ElementLineFinder {
  const document = new DOMParser({ onError() {} }).parseFromString(text, 'text/xml')
  const indexLines = (tag: string, attribute: string) =>
    new Map(
      [...document.getElementsByTagName(tag)]
        .filter(({ parentNode }) => parentNode?.parentNode?.nodeName !== 'tile')
        .map((node) => [node.getAttribute(attribute), node.lineNumber]),
    )
  const objectLines = indexLines('object', 'id')
  const layerLines = indexLines('layer', 'name')
  return ({ object, layer }) => (object ? objectLines.get(object.id) : layerLines.get(layer.name))
}

function indexTiledJson(text: string): ElementLineFinder {
  const objectLines = new Map<string, number>()
  const layerLines = new Map<string, number>()
  visitJsonValues(text, (path, value, line) => {
    if (path[0] !== 'layers') return
    if (path.at(-1) === 'id' && path.at(-3) === 'objects') objectLines.set(String(value), line)
    if (path.at(-1) === 'name' && path.at(-3) === 'layers') layerLines.set(String(value), line)
  })
  return ({ object, layer }) => (object ? objectLines.get(object.id) : layerLines.get(layer.name))
}

function indexLdtk(text: string): ElementLineFinder {
  const entityLines = new Map<string, number>()
  visitJsonValues(text, (path, value, line) => {
    if (path.at(-1) === 'iid' && path.at(-3) === 'entityInstances') entityLines.set(String(value), line)
  })
  return ({ object }) => (object ? entityLines.get(object.id) : undefined)
}

/** Indexes `text`, the content of the map at `path`. */
export function createElementLineFinder(path: string, text: string): ElementLineFinder {
  const extension = extname(path).toLowerCase()
  if (extension === '.tmx') return indexTiledXml(text)
  if (extension === '.tmj' || extension === '.json') return indexTiledJson(text)
  if (extension === '.ldtk') return indexLdtk(text)
  return ({ object, layer }) => (object ?? layer).sourceLine
}
