import { computedAsync } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed } from 'vue'
import { composeWorld, type ComposedWorld } from '@shared/formats/world/compose-world'
import { listRoomPaths, parseWorldFile, type WorldFile } from '@shared/formats/world/world-file'
import { attachFilePath } from '@shared/errors'
import { host } from '@renderer/host'
import { useDocuments } from './document-store'
import { useProject } from './project-store'

async function readWorldFile(path: string): Promise<{ path: string; file: WorldFile }> {
  const { bytes } = await host.readFile({ path })
  try {
    return { path, file: parseWorldFile(new TextDecoder().decode(bytes)) }
  } catch (error) {
    throw attachFilePath(path, error)
  }
}

/** The world that the active level is, or is a room of. */
export const useWorlds = defineStore('worlds', () => {
  const documents = useDocuments()
  const project = useProject()

  const worldFiles = computed(() => project.files.filter(({ kind }) => kind === 'world'))
  /** A file that cannot be read names no rooms. Opening it reports why. */
  const readableWorlds = computedAsync(async () => {
    const reads = await Promise.allSettled(worldFiles.value.map(({ path }) => readWorldFile(path)))
    return reads.flatMap((read) => (read.status === 'fulfilled' ? [read.value] : []))
  }, [])
  /** For the path of each room, that of its world. */
  const roomWorldPaths = computed(
    () =>
      new Map(readableWorlds.value.flatMap(({ path, file }) => listRoomPaths(file, path).map((room) => [room, path]))),
  )
  const activeWorldPath = computed(() => roomWorldPaths.value.get(documents.activeTab?.path ?? ''))
  /** The active level is a room that has verdicts only as a part of its world. */
  const isStartlessRoom = computed(() => {
    if (activeWorldPath.value === undefined) return false
    void documents.revision
    return !documents.activeDocument?.level.entities.some(({ kind }) => kind === 'start')
  })
  /** The active level is an imported map of several rooms. */
  const isLevelComposed = computed(() => (documents.activeTab?.rooms?.length ?? 0) > 1)
  const hasWorld = computed(() => activeWorldPath.value !== undefined || isLevelComposed.value)

  /** Reads the world file at `worldPath` with the unsaved edits of its rooms, or without one, the active level. */
  async function loadWorld(worldPath?: string): Promise<ComposedWorld> {
    if (worldPath === undefined) {
      const { document, rooms = [] } = documents.activeTab!
      return { level: { ...document.level }, rooms }
    }
    const { file } = await readWorldFile(worldPath)
    const readRoom = async (path: string) =>
      (documents.findTab(path)?.document ?? (await project.readLevel(path))).level
    return composeWorld(file, worldPath, await Promise.all(listRoomPaths(file, worldPath).map(readRoom)))
  }

  /** Changes whenever the result of `loadWorld` may change. */
  function getWorldRevision(worldPath?: string): string {
    const world = readableWorlds.value.find(({ path }) => path === worldPath)
    if (!world) return worldPath === undefined ? '' : project.getLevelRevision(worldPath)
    const getRoomRevision = (path: string) => documents.findTab(path)?.revision ?? project.getLevelRevision(path)
    return [project.getLevelRevision(world.path), ...listRoomPaths(world.file, world.path).map(getRoomRevision)].join()
  }

  return { roomWorldPaths, activeWorldPath, hasWorld, isStartlessRoom, loadWorld, getWorldRevision }
})
