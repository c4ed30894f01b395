import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, findTileImage, getTileScale, TILE_ID_MASK } from '../../level/art'
import type { ArtLayer, LayerView, Sprite, TileLayer, Tileset } from '../../level/art'
import { getLayerParallax, getParallaxOffset } from '../../level/parallax'
import { parseTint } from '../../level/tint'
import { findAtlasAnimation, type AtlasAnimation } from '../common/atlas-animation'
import { replaceDiagonalFlip } from '../common/engine-export'
import { CELL_FLIP_H, CELL_FLIP_V, CELL_TRANSPOSE } from './cell-flags'
import { DEFAULT_VIEW_SIZE } from './read-appearance'
import {
  createConstructorCall,
  encodeTileMapData,
  type GodotFields,
  type AtlasTile,
  type SceneBuilder,
} from './write-text'

const createModulateColour = ({ opacity = 1, tint }: Pick<Sprite, 'opacity' | 'tint'>) =>
  opacity < 1 || tint ? createConstructorCall('Color', ...parseTint(tint), opacity) : undefined

const createScaleField = (x: number, y = x) => (x === 1 && y === 1 ? undefined : createConstructorCall('Vector2', x, y))

export function getViewFields(view: LayerView): GodotFields {
  return { visible: view.visible ? undefined : false, modulate: createModulateColour(view) }
}

/** The fields that animate the first tile of an atlas. */
function createAnimationFields({ columns, durations }: AtlasAnimation): GodotFields {
  const frames = durations.map((duration, index) => [`0:0/animation_frame_${index}/duration`, duration / 1000])
  return { '0:0/animation_columns': columns, ...Object.fromEntries(frames) }
}

/**
 * Returns the TileMapLayer fields of `layer`. A sheet becomes one atlas, and each animated tile and each picture of a
 * collection a one-tile atlas.
 */
function createTileFields(scene: SceneBuilder, layer: TileLayer, tilesets: Tileset[]): GodotFields {
  const atlases = new Map<Tileset | number, { source: number; fields: GodotFields }>()
  const registerTile = (tile: number): AtlasTile | null => {
    const lookup = findTileImage(tilesets, tile)
    if (!lookup) return null
    const { tileset } = lookup
    const animation = findAtlasAnimation(tilesets, tile)
    const picture = animation?.firstPicture ?? lookup.picture
    const sheet = tileset.kind === 'sheet' && !animation ? tileset : undefined
    const key = sheet ?? tile & TILE_ID_MASK
    const index = (tile & TILE_ID_MASK) - tileset.firstTile
    const separation = animation?.separation ?? { x: sheet?.spacing ?? 0, y: sheet?.spacing ?? 0 }
    const [column, row] = sheet ? [index % sheet.columns, Math.floor(index / sheet.columns)] : [0, 0]
    const atlas = atlases.get(key) ?? {
      source: atlases.size,
      fields: {
        texture: scene.addTexture(picture.image),
        margins: createConstructorCall('Vector2i', sheet?.margin ?? picture.x, sheet?.margin ?? picture.y),
        separation: createConstructorCall('Vector2i', separation.x, separation.y),
        texture_region_size: createConstructorCall('Vector2i', picture.width, picture.height),
        ...(animation && createAnimationFields(animation)),
      } as GodotFields,
    }
    atlases.set(key, atlas)
    // Godot centres a picture on its cell; Foothold aligns it with the cell's bottom-left corner.
    const originX = Math.round((layer.tileWidth - picture.width) / 2 - (tileset.offset?.x ?? 0))
    const originY = Math.round((picture.height - layer.tileHeight) / 2 - (tileset.offset?.y ?? 0))
    atlas.fields[`${column}:${row}/0`] = 0
    if (originX || originY)
      atlas.fields[`${column}:${row}/0/texture_origin`] = createConstructorCall('Vector2i', originX, originY)
    const alternative =
      (tile & FLIP_X ? CELL_FLIP_H : 0) +
      (tile & FLIP_Y ? CELL_FLIP_V : 0) +
      (tile & FLIP_DIAGONAL ? CELL_TRANSPOSE : 0)
    return { source: atlas.source, column, row, alternative }
  }
  const atlasTiles = new Map([...new Set(layer.tiles)].map((tile) => [tile, registerTile(tile)]))
  const sources = [...atlases.values()].map(({ source, fields }) => [
    `sources/${source}`,
    scene.addResource('TileSetAtlasSource', fields),
  ])
  const size = createConstructorCall('Vector2i', Math.round(layer.tileWidth), Math.round(layer.tileHeight))
  return {
    tile_map_data: encodeTileMapData(layer.tiles, layer.columns, (tile) => atlasTiles.get(tile) ?? null),
    tile_set: scene.addResource('TileSet', { tile_size: size, ...Object.fromEntries(sources) }),
  }
}

