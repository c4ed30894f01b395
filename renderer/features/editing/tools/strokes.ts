import {
  getCellRegion,
  getRegionBetween,
  isSamePoint,
  getRowSpans,
  uniteRegions,
  type RowSpan,
} from '@shared/level/geometry'
import { toCellCoordinates } from '@shared/editing/grid'
import { sweepBox } from '@shared/editing/shapes'
import type { Point, Region } from '@shared/level/level'
import { useToolbox } from '../toolbox-store'
import type { Brush } from './brush'
import { drawSizeLabel } from './previews'
import type { Gesture, ToolEvent } from '@renderer/canvas/tool'

/** A shape whose bounds contain more grid positions than this is painted on release instead of on each move. */
const MAX_LIVE_PAINT_TILES = 20_000

/** Paints along the pointer's path. If `from` is given, starts with a line from it to `point`. */
export function createFreehandGesture(brush: Brush, { point }: ToolEvent, from?: Point | null): Gesture {
  let previousFootprint = brush.getFootprint(from ?? point)
  const anchor = previousFootprint
  const gesture: Gesture = {
    label: brush.isErasing ? 'Erase' : 'Paint',
    onMove(event) {
      if (!isSamePoint(brush.getFootprint(event.point), previousFootprint)) extendStroke(event.point)
    },
    paint: (frame) => brush.drawGridOutline(frame, previousFootprint),
  }
  function extendStroke(to: Point): void {
    const next = brush.getFootprint(to)
    brush.document.transact('Paint', () => brush.paintSpans(sweepBox(previousFootprint, next, next), anchor))
    gesture.region = uniteRegions(
      gesture.region ?? toCellCoordinates(brush.grid, previousFootprint),
      toCellCoordinates(brush.grid, next),
    )
    previousFootprint = next
    useToolbox().lastStrokeEnd = to
  }
  extendStroke(point)
  return gesture
}

interface BrushShape {
  bounds: Region
  getSpans(): RowSpan[]
}

/** Paints the shape returned by `getShape`, replacing the previous one whenever its bounds change. */
function createShapeGesture(
  brush: Brush,
  pressEvent: ToolEvent,
  label: string,
  getShape: (event: ToolEvent) => BrushShape,
): Gesture {
  let shape = getShape(pressEvent)
  const anchor = shape.bounds
  const isLive = () => shape.bounds.width * shape.bounds.height <= MAX_LIVE_PAINT_TILES
  const paintShape = () => brush.paintSpans(shape.getSpans(), anchor)
  const gesture: Gesture = {
    label,
    onMove(event) {
      const next = getShape(event)
      if (JSON.stringify(next.bounds) === JSON.stringify(shape.bounds)) return
      shape = next
      updateShape()
    },
    onRelease(event) {
      if (!isLive()) brush.document.reviseGesture(paintShape)
      useToolbox().lastStrokeEnd = event.point
    },
    paint(frame) {
      brush.drawGridOutline(frame, shape.bounds)
      drawSizeLabel(
        frame,
        toCellCoordinates(brush.grid, shape.bounds),
        shape.bounds,
        brush.tileLayer ? {} : frame.level,
      )
    },
  }
  function updateShape(): void {
    gesture.region = toCellCoordinates(brush.grid, shape.bounds)
    brush.document.reviseGesture(() => isLive() && paintShape())
  }
  updateShape()
  return gesture
}

export function createRectangleGesture(brush: Brush, pressEvent: ToolEvent): Gesture {
  const corner = brush.getGridPosition(pressEvent.point)
  return createShapeGesture(brush, pressEvent, 'Rectangle', ({ point }) => {
    const bounds = getRegionBetween(corner, brush.getGridPosition(point))
    return { bounds, getSpans: () => getRowSpans(bounds) }
  })
}

export function createLineGesture(brush: Brush, pressEvent: ToolEvent): Gesture {
  const from = brush.getFootprint(pressEvent.point)
  return createShapeGesture(brush, pressEvent, 'Line', ({ point }) => {
    const to = brush.getFootprint(point)
    return { bounds: uniteRegions(from, to), getSpans: () => sweepBox(from, to, from) }
  })
}

export function createFillGesture(brush: Brush, { point }: ToolEvent): Gesture {
  const from = brush.getGridPosition(point)
  brush.document.transact('Fill', () => brush.paintSpans(brush.getFillSpans(from), from))
  return { label: 'Fill' }
}

/** A click fills, and a drag draws a rectangle. */
export function createFillOrRectangleGesture(brush: Brush, pressEvent: ToolEvent): Gesture {
  const corner = brush.getGridPosition(pressEvent.point)
  const gesture: Gesture = {
    label: 'Fill',
    onMove(event) {
      if (isSamePoint(brush.getGridPosition(event.point), corner)) return
      const rectangleGesture = createRectangleGesture(brush, pressEvent)
      const onMove = (next: ToolEvent) => {
        rectangleGesture.onMove?.(next)
        gesture.region = rectangleGesture.region
      }
      Object.assign(gesture, rectangleGesture, { onMove } satisfies Gesture)
      onMove(event)
    },
    onRelease: () => createFillGesture(brush, pressEvent),
    paint: (frame) => brush.drawGridOutline(frame, getCellRegion(corner)),
  }
  return gesture
}
