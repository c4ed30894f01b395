import type { UndoableAction } from '@shared/editing/document'
import { getErrorMessage } from '@shared/errors'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { hasAnnotations, removeAnnotations } from '@shared/formats/map/annotations'
import { computeLevelDigest, isModifiedSinceImport, mergeUserFields } from '@shared/formats/linked-map'
import { getBoundsRegion } from '@shared/level/geometry'
import type { Level } from '@shared/level/level'
import { shallowReactive, watch } from 'vue'
import { enqueueFileOperation } from '@renderer/project/disk'
import { openCopyInNewTab } from './disk-changes'
import { hasEditedPaths, markDrawnPathsSaved, saveDrawnPaths, watchDrawnPaths } from './drawn-paths'
import { host } from '@renderer/host'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useProject, type LevelFromDisk } from '@renderer/project/project-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { isProfileOnDisk, getSavedRules, saveRules } from './import-rules'

/** What the import dialog applies to a tab. */
export interface ImportChange {
  /** Undoes and redoes the change to the saved rules. Null if they did not change. */
  rulesAction: UndoableAction | null
  /** For a linked level file: the selected level of the map, and its profile. */
  levelName?: string
  profile?: string
}

/** Digest and profile of the level that a tab last loaded from its map. */
interface MapBaseline {
  digest: number
  profile: string | null
}

const baselines = new WeakMap<Tab, MapBaseline>()
const queuedTabs = new WeakSet<Tab>()
/** Tabs whose rules are being saved by `applyImportChange`, which reloads them afterwards. */
const suspendedTabs = new WeakSet<Tab>()

/** Tabs for which the import dialog requested a new profile. It is saved with the rules even if it has no file yet. */
export const tabsAwaitingProfile = new WeakSet<Tab>()

/** Error message of the last failed map reload, by tab id. The tab keeps its previous content. */
export const linkErrors = shallowReactive(new Map<string, string>())

/** Path of the map that `tab` shows or is linked to, or null. */
export const getMapPath = (tab: Tab | null): string | null =>
  tab?.guessedMap && (tab.isImported || tab.document.level.link) ? tab.guessedMap.path : null

/** Why a level's file, when it was last read, was not brought up to date with its map. */
export const getStaleLinkNote = (tab: Tab): string | undefined =>
  tab.document.level.link ? tab.notes.find(({ code }) => code === 'staleLink')?.text : undefined

const isLinked = (tab: Tab) => tab.isImported || tab.document.level.link !== null

const getSelectedLevelName = ({ guessedMap }: Pick<Tab, 'guessedMap'>) => guessedMap?.map.levelSelection?.level ?? ''

function recordBaseline(tab: Tab, level = tab.document.level): void {
  baselines.set(tab, { digest: computeLevelDigest(level), profile: level.profile })
  markDrawnPathsSaved(tab)
}

/** Name of the level in the tab's document. A recovered document may link to a different level than its file. */
function getLevelName(tab: Tab): string {
  const linkedName = tab.document.level.link?.level
  return tab.guessedMap?.map.levelSelection?.levels.find((name) => name === linkedName) ?? getSelectedLevelName(tab)
}

/**
 * Whether `reloaded` is a different level than `previousName`. A renamed room, or one merged with its neighbours, is
 * not.
 */
function isOtherLevel(previousName: string, reloaded: LevelFromDisk): boolean {
  const getFirstRoom = (name: string) => name.replace(/\+$/, '')
  const stillExists = reloaded.guessedMap?.map.levelSelection?.levels.includes(previousName) ?? false
  return stillExists && getFirstRoom(previousName) !== getFirstRoom(getSelectedLevelName(reloaded))
}

const hasGoal = ({ entities }: Level) => entities.some(({ kind }) => kind === 'goal')

const isSameLevel = (a: Level, b: Level) =>
  computeLevelDigest(a) === computeLevelDigest(b) && formatLevelFile(a) === formatLevelFile(b)

/** Returns a function that restores the current map state of `tab`, which is stored outside its document. */
function captureMapState(tab: Tab): () => void {
  const { isImported, guessedMap, notes, files, document } = tab
  const state = baselines.get(tab)
  const stateCopy = state && { ...state }
  const savedVersion = document.isDirty ? null : document.version
  return () => {
    Object.assign(tab, { isImported, guessedMap, notes, files })
    if (stateCopy) baselines.set(tab, { ...stateCopy })
    // An imported map is never saved, so `savedVersion` is still valid.
    if (isImported) document.markSaved(savedVersion)
  }
}

