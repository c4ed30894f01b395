import { useElementBounding, useEventListener } from '@vueuse/core'
import { watch, watchEffect, type Ref } from 'vue'
import type { LevelDocument } from '@shared/editing/document'
import { getBoundsRegion } from '@shared/level/geometry'
import type { Level, Point } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { useCanvas } from './canvas-store'
import { onEdit } from '@renderer/project/document-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { SCALE, useViewport } from './viewport-store'

/** Natural logarithm of the zoom factor per scrolled pixel. */
const ZOOM_RATE = 0.01
/** Limit on the scroll distance of one wheel event when zooming. */
const MAX_ZOOM_DELTA_PIXELS = 22
const WHEEL_LINE_PIXELS = 32
/** A wheel event within this time of a trackpad event is also treated as a trackpad event. */
const TRACKPAD_TIMEOUT_MS = 200
/** Chromium's `wheelDeltaY` for one mouse wheel notch. */
const WHEEL_NOTCH_DELTA = 120
/** Margin outside the level's edge in the initial view. */
const INITIAL_MARGIN_CELLS = 1.5

export const ARROW_STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}

export function getScreenPoint({ clientX, clientY }: MouseEvent, element: HTMLElement): Point {
  const { left, top } = element.getBoundingClientRect()
  return { x: clientX - left, y: clientY - top }
}

/** Fits the whole `level` if that needs at least a third of the normal scale. Otherwise centres on its start. */
function setInitialView(level: Level): void {
  const viewport = useViewport()
  const bounds = getBoundsRegion(level)
  if (viewport.getFitScale(bounds) >= SCALE.normal / 3) return viewport.fitRegion(bounds, SCALE.normal * 1.5)
  const scale = clamp(viewport.getFitScale({ ...bounds, width: 1 }), SCALE.normal / 2, SCALE.normal * 0.75)
  const start = level.entities.find(({ kind }) => kind === 'start') ?? bounds
  const getAxisCentre = (position: number, cellCount: number, pixels: number) => {
    const halfExtent = pixels / scale / 2 - INITIAL_MARGIN_CELLS
    return cellCount < 2 * (halfExtent + INITIAL_MARGIN_CELLS)
      ? cellCount / 2
      : clamp(position, halfExtent, cellCount - halfExtent)
  }
  const centre = {
    x: getAxisCentre(start.x, level.width, viewport.width),
    y: getAxisCentre(start.y, level.height, viewport.height),
  }
  viewport.centreOn(centre, scale)
}

/** Only a trackpad scrolls horizontally, or by a `wheelDeltaY` that is not a multiple of one notch. */
function isTrackpadEvent({ deltaX, deltaY, wheelDeltaY = 0 }: WheelEvent & { wheelDeltaY?: number }): boolean {
  return deltaX !== 0 || (wheelDeltaY === -3 * deltaY && wheelDeltaY % WHEEL_NOTCH_DELTA !== 0)
}

const viewsByDocument = new WeakMap<LevelDocument, { centre: Point; scale: number }>()

/** Syncs the viewport size with `element`, stores a view per document, and pans or zooms on wheel events. */
export function useNavigation(element: Readonly<Ref<HTMLElement | null>>): void {
  const canvas = useCanvas()
  const viewport = useViewport()
  const settings = useSettings()
  const { width, height } = useElementBounding(element)
  watchEffect(() => Object.assign(viewport, { width: Math.floor(width.value), height: Math.floor(height.value) }))

  watch(
    () => (viewport.width > 0 && viewport.height > 0 ? canvas.document : null),
    (document, previousDocument) => {
      if (previousDocument) viewsByDocument.set(previousDocument, { centre: viewport.centre, scale: viewport.scale })
      const view = document && viewsByDocument.get(document)
      if (view) viewport.centreOn(view.centre, view.scale)
      else if (document) setInitialView(document.level)
    },
    { immediate: true },
  )

  // A splice at position 0 moves the level origin. Pan by the same amount to keep the content stationary.
  onEdit(({ splices = [] }) => {
    for (const { axis, count } of splices.filter(({ position }) => position === 0))
      viewport.centreOn({ ...viewport.centre, [axis]: viewport.centre[axis] + count })
  })

  let trackpadDeadline = 0
  function onWheel(event: WheelEvent): void {
    event.preventDefault()
    const pixelsPerDelta = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS
    const [dx, dy] = [event.deltaX * pixelsPerDelta, event.deltaY * pixelsPerDelta]
    // A pinch gesture is reported as a wheel event with `ctrlKey` set.
    if (isTrackpadEvent(event) || event.timeStamp < trackpadDeadline)
      trackpadDeadline = event.timeStamp + TRACKPAD_TIMEOUT_MS
    const shouldWheelZoom = settings.keymap === 'ldtk' && !event.shiftKey && event.timeStamp >= trackpadDeadline
    if (event.ctrlKey || event.metaKey || shouldWheelZoom) {
      const pixels = clamp(-dy, -MAX_ZOOM_DELTA_PIXELS, MAX_ZOOM_DELTA_PIXELS)
      viewport.zoomTo(viewport.scale * Math.exp(pixels * ZOOM_RATE), getScreenPoint(event, element.value!))
    } else if (event.shiftKey && dx === 0) viewport.panBy(dy, 0)
    else viewport.panBy(dx, dy)
  }
  useEventListener(element, 'wheel', onWheel, { passive: false })
}
