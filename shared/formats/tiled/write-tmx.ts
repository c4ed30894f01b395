import { DOMImplementation, XMLSerializer, type Element } from '@xmldom/xmldom'
import { getRowViews } from '../foothold/rows'
import type { LevelWriter } from '../common/writer'
import { createTiledMap, type TiledOutputLayer, type TiledOutputTile, type TiledOutputTileset } from './write-map'
import type { TiledOutputObject, TiledOutputProperty } from './write-properties'

interface XmlTag {
  name: string
  attributes: object
  content: XmlTag[] | string
}

const createTag = (name: string, attributes: object, ...children: (XmlTag | XmlTag[] | undefined)[]): XmlTag => ({
  name,
  attributes,
  content: children.flatMap((child) => child ?? []),
})

const createPropertiesTag = (properties?: TiledOutputProperty[]) =>
  properties &&
  createTag(
    'properties',
    {},
    properties.map(({ name, type, value }) => createTag('property', { name, type, value: `${value}` })),
  )

function createObjectTag({ properties, polygon, polyline, ...attributes }: TiledOutputObject): XmlTag {
  const points = (polygon ?? polyline)?.map(({ x, y }) => `${x},${y}`).join(' ')
  const outline = points === undefined ? [] : createTag(polygon ? 'polygon' : 'polyline', { points })
  return createTag('object', attributes, createPropertiesTag(properties), outline)
}

function createLayerTag({ type, data, objects = [], properties, ...attributes }: TiledOutputLayer): XmlTag {
  const objectTags = objects.map(createObjectTag)
  if (!data) return createTag(type, attributes, createPropertiesTag(properties), objectTags)
  const rows = getRowViews(data, Number(attributes.width), Number(attributes.height))
  const content = `\n${rows.map((row) => row.join()).join(',\n')}\n`
  return createTag('layer', attributes, createPropertiesTag(properties), {
    ...createTag('data', { encoding: 'csv' }),
    content,
  })
}

function createTileTag({ image, objectgroup, animation, properties, ...attributes }: TiledOutputTile): XmlTag {
  const imageTag = image === undefined ? [] : createTag('image', { source: image })
  return createTag(
    'tile',
    attributes,
    createPropertiesTag(properties),
    imageTag,
    objectgroup && createLayerTag(objectgroup),
    animation &&
      createTag(
        'animation',
        {},
        animation.map((frame) => createTag('frame', frame)),
      ),
  )
}

function createTilesetTag(tileset: TiledOutputTileset): XmlTag {
  const { image, imagewidth: width, imageheight: height, transparentcolor, tileoffset, tiles, ...attributes } = tileset
  const sheet =
    image === undefined ? [] : createTag('image', { source: image, trans: transparentcolor?.slice(1), width, height })
  const offset = tileoffset && createTag('tileoffset', { x: tileoffset.x, y: tileoffset.y })
  return createTag('tileset', attributes, offset, sheet, tiles?.map(createTileTag))
}

/** Characters that XML cannot represent, even as escapes. */
const INVALID_XML_CHARS = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu

function serialiseXml(root: XmlTag): string {
  const xml = new DOMImplementation().createDocument(null, '')
  const createElement = ({ name, attributes, content }: XmlTag, indent: string): Element => {
    const node = xml.createElement(name)
    for (const [key, value] of Object.entries(attributes))
      if (value !== undefined)
        node.setAttribute(key, `${typeof value === 'boolean' ? +value : value}`.replace(INVALID_XML_CHARS, ' '))
    const addText = (text: string) => node.appendChild(xml.createTextNode(text))
    if (typeof content === 'string') addText(content)
    else if (content.length) {
      for (const child of content) {
        addText(`\n${indent} `)
        node.appendChild(createElement(child, `${indent} `))
      }
      addText(`\n${indent}`)
    }
    return node
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(createElement(root, ''))}\n`
}

export const writeFiles: LevelWriter = (level, target) => {
  const { map, sheet } = createTiledMap(level, target)
  const { properties, tilesets, layers, ...attributes } = map
  const root = createTag(
    'map',
    attributes,
    createPropertiesTag(properties),
    tilesets.map(createTilesetTag),
    layers.map(createLayerTag),
  )
  return [{ name: target.name, content: serialiseXml(root) }, sheet]
}
