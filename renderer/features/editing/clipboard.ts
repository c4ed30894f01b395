import {
  parseClipText,
  formatClipText,
  copyEntity,
  copyRegion,
  copyShape,
  canEditCells,
  omitStartEntity,
  type LevelClip,
} from '@shared/editing/clip'
import { COLLISION_LOCKED_MESSAGE } from '@shared/editing/art'
import type { LevelDocument } from '@shared/editing/document'
import { removeEntities } from '@shared/editing/entities'
import { deleteFloatingSelection } from '@shared/editing/floating-selection'
import { InputError, attachFilePath } from '@shared/errors'
import { host } from '@renderer/host'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useImages } from '@renderer/canvas/art/image-store'
import { useSelection } from './selection-store'
import { useToolbox } from './toolbox-store'
import { removeShapes } from '@shared/editing/shape-edits'
import { omitSourceId } from '@shared/editing/shape-geometry'

/**
 * The last copy. Clipboard text omits art, shapes and properties, so `clip` is pasted while the clipboard equals `text`.
 */
let lastCopy: { text: string; clip: LevelClip; sourcePath: string; startOwner: WeakRef<LevelDocument> | null } | null =
  null

export function getSelectedClip(): LevelClip | null {
  const { region, entity, shape, getFloatingSelection } = useSelection()
  const { level } = useCanvas()
  if (shape && level) return copyShape(level, shape)
  return entity ? copyEntity(entity) : (getFloatingSelection()?.clip ?? (region && level && copyRegion(level, region)))
}

/** Copies the selection. Pasting a copied region into the same level omits the start entity, unless `isCut` is set. */
export async function copySelection({ isCut = false } = {}): Promise<void> {
  const selectedClip = getSelectedClip()
  const { document } = useCanvas()
  if (!selectedClip || !document) return
  const clip = { ...selectedClip, shapes: selectedClip.shapes.map(omitSourceId) }
  const startOwner = !isCut && useSelection().region ? new WeakRef(document) : null
  lastCopy = { text: formatClipText(clip), clip, sourcePath: useImages().levelPath, startOwner }
  await host.writeClipboard({ text: lastCopy.text })
}

export function deleteSelection(): void {
  const { region, entity, shape, getFloatingSelection } = useSelection()
  if (entity?.kind === 'start') throw new InputError('A level needs its start. Drag it to move it.')
  useCanvas().editDocument((document) => {
    const { version } = document
    if (region) deleteFloatingSelection(document, getFloatingSelection() ?? { source: region })
    else if (shape) removeShapes(document, [shape])
    else removeEntities(document, (other) => other === entity)
    if (document.version === version && !canEditCells(document.level)) throw new InputError(COLLISION_LOCKED_MESSAGE)
  })
}

/** Makes the clipboard contents the active single-use stamp. */
export async function pasteFromClipboard(): Promise<void> {
  const text = (await host.readClipboard()).replaceAll('\r\n', '\n')
  if (!text.trim()) throw new InputError('The clipboard holds no text to paste.')
  try {
    const { clip, sourcePath, startOwner } =
      text === lastCopy?.text ? lastCopy : { clip: parseClipText(text), sourcePath: '', startOwner: null }
    useToolbox().selectStamp({
      clip: startOwner?.deref() === useCanvas().document ? omitStartEntity(clip) : clip,
      sourcePath,
      isSingleUse: true,
    })
  } catch (error) {
    throw attachFilePath('The clipboard', error)
  }
}
