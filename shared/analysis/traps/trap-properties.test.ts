import { expect, test } from 'vitest'
import type { Level } from '../../level/level'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { playInputs } from '../../playtest/runs'
import { SeededRandom } from '../../testing/seeded-random'
import { findTrapProblems } from '../diagnosis/trap-problems'
import { createTestLevel, subdivideLevel } from '../diagnosis/testing'
import { isTrapped } from '../diagnosis/verdict-lookup'
import { getFootholdAt, type Report } from '../report/report'
import { createSettledAnalysis, listFootholds } from '../testing/analyse'
import { runRandomRollouts } from '../testing/random-play'

const PRESET_IDS = ['modern', 'asymmetric', 'moon', 'fall-multiplier', 'classic', 'recovered']
const PIT_COUNT = 2
const ROW_COUNT = 9

/** A floor with pits of random width and depth. `floorItems` are drawn for the cells on each pit's floor. */
function generatePitLevel(random: SeededRandom, floorItems: string): Level {
  const createColumn = (top: string) => top.padEnd(ROW_COUNT, '#')
  const columns = [createColumn('P'), createColumn('.')]
  for (let pit = 0; pit < PIT_COUNT; pit++) {
    const depth = 2 + random.nextInteger(ROW_COUNT - 3)
    for (let width = 1 + random.nextInteger(3); width > 0; width--)
      columns.push(createColumn('.'.repeat(depth) + random.pickItem(...floorItems)))
    columns.push(createColumn('.'), createColumn('.'))
  }
  columns.push(createColumn('G'))
  return createTestLevel(...Array.from({ length: ROW_COUNT }, (_, y) => columns.map((column) => column[y]).join('')))
}

function analyseWithPreset(level: Level, presetId: string) {
  return createSettledAnalysis(new Simulation(createWorld(level), findPreset(presetId)!), { skipWindows: true })
}

test('no win is found from the witness of any trap, and no death from one that is stuck', () => {
  const trapCounts = { stuck: 0, doomed: 0 }
  for (let seed = 1; seed <= 24; seed++) {
    const random = new SeededRandom(seed)
    const analysis = analyseWithPreset(generatePitLevel(random, '.....^*!~S'), PRESET_IDS[seed % PRESET_IDS.length])
    const { simulation } = analysis
    const report = analysis.getReport()
    for (const { trapCell, severity, text } of findTrapProblems(report, 1)) {
      if (severity !== 'error') continue
      const trap = text.includes('(stuck)') ? 'stuck' : 'doomed'
      const witness = playInputs(simulation, analysis.getTrapInputs(trapCell!)!)
      expect(witness.outcome, `seed ${seed}`).toBe('playing')
      const { reachedTargets, hasDied } = runRandomRollouts(simulation, random, 150, witness)
      expect(reachedTargets, `seed ${seed}`).not.toContainEqual({ kind: 'goal' })
      expect(hasDied && trap === 'stuck', `seed ${seed}`).toBe(false)
      trapCounts[trap]++
    }
  }
  expect(trapCounts.stuck).toBeGreaterThanOrEqual(8)
  expect(trapCounts.doomed).toBeGreaterThanOrEqual(3)
})

/** The decided verdicts among the cells of one tile's floor. A cell at a wall may have no room for the body. */
function getTileVerdict(report: Report, x: number, y: number, cellsPerTile: number): string {
  const cells = Array.from({ length: cellsPerTile }, (_, offset) =>
    getFootholdAt(report, x * cellsPerTile + offset, (y + 1) * cellsPerTile - 1)!,
  )
  const reachable = cells.find(isTrapped) ?? cells.find(({ status }) => status === 'reachable')
  if (reachable) return reachable.trap ?? 'safe'
  return cells.every(({ status }) => status === 'unreachable') ? 'unreachable' : 'unknown'
}

test.each([2, 4])('a verdict is the same at %i cells per tile', (cellsPerTile) => {
  const verdictPairs: string[][] = []
  for (let seed = 1; seed <= 24 / cellsPerTile; seed++) {
    const level = generatePitLevel(new SeededRandom(100 * cellsPerTile + seed), '....^')
    const presetId = PRESET_IDS[seed % PRESET_IDS.length]
    const coarse = analyseWithPreset(level, presetId).getReport()
    const fine = analyseWithPreset(subdivideLevel(level, cellsPerTile), presetId).getReport()
    expect(fine.goal!.status, `seed ${seed}`).toBe(coarse.goal!.status)
    for (const { x, y } of listFootholds(coarse)) {
      const pair = [getTileVerdict(coarse, x, y, 1), getTileVerdict(fine, x, y, cellsPerTile)]
      if (!pair.includes('unknown')) expect(pair[1], `seed ${seed}, tile ${x}, ${y}`).toBe(pair[0])
      verdictPairs.push(pair)
    }
  }
  expect(verdictPairs.filter(([coarse]) => coarse === 'stuck' || coarse === 'doomed').length).toBeGreaterThan(5)
  expect(verdictPairs.filter((pair) => pair.includes('unknown')).length).toBeLessThan(verdictPairs.length / 20)
})
