import type { Sprite } from '../../level/art'
import { translateShape } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { formatTint, type ColourFactors } from '../../level/tint'
import { clamp } from '../../numbers'
import { createSpriteLayers, repeatSprites } from '../map/art-builder'
import type { MapArtLayer } from '../map/game-map'
import { isScreenNode } from './node-types'
import type { ScrollingGroup } from './read-appearance'
import { walkSubtree, type PointTransform, type SceneNode } from './read-nodes'

interface ArtEntry {
  z: number
  group?: ScrollingGroup
  createLayers(bounds: Region): MapArtLayer[]
}

/** The `tint` and `opacity` of a sprite that is multiplied by `colour`. Defaults are omitted. */
export function getSpriteColourFields(colour: ColourFactors): Pick<Sprite, 'tint' | 'opacity'> {
  const tint = formatTint(colour)
  return { ...(tint && { tint }), ...(colour[3] < 1 && { opacity: clamp(colour[3], 0, 1) }) }
}

/** `node` and its descendants, without those that are positioned by the screen or the camera. */
const listAttachedNodes = (node: SceneNode): SceneNode[] =>
  isScreenNode(node) ? [] : [node, ...node.children.flatMap(listAttachedNodes)]

/** The offset of the first moving collision shape under `root` on tick 0, from its saved position. */
function getInitialOffset(root: SceneNode, transform: PointTransform): Point {
  const origin = { x: 0, y: 0 }
  for (const [{ trajectory }, savedTransform] of walkSubtree(root, transform)) {
    if (!trajectory) continue
    const saved = savedTransform(origin)
    return translateShape(trajectory.transform(origin), -saved.x, -saved.y)
  }
  return origin
}

/** Collects a scene's art in tree order, and sorts it into Godot's drawing order. */
export class SceneArt {
  private readonly entries: ArtEntry[] = []
  /** By `z`: the last entry, if it holds sprites. */
  private readonly openBatches = new Map<number, { group?: ScrollingGroup; sprites: Sprite[] }>()
  /** By the node's properties, which a pruned copy of it shares. */
  private readonly spritesByNode = new Map<SceneNode['properties'], Sprite[]>()

  addLayers(layers: MapArtLayer[], z: number, group?: ScrollingGroup): void {
    this.entries.push({ z, group, createLayers: () => layers })
    this.openBatches.delete(z)
  }

  addSprites(node: SceneNode, sprites: Sprite[], z: number, group?: ScrollingGroup): void {
    if (!sprites.length) return
    if (!group) this.spritesByNode.set(node.properties, sprites)
    const openBatch = this.openBatches.get(z)
    if (openBatch && openBatch.group === group) return void openBatch.sprites.push(...sprites)
    const batch = { group, sprites: [...sprites] }
    const name = group?.name ?? (z ? `Sprites at ${z}` : 'Sprites')
    const layerStyle = { name, visible: true, opacity: 1, parallax: group?.parallax }
    const placeSprites = (bounds: Region) => {
      if (!group) return batch.sprites
      const shiftedSprites = batch.sprites.map((sprite) => translateShape(sprite, group.offset.x, group.offset.y))
      return repeatSprites(shiftedSprites, group.period, bounds, group.parallax)
    }
    this.entries.push({ z, group, createLayers: (bounds) => createSpriteLayers(layerStyle, placeSprites(bounds)) })
    this.openBatches.set(z, batch)
  }

  /**
   * Returns the sprites that belong to the object `root`, and moves them to its position on tick 0. If only a part of
   * the object moves, the other sprites, such as the rail of a lift, do not belong to it.
   */
  attachSprites(root: SceneNode, transform: PointTransform): Sprite[] {
    const nodes = listAttachedNodes(root)
    const hasMovingBody = nodes.some(({ motion, children }) => motion && children.some(({ trajectory }) => trajectory))
    const sprites = nodes
      .filter(({ motion }) => motion || !hasMovingBody)
      .flatMap(({ properties }) => this.spritesByNode.get(properties) ?? [])
    const offset = getInitialOffset(root, transform)
    for (const sprite of sprites) Object.assign(sprite, translateShape(sprite, offset.x, offset.y))
    return sprites
  }

  /** Back to front. Repeated sprites cover `bounds`. */
  createLayers(bounds: Region): MapArtLayer[] {
    const getCanvasLayer = ({ group }: ArtEntry) => group?.canvasLayer ?? 0
    return [...this.entries]
      .sort((a, b) => getCanvasLayer(a) - getCanvasLayer(b) || a.z - b.z)
      .flatMap(({ createLayers }) => createLayers(bounds))
  }
}
