import type { AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { Level } from '@shared/level/level'

/** Fields that affect the problems of a level, but not its physics. */
export const PROBLEM_FIELDS: readonly (keyof Level)[] = ['marks', 'runs']

export function pickAnalysedFields(level: Level): AnalysisInput['level'] {
  const { width, height, cells, cellSize, cellsPerTile, edges, settings, entities, shapes, unmodelled, marks, runs } =
    level
  const terrain = { width, height, cells, cellSize, cellsPerTile, edges, settings, entities, shapes, unmodelled }
  return { ...terrain, marks, runs, isImported: level.isImported }
}
