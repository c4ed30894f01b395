import { InputError } from '../../errors'
import { intersectRegions, translateShape, type Size } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { LIMITS } from '../../limits'
import { toNumber, toNumbers, type GodotResource, type ResourceFile } from './read-resources'
import type { GodotValue } from './resource-text'

/** A Texture2D that shows an image file, or a part of one. */
export interface Texture {
  image: string
  /** Null if the image's size cannot be read. */
  size: Size | null
  /** Of an AtlasTexture: the part of the image that it shows, and the position of its own corner in the image. */
  atlas?: { region: Region; origin: Point }
}

export interface TextureFrame {
  texture: Texture
  seconds: number
}

function toRegion(value: GodotValue | undefined): Region {
  const [x = 0, y = 0, width = 0, height = 0] = toNumbers(value)
  return { x, y, width, height }
}

/** A side of 0 in the `region` of `resource` stands for that side of the whole atlas, without the margin. */
function cropTexture({ properties }: GodotResource, { image, size, atlas }: Texture): Texture | null {
  const [savedRegion, margin] = [toRegion(properties.get('region')), toRegion(properties.get('margin'))]
  const [width, height] = [Math.floor(savedRegion.width), Math.floor(savedRegion.height)]
  const ownRegion = { ...savedRegion, width: width || (size?.width ?? 0), height: height || (size?.height ?? 0) }
  const imageRegion = translateShape(ownRegion, atlas?.origin.x ?? 0, atlas?.origin.y ?? 0)
  const region = intersectRegions(imageRegion, atlas?.region ?? imageRegion)
  if (!region) return null
  return {
    image,
    size: { width: ownRegion.width + (width && margin.width), height: ownRegion.height + (height && margin.height) },
    atlas: { region, origin: { x: imageRegion.x - margin.x, y: imageRegion.y - margin.y } },
  }
}

async function readAnimatedTexture({ properties, file }: GodotResource): Promise<TextureFrame[]> {
  const frames: TextureFrame[] = []
  const speedScale = Math.abs(toNumber(properties.get('speed_scale'), 1))
  for (let index = 0; index < toNumber(properties.get('frames'), 1); index++) {
    const texture = await readTexture(file, properties.get(`frame_${index}/texture`))
    if (!texture) break
    frames.push({ texture, seconds: toNumber(properties.get(`frame_${index}/duration`), 1) / speedScale })
  }
  return frames
}

/** The texture that `value` in `file` refers to. Null if it is no image and no AtlasTexture, such as a gradient. */
export async function readTexture(file: ResourceFile, value?: GodotValue, depth = 0): Promise<Texture | null> {
  const path = file.resolvePath(value)
  if (path && !/\.t?res$/i.test(path)) return { image: path, size: await file.project.references.readImageSize(path) }
  const resource = depth < LIMITS.nesting ? await loadArtResource(file, value) : null
  if (resource?.type !== 'AtlasTexture') return null
  const atlas = await readTexture(resource.file, resource.properties.get('atlas'), depth + 1)
  return atlas && cropTexture(resource, atlas)
}

/** The frames of an AnimatedTexture, or any other texture as one frame. */
export async function readTextureFrames(file: ResourceFile, value?: GodotValue): Promise<TextureFrame[]> {
  const texture = await readTexture(file, value)
  if (texture) return [{ texture, seconds: 1 }]
  const resource = await loadArtResource(file, value)
  return resource?.type === 'AnimatedTexture' ? readAnimatedTexture(resource) : []
}

/** Null for a binary or damaged resource, which must not refuse the scene: art has no effect on the verdicts. */
export async function loadArtResource(file: ResourceFile, value?: GodotValue): Promise<GodotResource | null> {
  if (/\.res$/i.test(file.resolvePath(value) ?? '')) return null
  try {
    return await file.loadResource(value)
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}
