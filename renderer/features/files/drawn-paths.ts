import type { DrawnPath } from '@shared/formats/map/rules'
import type { Level } from '@shared/level/level'
import { useDebounceFn } from '@vueuse/core'
import { dequal } from 'dequal/lite'
import { watch } from 'vue'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { reportError } from '@renderer/workbench/notifications'
import { getSavedRules, saveRules } from './import-rules'

// The user edits a drawn path with the ordinary shape tools. The map's import rules keep it for the next import.

const SAVE_DELAY_MS = 300

type DrawnPathEntry = [sourceId: string, path: DrawnPath | undefined]

/** The drawn paths that each tab had when they last agreed with its rules. */
const savedEntries = new WeakMap<Tab, DrawnPathEntry[]>()

function listDrawnPaths({ shapes }: Level): DrawnPathEntry[] {
  return shapes.flatMap(({ sourceId, path, offsetSeconds, pathTrigger }): DrawnPathEntry[] => {
    const drawnPath = path && { path, ...(offsetSeconds && { offsetSeconds }), ...(pathTrigger && { pathTrigger }) }
    return sourceId ? [[sourceId, drawnPath]] : []
  })
}

/** Records that the drawn paths of `tab` are those of its rules. */
export function markDrawnPathsSaved(tab: Tab): void {
  savedEntries.set(tab, listDrawnPaths(tab.document.level))
}

function listEditedPaths(tab: Tab): DrawnPathEntry[] {
  const previous = savedEntries.get(tab)
  if (!previous) return []
  return listDrawnPaths(tab.document.level).filter((entry) => !previous.some((other) => dequal(entry, other)))
}

/** Saves the paths that were edited in `tab`, in the rules of the map at `mapPath`. A removed path is deleted. */
export async function saveDrawnPaths(tab: Tab, mapPath: string): Promise<void> {
  const rules = getSavedRules(mapPath)
  const entries = Object.entries({ ...rules.paths, ...Object.fromEntries(listEditedPaths(tab)) })
  const paths = Object.fromEntries(entries.filter((entry): entry is [string, DrawnPath] => entry[1] !== undefined))
  markDrawnPathsSaved(tab)
  if (dequal(paths, rules.paths ?? {})) return
  await saveRules(mapPath, { ...rules, paths: Object.keys(paths).length ? paths : undefined }, { withProfile: false })
}

export const hasEditedPaths = (tab: Tab): boolean => listEditedPaths(tab).length > 0

/** Saves drawn paths shortly after each edit. `getMapPath` returns null for a tab that follows no map. */
export function watchDrawnPaths(getMapPath: (tab: Tab) => string | null): void {
  const documents = useDocuments()
  const saveEditedPaths = useDebounceFn(() => {
    for (const tab of documents.tabs) {
      const mapPath = getMapPath(tab)
      if (!mapPath || !hasEditedPaths(tab)) continue
      if (tab.document.hasOpenGesture) void saveEditedPaths()
      else saveDrawnPaths(tab, mapPath).catch(reportError)
    }
  }, SAVE_DELAY_MS)
  watch(() => documents.revision, saveEditedPaths)
}
