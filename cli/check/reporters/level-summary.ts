import type { Severity } from '@shared/analysis/diagnosis/problem'
import type { Region } from '@shared/level/level'

/** A problem, or the cause of a refusal, with its position in a source file. */
export interface Annotation {
  severity: Severity
  text: string
  file: string
  /** One-based. */
  line?: number
  /** In the cells of the level's overlay. */
  region?: Region
}

export interface OverlayImage {
  pngBytes: Uint8Array
  columnCount: number
  rowCount: number
}

/** What the reporters and the HTML report show of one level. It is cloned between threads. */
export interface LevelSummary {
  outcome: 'passed' | 'failed' | 'skipped' | 'refused'
  path: string
  /** The level's name, if its file contains several. */
  levelName?: string
  /** The profile's id and its running jump. Set only with `--report`. */
  playerText?: string
  verdictRows: [label: string, text: string][]
  annotations: Annotation[]
  /** Set only with `--report`. */
  overlay?: OverlayImage
}

export const getSummaryTitle = ({ path, levelName }: LevelSummary): string =>
  levelName ? `${path}, ${levelName}` : path

export const formatAnnotationSource = ({ file, line }: Annotation): string => (line ? `${file}:${line}` : file)

export const countOutcome = (summaries: readonly LevelSummary[], outcome: LevelSummary['outcome']): number =>
  summaries.filter((summary) => summary.outcome === outcome).length

/** The summary of a file that was not analysed, because of `annotation`. */
export function createUncheckedSummary(
  outcome: 'skipped' | 'refused',
  { path, additionalLevel }: { path: string; additionalLevel?: string },
  annotation: Omit<Annotation, 'severity'>,
): LevelSummary {
  const severity = outcome === 'skipped' ? 'note' : 'error'
  return { outcome, path, levelName: additionalLevel, verdictRows: [], annotations: [{ ...annotation, severity }] }
}
