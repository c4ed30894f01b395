import { dirname, resolve } from '@shared/paths'
import { isBuiltInIcon } from '@shared/level/entity-types'
import { useProject } from '@renderer/project/project-store'
import { useImages } from './art/image-store'

/** The image that an entity type's `icon` names. Null for a built-in icon, and for an image that is loading or missing. */
export function getIconImage(icon: string): ImageBitmap | null {
  return isBuiltInIcon(icon) ? null : useImages().getImage(resolve(dirname(useProject().settingsPath), icon)).source
}

/** Changes whenever the result of `getIconImage` does. */
export const getIconRevision = (icon: string): number | null => getIconImage(icon) && useImages().revision
