import { Layer } from 'konva/lib/Layer'
import { Shape } from 'konva/lib/Shape'
import { Stage } from 'konva/lib/Stage'
import { Konva } from 'konva/lib/Global'
import { Util } from 'konva/lib/Util'
import { onScopeDispose, ReactiveEffect, watch, watchEffect } from 'vue'
import { roundRegionOutward } from '@shared/level/geometry'
import type { Level } from '@shared/level/level'
import { requestWorkerThrottle } from '@renderer/analysis-worker/client'
import { useCanvas } from './canvas-store'
import { useViewport } from './viewport-store'
import { LAYER_NAMES, type PaintFrame, type LayerName, type Painter } from './painter'
import { setDrawCallback, drawImmediately, requestRedraw } from './redraw'
import { getOnscreenContext } from './canvas-context'

function createPaintFrame(context: CanvasRenderingContext2D): PaintFrame | null {
  const { document, level, isDark } = useCanvas()
  const { scale, pixelRatio, visible } = useViewport()
  if (!document || !level) return null
  const density = scale * pixelRatio
  // Round the translation to whole device pixels, so that cached chunks are copied without resampling.
  context.setTransform(density, 0, 0, density, Math.round(-visible.x * density), Math.round(-visible.y * density))
  return {
    context,
    document,
    level,
    visibleRegion: roundRegionOutward(visible),
    scale,
    pixelSize: 1 / scale,
    density,
    isDark,
  }
}

const getPainterLayer = ({ layer }: Painter, level: Level): LayerName =>
  typeof layer === 'string' ? layer : layer(level)

function runPainters(context: CanvasRenderingContext2D, painters: readonly Painter[]): void {
  const frame = createPaintFrame(context)
  if (!frame) return
  const { level } = frame
  for (const name of LAYER_NAMES)
    for (const painter of painters) {
      if (getPainterLayer(painter, level) !== name || !(painter.isActive?.(level) ?? true)) continue
      context.save()
      context.beginPath()
      try {
        painter.paint(frame)
      } finally {
        context.restore()
      }
    }
}

/**
 * Mounts a viewport-sized stage in `container` for the lifetime of the calling component. It uses one canvas: a pan, a
 * stroke or a play-test redraws every layer in each frame, and each extra canvas would add a copy.
 */
export function mountStage(container: HTMLDivElement, painters: readonly Painter[]): void {
  Konva.autoDrawEnabled = false
  // The first `getContext` call on a canvas fixes its options, so make that call before Konva does.
  Util.createCanvasElement = () => getOnscreenContext(document.createElement('canvas'))!.canvas
  const viewport = useViewport()
  const stage = new Stage({ container, width: 1, height: 1 })
  // `container` handles pointer events. Konva's own handlers would force a layout on each move.
  stage.content.style.pointerEvents = 'none'
  const layer = new Layer({ listening: false })
  const sortedPainters = painters.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))
  const sceneFunc = ({ _context }: { _context: CanvasRenderingContext2D }) => runPainters(_context, sortedPainters)
  stage.add(layer.add(new Shape({ listening: false, perfectDrawEnabled: false, sceneFunc })))
  // Tracks the reactive state that the painters read.
  const drawEffect = new ReactiveEffect(() => void layer.drawScene())
  drawEffect.scheduler = requestRedraw
  setDrawCallback(() => drawEffect.run())
  watch(() => viewport.visible, requestWorkerThrottle)
  watchEffect(() => {
    const { width, height, pixelRatio } = viewport
    // Resizing clears the canvas. Redraw in the same task to avoid flicker.
    queueMicrotask(() => {
      layer.getCanvas().setPixelRatio(pixelRatio)
      stage.size({ width: Math.max(width, 1), height: Math.max(height, 1) })
      drawImmediately()
    })
  })
  onScopeDispose(() => {
    setDrawCallback(null)
    stage.destroy()
  })
}
