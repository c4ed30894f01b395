import { Analysis } from '@shared/analysis/analysis'
import { listFootholds } from '@shared/analysis/testing/analyse'
import type { Level } from '@shared/level/level'
import { createWorld } from '@shared/mechanics'
import { findPreset } from '@shared/physics/presets'
import { Simulation } from '@shared/physics/simulation'

/** Analyses `level`. `usefulMs` is the time until 90% of the finally decided footholds have their verdict. */
export function measureAnalysis(level: Level, profile: string, { tracksProgress = false } = {}) {
  let startTime = performance.now()
  const analysis = new Analysis(new Simulation(createWorld(level), findPreset(profile)!))
  const getDecidedShare = () => {
    const footholds = listFootholds(analysis.getReport())
    return footholds.filter(({ status }) => status !== 'unknown').length / footholds.length
  }
  const progress: { ms: number; share: number }[] = []
  for (const run = analysis.runUntilSettled(); !run.next().done;) {
    if (!tracksProgress) continue
    const pauseTime = performance.now()
    progress.push({ ms: pauseTime - startTime, share: getDecidedShare() })
    // Exclude the time spent counting from the measurement.
    startTime += performance.now() - pauseTime
  }
  const settledMs = performance.now() - startTime
  const finalDecidedShare = getDecidedShare()
  const usefulMs = progress.find(({ share }) => share >= 0.9 * finalDecidedShare)?.ms ?? settledMs
  return { analysis, settledMs, usefulMs, decidedShare: finalDecidedShare }
}
