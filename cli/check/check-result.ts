import type { AllCoinsVerdict } from '@shared/analysis/all-coins'
import type { Analysis } from '@shared/analysis/analysis'
import type { Problem } from '@shared/analysis/diagnosis/problem'
import type { Findings } from '@shared/analysis/diagnosis/problems'
import type { Room } from '@shared/level/rooms'

/** An analysed level: the input of the text and JSON reports. */
export interface CheckedLevel extends Findings {
  path: string
  /** The level's name, if its file contains several. */
  levelName?: string
  /** Set if the level is composed of several. */
  rooms?: Room[]
  analysis: Analysis
  /** Undefined without `--all-coins`, and null without a goal. */
  allCoins?: AllCoinsVerdict | null
  problems: Problem[]
}
