import { describe, expect, test } from 'vitest'
import type { Level } from '../../level/level'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { createCorridor, createItemLevel } from '../../testing/item-levels'
import { SeededRandom } from '../../testing/seeded-random'
import { findTrapProblems } from '../diagnosis/trap-problems'
import { getFootholdAt } from '../report/report'
import { createSettledAnalysis } from '../testing/analyse'
import { generateCorridorCase } from '../testing/corridor-oracle'

const analyseLevel = (level: Level) =>
  createSettledAnalysis(new Simulation(createWorld(level), findPreset('asymmetric')!), {
    skipWindows: true,
  }).getReport()
const listProblemTexts = (level: Level) => findTrapProblems(analyseLevel(level), 1).map(({ text }) => text)

/** `bottomRow` under a row of coins that can each be taken or not. The goal needs `requiredCoins` of them. */
function createCoinHall(bottomRow: string, requiredCoins: number): Level {
  const wall = '#'.repeat(bottomRow.length)
  const coinRow = '.o.'.repeat(10).padEnd(bottomRow.length, '#')
  const emptyRow = coinRow.replaceAll('o', '.')
  return createItemLevel([wall, coinRow, emptyRow, bottomRow, wall], {
    legend: { g: { kind: 'goal', requiredCoins }, T: { kind: 'teleporter', to: { x: bottomRow.length - 3, y: 3 } } },
  })
}

test('the soft-locks of random corridors are those that an exhaustive search finds', () => {
  const cases = Array.from({ length: 60 }, (_, seed) => ({ seed, ...generateCorridorCase(new SeededRandom(seed), 9) }))
  const winnableCases = cases.filter(({ isWinnable }) => isWinnable)
  const casesWithTraps = winnableCases.filter(({ gaps }) => gaps.some(({ isTrap }) => isTrap))
  expect(casesWithTraps.length).toBeGreaterThan(2)
  for (const { seed, level, gaps } of new Set([...casesWithTraps.slice(0, 4), ...winnableCases.slice(0, 6)])) {
    const report = analyseLevel(level)
    const actualTraps = gaps.map(({ x }) => getFootholdAt(report, x, 1)!.trap)
    expect(actualTraps, `seed ${seed}`).toEqual(gaps.map(({ isTrap }) => (isTrap ? 'stuck' : null)))
  }
})

describe('among more orders than are played', () => {
  test('nothing is reported if every move can be undone', () => {
    expect(listProblemTexts(createCoinHall(`P${'.'.repeat(32)}g`, 10))).toEqual([])
  })

  test('a one-way move is reported if too few coins can precede it', () => {
    expect(listProblemTexts(createCoinHall(`P${'.'.repeat(31)}T#....g`, 10))).toEqual([
      expect.stringMatching(/without enough coins .*soft-lock/),
    ])
  })

  test('events with too many states are named as a possible soft-lock', () => {
    const level = createItemLevel([
      '#'.repeat(40),
      '.',
      '.',
      `P${'.'.repeat(38)}G`,
      '#'.repeat(40),
      '.',
      '#'.repeat(40),
    ])
    for (let index = 0; index < 8; index++) {
      const color = `colour ${index}`
      level.entities.push({ kind: 'switch', x: 2 + 3 * index, y: 1, color })
      level.shapes.push({
        role: 'solid',
        x: 30 + index,
        y: 1,
        width: 1,
        height: 1,
        switch: { color, presentWhen: 'on' },
      })
    }
    expect(listProblemTexts(level)).toEqual([
      expect.stringMatching(/^Some order of the colour 0 switch and .* may leave no way to win: a possible soft-lock/),
    ])
  })
})

test('opening a door that is needed as a step is a soft-lock', () => {
  const rows = ['..........', '.........G', '........##', '........##', '......D.##', 'k.P.....##', '##########']
  expect(listProblemTexts(createItemLevel(rows))).toContainEqual(expect.stringMatching(/cannot be won: a soft-lock/))
})

describe('power-ups that can be used up', () => {
  const createLevel = (row: string) => createItemLevel(createCorridor(row).toSpliced(1, 0, row.replace(/[^!D]/g, '.')))

  test('are reported if the way needs one', () => {
    expect(listProblemTexts(createLevel('k.P.*.*...!..D.G'))).toContainEqual(
      expect.stringMatching(/^Using up the power-ups.*a possible soft-lock/),
    )
  })

  test('are not reported if the way needs none', () => {
    expect(listProblemTexts(createLevel('!.k.P.*.*....D.G'))).toEqual([])
  })
})
