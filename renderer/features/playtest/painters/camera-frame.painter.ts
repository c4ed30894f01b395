import { expandRegion } from '@shared/level/geometry'
import { convertTilesToCells } from '@shared/level/tile-units'
import { getCameraFrame } from '@shared/playtest/camera'
import { getCameraTarget } from '../render-state'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '../playtest-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import { definePainter } from '@renderer/canvas/painter'

export default definePainter({
  layer: 'play',
  order: 30,
  isActive: () => usePlaytest().showCameraFrame,
  paint(frame) {
    const { context, level, visibleRegion } = frame
    const { session, cameraFrameSize } = usePlaytest()
    const target = session ? getCameraTarget(session) : (useCanvas().pointer?.point ?? useViewport().centre)
    const width = convertTilesToCells(cameraFrameSize.width, level)
    const height = convertTilesToCells(cameraFrameSize.height, level)
    const cameraRegion = getCameraFrame(target, { width, height }, level)
    const paddedView = expandRegion(visibleRegion, 1)
    context.rect(paddedView.x, paddedView.y, paddedView.width, paddedView.height)
    context.rect(cameraRegion.x, cameraRegion.y, cameraRegion.width, cameraRegion.height)
    context.fillStyle = session ? '#0a0d1899' : '#0a0d1840'
    context.fill('evenodd')
    drawOutline(frame, cameraRegion)
    drawLabel(frame, `Camera ${cameraFrameSize.width} × ${cameraFrameSize.height}`, cameraRegion, {
      anchor: { x: -0.04, y: -0.25 },
    })
  },
})
