import { describe, expect, test } from 'vitest'
import { createWorld } from '../../mechanics'
import { hasItem } from '../../mechanics/item-state'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { runToCompletion } from '../../slices'
import { createCorridor, createItemLevel, createItemSimulation, type ItemLevelSetup } from '../../testing/item-levels'
import { analyseAllCoins } from '../all-coins'
import { findSequenceBreakProblems, formatAllCoins } from '../diagnosis/progression-problems'
import { getFootholdAt } from '../report/report'
import { createSettledAnalysis, listFootholds } from '../testing/analyse'
import { isValidProof } from '../testing/random-play'

function analyseRows(rows: string[], setup?: ItemLevelSetup) {
  const simulation = createItemSimulation(rows, setup)
  const analysis = createSettledAnalysis(simulation, { skipWindows: true })
  return { simulation, analysis, report: analysis.getReport() }
}

function replayInputs(simulation: Simulation, inputs: Uint8Array) {
  const player = simulation.spawn()
  for (const buttons of inputs) simulation.step(player, buttons)
  return player
}

const HIGH_LEDGE_ROWS = [
  '............',
  '............',
  '............',
  '..........G.',
  '.........###',
  '.........###',
  '.........###',
  'J..P.....###',
  '############',
]

describe('the goal', () => {
  test.each([
    ['k..P..D..G', 'reachable'],
    ['P..D.k.G', 'unreachable'],
    ['P.b.D..G', 'unreachable'],
    ['k.B..P..b..D.G', 'reachable'],
    ['P.k.C..C.G', 'unreachable'],
    ['P.k.C.k.C.G', 'reachable'],
    ['t..P..0..G', 'reachable'],
    ['P.t...t...b...t...k...D..G', 'reachable'],
    ['P..t....1..G', 'reachable'],
    ['t..P....0...1..G', 'unreachable'],
    ['t..P....0...t...1..G', 'reachable'],
  ])('of %s is %s', (row, expectedStatus) => {
    const { simulation, report } = analyseRows(createCorridor(row))
    expect(report.goal?.status).toBe(expectedStatus)
    expect(isValidProof(simulation, report.goal?.inputs, { kind: 'goal' })).toBe(expectedStatus === 'reachable')
    expect(createSettledAnalysis(simulation, { goalOnly: true }).getReport().goal?.status).toBe(expectedStatus)
  })

  test.each([
    [{ airJumps: 1 }, 'reachable'],
    [{ jumpHeight: 6 }, 'reachable'],
    [{ jumpHeight: 3 }, 'unreachable'],
    [{ dashes: 1 }, 'unreachable'],
  ])('on a high ledge, with an ability of %j, is %s', (values, expectedStatus) => {
    const rows = HIGH_LEDGE_ROWS.map(
      (row) => `${row[0]}${row[0] === '#' ? '#'.repeat(16) : '.'.repeat(16)}${row.slice(1)}`,
    )
    expect(analyseRows(rows, { legend: { J: { kind: 'ability', values } } }).report.goal?.status).toBe(expectedStatus)
  })

  test('beyond a low tunnel is reached with an ability that shrinks the body', () => {
    const rows = ['....###.', 'J.P....G', '########']
    const { report } = analyseRows(['########', ...rows], {
      set: { bodyHeight: 1.5 },
      legend: { J: { kind: 'ability', values: { bodyHeight: 0.8 } } },
    })
    expect([report.goal?.status, getFootholdAt(report, 5, 2)?.status]).toEqual(['reachable', 'reachable'])
  })

  test('is unreachable if the key lies in a pit with no way out', () => {
    const rows = [
      '##########',
      '#P....D.G#',
      '###.######',
      '###.######',
      '###.######',
      '###.######',
      '###.######',
      '###k######',
      '##########',
    ]
    const { report } = analyseRows(rows)
    expect([report.goal?.status, report.items[0].status]).toEqual(['unreachable', 'reachable'])
  })

  test('under a breakable ceiling needs a power-up', () => {
    const createRows = (floorRow: string) =>
      ['......', '.....G', '##X###', '......', '..=...', floorRow, '######'].toSpliced(3, 0, '......')
    const setup = { set: { jumpHeight: 3.5 } }
    expect(['P....*', 'P.....'].map((row) => analyseRows(createRows(row), setup).report.goal?.status)).toEqual([
      'reachable',
      'unreachable',
    ])
  })

  test('behind a cell that hurts needs a second hit point', () => {
    const getStatus = (hitPoints: number) =>
      analyseRows(createCorridor('P..!..G'), { set: { hitPoints } }).report.goal?.status
    expect([1, 2].map(getStatus)).toEqual(['unreachable', 'reachable'])
  })

  test('is judged again after a door changes colour', () => {
    const { analysis } = analyseRows(createCorridor('k.P..D.G'))
    analysis.update(createItemSimulation(createCorridor('b.P..D.G')))
    runToCompletion(analysis.runUntilSettled())
    expect(analysis.getReport().goal?.status).toBe('unreachable')
  })
})

