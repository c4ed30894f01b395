import { computedAsync } from '@vueuse/core'
import { computed } from 'vue'
import { simulateLocalJumpArcs } from '@shared/analysis/diagnosis/local-reach'
import { getPointAt } from '@shared/analysis/diagnosis/feet-paths'
import { findFootholdNear } from '@shared/analysis/diagnosis/verdict-lookup'
import { CELL_KINDS, FLOOR } from '@shared/level/cells'
import { hasAbilities } from '@shared/level/entities'
import { getCellRegion } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { useViewport } from '@renderer/canvas/viewport-store'
import { drawDot, tracePath } from '../overlay/paths'
import { getOverlayColours, strokeWithHalo } from '../overlay/style'
import { runJob, startJob, type CancelJob } from '@renderer/analysis-worker/client'
import { useAnalysis } from '../analysis-store'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { getAccentColour } from '@renderer/canvas/draw'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'
import { requestRedraw } from '@renderer/canvas/redraw'
import { toDevicePixels, setDevicePixelUnits } from '@renderer/canvas/device-pixels'
import type { Gesture } from '@renderer/canvas/tool'

/** CSS pixels per cell below which this painter draws nothing. */
const MIN_SCALE = 5
const REQUERY_DISTANCE_CELLS = 5
const DASH_PATTERNS = { standing: [4, 4], running: [], boosted: [0.1, 5], wall: [9, 5, 0.1, 5] }

const hoveredFoothold = computed(() => {
  // A pan changes the hovered cell on every frame, and the arcs cost several milliseconds among many shapes.
  if (useViewport().isMoving) return null
  const { hoveredCell } = useCanvas()
  const { viewModel } = useAnalysis()
  return viewModel && hoveredCell && findFootholdNear(viewModel.report, hoveredCell)
})

/** Null in a level without abilities. Only the worker has the proofs that tell which of them the player arrives with. */
const hoveredProfile = computedAsync(
  () => {
    const { level } = useCanvas()
    const foothold = hoveredFoothold.value
    if (!level || !foothold || !hasAbilities(level)) return null
    return runJob('getProfileAt', { x: foothold.x, y: foothold.y })
  },
  null,
  { lazy: true },
)

const jumpArcs = computed(() => {
  const { level } = useCanvas()
  const foothold = hoveredFoothold.value
  if (!level || !foothold) return []
  return simulateLocalJumpArcs(level, hoveredProfile.value ?? useProfiles().activeProfile, foothold)
})

function isPlacingPlatform(): boolean {
  const { tool, layer, cells } = useToolbox()
  const isPaintingFloor = () => !layer && cells.values.some((value) => CELL_KINDS[value]?.flags & FLOOR)
  return Boolean(tool.showsReach) && (!tool.isPaintTool || isPaintingFloor())
}

let landingQuery: { gesture: Gesture; focus: Point; cells: Point[]; cancel: CancelJob } | undefined

/** Returns the last response, and starts a new job once the pointer has moved `REQUERY_DISTANCE_CELLS`. */
function getLandingCells(gesture: Gesture): Point[] {
  const { hoveredCell: focus, gestureRegion: platform } = useCanvas()
  if (!focus || !platform || !isPlacingPlatform() || !useAnalysis().viewModel) return []
  const previousQuery = landingQuery?.gesture === gesture ? landingQuery : undefined
  if (
    previousQuery &&
    Math.hypot(focus.x - previousQuery.focus.x, focus.y - previousQuery.focus.y) < REQUERY_DISTANCE_CELLS
  )
    return previousQuery.cells
  function onResponse(cells: Point[]): void {
    landingQuery &&= { ...landingQuery, cells }
    requestRedraw()
  }
  landingQuery?.cancel()
  const cancel = startJob('findLandingCells', { platform, focus }, { onResponse, onError: () => onResponse([]) })
  landingQuery = { gesture, focus, cells: previousQuery?.cells ?? [], cancel }
  return landingQuery.cells
}

function drawJumpArcs(frame: PaintFrame): void {
  const { context, isDark } = frame
  const { path, unreachable } = getOverlayColours(isDark)
  // Arcs are translucent unless the inspect tool is active.
  context.globalAlpha = useToolbox().tool.id === 'inspect' ? 1 : 0.45
  for (const arc of jumpArcs.value) {
    const colour = arc.style === 'standing' ? path : getAccentColour(isDark)
    context.beginPath()
    tracePath(frame, arc)
    strokeWithHalo(frame, colour, arc.style === 'standing' ? 1.25 : 2, DASH_PATTERNS[arc.style])
    drawDot(frame, getPointAt(arc), arc.outcome === 'dead' ? unreachable : colour)
  }
}

/**
 * Draws the jump arcs from the hovered foothold or, during a gesture, the cells where a platform would be reachable.
 */
export default definePainter({
  layer: 'tools',
  order: 10,
  isActive() {
    const { showOverlay, showArcs } = useAnalysis()
    return showOverlay && showArcs && useCanvas().pointer !== null && usePlaytest().mode === 'off'
  },
  paint(frame) {
    const { context, isDark, scale, density } = frame
    if (scale < MIN_SCALE) return
    const { gesture } = useCanvas()
    if (!gesture) return drawJumpArcs(frame)
    context.fillStyle = `${getOverlayColours(isDark).reachable}2e`
    setDevicePixelUnits(frame)
    for (const cell of getLandingCells(gesture)) context.fillRect(...toDevicePixels(getCellRegion(cell), density))
  },
})
