import { dirname, join } from '../../paths'
import type { MapProperties } from '../map/game-map'
import type { ReferenceResolver } from '../map/references'
import { parseProject } from './read-document'
import { CLASS_KEY_SUFFIX, flattenProperties, type TiledProject } from './tiled-schema'

type PropertyType = TiledProject['propertyTypes'][number]
type ClassUsage = 'map' | 'layer' | 'tile' | 'object'

/** Maximum depth of nested class members. It also terminates a recursive class. */
const MAX_MEMBER_DEPTH = 3

/** Whether one of a project's `folders` is the map's directory or an ancestor of it. */
function containsMap(projectPath: string, { folders }: TiledProject, references: ReferenceResolver): boolean {
  const mapDirectory = `${join('/', references.getFullPath('.'))}/`
  return folders.some((listedDirectory) => {
    const directory = join('/', references.getFullPath(join(dirname(projectPath), listedDirectory)))
    return mapDirectory.startsWith(directory.replace(/\/?$/, '/'))
  })
}

/** The classes in the map's `.tiled-project`. A map stores only the properties that differ from their defaults. */
export class TiledClasses {
  private readonly types: Map<string, PropertyType>
  private readonly defaults = new Map<string, MapProperties>()

  private constructor(types: PropertyType[]) {
    this.types = new Map(types.map((type) => [type.name, type]))
  }

  /** Of several projects in one directory, the first that lists the map's directory is used. */
  static async load(references: ReferenceResolver): Promise<TiledClasses> {
    const projects: { path: string; project: TiledProject }[] = []
    for (const path of await references.findProjectFiles('tiled')) {
      const project = await references.loadDocument(path, parseProject)
      if (project) projects.push({ path, project })
    }
    const selected = projects.find(({ path, project }) => containsMap(path, project, references)) ?? projects.at(0)
    return new TiledClasses(selected?.project.propertyTypes ?? [])
  }

  /** `properties`, with the defaults of `className` and of its class-valued properties where it has no value. */
  applyDefaults(className: string | undefined, usage: ClassUsage, properties: MapProperties): MapProperties {
    const type = this.types.get(className ?? '')
    // A tile object inherits its tile's class, so the two usages are interchangeable.
    const usages = usage === 'tile' || usage === 'object' ? ['tile', 'object'] : [usage]
    const isApplicable = type && (type.useAs?.some((allowedUsage) => usages.includes(allowedUsage)) ?? true)
    return this.expandClassValues({ ...(isApplicable ? this.getDefaults(type.name, 0) : {}), ...properties }, 0)
  }

  private getDefaults(className: string, depth: number): MapProperties {
    if (depth > MAX_MEMBER_DEPTH) return {}
    const key = `${depth}:${className}`
    if (!this.defaults.has(key)) {
      const members = this.types.get(className)?.members ?? []
      const rawProperties = members.map(({ name, value, propertyType }) => ({
        name,
        value,
        propertytype: propertyType,
      }))
      // An empty default is a member that is not set, whereas an empty property in a map is a switch.
      const entries = flattenProperties(rawProperties).filter(([, value]) => value !== '')
      this.defaults.set(key, this.expandClassValues(Object.fromEntries(entries), depth))
    }
    return this.defaults.get(key)!
  }

  private expandClassValues(properties: MapProperties, depth: number): MapProperties {
    const entries = Object.entries(properties)
    const inherited = entries
      .filter(([key]) => key.endsWith(CLASS_KEY_SUFFIX))
      .flatMap(([key, className]) =>
        Object.entries(this.getDefaults(String(className), depth + 1)).map(
          ([member, value]) => [`${key.slice(0, -CLASS_KEY_SUFFIX.length)}.${member}`, value] as const,
        ),
      )
    return Object.fromEntries([...inherited, ...entries.filter(([key]) => !key.endsWith(CLASS_KEY_SUFFIX))])
  }
}
