import { intersectRegions } from '@shared/level/geometry'
import { toDevicePixels, setDevicePixelUnits } from '../device-pixels'
import { createOffscreenContext } from '../draw'
import { fillBox, strokePath } from '../sprites/primitives'
import { definePainter } from '../painter'

const HATCH_COLOUR = '#f5a524'
/** In CSS pixels. */
const STRIPE_PIXELS = 8

let cachedPattern: OffscreenCanvas | undefined

function getStripePattern(size: number): OffscreenCanvas {
  if (cachedPattern?.width === size) return cachedPattern
  const context = createOffscreenContext(size, size)
  context.scale(size, size)
  fillBox(context, '#00000030', [0, 0, 1, 1])
  strokePath(context, `${HATCH_COLOUR}c0`, 0.2, 'M-.5 .5L.5 -.5M-.5 1.5L1.5 -.5M.5 1.5L1.5 .5')
  cachedPattern = context.canvas
  return cachedPattern
}

/** Hatches unmodelled regions. A region with `treatedAs` set is only outlined. */
export default definePainter({
  layer: 'overlay',
  order: -10,
  isActive: ({ unmodelled }) => unmodelled.length > 0,
  paint(frame) {
    const { context, level, visibleRegion, density, scale } = frame
    const pixelRatio = density / scale
    setDevicePixelUnits(frame)
    context.fillStyle =
      context.createPattern(getStripePattern(Math.round(STRIPE_PIXELS * pixelRatio)), 'repeat') ?? HATCH_COLOUR
    context.strokeStyle = `${HATCH_COLOUR}a0`
    context.lineWidth = pixelRatio
    context.setLineDash([3 * pixelRatio, 3 * pixelRatio])
    for (const region of level.unmodelled) {
      const clippedRegion = intersectRegions(region, visibleRegion)
      if (clippedRegion && !region.treatedAs) context.fillRect(...toDevicePixels(clippedRegion, density))
      else if (clippedRegion && scale > STRIPE_PIXELS) context.strokeRect(...toDevicePixels(clippedRegion, density))
    }
  },
})
