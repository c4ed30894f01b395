import { describe, expect, test } from 'vitest'
import { parseTextLevel } from '../../formats/text/text-level'
import type { Level } from '../../level/level'
import { createWorld } from '../../mechanics'
import { findPreset, PRESETS } from '../../physics/presets'
import { updateProfileValues, type Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { playInputs } from '../../playtest/runs'
import { runToCompletion } from '../../slices'
import { listProblems } from '../diagnosis/problems'
import { createTestLevel, subdivideLevel } from '../diagnosis/testing'
import { createSettledAnalysis } from '../testing/analyse'

const modern = findPreset('modern')!
/** The presets without wall jumps, for which a deep shaft has no way out. */
const SHAFT_PRESET_IDS = PRESETS.map(({ id }) => id).filter((id) => id !== 'climber')

const parseRows = (...rows: string[]) => parseTextLevel(rows.join('\n'))
/** A shaft of two tiles by twelve between the start and the goal, above `bottomRows`. */
const createShaftLevel = (...bottomRows: string[]) =>
  createTestLevel('P........G', ...Array<string>(12).fill('####..####'), ...bottomRows)

/** No proof may touch the fog above the springs. */
const createFoggedShaftLevel = (): Level => ({
  ...createShaftLevel('####SS####', '##########'),
  unmodelled: [{ x: 4, y: 8, width: 2, height: 1, type: 'Fog', kind: 'hazard', treatedAs: null }],
})

function analyseTraps(level: Level, profile: string | Profile = modern) {
  const simulation = new Simulation(createWorld(level), typeof profile === 'string' ? findPreset(profile)! : profile)
  const analysis = createSettledAnalysis(simulation, { skipWindows: true })
  const report = analysis.getReport()
  const findings = { level, simulation, report, route: null, smallestWindowTicks: 1 }
  const problems = listProblems(findings).filter(({ severity }) => severity !== 'note')
  const getWitness = () => playInputs(simulation, analysis.getTrapInputs(problems[0].trapCell!)!)
  return { analysis, report, texts: problems.map(({ text }) => text), getWitness }
}

const matchTexts = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern))

describe('power states', () => {
  const createTunnelLevel = (row: string) =>
    parseRows('##########', ...Array<string>(3).fill('......####'), row, '##########')
  const createHurtWallLevel = (row: string) => parseRows('#'.repeat(16), '!...........!...', row, '#'.repeat(16))

  test.each(['modern', 'asymmetric', 'moon', 'fall-multiplier', 'classic', 'recovered'])(
    'Big is stuck before a low tunnel with %s',
    (presetId) => {
      const { texts, getWitness } = analyseTraps(createTunnelLevel('P.*......G'), presetId)
      expect(texts).toEqual(matchTexts(/^A trap \(stuck\) at \d, 4, when Big/))
      expect(getWitness()).toMatchObject({ power: 1, grounded: true, outcome: 'playing' })
    },
  )

  test('a cell that hurts before the tunnel lets Big shrink, so there is no trap', () => {
    expect(analyseTraps(createTunnelLevel('!P.*.....G')).texts).toEqual([])
  })

  test('a ledge that is reached only Big is not judged for Small', () => {
    const shaftRows = ['P.####', '#.####', '#*####', ...Array<string>(8).fill('#.####')]
    const { report } = analyseTraps(createTestLevel(...shaftRows, '#...!G', '#...!G', '######'), 'asymmetric')
    expect(report.goal!.status).toBe('reachable')
    expect(report.trapSites.filter(({ state }) => state !== 'after a hit')).toEqual([])
  })

  test.each(['modern', 'classic', 'recovered'])('a wasted power-up before a hurting wall dooms %s', (presetId) => {
    const { texts, getWitness } = analyseTraps(createHurtWallLevel('!..P..*.....!..G'), presetId)
    expect(texts).toEqual(matchTexts(/^A trap \(doomed\) at \d+, 2, after a hit/))
    expect(getWitness()).toMatchObject({ power: 0, invincibleTicks: 0, grounded: true, outcome: 'playing' })
  })

  test('with two power-ups, the witness wastes both', () => {
    const level = parseRows('#'.repeat(16), '............!...', '............!...', '!..P..*.*...!..G', '#'.repeat(16))
    const { texts, getWitness } = analyseTraps(level, 'asymmetric')
    expect(texts).toEqual(matchTexts(/^A trap \(doomed\) at \d+, 3, after a hit/))
    const witness = getWitness()
    expect(witness).toMatchObject({ power: 0, grounded: true, outcome: 'playing' })
    expect([witness.hasCollected(6, 3), witness.hasCollected(8, 3)]).toEqual([true, true])
  })
})