describe('a soft-lock', () => {
  const createDrop = (topRow: string, shaftCell: string, bottomRow: string) => [
    '############',
    topRow,
    '#####.######',
    `#####${shaftCell}######`,
    '#####.######',
    '#####.######',
    bottomRow,
    '############',
  ]

  test.each([
    [createDrop('#k.P..######', '.', '#####...D.G#'), 'Dropping at 5, 1 without the red key cannot be won'],
    [createDrop('#b.P..######', 'k', '#####..DB.G#'), 'Dropping at 5, 1 without the blue key cannot be won'],
    [createDrop('#t.P..######', '.', '#####...0.G#'), 'Dropping at 5, 1 without the green switch cannot be won'],
    [createCorridor('#.C..P.k..C.G'), 'Spending the red key on the door at 2, 1 cannot be won'],
  ])('is reported with its cause and its run: %#', (rows, expectedCause) => {
    const { simulation, analysis, report } = analyseRows(rows)
    expect(new Set(report.trapSites.map(({ trap, cause }) => `${trap}: ${cause}`))).toEqual(
      new Set([`stuck: ${expectedCause}`]),
    )
    const startState = replayInputs(simulation, analysis.getTrapInputs(report.trapSites[0])!)
    expect([startState.grounded, startState.outcome]).toEqual([true, 'playing'])
    expect(createSettledAnalysis(simulation, { startState, goalOnly: true }).getReport().goal?.status).toBe(
      'unreachable',
    )
  })

  test('follows from stairs that crumble for good, in a level that also has a key', () => {
    const rows = ['........', '.......G', '......##', '......##', '....c.##', 'kP....##', '########']
    const { report } = analyseRows(rows, { legend: { c: { crumble: { delaySeconds: 0.4, respawnSeconds: null } } } })
    expect([report.goal?.status, getFootholdAt(report, 2, 5)?.trap]).toEqual(['reachable', 'stuck'])
  })

  test('follows from an ability that takes a move away', () => {
    const rows = ['..........', '.........G', '........##', 'J..P....##', '##########']
    const { report } = analyseRows(rows, {
      legend: { J: { kind: 'ability', text: 'Lead boots', values: { jumpHeight: 0.5 } } },
    })
    expect(report.trapSites[0]).toMatchObject({ trap: 'stuck', cause: 'Taking "Lead boots" at 0, 3 cannot be won' })
  })

  test.each([
    [createDrop('#..P..######', 'k', '#####...D.G#')],
    [createCorridor('k.C..P.k..C.G')],
    [createCorridor('t..P..0..G')],
  ])('is not reported where every order wins: %#', (rows) => {
    const { report } = analyseRows(rows)
    expect([report.goal?.status, listFootholds(report).filter(({ trap }) => trap)]).toEqual(['reachable', []])
  })
})

test('twenty keys in any order, and twenty toggles, are decided', () => {
  const row = `${'.'.repeat(60)}P${'.'.repeat(124)}G`
  const level = createItemLevel(['#'.repeat(row.length), '.', '.', row, '#'.repeat(row.length)])
  for (let index = 0; index < 20; index++) {
    const color = `colour ${index}`
    const door = { role: 'solid', y: 1, width: 1, height: 3 } as const
    level.entities.push({ kind: 'key', x: 3 * index, y: 1, color }, { kind: 'switch', x: 62 + 3 * index, y: 1, color })
    level.shapes.push(
      { ...door, x: 124 + 3 * index, lock: { color } },
      { ...door, x: 125 + 3 * index, switch: { color, presentWhen: 'off' } },
    )
  }
  const simulation = new Simulation(createWorld(level), createItemSimulation(['P']).profile)
  const report = createSettledAnalysis(simulation, { skipWindows: true }).getReport()
  expect([report.goal?.status, report.trapSites]).toEqual(['reachable', []])
  expect(listFootholds(report).filter(({ status }) => status === 'unknown')).toEqual([])
})