/** Runs `update`, and makes its edits one undo step with `rulesAction`. */
function recordImportStep(tab: Tab, rulesAction: UndoableAction | null, update: () => void): void {
  const { document } = tab
  document.commitGesture()
  const { version } = document
  const restorePrevious = captureMapState(tab)
  document.transact('Import settings', () => {
    update()
    if (!rulesAction && document.version === version) return
    const restoreNext = captureMapState(tab)
    document.recordAction('Import settings', {
      undo() {
        restorePrevious()
        rulesAction?.undo()
      },
      redo() {
        restoreNext()
        rulesAction?.redo()
      },
    })
  })
}

/** Loads `reloaded` into `tab`. User edits are merged where possible, and otherwise copied to a new tab. */
function updateFromMap(tab: Tab, reloaded: LevelFromDisk, change?: ImportChange): void {
  const documents = useDocuments()
  const { document } = tab
  const { level, isDirty } = document
  const baseline = baselines.get(tab)
  const previousName = getLevelName(tab)
  const isSwitched = isOtherLevel(previousName, reloaded)
  const isEdited = isDirty && computeLevelDigest(level) !== baseline?.digest
  if (isEdited && !change && computeLevelDigest(reloaded.level) === baseline?.digest) return
  if (isEdited) {
    openCopyInNewTab(tab, { ...level, link: null }, `${tab.title} (my edits)`)
    showToast(`“${tab.title}” follows its map again. What you painted on it is in a tab of its own.`)
  } else if (isSwitched && hasAnnotations(level)) {
    const link = level.link && { ...level.link, level: previousName }
    openCopyInNewTab(tab, { ...level, link }, `${tab.title} (${previousName})`)
    showToast(`The marks, notes and saved runs of ${previousName} are in a tab of their own.`, { kind: 'warning' })
  }
  if (!change && !isSwitched && hasGoal(level) && !hasGoal(reloaded.level))
    showToast(`“${tab.title}” has no goal now that its map has changed.`, { kind: 'warning' })

  let next = isDirty ? mergeUserFields(reloaded.level, level) : { ...reloaded.level, views: level.views }
  if (isSwitched) next = removeAnnotations(next)
  if (isSwitched && level.name === previousName) next.name = getSelectedLevelName(reloaded)
  if (tab.isImported && reloaded.level.profile !== baseline?.profile) next.profile = reloaded.level.profile
  if (change?.profile) next.profile = change.profile
  if (tab === documents.activeTab && getSelectedLevelName(reloaded) !== getSelectedLevelName(tab))
    useViewport().fitRegion(getBoundsRegion(next))

  const serialiseUserFields = ({ profile, edges, settings, marks, runs, entities }: Level) =>
    JSON.stringify([profile, edges, settings, marks, runs, entities.filter(({ kind }) => kind === 'note')])
  const differsFromFile = serialiseUserFields(next) !== serialiseUserFields(reloaded.level)
  const isRelinked = next.link?.level !== level.link?.level
  const isUnsaved = tab.isImported ? isDirty && differsFromFile : isDirty || differsFromFile || isRelinked
  // An equal level would add an empty undo step, and discard the redo steps.
  documents.loadIntoTab(tab, { ...reloaded, level: isSameLevel(next, level) ? level : next }, 'Update from map')
  if (isUnsaved) document.markSaved(null)
  recordBaseline(tab, reloaded.level)
}

async function reloadFromMap(tab: Tab, change?: ImportChange): Promise<void> {
  if (!tab.path || !isLinked(tab) || !useDocuments().tabs.includes(tab)) return
  // The level selection is an undoable edit, so the document's link overrides the file's.
  const { link } = tab.document.level
  const nextLink = link && change?.levelName ? { ...link, level: change.levelName } : link
  const reloaded = await useProject().readLevel(tab.path, { link: nextLink ?? undefined })
  // An undo or a redo changed the link during the read, so read again.
  if (tab.document.level.link !== link) return reloadFromMap(tab, change)
  // The rules that were read lack the latest edit of a drawn path. Saving that edit causes another reload.
  if (!change && reloaded.guessedMap && hasEditedPaths(tab)) {
    if (!tab.document.hasOpenGesture) await saveDrawnPaths(tab, reloaded.guessedMap.path)
    return
  }
  // A changed level file is handled by `syncTabWithDisk`. One that was edited since the import is no longer updated.
  if (!tab.isImported && (reloaded.hash !== tab.hash || !reloaded.guessedMap))
    return void Object.assign(tab, { notes: reloaded.notes })
  if (change) recordImportStep(tab, change.rulesAction, () => updateFromMap(tab, reloaded, change))
  else updateFromMap(tab, reloaded)
}

async function tryReloadFromMap(tab: Tab, change?: ImportChange): Promise<void> {
  try {
    await reloadFromMap(tab, change)
    linkErrors.delete(tab.id)
  } catch (error) {
    linkErrors.set(tab.id, getErrorMessage(error))
  }
}

