import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { addShapes } from '@shared/editing/shape-edits'
import type { Vertex } from '@shared/level/polygon'
import type { Shape, ShapeRole } from '@shared/level/shapes'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import { useSelection } from './selection-store'
import { SHAPE_PRESETS, type ShapePreset } from './shape-presets'
import { useToolbox } from './toolbox-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'

export type SnapMode = 'grid' | 'half' | 'pixel'

/** The options and the unfinished polygon of the shape tools. */
export const useShapeTool = defineStore('shapeTool', () => {
  const canvas = useCanvas()
  const toolbox = useToolbox()
  const playtest = usePlaytest()
  const role = ref<ShapeRole>('solid')
  const preset = shallowRef(SHAPE_PRESETS[0])
  const snapMode = usePersistedSetting<SnapMode>('shapes.snap', 'half')
  /** In cells. */
  const snapStep = computed(() => ({ grid: 1, half: 0.5, pixel: 1 / (canvas.cellPixels || 1) })[snapMode.value] ?? 1)
  const draftVertices = shallowRef<Vertex[]>([])

  function selectPreset(nextPreset: ShapePreset): void {
    preset.value = nextPreset
    toolbox.selectTool('preset')
  }

  /** Adds the unfinished polygon to the level. Two vertices make a line. */
  function finishPolygon(): void {
    const shape: Shape = { role: role.value, points: draftVertices.value }
    draftVertices.value = []
    if (shape.points.length < 2) return
    canvas.editDocument((document) => addShapes(document, [shape], 'Draw polygon'))
    useSelection().inspectShape(shape)
  }

  watch([() => canvas.document, () => toolbox.tool, () => playtest.mode], () => (draftVertices.value = []))

  return { role, preset, snapMode, snapStep, draftVertices, selectPreset, finishPolygon }
})
