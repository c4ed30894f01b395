import { listTilesetImages } from '@shared/editing/art'
import { splitFileName, sanitiseFileStem } from '@shared/file-kinds'
import { bundleImages } from '@shared/formats/common/bundle-images'
import { ENGINES, exportController, type EngineId } from '@shared/formats/controller/engines'
import { getLevelFormat, LEVEL_FORMATS, listExportLosses, needsProfile, writeLevel } from '@shared/formats/write'
import type { OutputFile } from '@shared/formats/common/writer'
import { getProfileScale } from '@shared/physics/profile'
import { basename, join } from 'pathe'
import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import { host } from '@renderer/host'
import { showToast } from '@renderer/workbench/notifications'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'

/** Each `id` is a level format's extension or an engine's id. `.level.json` is excluded: Save As writes it. */
export const EXPORT_TARGETS = {
  level: LEVEL_FORMATS.filter(({ extension }) => extension !== '.level.json').map(({ extension, label }) => ({
    id: extension,
    label,
  })),
  controller: Object.entries(ENGINES).map(([id, { label }]) => ({ id, label })),
}

export const useExport = defineStore('export', () => {
  const documents = useDocuments()
  const profiles = useProfiles()
  const project = useProject()
  const isOpen = ref(false)
  const target = usePersistedSetting('export.target', EXPORT_TARGETS.level[0].id)
  const engine = computed(() => (Object.hasOwn(ENGINES, target.value) ? (target.value as EngineId) : null))
  const includesArt = computed(() => !engine.value && getLevelFormat(target.value).supportedFeatures.includes('art'))

  /** Adds `-export` if the name is that of a file that the level references, so that the export cannot overwrite it. */
  function getFileName(tab: Tab): string {
    const stem = sanitiseFileStem(tab.title)
    const { link, art } = tab.document.level
    const referencedPaths = [...tab.files, ...(link ? [link.path] : []), ...art.tilesets.flatMap(listTilesetImages)]
    const isNameInUse = referencedPaths.some(
      (file) => basename(file).toLowerCase() === (stem + target.value).toLowerCase(),
    )
    return `${stem}${isNameInUse ? '-export' : ''}${target.value}`
  }

  const omittedFeatures = computed(() => {
    void documents.revision
    const tab = documents.activeTab
    if (engine.value) return ENGINES[engine.value].unexportedMechanics
    return tab ? listExportLosses(tab.document.level, getFileName(tab), tab.path ?? undefined) : []
  })

  /** Blocks an export that would use the fallback profile because the level's profile is missing. */
  const errorMessage = computed(() => {
    void documents.revision
    const tab = documents.activeTab
    if (!tab || !profiles.missingId) return null
    const messagePrefix = `The profile “${profiles.missingId}” is missing`
    if (engine.value) return `${messagePrefix}, so there is no controller to export.`
    return needsProfile(tab.document.level, getFileName(tab))
      ? `${messagePrefix}, and may set the size of a cell. Restore it, or give the level a cell size or another profile.`
      : null
  })

  function openDialog(kind: keyof typeof EXPORT_TARGETS): void {
    if (!EXPORT_TARGETS[kind].some(({ id }) => id === target.value)) target.value = EXPORT_TARGETS[kind][0].id
    isOpen.value = true
  }

  const createControllerFiles = (id: EngineId) =>
    exportController(profiles.activeProfile, id, documents.activeDocument?.level)

  /** Includes copies of the tileset images, because the output directory is selected after the files are created. */
  async function createLevelFiles(tab: Tab): Promise<OutputFile[]> {
    const name = getFileName(tab)
    const levelPath = tab.path ?? join(project.root ?? '/', name)
    const { level, images, missing } = getLevelFormat(name).supportedFeatures.includes('art')
      ? await bundleImages(
          tab.document.level,
          levelPath,
          project.createSource(levelPath),
          `${splitFileName(name).stem}-images`,
        )
      : { level: tab.document.level, images: [], missing: [] }
    if (missing.length) showToast(`Not found, so not copied: ${missing.join(', ')}`, { kind: 'warning' })
    const { files } = await writeLevel(level, name, {
      scale: getProfileScale(profiles.activeProfile),
      entityTypes: project.entityTypes,
    })
    return [...files, ...images]
  }

  async function exportFiles(): Promise<void> {
    const tab = documents.activeTab
    if (!tab || errorMessage.value) return
    const files = await (engine.value ? createControllerFiles(engine.value) : createLevelFiles(tab))
    // The dialog may have been cancelled while the files were being created.
    if (!isOpen.value) return
    const [path, ...otherPaths] = (await host.exportFiles({ files })) ?? []
    if (!path) return
    isOpen.value = false
    const suffix = otherPaths.length ? ` and ${otherPaths.length} more ${otherPaths.length > 1 ? 'files' : 'file'}` : ''
    showToast(`Exported ${basename(path)}${suffix}`, { kind: 'success' })
  }

  return {
    isOpen,
    target,
    engine,
    includesArt,
    omittedFeatures,
    errorMessage,
    openDialog,
    createControllerFiles,
    exportFiles,
  }
})
