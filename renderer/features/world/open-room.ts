import { nextTick } from 'vue'
import { translateShape } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import type { Room } from '@shared/level/rooms'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useDocuments } from '@renderer/project/document-store'
import { closeDialog } from '@renderer/workbench/dialogs'

/** Closes the world view, and shows `room` in the editor. `focus` is a part of it, in the world's cells. */
export async function openRoom(room: Room, focus?: Region): Promise<void> {
  closeDialog()
  const viewport = useViewport()
  if (!room.path) return focus ? viewport.revealRegion(focus) : viewport.fitRegion(room.region)
  await useDocuments().openLevel(room.path)
  // The canvas restores the tab's own view first.
  await nextTick()
  if (focus) viewport.revealRegion(translateShape(focus, -room.region.x, -room.region.y))
}
