import { getFileKind } from '@shared/file-kinds'
import { createPlacedMarker } from '@shared/formats/map/to-level/marker-anchors'
import { buildLevel, type GuessedMap } from '@shared/formats/map/to-level/build-level'
import type { MapElementGroup } from '@shared/formats/map/element-groups'
import type { ImportRole } from '@shared/formats/map/roles'
import type { MapRules } from '@shared/formats/map/rules'
import { rebaseLevelPaths } from '@shared/level/image-paths'
import type { Point } from '@shared/level/level'
import pLimit from 'p-limit'
import { basename, dirname, join, relative } from 'pathe'
import { computed, shallowRef, type InjectionKey } from 'vue'
import { saveTab } from '@renderer/features/files/save'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useProject } from '@renderer/project/project-store'
import { readMapInWorker } from '@renderer/project/read-map'
import { reportError } from '@renderer/workbench/notifications'
import { withProgress } from '@renderer/workbench/progress'
import { applyImportChange, getMapPath, type ImportChange } from '@renderer/features/files/linked-maps'
import { openMap } from './open-import'
import { getDirectoryRules, getSavedRules, saveRules } from '@renderer/features/files/import-rules'
import { createRulesAction } from './rules-action'
import { importTarget } from './target'

export type ImportDraft = Awaited<ReturnType<typeof createImportDraft>>
export const IMPORT_DRAFT_KEY: InjectionKey<ImportDraft> = Symbol('import draft')

