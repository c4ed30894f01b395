import { shallowRef } from 'vue'

interface ImportTarget {
  path: string
  level?: string
  /** Opens the dialog to place `marker`, with `profile` as the default. The map is not opened afterwards. */
  placement?: { marker: 'start' | 'goal'; profile?: string }
}

/** The map open in the import dialog, or null. `level` is the level that a linked level file selects. */
export const importTarget = shallowRef<ImportTarget | null>(null)