/** Queues a reload of the map. Requests are coalesced, so a burst of file changes causes at most two reads. */
async function scheduleReload(tab: Tab): Promise<void> {
  if (queuedTabs.has(tab) || suspendedTabs.has(tab)) return
  queuedTabs.add(tab)
  await enqueueFileOperation(() => {
    queuedTabs.delete(tab)
    return tryReloadFromMap(tab)
  })
}

/** Runs `saveChange`, then updates `tab` in one undo step that also reverts the saved rules. */
export async function applyImportChange(tab: Tab, saveChange: () => Promise<ImportChange>): Promise<void> {
  suspendedTabs.add(tab)
  const change = await saveChange().finally(() => suspendedTabs.delete(tab))
  await enqueueFileOperation(async () => {
    if (isLinked(tab)) return tryReloadFromMap(tab, change)
    if (!tab.path) return
    // A text level is read as a map once it has import rules.
    const reloaded = await useProject().readLevel(tab.path)
    recordImportStep(tab, change.rulesAction, () => {
      useDocuments().loadIntoTab(tab, reloaded)
      recordBaseline(tab)
    })
  })
}

/** Called after a save. Saving edited cells suspends the link, and saving with those edits undone resumes it. */
export async function recheckLink(tab: Tab): Promise<void> {
  const { path, hash } = tab
  if (!path || !tab.document.level.link || !useDocuments().tabs.includes(tab)) return
  const { level, isDirty } = tab.document
  const isStillLinked =
    !isDirty &&
    !getStaleLinkNote(tab) &&
    !isModifiedSinceImport(level) &&
    computeLevelDigest(level) === getMapDigest(tab)
  if (isStillLinked) return
  const reloaded = await useProject().readLevel(path)
  if (reloaded.hash !== hash || tab.hash !== hash) return
  tab.notes = reloaded.notes
  if (reloaded.guessedMap && computeLevelDigest(reloaded.level) !== getMapDigest(tab)) await scheduleReload(tab)
}

export const getMapDigest = (tab: Tab): number | undefined => baselines.get(tab)?.digest

/** Updates a restored `tab`. `digest` identifies the version of the map on which its snapshot was based. */
export async function syncRestoredTabWithMap(tab: Tab, digest: number): Promise<void> {
  const baseline = baselines.get(tab)
  const isEdited = computeLevelDigest(tab.document.level) !== digest
  if (!baseline || (isEdited && baseline.digest === digest)) return
  baseline.digest = digest
  await scheduleReload(tab)
}

/** Keeps open maps up to date with their files and with the project's import rules. */
export function watchLinkedMaps(): void {
  const documents = useDocuments()
  const project = useProject()
  watchDrawnPaths(getMapPath)
  host.on('fileChanged', ({ path }) => {
    for (const tab of documents.tabs)
      if (
        isLinked(tab) &&
        (path === tab.path ? tab.isImported : tab.files.includes(path) || project.hasReference(tab.path ?? '', path))
      )
        void scheduleReload(tab)
  })
  watch(
    () => documents.tabs,
    (tabs) =>
      tabs
        .filter((tab) => isLinked(tab) && !baselines.has(tab) && !tab.document.isDirty)
        .forEach((tab) => recordBaseline(tab)),
    { flush: 'sync', immediate: true },
  )
  function getRulesByTab(): Map<Tab, string> {
    // Track `settings` even if no tab has a map.
    void project.settings
    return new Map(
      documents.tabs.map((tab) => [tab, JSON.stringify(getMapPath(tab) && getSavedRules(tab.guessedMap!.path))]),
    )
  }
  watch(getRulesByTab, (currentRules, previousRules) => {
    for (const [tab, rules] of currentRules)
      if (previousRules.has(tab) && previousRules.get(tab) !== rules && getMapPath(tab)) void scheduleReload(tab)
  })
  // A map file cannot store a profile id, so a profile change is saved in the map's import rules.
  watch([() => documents.revision, () => isProfileOnDisk(documents.activeDocument?.level.profile ?? null)], () => {
    const tab = documents.activeTab
    const baseline = tab?.isImported && baselines.get(tab)
    const profile = tab?.document.level.profile ?? null
    if (!tab?.path || !baseline || baseline.profile === profile) return
    // The rules cannot reference a profile without a file. If it was requested for this map, save it with them.
    const wasRequested = tabsAwaitingProfile.delete(tab)
    if (!wasRequested && !isProfileOnDisk(profile)) return
    baseline.profile = profile
    saveRules(
      tab.path,
      { ...getSavedRules(tab.path), profile: profile ?? undefined },
      { withProfile: wasRequested },
    ).catch(reportError)
  })
}
