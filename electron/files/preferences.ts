import { mkdirSync, readFileSync } from 'node:fs'
import { dirname } from '@shared/paths'
import * as z from 'zod/mini'
import pLimit from 'p-limit'
import { writeFileAtomically } from './write'

const pathListSchema = z.catch(z.array(z.string()), [])
/** The keys are part of the stored format. */
const preferencesSchema = z.looseObject({
  settings: z.catch(z.record(z.string(), z.unknown()), {}),
  /** Most recent first, like `recentFiles`. The window keeps its access to both after a restart. */
  recentProjects: pathListSchema,
  recentFiles: pathListSchema,
  /** The real paths of the Godot projects whose code may be run. */
  trustedGames: pathListSchema,
  godotExecutable: z.catch(z.nullable(z.string()), null),
  window: z.catch(z.nullable(z.object({ width: z.int(), height: z.int(), maximized: z.boolean() })), null),
})
type PreferenceValues = z.infer<typeof preferencesSchema>

const MAX_RECENT_COUNTS = { recentProjects: 12, recentFiles: 200 }

/** Preferences that persist between launches. They contain no user documents, so a corrupt file yields the defaults. */
export class Preferences {
  readonly values: PreferenceValues
  private readonly enqueue = pLimit(1)
  private lastWrittenText = ''

  constructor(private readonly filePath: string) {
    try {
      this.values = preferencesSchema.parse(JSON.parse(readFileSync(filePath, 'utf8')))
    } catch {
      this.values = preferencesSchema.parse({})
    }
  }

  updateValues(changes: Partial<PreferenceValues>): Promise<void> {
    Object.assign(this.values, changes)
    return this.enqueue(async () => {
      const text = JSON.stringify(this.values, null, 2)
      if (text === this.lastWrittenText) return
      mkdirSync(dirname(this.filePath), { recursive: true, mode: 0o700 })
      await writeFileAtomically(this.filePath, text)
      this.lastWrittenText = text
    })
  }

  /** Moves `path` to the front of `listName`. Write errors are ignored, so that they cannot block opening a file. */
  addRecentPath(listName: keyof typeof MAX_RECENT_COUNTS, path: string): void {
    const recentPaths = [...new Set([path, ...this.values[listName]])].slice(0, MAX_RECENT_COUNTS[listName])
    this.updateValues({ [listName]: recentPaths }).catch(() => {})
  }
}
