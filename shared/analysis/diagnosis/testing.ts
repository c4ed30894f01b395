import { parseTextLevel } from '../../formats/text/text-level'
import type { Level, Point } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { findPreset } from '../../physics/presets'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { createSettledAnalysis } from '../testing/analyse'
import { replayRoute } from './feet-paths'
import type { Findings } from './problems'

/** Parses `rows` below five empty rows. */
export const createTestLevel = (...rows: string[]): Level => parseTextLevel([...Array(5).fill('.'), ...rows].join('\n'))

export const addShapes = (level: Level, ...shapes: Shape[]): Level => ({
  ...level,
  shapes: [...level.shapes, ...shapes],
})

export function analyseTestLevel(level: Level, profile: string | Profile = 'asymmetric'): Findings & { level: Level } {
  const simulation = new Simulation(createWorld(level), typeof profile === 'string' ? findPreset(profile)! : profile)
  const analysis = createSettledAnalysis(simulation)
  const report = analysis.getReport()
  return {
    level,
    simulation,
    report,
    route: report.goal && replayRoute(simulation, report.goal),
    smallestWindowTicks: 1,
    getTrapInputs: (cell) => analysis.getTrapInputs(cell),
  }
}

/** The same geometry with `cellsPerTile` cells across each tile. Entities move to the bottom middle of their tile. */
export function subdivideLevel(level: Level, cellsPerTile: number): Level {
  const width = level.width * cellsPerTile
  const height = level.height * cellsPerTile
  const cells = Uint8Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, index / width].map((coordinate) => Math.floor(coordinate / cellsPerTile))
    return level.cells[y * level.width + x]
  })
  const entities = level.entities.map((entity) => ({
    ...entity,
    x: entity.x * cellsPerTile + Math.floor(cellsPerTile / 2),
    y: (entity.y + 1) * cellsPerTile - 1,
  }))
  return { ...level, width, height, cells, cellsPerTile, entities }
}

export function applyChanges(level: Level, changes: (Point & { value: number })[]): Level {
  const cells = level.cells.slice()
  for (const { x, y, value } of changes) cells[y * level.width + x] = value
  return { ...level, cells }
}
