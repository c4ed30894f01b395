import { dequal } from 'dequal'
import { getTileGrid, toCellCoordinates } from '@shared/editing/grid'
import type { ArtLayer, Parallax, Sprite } from '@shared/level/art'
import {
  expandRegion,
  getBoundsRegion,
  intersectRegions,
  roundRegionOutward,
  uniteRegions,
} from '@shared/level/geometry'
import type { Level, Region } from '@shared/level/level'
import { getLayerParallax } from '@shared/level/parallax'
import { getSpriteBounds } from '../art/layers'

/** What the scene draws, apart from the entities. */
export type SceneItem = 'backdrop' | 'collision' | ArtLayer

/** Consecutive items that scroll together, and so share their cached chunks. */
export interface ScenePass {
  items: SceneItem[]
  isFront: boolean
  parallax?: Parallax
  /** In whole cells, before parallax. It contains everything that the pass draws. */
  bounds: Region
}

function getItemBounds(level: Level, item: SceneItem, overhang: number): Region | null {
  if (typeof item === 'string') return getBoundsRegion(level)
  if (item.kind === 'tiles') {
    const grid = getTileGrid(level, item)
    return expandRegion(toCellCoordinates(grid, getBoundsRegion(grid)), overhang)
  }
  const getBounds = (sprite: Sprite) => getSpriteBounds(sprite, level.art.pixelsPerCell)
  return item.sprites.length ? item.sprites.map(getBounds).reduce(uniteRegions) : null
}

/** Splits the visible layers of `level` into passes, back to front. `pinnedLayers` are drawn without parallax. */
export function listPasses(level: Level, overhang: number, pinnedLayers: readonly ArtLayer[]): ScenePass[] {
  const layers = level.art.layers.filter(({ visible }) => visible)
  const [backLayers, frontLayers] = [false, true].map((front) => layers.filter((layer) => layer.front === front))
  const passes: ScenePass[] = []
  for (const item of ['backdrop', ...backLayers, 'collision', ...frontLayers] satisfies SceneItem[]) {
    if (item === 'collision' && !level.views.collision.visible) continue
    const layer = typeof item === 'string' ? null : item
    const parallax = layer && !pinnedLayers.includes(layer) ? getLayerParallax(layer) : undefined
    const isFront = layer?.front ?? false
    const itemBounds = getItemBounds(level, item, overhang)
    const visibleBounds = itemBounds && (parallax ? itemBounds : intersectRegions(itemBounds, getBoundsRegion(level)))
    if (!visibleBounds) continue
    const bounds = roundRegionOutward(visibleBounds)
    const lastPass = passes.at(-1)
    if (lastPass?.isFront === isFront && dequal(lastPass.parallax, parallax)) {
      lastPass.items.push(item)
      lastPass.bounds = uniteRegions(lastPass.bounds, bounds)
    } else passes.push({ items: [item], isFront, parallax, bounds })
  }
  return passes
}
