import { InputError } from '../../errors'
import { LIMITS } from '../../limits'
import { GodotConstructorCall, type GodotValue } from './resource-text'

/** A number that Godot reads as a float, even if it is whole. */
export class GodotFloat {
  constructor(readonly value: number) {}
}

export type GodotOutputValue = GodotValue | GodotFloat | Map<string, GodotOutputValue>
export type GodotFields = Record<string, GodotOutputValue | Uint8Array | undefined>

export const createConstructorCall = (type: string, ...args: GodotValue[]) => new GodotConstructorCall(type, args)

export function createColour(hexColour: string) {
  const channels = [1, 3, 5].map((offset) => parseInt(hexColour.slice(offset, offset + 2), 16) / 255)
  return createConstructorCall('Color', ...channels.map((channel) => Number(channel.toFixed(3))), 1)
}

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\0': ' ' }

function formatValue(value: GodotOutputValue | Uint8Array): string {
  if (value instanceof GodotFloat) return Number.isSafeInteger(value.value) ? value.value.toFixed(1) : `${value.value}`
  if (value instanceof Uint8Array) return `PackedByteArray(${value.join(', ')})`
  if (typeof value === 'string') return `"${value.replace(/["\\\n\r\0]/g, (char) => ESCAPES[char])}"`
  if (value instanceof GodotConstructorCall) return `${value.type}(${value.args.map(formatValue).join(', ')})`
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`
  if (value instanceof Map) return `{${[...value].map((entry) => entry.map(formatValue).join(': ')).join(', ')}}`
  return `${value}`
}

/** Formats one section of a `.tscn` or `.tres` file. Values are escaped; keys are not, and must not be user input. */
export function formatSection(tag: string, attributes: GodotFields, properties: GodotFields = {}): string {
  const formatPairs = (fields: GodotFields, separator: string) =>
    Object.entries(fields).flatMap(([name, value]) =>
      value === undefined ? [] : name + separator + formatValue(value),
    )
  return [`[${[tag, ...formatPairs(attributes, '=')].join(' ')}]`, ...formatPairs(properties, ' = '), ''].join('\n')
}

/** Collects a scene's resources and nodes, and assigns ids and valid, unique names. */
export class SceneBuilder {
  private readonly externalResources = new Map<string, { type: string; id: string }>()
  private readonly resources: string[] = []
  private readonly nodes: string[] = []
  private readonly paths = new Set<string>()
  private readonly nameSuffixes = new Map<string, number>()

  addTexture(path: string): GodotConstructorCall {
    return this.addExternalResource('Texture2D', path)
  }

  addExternalResource(type: string, path: string): GodotConstructorCall {
    const id = this.externalResources.get(path)?.id ?? `${this.externalResources.size + 1}`
    this.externalResources.set(path, { type, id })
    return createConstructorCall('ExtResource', id)
  }

  addResource(type: string, properties: GodotFields): GodotConstructorCall {
    const id = `${type}_${this.resources.length + 1}`
    this.resources.push(formatSection('sub_resource', { type, id }, properties))
    return createConstructorCall('SubResource', id)
  }

  /** Returns the path to pass as `parent` for the node's children. `parent` is undefined for the root. */
  addNode(
    parent: string | undefined,
    preferredName: string,
    type: string,
    properties: GodotFields = {},
    groups?: string[],
  ): string {
    const stem = preferredName.replace(/[.:@/"%\p{Cc}]/gu, '_').trim() || type
    const parentPrefix = parent === '.' ? '' : `${parent}/`
    let name = stem
    let suffix = this.nameSuffixes.get(parentPrefix + stem) ?? 1
    while (this.paths.has(parentPrefix + name)) name = `${stem}${++suffix}`
    this.nameSuffixes.set(parentPrefix + stem, suffix)
    this.paths.add(parentPrefix + name)
    this.nodes.push(formatSection('node', { name, type, parent, groups }, properties))
    return parent ? parentPrefix + name : '.'
  }

  toString(): string {
    const references = [...this.externalResources].map(([path, { type, id }]) =>
      formatSection('ext_resource', { type, path, id }),
    )
    const header = formatSection('gd_scene', { load_steps: references.length + this.resources.length + 1, format: 3 })
    return [header, references.join(''), ...this.resources, ...this.nodes].join('\n')
  }
}

export interface AtlasTile {
  source: number
  column: number
  row: number
  alternative: number
}

const CELL_BYTES = 12
const VERSION_BYTES = 2
/** A byte takes at least three characters, so more tiles would exceed `LIMITS.fileBytes`. */
const MAX_TILE_COUNT = Math.floor(LIMITS.fileBytes / (4 * CELL_BYTES))

/** Encodes `TileMapLayer.tile_map_data`: a version, then six little-endian 16-bit integers per non-empty cell. */
export function encodeTileMapData(
  grid: Uint8Array | Uint32Array,
  width: number,
  getAtlasTile: (value: number) => AtlasTile | null,
): Uint8Array {
  const tileCount = grid.filter(Boolean).length
  if (tileCount > MAX_TILE_COUNT)
    throw new InputError(`a layer has ${tileCount} tiles, and a Godot scene takes up to ${MAX_TILE_COUNT}`)
  const data = new DataView(new ArrayBuffer(VERSION_BYTES + tileCount * CELL_BYTES))
  let byteOffset = VERSION_BYTES
  grid.forEach((value, index) => {
    const tile = value && getAtlasTile(value)
    if (!tile) return
    for (const word of [
      index % width,
      Math.floor(index / width),
      tile.source,
      tile.column,
      tile.row,
      tile.alternative,
    ]) {
      data.setUint16(byteOffset, word, true)
      byteOffset += Uint16Array.BYTES_PER_ELEMENT
    }
  })
  return new Uint8Array(data.buffer, 0, byteOffset)
}
