import { basename, dirname, join } from 'pathe'
import type { Point } from '../../level/level'
import { LIMITS } from '../../limits'
import type { ReferenceResolver } from '../map/references'
import { GODOT_PROJECT_FILE } from '../common/source'
import { parseProjectSettings, type ProjectSetting } from './project-settings'
import { GodotConstructorCall, parseResourceText, type GodotValue, type ResourceSection } from './resource-text'

export const toText = (value: GodotValue | undefined): string => (typeof value === 'string' ? value : '')
export const toNumber = (value: GodotValue | undefined, fallback: number): number =>
  typeof value === 'number' && Number.isFinite(value) ? value : fallback
export const toNumbers = (value: GodotValue | undefined): number[] =>
  value instanceof GodotConstructorCall ? value.args.map((arg) => toNumber(arg, 0)) : []

export function toVector(value: GodotValue | undefined, x = 0, y = x): Point {
  const numbers = toNumbers(value)
  return { x: numbers[0] ?? x, y: numbers[1] ?? y }
}

export function toPoints(value: GodotValue | undefined): Point[] {
  const numbers = toNumbers(value)
  return Array.from({ length: numbers.length >> 1 }, (_, index) => ({
    x: numbers[2 * index],
    y: numbers[2 * index + 1],
  }))
}

/** A parsed scene or resource file. Resolves `ExtResource` and `SubResource` references. */
export class ResourceFile {
  private readonly sectionsById = new Map<string, ResourceSection>()

  constructor(
    readonly sections: ResourceSection[],
    /** Relative to the map's directory. */
    readonly path: string,
    readonly project: GodotProject,
  ) {
    for (const section of sections) this.sectionsById.set(`${section.tag}:${section.attributes.get('id')}`, section)
  }

  /** Returns the path of an `ExtResource` value, relative to the map's directory. */
  resolvePath(value: GodotValue | undefined): string | null {
    const section = this.findReferencedSection(value, 'ExtResource', 'ext_resource')
    return section ? this.project.resolveResourcePath(section, this.path) : null
  }

  /** Loads the resource that `value` references, from this file or from a `.tres`. */
  async loadResource(value: GodotValue | undefined): Promise<GodotResource | null> {
    const subResource = this.findReferencedSection(value, 'SubResource', 'sub_resource')
    if (subResource)
      return { type: toText(subResource.attributes.get('type')), properties: subResource.properties, file: this }
    const path = this.resolvePath(value)
    const file = await this.project.openResourceFile(path, /\.tres$/i)
    const resourceSection = file?.sections.find(({ tag }) => tag === 'resource')
    return file && resourceSection
      ? { type: toText(file.sections[0].attributes.get('type')), properties: resourceSection.properties, file }
      : null
  }

  private findReferencedSection(
    value: GodotValue | undefined,
    constructorName: string,
    tag: string,
  ): ResourceSection | undefined {
    return value instanceof GodotConstructorCall && value.type === constructorName
      ? this.sectionsById.get(`${tag}:${value.args[0]}`)
      : undefined
  }
}

export interface GodotResource {
  type: string
  properties: Map<string, GodotValue>
  file: ResourceFile
}

const TEXT_RESOURCE = /\.(tscn|tres)$/i
const UID_IN_HEADER = /^\[gd_(?:scene|resource)\b[^\]]*\buid="(uid:[^"]+)"/
const HEADER_BYTES = 512
const MAX_SETTINGS_BYTES = 2 ** 20
const ROOT_PROBE_COUNT = 3

/** Returns the `uid` of an `ext_resource`, which may be written as its path, or an empty string. */
function getUid({ attributes }: ResourceSection): string {
  return ['uid', 'path'].map((name) => toText(attributes.get(name))).find((text) => text.startsWith('uid://')) ?? ''
}

/** Resolves `res://` paths and `uid://` references. */
export class GodotProject {
  /** Actual paths, by `uid`, of files whose written path is stale. */
  private readonly movedFiles = new Map<string, string>()
  private readonly uids = new Map<string, Promise<string>>()
  private pathsByUid: Promise<Map<string, string>> | undefined
  private scriptPathsByUid: Promise<Map<string, string>> | undefined
  /** Referenced scenes and resources in Godot's binary format, which cannot be parsed. */
  readonly binaryPaths = new Set<string>()
  /** Of `project.godot`. Set by `loadSettings`. */
  settings = new Map<string, ProjectSetting>()
  private rootDirectory = '.'
  private readonly files = new Map<string, ResourceFile | null>()

  constructor(readonly references: ReferenceResolver) {}

