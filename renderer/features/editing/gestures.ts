import { extendLayerToLevel } from '@shared/editing/art'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from './toolbox-store'
import type { Tool, ToolEvent } from '@renderer/canvas/tool'

/** The event that began the current gesture. Edits go to its `document`, even if the active tab has changed. */
let pressEvent: ToolEvent | null = null

function clearGesture(): void {
  pressEvent = null
  Object.assign(useCanvas(), { gesture: null, gestureRegion: null })
}

/** Rolls back all edits of the current gesture. */
export function cancelGesture(): void {
  const { gesture } = useCanvas()
  pressEvent?.document.rollbackGesture()
  clearGesture()
  gesture?.onCancel?.()
}

/** Runs `action`. If it throws, cancels the gesture and rethrows. */
function runWithRollback(action: () => void): void {
  try {
    action()
  } catch (error) {
    cancelGesture()
    throw error
  }
}

export function beginGesture(tool: Tool, event: ToolEvent): void {
  const canvas = useCanvas()
  pressEvent = event
  event.document.beginGesture(tool.label)
  runWithRollback(() => {
    const { layer } = useToolbox()
    if (tool.isPaintTool && layer?.kind === 'tiles') extendLayerToLevel(event.document, layer)
    canvas.gesture = tool.onPress(event) ?? null
    canvas.gestureRegion = canvas.gesture?.region ?? null
    if (!canvas.gesture) releaseGesture(event)
  })
}

export function moveGesture(event: ToolEvent): void {
  const canvas = useCanvas()
  if (!canvas.gesture) return
  // An undo or a reload has closed the document's gesture.
  if (!event.document.hasOpenGesture) return cancelGesture()
  runWithRollback(() => canvas.gesture?.onMove?.(event))
  canvas.gestureRegion = canvas.gesture?.region ?? null
}

export function releaseGesture(event: ToolEvent): void {
  const { gesture } = useCanvas()
  if (!pressEvent) return
  runWithRollback(() => gesture?.onRelease?.(event))
  pressEvent.document.commitGesture(gesture?.label)
  clearGesture()
}
