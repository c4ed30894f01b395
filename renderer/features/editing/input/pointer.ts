import { useEventListener, useRafFn } from '@vueuse/core'
import { computed, ref, watch, type ComputedRef, type Ref } from 'vue'
import { InputError } from '@shared/errors'
import type { Point } from '@shared/level/level'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '../toolbox-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { cancelGesture, moveGesture, beginGesture, releaseGesture } from '../gestures'
import { resolveTool } from './mouse-bindings'
import { getScreenPoint } from '@renderer/canvas/navigation'
import type { ToolEvent } from '@renderer/canvas/tool'

/** Fraction of the pointer's distance outside the canvas by which the view scrolls per millisecond. */
const AUTO_SCROLL_RATE = 0.006
/** Limit on the frame duration used for auto-scroll. */
const MAX_AUTO_SCROLL_FRAME_MS = 50
const MouseButton = { left: 0, middle: 1, right: 2 }

/** Converts pointer events on `element` into tool gestures and panning. Returns the CSS cursor. */
export function usePointer(element: Readonly<Ref<HTMLElement | null>>): ComputedRef<string> {
  const canvas = useCanvas()
  const viewport = useViewport()
  const toolbox = useToolbox()
  const isSpaceHeld = ref(false)
  const isPanning = ref(false)
  let screenPoint: Point | null = null
  let modifiers = { shiftKey: false, altKey: false, commandKey: false }

  /** Recomputes the pointer's level position. Called when the pointer or the viewport moves. */
  function updatePointer(): ToolEvent | null {
    const { document } = canvas
    if (!screenPoint || !document) {
      canvas.pointer = null
      return null
    }
    const point = viewport.toLevel(screenPoint)
    const event = { document, point, cell: { x: Math.floor(point.x), y: Math.floor(point.y) }, ...modifiers }
    canvas.pointer = event
    moveGesture(event)
    return event
  }

  function readModifiers({ shiftKey, altKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    modifiers = { shiftKey, altKey, commandKey: ctrlKey || metaKey }
  }

  function trackPointer(event: PointerEvent): ToolEvent | null {
    const previousPoint = screenPoint
    screenPoint = getScreenPoint(event, element.value!)
    readModifiers(event)
    if (isPanning.value && previousPoint)
      viewport.panBy(previousPoint.x - screenPoint.x, previousPoint.y - screenPoint.y)
    return updatePointer()
  }

  function onPointerDown(event: PointerEvent): void {
    element.value?.focus({ preventScroll: true })
    element.value?.setPointerCapture(event.pointerId)
    const toolEvent = trackPointer(event)
    if (!toolEvent || canvas.gesture) return
    if (event.button === MouseButton.middle || isSpaceHeld.value) {
      event.preventDefault()
      isPanning.value = true
    } else if (event.button <= MouseButton.right) {
      const tool = resolveTool(toolbox.tool, toolEvent, event.button === MouseButton.right ? 'right' : 'left')
      if (tool) beginGesture(tool, toolEvent)
    }
  }

  function onPointerMove(event: PointerEvent): void {
    // Coalesced events supply the positions between frames, so that a fast stroke stays smooth.
    const coalescedEvents = canvas.gesture && toolbox.tool.isPaintTool ? event.getCoalescedEvents().slice(0, -1) : []
    for (const sample of [...coalescedEvents, event]) trackPointer(sample)
  }

  function onPointerUp(event: PointerEvent): void {
    const toolEvent = trackPointer(event)
    isPanning.value = false
    if (toolEvent) releaseGesture(toolEvent)
  }

  function onPointerLeave(): void {
    screenPoint = null
    updatePointer()
  }

  function onKey(event: KeyboardEvent): void {
    if (['Shift', 'Alt', 'Control', 'Meta'].includes(event.key)) {
      readModifiers(event)
      updatePointer()
    }
    if (event.code !== 'Space') return
    // A play-test consumes Space for jumping. A focused control receives it unless the pointer is over the canvas.
    const target = event.target as Element
    const isSpaceAvailable = screenPoint
      ? !target.closest('input, textarea, [role=dialog]')
      : target.matches('body, .level-canvas')
    isSpaceHeld.value = event.type === 'keydown' && !event.defaultPrevented && isSpaceAvailable
    if (isSpaceHeld.value) element.value?.focus({ preventScroll: true })
  }

  /** Scrolls the view while a drag is outside the canvas. `delta` is the frame duration in milliseconds. */
  function applyAutoScroll({ delta }: { delta: number }): void {
    if (!screenPoint) return
    const getScrollDistance = (position: number, size: number) =>
      (Math.min(position, 0) + Math.max(position - size, 0)) *
      Math.min(delta, MAX_AUTO_SCROLL_FRAME_MS) *
      AUTO_SCROLL_RATE
    viewport.panBy(getScrollDistance(screenPoint.x, viewport.width), getScrollDistance(screenPoint.y, viewport.height))
  }
  const { pause, resume } = useRafFn(applyAutoScroll, { immediate: false })
  watch(
    () => canvas.gesture,
    (gesture) => (gesture ? resume() : pause()),
  )

  function releasePointer(): void {
    isSpaceHeld.value = isPanning.value = false
    if (canvas.pointer) releaseGesture(canvas.pointer)
  }

  const withErrorReporting = (listener: (event: PointerEvent) => void) => (event: PointerEvent) => {
    try {
      listener(event)
    } catch (error) {
      if (error instanceof InputError) showToast(error.message, { kind: 'warning' })
      else reportError(error)
    }
  }
  useEventListener(element, 'pointerdown', withErrorReporting(onPointerDown))
  useEventListener(element, 'pointermove', withErrorReporting(onPointerMove))
  useEventListener(element, 'pointerup', withErrorReporting(onPointerUp))
  useEventListener(element, 'pointerleave', onPointerLeave)
  useEventListener(element, 'pointercancel', releasePointer)
  useEventListener(window, 'blur', releasePointer)
  useEventListener(window, ['keydown', 'keyup'], onKey)
  watch(() => canvas.document, cancelGesture, { flush: 'sync' })
  watch(() => [viewport.visible, canvas.document], updatePointer)

  return computed(() => {
    if (isPanning.value) return 'grabbing'
    if (isSpaceHeld.value) return 'grab'
    const { pointer } = canvas
    const { cursor = 'crosshair' } = toolbox.tool
    if (typeof cursor === 'string') return cursor
    return pointer ? cursor(pointer) : 'default'
  })
}
