import { readFileSync } from 'node:fs'
import { resolve } from 'pathe'
import type { MapElement } from '@shared/formats/map/elements'
import type { ImportRole } from '@shared/formats/map/roles'
import type { MapRules } from '@shared/formats/map/rules'
import { readLevel } from '@shared/formats/read'

const MAPS_DIRECTORY = resolve('../shared/maps')

export const MAPS: { path: string; fixture?: boolean }[] = JSON.parse(
  readFileSync(`${MAPS_DIRECTORY}/index.json`, 'utf8'),
)

export const getMapPath = (path: string) => `${MAPS_DIRECTORY}/${path}`

export const openMap = (path: string, rules?: MapRules) =>
  readLevel(getMapPath(path), { read: async (file) => readFileSync(file) }, { rules })

type CollisionRule = (element: MapElement) => ImportRole | false

const createLayerRule =
  (...names: string[]): CollisionRule =>
  ({ layer }) =>
    names.includes(layer.name) && 'solid'
const createTypeRule =
  (type: string): CollisionRule =>
  ({ elementType }) =>
    elementType.types.includes(type) && 'solid'
const createCollidesRule =
  (...names: string[]): CollisionRule =>
  ({ layer, elementType: { properties } }) =>
    names.includes(layer.name) && properties.collides === true && !properties.isSpike && !properties.isLethal && 'solid'
const createValueRule =
  (name: string, roles: Record<number, ImportRole>): CollisionRule =>
  ({ layer, value }) =>
    layer.name === name && (roles[value] ?? false)

/** Each game's collision rule, as index.json describes it, keyed by a substring of the map's path. */
const GAME_RULES: Record<string, CollisionRule> = {
  'post-2': createCollidesRule('Ground'),
  'post-5': createCollidesRule('Ground', 'Lava'),
  tiled_maps: createLayerRule('Platforms'),
  melonJS: ({ layer, elementType }) =>
    /collision/i.test(layer.name) && (elementType.types.includes('platform') ? 'oneWay' : 'solid'),
  'tiny-platformer': createLayerRule('background'),
  bevy: ({ layer, elementType }) => layer.name === 'Terrain' && elementType.shapes.length > 0 && 'solid',
  FXGL: createTypeRule('platform'),
  'level01.tmx': createLayerRule('Ground', 'Platforms'),
  'level-1.tmx': createTypeRule('Solid'),
  TiledEditor: ({ layer }) => layer.kind === 'tiles' && !layer.properties.nocollide && 'solid',
  EZPlatformer: ({ elementType }) => elementType.name === '1' && 'solid',
  'sticker-knight': ({ elementType }) => elementType.properties.bodyType === 'static' && 'solid',
  Typical_2D: createValueRule('Collisions', { 1: 'solid', 3: 'solid' }),
  'Content/Platformer': createValueRule('Level', { 1: 'solid', 2: 'oneWay', 3: 'oneWay' }),
  'Content/Shooter': createValueRule('Tiles', { 6: 'solid', 7: 'solid' }),
}

export const getGameRule = (path: string): CollisionRule =>
  Object.entries(GAME_RULES).find(([pathFragment]) => path.includes(pathFragment))![1]
