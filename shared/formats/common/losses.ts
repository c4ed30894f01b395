import { ENTITY_KINDS, isConditionalGoal, isItemKind, type Entity } from '../../level/entities'
import { DEFAULT_EDGES, SIDES, type Level } from '../../level/level'
import { findAnimation } from '../../level/tile-animation'
import { findAtlasAnimation } from './atlas-animation'
import { formatCount } from '../../text-format'
import { SETTING_DECLARATIONS } from '../../mechanics/settings'

const formatNonZeroCount = (count: number, singular: string, plural?: string) =>
  count > 0 && formatCount(count, singular, plural)
const hasTextCharacter = (entity: Entity) => ENTITY_KINDS[entity.kind].char !== null

/** Counts the entities that hide a cell or another entity in a format with one character per cell. */
function countOverlaps({ entities, cells, width }: Level): number {
  const cellIndices = entities.filter(hasTextCharacter).map(({ x, y }) => y * width + x)
  const distinctIndices = [...new Set(cellIndices)]
  return cellIndices.length - distinctIndices.length + distinctIndices.filter((cellIndex) => cells[cellIndex]).length
}

type LossDescriber = (level: Level) => string | false | null

/** Whether an animation is lost in a format that has only `AtlasAnimation`s, and only in tile layers. */
function hasIrregularAnimation({ art: { tilesets, layers } }: Level): boolean {
  if (!tilesets.some(({ animations }) => animations)) return false
  return layers.some((layer) =>
    layer.kind === 'sprites'
      ? layer.sprites.some(({ tile }) => findAnimation(tilesets, tile))
      : [...new Set(layer.tiles)].some((tile) => findAnimation(tilesets, tile) && !findAtlasAnimation(tilesets, tile)),
  )
}

const ART_DETAILS = {
  autoTiling: ({ art }) => art.layers.some((layer) => layer.kind === 'tiles' && layer.auto) && 'the auto-tiling rules',
  transparentColour: ({ art }) =>
    art.tilesets.some((tileset) => tileset.transparent) && "a tileset's see-through colour",
  spriteOpacity: ({ art }) =>
    art.layers.some((layer) => layer.kind === 'sprites' && layer.sprites.some(({ opacity = 1 }) => opacity < 1)) &&
    "single pictures' opacity",
  spriteTint: ({ art }) =>
    art.layers.some((layer) => layer.kind === 'sprites' && layer.sprites.some(({ tint }) => tint)) &&
    "single pictures' tint",
  irregularAnimations: (level) =>
    hasIrregularAnimation(level) && 'the animation of loose pictures, and of tiles whose frames are not evenly spaced',
  fractionalCell: ({ art }) =>
    art.layers.length > 0 && art.pixelsPerCell % 1 > 0 && "the art's alignment with cells of a fractional size",
  cutPictures: ({ art }) =>
    art.tilesets.some(
      (tileset) => tileset.kind === 'collection' && Object.values(tileset.pictures).some(({ x, y }) => x || y),
    ) && 'before Tiled 1.9, the pictures that are cut from larger images',
} satisfies Record<string, LossDescriber>

/** Level features other than cells, start, goals and coins. Each function describes the feature if the level has it. */
const FEATURES = {
  art: ({ art }) =>
    formatNonZeroCount(art.layers.length, 'art layer') || formatNonZeroCount(art.tilesets.length, 'tileset'),
  ...ART_DETAILS,
  background: ({ art }) => art.background && 'the background colour',
  name: ({ name }) => name && 'the name',
  profile: ({ profile }) => profile && 'the choice of profile',
  playerOverrides: ({ playerOverrides }) => !!playerOverrides && 'the overrides of the player',
  scale: ({ cellSize, cellsPerTile = 1 }) => (cellSize !== null || cellsPerTile !== 1) && 'the cell size',
  edges: ({ edges }) => SIDES.some((side) => edges[side] !== DEFAULT_EDGES[side]) && 'what the edges do',
  settings: ({ settings }) =>
    Object.keys(settings)
      .map((name) => `the ${SETTING_DECLARATIONS[name].label.toLowerCase()}`)
      .join(', '),
  shapes: ({ shapes }) => formatNonZeroCount(shapes.length, 'shape'),
  otherEntities: ({ entities }) =>
    formatNonZeroCount(
      entities.filter((entity) => !hasTextCharacter(entity) && !isItemKind(entity.kind)).length,
      'note, checkpoint or object',
      'notes, checkpoints or objects',
    ),
  items: ({ entities }) =>
    formatNonZeroCount(
      entities.filter(({ kind }) => isItemKind(kind)).length,
      'key, switch, ability or teleporter',
      'keys, switches, abilities or teleporters',
    ),
  goalConditions: ({ entities }) => entities.some(isConditionalGoal) && 'what the goal requires',
  entityDetails: ({ entities }) =>
    entities.some(
      (entity) => hasTextCharacter(entity) && (entity.text || Object.keys(entity.properties ?? {}).length),
    ) && "entities' names and properties",
  hitboxes: ({ entities }) => entities.some(({ hitbox }) => hitbox) && 'the hitboxes of goals and coins',
  overlaps: (level) => formatNonZeroCount(countOverlaps(level), 'thing under an entity', 'things under entities'),
  marks: ({ marks }) => formatNonZeroCount(marks.length, 'out-of-reach mark'),
  unmodelled: ({ unmodelled }) => formatNonZeroCount(unmodelled.length, 'unmodelled region'),
  runs: ({ runs }) => formatNonZeroCount(runs.length, 'saved run'),
  link: ({ link }) => link && 'the link to its map',
  unknownFields: ({ unknownFields }) => formatNonZeroCount(Object.keys(unknownFields).length, 'unknown field'),
} satisfies Record<string, LossDescriber>

export type LevelFeature = keyof typeof FEATURES
export const ALL_FEATURES = Object.keys(FEATURES) as LevelFeature[]

/** Describes the features of `level` that are not in `supportedFeatures`, with phrases such as "2 art layers". */
export function describeLosses(level: Level, supportedFeatures: readonly LevelFeature[]): string[] {
  // If all art is lost, its details are not listed separately.
  const excludedFeatures = supportedFeatures.includes('art')
    ? supportedFeatures
    : [...supportedFeatures, ...Object.keys(ART_DETAILS)]
  return ALL_FEATURES.filter((feature) => !excludedFeatures.includes(feature)).flatMap(
    (feature) => FEATURES[feature](level) || [],
  )
}