describe('a mark that requires an item', () => {
  const marks = [{ x: 9, y: 2, width: 3, height: 1.5, requires: 'Double jump' }]

  test('is no problem if it is entered only with that item', () => {
    const { report } = analyseRows(HIGH_LEDGE_ROWS, { marks })
    expect([report.goal?.status, report.sequenceBreaks[0].status]).toEqual(['reachable', 'unreachable'])
    expect(findSequenceBreakProblems(report)).toEqual([])
  })

  test('is a sequence break, with its run, if a step leads there', () => {
    const { simulation, report } = analyseRows(HIGH_LEDGE_ROWS.with(6, '.....==..###'), { marks })
    const [problem] = findSequenceBreakProblems(report)
    expect(problem).toMatchObject({
      kind: 'mark',
      severity: 'error',
      text: 'A sequence break: the region at 9, 2 can be entered without "Double jump"',
    })
    const player = replayInputs(simulation, problem.inputs!)
    expect([hasItem(player, { x: 0, y: 7 }), player.x + simulation.traits.width > 9, player.y < 3.5]).toEqual([
      false,
      true,
      true,
    ])
  })

  test('holds if the item cannot be avoided', () => {
    const { report } = analyseRows(createCorridor('P.k....G'), {
      marks: [{ x: 5, y: 1, width: 1, height: 1, requires: 'red' }],
    })
    expect(report.sequenceBreaks[0].status).toBe('unreachable')
  })
})

describe('one run for every coin', () => {
  function analyseCoins(rows: string[]) {
    const { simulation, report } = analyseRows(rows)
    return {
      simulation,
      verdict: runToCompletion(analyseAllCoins({ level: createItemLevel(rows), profile: simulation.profile }, report))!,
    }
  }
  const createShafts = (leftCell: string) => [
    '###########',
    '#o.o.P.o.o#',
    ...['.', '.', 'o', '.', '.'].map((cell) => `##${cell === 'o' ? leftCell : '.'}#####${cell}##`),
    '#....G...o#',
    '###########',
  ]

  test('takes the coins in an order that wins', () => {
    const { simulation, verdict } = analyseCoins(createShafts('.'))
    const player = simulation.spawn()
    const coinKeys = new Set<string>()
    for (const buttons of verdict.inputs!) {
      simulation.step(player, buttons)
      simulation.forEachCoin(player, (x, y) => coinKeys.add(`${x} ${y}`))
    }
    expect([player.outcome, coinKeys.size]).toEqual(['won', 6])
  })

  test('names the coins that exclude each other', () => {
    const rows = createShafts('o').with(7, '#....G....#')
    expect(formatAllCoins(analyseCoins(rows).verdict)).toBe(
      'unreachable: the coins at 2, 4 and at 8, 4 exclude each other',
    )
  })
})

describe('a switch that adds a bridge and a gate together', () => {
  const createRows = (row: string) => [
    '#'.repeat(26),
    ...Array<string>(4).fill('......................#...'),
    row,
    `#####${'.'.repeat(14)}#######`,
  ]
  function analyseBridge(row: string) {
    const level = createItemLevel(createRows(row))
    level.shapes.push({
      role: 'solid',
      x: 5,
      y: 6,
      width: 14,
      height: 1,
      switch: { color: 'green', presentWhen: 'on' },
    })
    const simulation = new Simulation(createWorld(level), findPreset('asymmetric')!)
    return createSettledAnalysis(simulation, { skipWindows: true }).getReport()
  }

  test('rules out what is beyond both', () => {
    expect(analyseBridge('P.t...................1..G').goal!.status).toBe('unreachable')
  })

  test('leaves a coin over the bridge safe, though it can also be taken in a fatal jump', () => {
    const report = analyseBridge('t.P.....o...........t.1..G')
    expect(report.goal!.status).toBe('reachable')
    expect(report.coins).toEqual([{ x: 8, y: 5, status: 'reachable' }])
  })
})