describe('a shaft', () => {
  test.each(SHAFT_PRESET_IDS)('of springs holds %s', (presetId) => {
    const preset = findPreset(presetId)!
    const profile = updateProfileValues(preset, { springSpeed: Number(preset.values.springSpeed) / 2 })
    const { texts, getWitness } = analyseTraps(createShaftLevel('####SS####', '##########'), profile)
    expect(texts).toEqual(matchTexts(/^A trap \(stuck\) at the spring at 4, 18/))
    expect(getWitness().outcome).toBe('playing')
  })

  test('is no trap if its springs reach the top, or if it has a ladder', () => {
    const strongSprings = updateProfileValues(modern, { springSpeed: 50 })
    expect(analyseTraps(createShaftLevel('####SS####', '##########'), strongSprings).texts).toEqual([])
    const ladderRows = Array<string>(12).fill('####H.####')
    expect(analyseTraps(createTestLevel('P........G', ...ladderRows, '##########')).texts).toEqual([])
  })

  test('with a pool is one trap: the floor, or the water if the floor kills', () => {
    const poolRows = Array<string>(3).fill('####~~####')
    expect(analyseTraps(createShaftLevel(...poolRows, '##########')).texts).toEqual(
      matchTexts(/^A trap \(stuck\) at \d/),
    )
    expect(analyseTraps(createShaftLevel(...poolRows, '####^^####')).texts).toEqual(
      matchTexts(/^A trap \(doomed\) at the water/),
    )
  })

  test('with a ladder that leads nowhere is a trap at the ladder', () => {
    const shaftRows = Array<string>(13).fill('####.#####')
    const level = createTestLevel('P........G', ...shaftRows, '####.H####', '####.H####', '####..####')
    expect(analyseTraps(level).texts).toEqual(matchTexts(/^A trap \(doomed\) at the ladder/))
  })

  test.each([1, 2, 4])('with a floor is stuck at %i cells per tile', (cellsPerTile) => {
    const level = subdivideLevel(createShaftLevel('##########'), cellsPerTile)
    expect(analyseTraps(level).texts).toEqual(matchTexts(/^A trap \(stuck\)/))
  })

  test('becomes a trap and ceases to be one as the level is edited', () => {
    const levels = [createShaftLevel('####..####'), createShaftLevel('##########'), createShaftLevel('####^^####')]
    const { analysis } = analyseTraps(levels[0])
    for (const level of [levels[1], levels[2], levels[1], levels[0]]) {
      analysis.update(new Simulation(createWorld(level), modern))
      runToCompletion(analysis.runUntilSettled())
      const { footholds, trapSites } = analyseTraps(level).report
      expect(analysis.getReport()).toMatchObject({ footholds, trapSites })
    }
  })
})

describe('a checkpoint', () => {
  const addCheckpoint = (level: Level, x: number, y: number): Level => ({
    ...level,
    entities: [...level.entities, { kind: 'checkpoint', x, y }],
  })

  test('is a problem over a deep shaft, and not on the way to the goal', () => {
    const level = createShaftLevel('####..####')
    expect(analyseTraps(addCheckpoint(level, 4, 15)).texts).toEqual([
      'After a respawn at the checkpoint at 4, 15, the player can only die',
    ])
    expect(analyseTraps(addCheckpoint(level, 7, 5)).texts).toEqual([])
  })

  test('is a problem behind a power-up that the win needs', () => {
    const shaftRows = ['P.####', '#.####', '#*####', ...Array<string>(8).fill('#.####')]
    const level = addCheckpoint(createTestLevel(...shaftRows, '#...!G', '#...!G', '######'), 2, 17)
    expect(analyseTraps(level, 'asymmetric').texts).toContainEqual(
      expect.stringMatching(/checkpoint at 2, 17.*only die/),
    )
  })
})

