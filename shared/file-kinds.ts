import type { PickKind } from './ipc'

const MAX_STEM_LENGTH = 150

/** The project's settings file, which also marks the project's root directory. */
export const PROJECT_FILE = 'foothold.json'

/** Extensions of the formats that have a `MapReader`. */
export const MAP_EXTENSIONS = ['.tmx', '.tmj', '.json', '.xml', '.world', '.ldtk', '.tscn', '.csv', '.txt'] as const

/** The file extensions of each kind. The first matching kind applies. */
const EXTENSIONS_BY_KIND = {
  level: ['level.json'],
  profile: ['profile.json'],
  world: ['world.json'],
  recording: ['recording.json'],
  text: ['txt'],
  image: ['png', 'jpg', 'jpeg', 'gif', 'webp', 'bmp', 'svg'],
  /** Tilesets, templates, external levels and Godot's scripts and settings. A plain `.json` or `.xml` may also be a Tiled map. */
  part: ['tsx', 'tsj', 'tx', 'tj', 'tiled-project', 'ldtkl', 'tres', 'json', 'xml', 'gd', 'cs', 'uid', 'godot'],
  map: MAP_EXTENSIONS.map((extension) => extension.slice(1)),
} as const

/** `trace` is a CSV file of recorded positions. Only a directory listing, which reads the contents, returns it. */
export type FileKind = keyof typeof EXTENSIONS_BY_KIND | 'project' | 'trace'

export function getFileKind(path: string): FileKind | null {
  const name = path.toLowerCase().replace(/^.*[\\/]/, '')
  if (name === PROJECT_FILE) return 'project'
  const kinds = Object.keys(EXTENSIONS_BY_KIND) as (keyof typeof EXTENSIONS_BY_KIND)[]
  return kinds.find((kind) => EXTENSIONS_BY_KIND[kind].some((extension) => name.endsWith(`.${extension}`))) ?? null
}

/** Splits `cave.level.json` into `cave` and `.level.json`. */
export function splitFileName(name: string): { stem: string; extension: string } {
  const extension = /(\.level|\.profile|\.world)?\.[^.]+$/i.exec(name)?.[0] ?? ''
  return { stem: name.slice(0, name.length - extension.length), extension }
}

/** Replaces the characters that any file system rejects, and truncates `stem` to leave space for an extension. */
export const sanitiseFileStem = (stem: string): string =>
  stem.replace(/^\.|^$|[\p{Cc}/\\:*?"<>|]/gu, '_').slice(0, MAX_STEM_LENGTH)

/** File dialog filters. Extensions have no leading dot. */
export const FILE_FILTERS = {
  openable: { name: 'Levels and maps', extensions: EXTENSIONS_BY_KIND.map },
  image: { name: 'Images', extensions: [...EXTENSIONS_BY_KIND.image] },
  trace: { name: 'Recorded positions', extensions: ['csv', 'txt'] },
  profile: { name: 'Profiles', extensions: ['json', 'tres'] },
  tileset: {
    name: 'Tilesets, templates and images',
    extensions: [...EXTENSIONS_BY_KIND.part, ...EXTENSIONS_BY_KIND.image],
  },
} satisfies Record<PickKind, { name: string; extensions: string[] }>
