import { listShapeHandles } from '@shared/editing/shape-handles'
import { expandRegion } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { definePainter } from '@renderer/canvas/painter'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useSelection } from '../selection-store'
import { drawHandle, drawShapeOutline } from '../tools/shape-outline'

export default definePainter({
  layer: 'tools',
  order: 45,
  isActive: () => useSelection().shape !== null && usePlaytest().mode === 'off',
  paint(frame) {
    const shape = useSelection().shape!
    const visibleRegion = expandRegion(frame.visibleRegion, 1)
    drawShapeOutline(frame, shape)
    for (const { position, kind } of listShapeHandles(shape, frame.pixelSize).reverse())
      if (containsPoint(visibleRegion, position.x, position.y)) drawHandle(frame, position, kind)
  },
})
