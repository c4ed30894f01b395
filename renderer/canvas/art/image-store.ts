import { dirname, resolve } from '@shared/paths'
import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { getErrorMessage } from '@shared/errors'
import { decodeImage } from './decode-image'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'

export interface LoadedImage {
  state: 'loading' | 'ready' | 'missing'
  source: ImageBitmap | null
  /** Set when `state` is 'missing'. */
  errorMessage?: string
}

const BATCH_DELAY_MS = 30

/** Tileset images, read on first use and again when their files change. */
export const useImages = defineStore('images', () => {
  const documents = useDocuments()
  const project = useProject()
  /** Incremented when images have loaded or changed. */
  const revision = ref(0)
  /** The file that image paths are relative to. For an untitled level, the project's settings file. */
  const levelPath = computed(() => documents.activeTab?.path ?? project.settingsPath)
  /** Keyed by absolute path, and then by transparent colour. */
  const images = new Map<string, Map<string, LoadedImage>>()
  let pendingLoadCount = 0
  let timer: ReturnType<typeof setTimeout> | undefined

  async function loadImage(
    image: LoadedImage,
    referrerPath: string,
    path: string,
    transparentColour?: string,
  ): Promise<void> {
    pendingLoadCount++
    try {
      const { bytes } = await host.readReferenced({ from: referrerPath, path })
      Object.assign(image, { state: 'ready', source: await decodeImage(bytes, path, transparentColour) })
    } catch (error) {
      Object.assign(image, { state: 'missing', errorMessage: getErrorMessage(error) })
    }
    // Batches revisions: a collection loads hundreds of images, and each revision redraws the level.
    pendingLoadCount--
    if (pendingLoadCount > 0) timer ??= setTimeout(incrementRevision, BATCH_DELAY_MS)
    else incrementRevision()
  }

  function incrementRevision(): void {
    clearTimeout(timer)
    timer = undefined
    revision.value++
  }

  /** `path` is relative to the file `referrerPath`. */
  function getImage(path: string, transparentColour?: string, referrerPath = levelPath.value): LoadedImage {
    void revision.value
    const absolutePath = resolve(dirname(referrerPath), path)
    const variants = images.get(absolutePath) ?? new Map<string, LoadedImage>()
    images.set(absolutePath, variants)
    let image = variants.get(transparentColour ?? '')
    if (!image) {
      image = { state: 'loading', source: null }
      variants.set(transparentColour ?? '', image)
      void loadImage(image, referrerPath, path, transparentColour)
    }
    return image
  }

  /** Evicts each image that failed to load, so that `getImage` reads it again. */
  function retryMissingImages(): void {
    const failedEntries = [...images].filter(([, variants]) =>
      [...variants.values()].some(({ state }) => state === 'missing'),
    )
    for (const [absolutePath] of failedEntries) images.delete(absolutePath)
    if (failedEntries.length) revision.value++
  }

  watch(
    () => project.root,
    () => images.clear(),
  )
  host.on('fileChanged', ({ path }) => {
    if (images.delete(path)) revision.value++
  })

  return { revision, levelPath, getImage, retryMissingImages }
})