function addSprite(scene: SceneBuilder, parent: string, sprite: Sprite, tilesets: Tileset[]): void {
  const picture = findTileImage(tilesets, sprite.tile)?.picture
  if (!picture) return
  scene.addNode(parent, 'Sprite', 'Sprite2D', {
    modulate: createModulateColour(sprite),
    position: createConstructorCall('Vector2', sprite.x, sprite.y),
    rotation: sprite.rotation && (sprite.rotation * Math.PI) / 180,
    scale: createConstructorCall('Vector2', sprite.width / (picture.width || 1), sprite.height / (picture.height || 1)),
    texture: scene.addTexture(picture.image),
    centered: false,
    flip_h: sprite.tile & FLIP_X ? true : undefined,
    flip_v: sprite.tile & FLIP_Y ? true : undefined,
    region_enabled: true,
    region_rect: createConstructorCall('Rect2', picture.x, picture.y, picture.width, picture.height),
  })
}

/** Returns the parent for the node of `layer`: a new Parallax2D if it has parallax, and else the scene's root. */
function addLayerParent(scene: SceneBuilder, layer: ArtLayer, sceneScale: number): string {
  const parallax = getLayerParallax(layer)
  if (!parallax) return '.'
  // Godot applies `scroll_offset` when the view's top-left corner is at the scene's origin.
  const viewCentre = { x: DEFAULT_VIEW_SIZE.x / 2 / sceneScale, y: DEFAULT_VIEW_SIZE.y / 2 / sceneScale }
  const { x, y } = getParallaxOffset(parallax, viewCentre)
  return scene.addNode('.', `${layer.name} parallax`, 'Parallax2D', {
    scroll_scale: createConstructorCall('Vector2', parallax.x, parallax.y),
    scroll_offset: createConstructorCall('Vector2', x * sceneScale, y * sceneScale),
  })
}

/** `sceneScale` is the number of scene pixels per art pixel. */
export function addArtLayer(scene: SceneBuilder, layer: ArtLayer, tilesets: Tileset[], sceneScale: number): void {
  const parent = addLayerParent(scene, layer, sceneScale)
  const scale = sceneScale * (getLayerParallax(layer)?.scale ?? 1)
  const commonFields = {
    ...getViewFields(layer),
    z_index: layer.front ? 1 : undefined,
    scale: createScaleField(scale),
  }
  const roleMetadata = { 'metadata/role': 'ignored' }
  if (layer.kind === 'tiles') {
    const position = createConstructorCall('Vector2', layer.offsetX * scale, layer.offsetY * scale)
    const { tileWidth, tileHeight } = layer
    const tileScale = getTileScale(layer)
    const unscaledLayer = { ...layer, tileWidth: tileWidth / tileScale.x, tileHeight: tileHeight / tileScale.y }
    scene.addNode(parent, layer.name, 'TileMapLayer', {
      ...commonFields,
      scale: createScaleField(scale * tileScale.x, scale * tileScale.y),
      position,
      ...createTileFields(scene, unscaledLayer, tilesets),
      ...roleMetadata,
    })
  } else {
    const path = scene.addNode(parent, layer.name, 'Node2D', { ...commonFields, ...roleMetadata })
    for (const sprite of layer.sprites) addSprite(scene, path, replaceDiagonalFlip(sprite), tilesets)
  }
}
