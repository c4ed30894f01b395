import { shallowRef } from 'vue'

type Dialog =
  | { name: 'palette' | 'shortcuts' | 'newLevel' | 'recover' | 'trash' | 'entityTypes' }
  | { name: 'history'; path: string }
  /** Without a `path`, the world is the active level. */
  | { name: 'world'; path?: string }

/** The open shell dialog, or null. */
export const activeDialog = shallowRef<Dialog | null>(null)

export function closeDialog(): void {
  activeDialog.value = null
}