describe('a coin', () => {
  test.each(SHAFT_PRESET_IDS)('deep in a shaft costs %s the win', (presetId) => {
    const getCoinTrap = (bottomRow: string) =>
      analyseTraps(createShaftLevel('####o.####', bottomRow), presetId).report.coins[0].trap
    expect(['####..####', '##########', '####GG####'].map(getCoinTrap)).toEqual(['doomed', 'stuck', undefined])
  })

  test.each(PRESETS.map(({ id }) => id))('above a pit is safe with %s', (presetId) => {
    expect(analyseTraps(createTestLevel('....o.....', 'P........G', '####..####'), presetId).texts).toEqual([])
  })
})

test('each goal and exit has its own verdict, and only an unreachable goal is a problem', () => {
  const level = createTestLevel('#######...', '#..G..#...', '#..G..#..G', '#######P.G', '##########')
  level.edges = { ...level.edges, right: 'exit', bottom: 'exit' }
  const { report, texts } = analyseTraps(level)
  expect(report.goals.map(({ cell, exitSide, status }) => [exitSide ?? cell, status])).toEqual([
    [{ x: 3, y: 6 }, 'unreachable'],
    [{ x: 9, y: 7 }, 'reachable'],
    ['right', 'reachable'],
    ['bottom', 'unreachable'],
  ])
  expect(texts).toEqual(['The goal at 3, 6 is unreachable'])
})

describe('in a level with items', () => {
  const addEntities = (level: Level, ...entities: Level['entities']): Level => ({
    ...level,
    entities: [...level.entities, ...entities],
  })
  const addKey = (level: Level) => addEntities(level, { kind: 'key', color: 'red', x: 1, y: level.entities[0].y })
  const weakSprings = updateProfileValues(modern, { springSpeed: Number(modern.values.springSpeed) / 2 })
  const wedge = [3, 6].map((x) => ({
    role: 'solid',
    points: [
      [x + 0.5, 8],
      [5, 18],
      [x + 0.5, 18],
    ],
  }))

  test.each([
    ['a shaft of springs', createShaftLevel('####SS####', '##########'), /^A trap \(stuck\) at the spring/],
    ['springs that no proof enters', createFoggedShaftLevel(), /^A possible trap at the spring/],
    ['a pool over spikes', createShaftLevel('####~~####', '####~~####', '####~~####', '####^^####'), /at the water/],
    ['a wedge', { ...createShaftLevel('##########'), shapes: wedge }, /at the wedge/],
    ['a checkpoint', addEntities(createShaftLevel('####..####'), { kind: 'checkpoint', x: 4, y: 15 }), /only die$/],
    ['a coin', createShaftLevel('####o.####', '####..####'), /coin at 4, 18/],
  ])('%s is the same trap as without them', (name, level, pattern) => {
    const profile = name.includes('pool') ? findPreset('classic') : weakSprings
    const expectedTexts = analyseTraps(level, profile).texts
    expect(expectedTexts).toEqual(matchTexts(pattern))
    expect(analyseTraps(addKey(level), profile).texts).toEqual(expectedTexts)
  })

  test('a checkpoint behind a door, and a coin above a pit, are no problem', () => {
    const level = addKey(createTestLevel('....o.....', 'P........G', '####..####'))
    const door = { role: 'solid', x: 7, y: -9, width: 1, height: level.height + 8, lock: { color: 'red' } }
    const checkpoint = { kind: 'checkpoint', x: 8, y: level.height - 2 }
    expect(analyseTraps({ ...addEntities(level, checkpoint), shapes: [door] }).texts).toEqual([])
  })
})

test.each([
  [2, [/^A trap \(stuck\) at 4, /]],
  [null, []],
])('a shallow pit under a crumbling lid that comes back after %s seconds', (respawnSeconds, patterns) => {
  const level = createTestLevel('P........G', '####.#####', '####.#####', '####.#####', '##########')
  level.shapes = [
    { role: 'solid', x: 4, y: level.height - 4, width: 1, height: 1, crumble: { delaySeconds: 0.5, respawnSeconds } },
  ]
  expect(analyseTraps(level).texts).toEqual(matchTexts(...patterns))
})
