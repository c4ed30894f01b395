import { imageMeta } from 'image-meta'
import { dirname, isAbsolute, join, normalize, relative } from '../../paths'
import { InputError, attachFilePath } from '../../errors'
import type { Size } from '../../level/geometry'
import { LIMITS } from '../../limits'
import { decodeText, readBytes, type ProjectTool, type FileSource } from '../common/source'

/** The only file types that a map's references may load. */
const DOCUMENT_PATTERN = /\.(tmx|tmj|tsx|tsj|tx|tj|xml|json|tiled-project|ldtkl|tres|tscn)$/i
const IMAGE_PATTERN = /\.(png|jpe?g|webp|bmp|gif|svg)$/i

/** Null for a damaged image, which the window reports when it draws it. */
function parseImageSize(bytes: Uint8Array): Size | null {
  try {
    const { width, height } = imageMeta(bytes)
    return width && height ? { width, height } : null
  } catch {
    return null
  }
}

/** Resolves and loads the files that a map references. Paths are relative to the map's directory. */
export class ReferenceResolver {
  private readonly cache = new Map<string, Promise<unknown>>()

  constructor(
    readonly mapPath: string,
    private readonly source: FileSource,
    private readonly relinked: Record<string, string> = {},
    /** Referenced paths that could not be read. */
    readonly missingPaths = new Set<string>(),
    private readonly defaultReferrerPath = '.',
  ) {}

  /** For the map at `path` within a world. Its results stay relative to the world's directory. */
  createResolverFor(path: string): ReferenceResolver {
    return new ReferenceResolver(this.mapPath, this.source, this.relinked, this.missingPaths, path)
  }

  /** Resolves `rawPath` relative to `referrerPath`, which defaults to the map, and applies relinks. */
  resolvePath(rawPath: string, referrerPath = this.defaultReferrerPath): string {
    const path = isAbsolute(rawPath) ? this.toMapRelativePath(rawPath) : join(dirname(referrerPath), rawPath)
    return Object.hasOwn(this.relinked, path) ? normalize(this.relinked[path]) : path
  }

  /** Parses the file at `path`, with caching. Returns null if it is missing, and throws if it is invalid. */
  loadDocument<Parsed>(path: string, parse: (text: string) => Parsed): Promise<Parsed | null> {
    const load = async () => {
      if (!DOCUMENT_PATTERN.test(path))
        throw new InputError(`it names ${JSON.stringify(path)}, which is not a tileset, a template or a level`)
      const bytes = await this.tryReadBytes(path)
      try {
        return bytes && parse(decodeText(bytes))
      } catch (error) {
        throw attachFilePath(this.getFullPath(path), error)
      }
    }
    const key = `${parse.name}:${path}`
    if (!this.cache.has(key)) this.cache.set(key, load())
    return this.cache.get(key) as Promise<Parsed | null>
  }

  /** Reads the size from the image's header, for maps that omit it. */
  readImageSize(path: string): Promise<Size | null> {
    const load = async () => {
      const bytes = IMAGE_PATTERN.test(path) ? await this.tryReadBytes(path) : null
      const size = bytes && parseImageSize(bytes)
      return size && Math.max(size.width, size.height) <= LIMITS.imageSide ? size : null
    }
    if (!this.cache.has(path)) this.cache.set(path, load())
    return this.cache.get(path) as Promise<Size | null>
  }

  /** Tests whether `path` is readable, without adding it to `missingPaths`. */
  async hasFile(path: string): Promise<boolean> {
    if (await this.tryReadBytes(path)) return true
    this.missingPaths.delete(path)
    return false
  }

  /** See `FileSource.findProjectFiles`. */
  async findProjectFiles(tool: ProjectTool): Promise<string[]> {
    return (await this.source.findProjectFiles?.(this.mapPath, tool)) ?? []
  }

  /** The first `byteCount` bytes of a file as text. Empty if it cannot be read, which does not count as missing. */
  async readHeader(path: string, byteCount: number): Promise<string> {
    const bytes = await readBytes(this.source, this.getFullPath(path)).catch(() => null)
    return bytes ? decodeText(bytes.subarray(0, byteCount)) : ''
  }

  getFullPath(path: string): string {
    return isAbsolute(path) ? path : join(dirname(this.mapPath), path)
  }

  private toMapRelativePath(absolutePath: string): string {
    return isAbsolute(this.mapPath) ? relative(dirname(this.mapPath), absolutePath) : normalize(absolutePath)
  }

  private async tryReadBytes(path: string): Promise<Uint8Array | null> {
    try {
      return await readBytes(this.source, this.getFullPath(path))
    } catch {
      this.missingPaths.add(path)
      return null
    }
  }
}
