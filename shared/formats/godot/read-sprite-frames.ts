import type { SpritePose } from '../../level/art'
import { clamp } from '../../numbers'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber, toText, type ResourceFile } from './read-resources'
import { loadArtResource, readTexture, type TextureFrame } from './read-texture'
import type { GodotValue } from './resource-text'

// The animations of an AnimatedSprite2D.

const DEFAULT_FRAMES_PER_SECOND = 5

/** The names that games give to the player's animations, in order of preference. */
const POSE_NAME_PATTERNS: Record<SpritePose, RegExp[]> = {
  stand: [/idle|stand/i, /default/i],
  run: [/run/i, /walk|mov/i],
  rise: [/jump|air/i],
  fall: [/fall/i, /jump|air/i],
  slide: [/wall.?(slide|cling|grab)/i, /wall/i],
  climb: [/climb|ladder/i],
  swim: [/swim/i],
  dash: [/dash/i],
  dead: [/dead|death|die/i, /hurt|hit/i],
}

type SavedAnimation = Map<string, GodotValue>

export interface SpriteAnimations {
  /** What the node shows when the scene starts. */
  frames: TextureFrame[]
  poses: [SpritePose, TextureFrame[]][]
}

const listDictionaries = (value: GodotValue | undefined) =>
  Array.isArray(value) ? value.filter((item) => item instanceof Map) : []

const getAnimationName = (animation: SavedAnimation) => toText(animation.get('name'))

/** The shortest matching name is the plainest: `jump`, and not `double_jump`. */
function findPoseAnimation(animations: SavedAnimation[], patterns: RegExp[]): SavedAnimation | undefined {
  const sortedAnimations = [...animations].sort((a, b) => getAnimationName(a).length - getAnimationName(b).length)
  return patterns.flatMap((pattern) => sortedAnimations.filter((other) => pattern.test(getAnimationName(other))))[0]
}

async function readFrames(animation: SavedAnimation, file: ResourceFile, speedScale: number): Promise<TextureFrame[]> {
  const framesPerSecond = toNumber(animation.get('speed'), DEFAULT_FRAMES_PER_SECOND) * speedScale
  const frames: TextureFrame[] = []
  for (const frame of listDictionaries(animation.get('frames'))) {
    const texture = await readTexture(file, frame.get('texture'))
    if (texture) frames.push({ texture, seconds: toNumber(frame.get('duration'), 1) / framesPerSecond })
  }
  return frames
}

/** `poses` is empty unless `isPlayer` is set. An animation that does not loop is reduced to its last frame. */
export async function readSpriteAnimations(node: SceneNode, isPlayer: boolean): Promise<SpriteAnimations> {
  const property = node.properties.get('sprite_frames')
  const resource = property && (await loadArtResource(property.file, property.value))
  const animations = listDictionaries(resource?.properties.get('animations'))
  if (!resource || !animations.length) return { frames: [], poses: [] }
  const speedScale = Math.abs(toNumber(getNodeProperty(node, 'speed_scale'), 1))
  const findAnimation = (name: string) => animations.find((animation) => getAnimationName(animation) === name)
  const readPlayedFrames = async (animation: SavedAnimation) => {
    const frames = await readFrames(animation, resource.file, speedScale)
    return animation.get('loop') ? frames : frames.slice(-1)
  }

  const poses: SpriteAnimations['poses'] = []
  for (const [pose, patterns] of isPlayer ? Object.entries(POSE_NAME_PATTERNS) : []) {
    const animation = findPoseAnimation(animations, patterns)
    if (animation) poses.push([pose as SpritePose, await readPlayedFrames(animation)])
  }
  const standingFrames = poses.find(([pose]) => pose === 'stand')?.[1]
  if (standingFrames?.length) return { frames: standingFrames, poses }
  const autoplayed = findAnimation(toText(getNodeProperty(node, 'autoplay')))
  if (autoplayed) return { frames: await readPlayedFrames(autoplayed), poses }
  const selected = findAnimation(toText(getNodeProperty(node, 'animation')) || 'default') ?? animations[0]
  const frames = await readFrames(selected, resource.file, speedScale)
  const frameIndex = clamp(toNumber(getNodeProperty(node, 'frame'), 0), 0, frames.length - 1)
  return { frames: frames.slice(frameIndex, frameIndex + 1), poses }
}