/** Creates the import dialog's state: the map at `path`, and rules for it that are not yet saved in the project. */
export async function createImportDraft(path: string, linkedLevelName?: string) {
  const documents = useDocuments()
  const images = useImages()
  const getMapTab = () => (getMapPath(documents.activeTab) === path ? documents.activeTab : null)
  const placement = importTarget.value?.placement
  const profile = getMapTab()?.document.level.profile ?? getSavedRules(path).profile ?? placement?.profile
  const rules = shallowRef<MapRules>({
    ...getSavedRules(path),
    ...(profile && { profile }),
    ...(linkedLevelName && { level: linkedLevelName }),
  })
  const initialRules = JSON.stringify(rules.value)
  const hasCorrections = computed(() => JSON.stringify(rules.value) !== initialRules)
  const readGuessedMap = async (mapRules: MapRules) =>
    (await withProgress(() => readMapInWorker(path, useProject().createSource(path), { rules: mapRules }))).guessedMap
  const guessedMap = shallowRef<GuessedMap>(getMapTab()?.guessedMap ?? (await readGuessedMap(rules.value)))
  const builtMap = computed(() => buildLevel(guessedMap.value, rules.value))
  /** The built level, with image paths relative to `images.levelPath`. */
  const level = computed(() => rebaseLevelPaths(builtMap.value.level, path, images.levelPath))
  /** The element group that the preview highlights. */
  const highlightedGroup = shallowRef<MapElementGroup | null>(null)

  const missingFiles = computed(() => {
    const { tilesets } = guessedMap.value.map.art
    const imagePaths = tilesets.flatMap((tileset) =>
      tileset.kind === 'sheet' ? [tileset.image] : Object.values(tileset.pictures).map(({ image }) => image),
    )
    const isImageMissing = (image: string) =>
      images.getImage(relative(dirname(images.levelPath), join(dirname(path), image))).state === 'missing'
    return [...new Set([...guessedMap.value.missingPaths, ...[...new Set(imagePaths)].filter(isImageMissing)])]
  })

  /** Serial queue: some rule changes reload the map, and later operations such as `apply` must wait for that. */
  const enqueue = pLimit(1)
  const changeRules = (changes: MapRules) => enqueue(() => tryChangeRules(changes))

  /** Applies `changes`. If the map cannot be built with them, reports the error and restores the previous rules. */
  async function tryChangeRules(changes: MapRules): Promise<void> {
    const previousRules = rules.value
    const nextRules = { ...previousRules, ...changes }
    try {
      if (changes.level || changes.relinked) guessedMap.value = await readGuessedMap(nextRules)
      rules.value = nextRules
      void builtMap.value
    } catch (error) {
      rules.value = previousRules
      reportError(error)
    }
  }

  /** Selecting `defaultRole` deletes the rule for `key`, unless a directory rule would then apply. */
  function setRole(key: string, role: ImportRole, defaultRole: ImportRole): void {
    const roles = { ...rules.value.roles, [key]: role }
    if (role === defaultRole && !getDirectoryRules(path).roles?.[key]) delete roles[key]
    void changeRules({ roles })
  }

  const levelKey = computed(() => guessedMap.value.map.levelSelection?.level ?? '')
  const markerPositions = computed(() => rules.value.places?.[levelKey.value] ?? {})

  /** `tile` is in map tile coordinates. If it is omitted, the map's own start or goal applies again. */
  function placeMarker(kind: 'start' | 'goal', tile?: Point): void {
    const marker = tile && createPlacedMarker(tile, guessedMap.value.map, builtMap.value)
    const positions = { ...markerPositions.value, [kind]: marker }
    if (!tile) delete positions[kind]
    void changeRules({ places: { ...rules.value.places, [levelKey.value]: positions } })
  }

  /** Prompts for `missingPath`. Other missing files from its directory are relinked to the picked file's directory. */
  async function relinkFile(missingPath: string): Promise<void> {
    const pickedPath = await host.pickFile({ kind: 'tileset', title: `Where is ${basename(missingPath)}?` })
    if (!pickedPath) return
    const relativePath = relative(dirname(path), pickedPath)
    const relinked = { ...rules.value.relinked }
    const getOriginalPath = (file: string) => Object.keys(relinked).find((key) => relinked[key] === file) ?? file
    for (const other of missingFiles.value.filter((file) => dirname(file) === dirname(missingPath)))
      relinked[getOriginalPath(other)] =
        other === missingPath ? relativePath : join(dirname(relativePath), basename(other))
    await changeRules({ relinked })
  }

  async function apply(sharesWithDirectory: boolean): Promise<void> {
    // A text file is imported with a custom legend only if it has rules, so store the role of every group.
    const legend = getFileKind(path) === 'text' ? builtMap.value.groups.map(({ key, role }) => [key, role]) : []
    const roles = { ...Object.fromEntries(legend), ...rules.value.roles }
    const tab = getMapTab()
    // Several level files can link to one world, so each stores its own level selection.
    const isLinkedLevel = tab?.isImported === false
    const { level } = isLinkedLevel ? getSavedRules(path) : rules.value
    const wasClean = !tab?.isDirty
    const saveChange = async (): Promise<ImportChange> => {
      const project = useProject()
      const previousRules = project.settings.imports
      await saveRules(path, { ...rules.value, roles, level }, { sharesWithDirectory })
      const rulesAction = createRulesAction(previousRules, project.settings.imports)
      if (!isLinkedLevel) return { rulesAction }
      const isLevelChanged = levelKey.value !== (tab.guessedMap?.map.levelSelection?.level ?? '')
      return { rulesAction, levelName: isLevelChanged ? levelKey.value : undefined, profile: rules.value.profile }
    }
    const existingTab = documents.findTab(path)
    const target = tab ?? (existingTab && !existingTab.isDirty ? existingTab : null)
    await (target ? applyImportChange(target, saveChange) : saveChange())
    if (isLinkedLevel && wasClean) await saveTab(tab)
    if (!tab && !placement) await openMap(path)
  }

  return {
    path,
    requestedMarker: placement?.marker,
    rules,
    hasCorrections,
    guessedMap,
    builtMap,
    level,
    highlightedGroup,
    missingFiles,
    markerPositions,
    changeRules,
    setRole,
    placeMarker,
    relinkFile,
    applyDraft: (sharesWithDirectory: boolean) => enqueue(() => apply(sharesWithDirectory)),
  }
}
