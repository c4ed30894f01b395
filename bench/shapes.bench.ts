import { Analysis } from '@shared/analysis/analysis'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { Cell, CELL_KINDS } from '@shared/level/cells'
import type { Level } from '@shared/level/level'
import { moveShape, type Shape, type ShapeRole } from '@shared/level/shapes'
import { createWorld } from '@shared/mechanics'
import { findPreset } from '@shared/physics/presets'
import { Simulation } from '@shared/physics/simulation'
import { runToCompletion } from '@shared/slices'
import { getPercentile, measureCliTime, Workspace, type Benchmark } from './support'
import { addRamps, createCourseLevel, EDIT_RADIUS, STOREY_HEIGHT } from './support/levels'

const SHAPE_COUNT = 5000
const GROUND_DEPTH = 6
const EDIT_COUNT = 30
const PROFILE_IDS = ['asymmetric', 'classic', 'recovered', 'modern', 'climber']
const ROLES: readonly string[] = ['solid', 'oneWay', 'hazard']

const countTerrainCells = ({ cells }: Level) => cells.filter((value) => ROLES.includes(CELL_KINDS[value].id)).length

/** A course whose ground is GROUND_DEPTH cells deep. */
function createDeepCourse(width: number): Level {
  const course = createCourseLevel(width, STOREY_HEIGHT)
  const height = STOREY_HEIGHT + GROUND_DEPTH - 1
  const cells = new Uint8Array(width * height)
  cells.set(course.cells)
  for (let y = STOREY_HEIGHT; y < height; y++) cells.set(course.cells.subarray(-width), y * width)
  return { ...course, height, cells }
}

/** Replaces each cell of terrain with a rectangle, off the grid on both axes. */
function convertToShapes(level: Level): Level {
  const shapes: Shape[] = []
  const cells = level.cells.map((value, index) => {
    const role = CELL_KINDS[value].id
    if (!ROLES.includes(role)) return value
    const [x, y] = [index % level.width, Math.floor(index / level.width)]
    shapes.push({ role: role as ShapeRole, x: x + 0.3, y: y + 0.2, width: 1, height: 1 })
    return Cell.empty
  })
  return { ...level, cells, shapes }
}

/** The median time from an edit near `x` until the verdicts around it are in, with the copy that a worker gets. */
function measureEdits(level: Level, x: number, applyEdit: (index: number) => void): number {
  const createSimulation = () => new Simulation(createWorld(structuredClone(level)), findPreset('modern')!)
  const analysis = new Analysis(createSimulation())
  const region = { x: x - EDIT_RADIUS, y: 0, width: 2 * EDIT_RADIUS, height: level.height }
  const times: number[] = []
  for (let index = 0; index < EDIT_COUNT; index++) {
    runToCompletion(analysis.runUntilSettled())
    applyEdit(index)
    const startTime = performance.now()
    analysis.update(createSimulation())
    for (const run = analysis.runUntilSettled(); analysis.isPendingIn(region) && !run.next().done;);
    times.push(performance.now() - startTime)
  }
  return getPercentile(times, 0.5)
}

function compareEdits(): { strokeMs: number; handleMs: number } {
  const [x, y] = [100, 5]
  const painted = createCourseLevel(200, STOREY_HEIGHT)
  const strokeMs = measureEdits(painted, x, (index) => {
    painted.cells.fill(index % 2 === 0 ? Cell.solid : Cell.empty, y * 200 + x, y * 200 + x + 2)
  })
  const dragged = createCourseLevel(200, STOREY_HEIGHT)
  dragged.shapes = [{ role: 'solid', x, y: y + 0.3, width: 2, height: 0.6 }]
  const handleMs = measureEdits(dragged, x, (index) => {
    dragged.shapes = [moveShape(dragged.shapes[0], index % 2 === 0 ? 0.4 : -0.3, 0.01)]
  })
  return { strokeMs, handleMs }
}

/** Times `check` on one terrain as cells, as rectangles and with ramps, and an edit of a shape against one of cells. */
export default (async (report) => {
  let level = createDeepCourse(500)
  while (countTerrainCells(level) < SHAPE_COUNT) level = createDeepCourse(level.width + 100)
  const workspace = new Workspace()
  const measureCheck = (variant: Level, profile: string) => {
    workspace.writeFile('terrain.level.json', formatLevelFile({ ...variant, profile }))
    return measureCliTime(['check', `${workspace.projectDirectory}/terrain.level.json`], 3)
  }
  for (const profile of PROFILE_IDS) {
    const cellsMs = await measureCheck(level, profile)
    for (const [form, variant] of [
      ['rectangles', convertToShapes(level)],
      ['ramps', addRamps(level)],
    ] as const) {
      const name = `check with ${variant.shapes.length} ${form} ÷ cells, ${profile}`
      const note = `cells: ${cellsMs.toFixed(0)} ms`
      report({ name, value: (await measureCheck(variant, profile)) / cellsMs, unit: '×', maxValue: 3, note })
    }
  }
  workspace.remove()

  const { strokeMs, handleMs } = compareEdits()
  const note = `${handleMs.toFixed(1)} and ${strokeMs.toFixed(1)} ms`
  report({ name: 'verdicts after a dragged shape ÷ after a stroke', value: handleMs / strokeMs, unit: '×', note })
}) satisfies Benchmark
