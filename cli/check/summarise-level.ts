import { formatCell } from '@shared/analysis/diagnosis/format'
import type { Problem } from '@shared/analysis/diagnosis/problem'
import { countProblems } from '@shared/analysis/diagnosis/problems'
import { localiseText } from '@shared/analysis/diagnosis/room-summaries'
import { renderOverlayPicture } from '@shared/analysis/presentation/overlay-picture'
import { measureJump } from '@shared/feel/jumps'
import { formatNumber } from '@shared/feel/number-format'
import type { Level } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import { encodePng } from '@shared/formats/common/encode-png'
import type { LoadedLevelFile } from '../files/load'
import type { Annotation, LevelSummary } from './reporters/level-summary'
import type { CheckedLevel } from './check-result'
import type { CheckOptions } from './job'
import { listVerdictRows } from './text-report'
import { createSourceLocator } from './reporters/source-locator'

/** A cell as `formatCell` writes it. */
const CELL_PATTERN = / -?\d+, -?\d+\b/

function formatTextWithCell({ text, region }: Problem): string {
  if (!region || CELL_PATTERN.test(text)) return text
  return `${text} (at ${formatCell({ x: Math.floor(region.x), y: Math.floor(region.y) })})`
}

function formatPlayer(profile: Profile, { cellSize, cellsPerTile = 1 }: Level): string {
  const { apexTiles, distanceTiles } = measureJump(profile, 'running', {
    cellSize: cellSize && cellSize * cellsPerTile,
  })
  return `jumps ${formatNumber(apexTiles, 2)} tiles high, ${formatNumber(distanceTiles, 2)} across (${profile.id})`
}

export async function summariseLevel(
  checkedLevel: CheckedLevel,
  loadedLevel: LoadedLevelFile,
  options: CheckOptions,
): Promise<LevelSummary> {
  const { path, levelName, simulation, problems, rooms = [] } = checkedLevel
  const { level } = loadedLevel
  const locateRegion = createSourceLocator(loadedLevel)
  const annotations: Annotation[] = []
  for (const problem of problems) {
    const { severity, region } = problem
    const source = region ? await locateRegion(region) : { file: path }
    annotations.push({ severity, text: localiseText(formatTextWithCell(problem), rooms), region, ...source })
  }
  const summary: LevelSummary = {
    outcome: countProblems(problems, 'error') ? 'failed' : 'passed',
    path,
    levelName,
    verdictRows: listVerdictRows(checkedLevel, options),
    annotations,
  }
  if (options.report) {
    summary.playerText = formatPlayer(simulation.profile, level)
    const pngBytes = encodePng(renderOverlayPicture(level, checkedLevel))
    summary.overlay = { pngBytes, columnCount: level.width, rowCount: level.height }
  }
  return summary
}
