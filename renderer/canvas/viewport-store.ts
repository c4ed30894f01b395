import { refDebounced } from '@vueuse/core'
import { useDevicePixelRatio } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, toRaw } from 'vue'
import { expandRegion, intersectRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { createCamera } from './camera'

/** CSS pixels per cell. At `min`, the largest level fits the viewport. */
export const SCALE = { min: 0.1, normal: 32, max: 256 } as const
/** In CSS pixels. Keeps a fitted region from being covered by the rulers and the palette. */
const FIT_MARGIN = { left: 34, right: 16, top: 80, bottom: 24 }

/** A fit scale above this is rounded down to whole pixels per cell. */
const INTEGER_SCALE_THRESHOLD = 8
const AREA_EPSILON = 1e-6

const clampScale = (scale: number) => clamp(scale, SCALE.min, SCALE.max)

/** The view is at rest once it has not changed for this long. */
const REST_DELAY_MS = 80

/** The part of the level that the canvas shows, in cells. */
export const useViewport = defineStore('viewport', () => {
  const width = ref(0)
  const height = ref(0)
  const { pixelRatio } = useDevicePixelRatio()
  const camera = createCamera({ width, height, initialScale: SCALE.normal, clampScale })
  const { scale, visible, centreOn, panBy } = camera

  function getFitScale(region: Region): number {
    const availableWidth = Math.max(width.value - FIT_MARGIN.left - FIT_MARGIN.right, 1)
    const availableHeight = Math.max(height.value - FIT_MARGIN.top - FIT_MARGIN.bottom, 1)
    const exactScale = Math.min(availableWidth / region.width, availableHeight / region.height)
    return exactScale > INTEGER_SCALE_THRESHOLD ? Math.floor(exactScale) : exactScale
  }

  function fitRegion(region: Region, maxScale = 2 * SCALE.normal): void {
    const centre = { x: region.x + region.width / 2, y: region.y + region.height / 2 }
    centreOn(centre, Math.min(getFitScale(region), maxScale))
    panBy((FIT_MARGIN.right - FIT_MARGIN.left) / 2, (FIT_MARGIN.bottom - FIT_MARGIN.top) / 2)
  }

  /** Pans and zooms until `region` is fully visible at a legible scale. Does nothing if it already is. */
  function revealRegion(region: Region): void {
    const paddedRegion = expandRegion(region, 1)
    const minReadableScale = Math.min(SCALE.normal / 2, getFitScale(paddedRegion))
    const visiblePart = intersectRegions(paddedRegion, visible.value)
    const isFullyVisible =
      visiblePart !== null &&
      visiblePart.width * visiblePart.height > paddedRegion.width * paddedRegion.height - AREA_EPSILON
    if (!isFullyVisible || scale.value < minReadableScale)
      fitRegion(paddedRegion, Math.max(scale.value, minReadableScale))
  }

  const restingVisible = refDebounced(visible, REST_DELAY_MS)
  const isMoving = computed(() => toRaw(restingVisible.value) !== visible.value)

  return { isMoving, ...camera, width, height, pixelRatio, getFitScale, fitRegion, revealRegion }
})