  /** Sets `rootDirectory` to the nearest ancestor directory in which one of the scene's `res://` paths exists. */
  async findRoot(sections: ResourceSection[]): Promise<void> {
    const paths = sections
      .map(({ attributes }) => toText(attributes.get('path')))
      .filter((path) => /^res:\/\/.*\.(tres|tscn|png|webp|jpe?g|svg)$/i.test(path))
      .slice(0, ROOT_PROBE_COUNT)
    const depth = Math.min(LIMITS.nesting, this.references.mapPath.split('/').length + 2)
    for (
      let ancestorLevel = 0, root = '.';
      ancestorLevel < depth && paths.length;
      ancestorLevel++, root = join(root, '..')
    )
      for (const path of paths)
        if (await this.references.hasFile(join(root, path.slice('res://'.length)))) {
          this.rootDirectory = root
          return
        }
    // If all those paths are stale, use the directory of `project.godot`.
    if (sections.some(({ tag }) => tag === 'ext_resource')) {
      const projectFile = (await this.references.findProjectFiles('godot')).find(
        (path) => basename(path) === GODOT_PROJECT_FILE,
      )
      if (projectFile) this.rootDirectory = dirname(projectFile)
    }
  }

  /** Call it after `findRoot`. */
  async loadSettings(): Promise<void> {
    const path = join(this.rootDirectory, GODOT_PROJECT_FILE)
    this.settings = parseProjectSettings(await this.references.readHeader(path, MAX_SETTINGS_BYTES))
  }

  /** The names that the project gives to the 2D physics layers in the bit mask `layers`. */
  listLayerNames(layers: number): string[] {
    const layerNumbers = Array.from({ length: 32 }, (_, bit) => bit + 1).filter(
      (number) => (layers >>> (number - 1)) & 1,
    )
    return layerNumbers.map((number) => toText(this.settings.get(`layer_names/2d_physics/layer_${number}`)?.value))
  }

  resolvePath(rawPath: string, referrerPath: string): string {
    const isRootRelative = rawPath.startsWith('res://')
    return isRootRelative
      ? this.references.resolvePath(join(this.rootDirectory, rawPath.slice('res://'.length)))
      : this.references.resolvePath(rawPath, referrerPath)
  }

  /** Resolves the `res://` or `uid://` path of a scene or a script. Empty if no file has that `uid`. */
  async resolveReference(reference: string): Promise<string> {
    if (!reference.startsWith('uid://')) return this.resolvePath(reference, '.')
    this.scriptPathsByUid ??= this.indexScriptUids()
    const scriptPath = (await this.scriptPathsByUid).get(reference)
    return scriptPath ?? (await (this.pathsByUid ??= this.indexUids())).get(reference) ?? ''
  }

  private async indexScriptUids(): Promise<Map<string, string>> {
    const paths = new Map<string, string>()
    for (const path of await this.references.findProjectFiles('godot'))
      if (path.endsWith('.gd.uid'))
        paths.set((await this.references.readHeader(path, HEADER_BYTES)).trim(), path.slice(0, -'.uid'.length))
    return paths
  }

  /**
   * Resolves an `ext_resource` section of the file `referrerPath`. As in Godot, its `uid` takes precedence over its
   * path.
   */
  resolveResourcePath(section: ResourceSection, referrerPath: string): string | null {
    const rawPath = toText(section.attributes.get('path'))
    return this.movedFiles.get(getUid(section)) ?? (rawPath ? this.resolvePath(rawPath, referrerPath) : null)
  }

  /** Looks up each `uid` in `sections` whose path does not resolve to a file with that `uid`. */
  async resolveUids(sections: ResourceSection[], referrerPath: string): Promise<void> {
    for (const section of sections) {
      const [uid, rawPath] = [getUid(section), toText(section.attributes.get('path'))]
      if (section.tag !== 'ext_resource' || !uid || this.movedFiles.has(uid)) continue
      const hasPath = rawPath !== '' && rawPath !== uid
      if (rawPath.endsWith('.gd') && !(await this.references.hasFile(this.resolvePath(rawPath, referrerPath)))) {
        const scriptPath = (await (this.scriptPathsByUid ??= this.indexScriptUids())).get(uid)
        if (scriptPath) this.movedFiles.set(uid, scriptPath)
      }
      if (hasPath && !TEXT_RESOURCE.test(rawPath)) continue
      if (hasPath && (await this.readUid(this.resolvePath(rawPath, referrerPath))) === uid) continue
      this.pathsByUid ??= this.indexUids()
      const path = (await this.pathsByUid).get(uid)
      if (path) this.movedFiles.set(uid, path)
    }
  }

  private readUid(path: string): Promise<string> {
    const readFromHeader = async () =>
      UID_IN_HEADER.exec(await this.references.readHeader(path, HEADER_BYTES))?.[1] ?? ''
    if (!this.uids.has(path)) this.uids.set(path, readFromHeader())
    return this.uids.get(path)!
  }

  private async indexUids(): Promise<Map<string, string>> {
    const paths = new Map<string, string>()
    for (const path of await this.references.findProjectFiles('godot'))
      if (TEXT_RESOURCE.test(path)) paths.set(await this.readUid(path), path)
    return paths
  }

  async openResourceFile(path: string | null, extensionPattern: RegExp): Promise<ResourceFile | null> {
    if (path && /\.(res|scn)$/i.test(path)) this.binaryPaths.add(path)
    if (!path || !extensionPattern.test(path)) return null
    if (!this.files.has(path)) {
      const sections = await this.references.loadDocument(path, parseResourceText)
      if (sections) await this.resolveUids(sections, path)
      this.files.set(path, sections && new ResourceFile(sections, path, this))
    }
    return this.files.get(path) ?? null
  }
}
