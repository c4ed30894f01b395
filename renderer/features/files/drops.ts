import { InputError } from '@shared/errors'
import { readLevel } from '@shared/formats/read'
import { useDocuments } from '@renderer/project/document-store'
import { getFileStem } from '@renderer/project/project-store'
import { reportError, showToast } from '@renderer/workbench/notifications'

async function openCopy(file: File): Promise<void> {
  const readDroppedFile = async (path: string) => {
    if (path !== file.name)
      throw new InputError('put it in the served directory, with the file that names it', { file: path })
    return new Uint8Array(await file.arrayBuffer())
  }
  const { level } = await readLevel(file.name, { read: readDroppedFile })
  const documents = useDocuments()
  documents.activateTab(documents.addUntitledTab(level, getFileStem(file.name), null))
  showToast(`Opened a copy of ${file.name}. Save it to add it to the project.`)
}

/**
 * Browser only. A dropped file has no path there, so it opens in an untitled tab. The desktop host handles its own
 * drops.
 */
export function installDropListeners(): void {
  window.addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault())
  window.addEventListener('drop', (event) => {
    for (const file of event.dataTransfer?.files ?? []) {
      event.preventDefault()
      openCopy(file).catch(reportError)
    }
  })
}
