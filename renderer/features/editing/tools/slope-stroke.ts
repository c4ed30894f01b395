import { getSlopeRun, paintSlopeRun } from '@shared/editing/slope-run'
import { isSamePoint } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import type { Gesture, ToolEvent } from '@renderer/canvas/tool'
import type { Brush } from './brush'
import { drawSizeLabel } from './previews'
import { prepareShapeEdit } from './shape-drag'

/** Lays a run of slope cells from the pressed cell towards the pointer. Undefined unless `brush` paints a slope. */
export function createSlopeGesture(brush: Brush, pressEvent: ToolEvent): Gesture | undefined {
  if (!brush.isSlope) return undefined
  const { document, cell: from } = pressEvent
  let to = from
  const gesture: Gesture = {
    label: 'Slope',
    onMove: ({ cell }) => isSamePoint(cell, to) || paintRun(cell),
    paint(frame) {
      brush.drawGridOutline(frame, gesture.region!)
      drawSizeLabel(frame, gesture.region!)
    },
  }
  function paintRun(cell: Point): void {
    to = cell
    const run = getSlopeRun(brush.block.values[0], from, to)
    gesture.region = run.bounds
    document.reviseGesture(() => {
      prepareShapeEdit(pressEvent)
      paintSlopeRun(document, run)
    })
  }
  paintRun(from)
  return gesture
}
