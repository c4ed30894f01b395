import { isBuiltInIcon, type BuiltInIcon, type EntityType } from '@shared/level/entity-types'
import { getIconImage, getIconRevision } from '../type-icon-images'
import { fillPath, strokePath, type Context2D } from './primitives'

const INK = '#1d2433c0'

/** SVG paths in a unit square: the filled outline, and the lines within it. */
const ICON_PATHS: Record<BuiltInIcon, [outline: string, details?: string]> = {
  gem: ['M.28 .18H.72L.9 .42L.5 .88L.1 .42Z', 'M.1 .42H.9M.42 .18L.34 .42L.5 .88L.66 .42L.58 .18'],
  star: ['M.5 .08L.62 .37L.93 .39L.69 .6L.77 .9L.5 .74L.23 .9L.31 .6L.07 .39L.38 .37Z'],
  heart: ['M.5 .88C-.25 .38 .25 -.05 .5 .3C.75 -.05 1.25 .38 .5 .88Z'],
  bolt: ['M.6 .06L.2 .56H.46L.38 .94L.8 .42H.53Z'],
  flame: ['M.5 .06C.56 .3 .82 .42 .82 .66A.32 .28 0 0 1 .18 .66Q.18 .48 .32 .34L.38 .46Q.48 .3 .5 .06Z'],
  skull: ['M.3 .9V.72A.37 .35 0 1 1 .7 .72V.9Z', 'M.3 .46H.42M.58 .46H.7M.43 .9V.76M.57 .9V.76'],
  chest: ['M.08 .96V.48Q.08 .26 .3 .26H.7Q.92 .26 .92 .48V.96Z', 'M.08 .56H.92M.5 .48V.7'],
  sign: ['M.1 .16H.9V.64H.56V.98H.44V.64H.1Z', 'M.24 .32H.76M.24 .48H.6'],
  door: ['M.18 .98V.36A.32 .32 0 0 1 .82 .36V.98Z', 'M.62 .6H.7'],
  person: ['M.5 .08A.18 .18 0 1 0 .501 .08ZM.2 .98V.76A.3 .28 0 0 1 .8 .76V.98Z'],
  circle: ['M.5 .14A.36 .36 0 1 0 .501 .14Z'],
  square: ['M.16 .16H.84V.84H.16Z'],
}

export type TypeAppearance = Pick<EntityType, 'icon' | 'color'>

/** Changes whenever the result of `drawTypeIcon` does. */
export const getTypeIconKey = ({ icon, color }: TypeAppearance): string => `${color} ${icon} ${getIconRevision(icon)}`

/** Draws in a unit square. An image keeps its proportions, and stands on the square's bottom edge. */
export function drawTypeIcon(context: Context2D, { icon, color }: TypeAppearance): void {
  const image = getIconImage(icon)
  if (image) {
    const longestSide = Math.max(image.width, image.height)
    const [width, height] = [image.width / longestSide, image.height / longestSide]
    context.imageSmoothingEnabled = context.getTransform().a < longestSide
    return context.drawImage(image, (1 - width) / 2, 1 - height, width, height)
  }
  const [outline, details = ''] = ICON_PATHS[isBuiltInIcon(icon) ? icon : 'square']
  fillPath(context, color, outline)
  strokePath(context, INK, 0.055, outline + details)
}
