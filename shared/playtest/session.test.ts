import { describe, expect, test } from 'vitest'
import { formatInputs, JUMP, parseInputs, RIGHT } from '../physics/buttons'
import { PRESETS } from '../physics/presets'
import { MIXED_LEVEL_ROWS, generateInputs } from '../testing/long-run'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation, type SimulationSetup } from '../testing/play'
import { transferBody } from './body'
import { getPose } from './pose'
import { playInputs } from './runs'
import { TIMELINE_CAPACITY, PlaytestSession, type PlaytestScene } from './session'
import { listCollectedCells } from './collected-cells'
import { SeededRandom } from '../testing/seeded-random'

/** `C` in `rows` is a checkpoint. */
function createScene(rows: string[], preset = 'asymmetric', setup?: SimulationSetup): PlaytestScene {
  const checkpoints = rows.flatMap((row, y) => (row.includes('C') ? { x: row.indexOf('C'), y } : []))
  const cells = rows.map((row) => row.replace('C', '.'))
  return { simulation: createTestSimulation(preset, cells, setup), ghost: null, checkpoints }
}

function playSession(session: PlaytestSession, inputs: string): PlaytestSession {
  for (const buttons of parseInputs(inputs)) session.step(buttons)
  return session
}

const startSession = (scene: PlaytestScene, inputs = '') => playSession(new PlaytestSession(scene, null), inputs)
const getLastInputs = (session: PlaytestSession) =>
  session.findLastPlayedFrame()!.recording.getInputs(session.findLastPlayedFrame()!.recordedTicks)
const listEvents = ({ timeline }: PlaytestSession) =>
  Array.from({ length: timeline.lastIndex + 1 }, (_, index) => timeline.at(index).event).filter(Boolean)

test.each(PRESETS)(
  'with $id, the inputs of an attempt replay to the same state through rewinds and deaths',
  ({ id }) => {
    const scene = createScene(MIXED_LEVEL_ROWS, id)
    const session = startSession(scene, '50-')
    generateInputs(new SeededRandom(5), 3000).forEach((buttons, tick) => {
      session.step(buttons)
      if (session.isOver) session.restart()
      if (tick % 170 === 0) session.seek(session.index - 60)
      if (tick % 97 !== 96 || !session.findLastPlayedFrame()) return
      const replayed = playInputs(scene.simulation, getLastInputs(session))
      expect(scene.simulation.describePlayer(replayed)).toEqual(
        scene.simulation.describePlayer(session.findLastPlayedFrame()!.player.state),
      )
    })
  },
)

test('an attempt begins with its first button', () => {
  expect(formatInputs(getLastInputs(startSession(createScene(FLAT_LEVEL_ROWS), '100- 5R 3- 1J')))).toBe('5R 3- 1J')
})

describe('a death', () => {
  const ROWS = ['P.o.C.o.^.', '##########']
  const inputsUntilDeath = `${playLevel('asymmetric', ['P.......^.', '##########'], '200R').ticks.length}R`

  test('respawns on the same tick, at the last checkpoint, with the coins held there', () => {
    const session = startSession(createScene(ROWS), inputsUntilDeath)
    expect(listEvents(session)).toEqual(['spawn', 'death', 'spawn'])
    expect(session.currentFrame).toMatchObject({ deathCount: 1, player: { feet: { x: 4.5, y: 1 } } })
    expect(listCollectedCells(session.currentFrame.coins)).toEqual([{ x: 2, y: 0 }])
    expect(session.findLastPlayedFrame()!.player.state.outcome).toBe('dead')
  })

  test.each(['10R', '200R', '5R 3RJ 100-', '40R 20-'])(
    'remains the last run while the residual input %s follows it',
    (inputs) => {
      const session = playSession(startSession(createScene(['P.......^.', '##########']), inputsUntilDeath), inputs)
      expect(session.findLastPlayedFrame()).toMatchObject({ event: 'death', deathCount: 0 })
    },
  )

  test('is no longer the last run after a later press, or after a win', () => {
    const scene = createScene(['P.......^.', '##########'])
    expect(formatInputs(getLastInputs(playSession(startSession(scene, inputsUntilDeath), '60- 5R')))).toBe('5R')
    const session = startSession(scene, inputsUntilDeath)
    session.setScene(createScene(['P..G....^.', '##########']))
    expect(playSession(session, '60R').findLastPlayedFrame()!.event).toBe('win')
  })

  test('respawns at the start cell if the checkpoint was deleted, as a restart does', () => {
    const session = playSession(new PlaytestSession(createScene(ROWS), { x: 1, y: 0 }), '40R')
    session.setScene({ ...session.scene, checkpoints: [] })
    while (session.currentFrame.deathCount === 0) session.step(RIGHT)
    expect(session.currentFrame).toMatchObject({ coins: null, player: { feet: { x: 1.5 } } })
    playSession(session, '9R').restart()
    expect(session.currentFrame).toMatchObject({ deathCount: 0, player: { feet: { x: 1.5 } } })
  })

  test('can be rewound to and resumed from', () => {
    const session = startSession(createScene(ROWS), inputsUntilDeath)
    session.seek(session.index - 1)
    expect(playSession(session, '1-').currentFrame).toMatchObject({ event: 'spawn', deathCount: 1 })
  })
})

test('a win ends the session until a restart', () => {
  const session = startSession(createScene(['P.G.', '####']), '90R')
  expect([session.isOver, session.currentFrame.event]).toEqual([true, 'win'])
  session.restart()
  expect(session.isOver).toBe(false)
})

test('jumps, air jumps and springs are take-offs, and walking off a ledge is not', () => {
  const doubleJump = startSession(createScene(FLAT_LEVEL_ROWS, 'asymmetric', { set: { airJumps: 1 } }), '3J 2- 60J')
  expect(listEvents(doubleJump)).toEqual(['spawn', 'takeOff', 'takeOff', 'landing'])
  expect(listEvents(startSession(createScene(['P', 'S', '#']), '5-'))).toEqual(['spawn', 'takeOff'])
  expect(listEvents(startSession(createScene(['P..', '#..', '###']), '40R'))).toEqual(['spawn', 'landing'])
})

describe('the timeline', () => {
  test('restores coins and power-ups on a rewind, and resuming discards the later frames', () => {
    const session = startSession(createScene(['....', 'P.o*', '####']), '60R')
    expect([session.currentFrame.coins, session.currentFrame.player.state.collectedCells]).not.toContain(null)
    session.seek(5)
    expect([
      session.currentFrame.coins,
      session.currentFrame.player.state.collectedCells,
      session.timeline.lastIndex,
    ]).toEqual([null, null, 60])
    expect(formatInputs(getLastInputs(playSession(session, '2J')))).toBe('5R 2J')
    expect(session.timeline.lastIndex).toBe(7)
  })

  test('has a fixed capacity, and idle ticks evict no frames', () => {
    const session = startSession(createScene(FLAT_LEVEL_ROWS), '40R 40L '.repeat(200))
    session.seek(0)
    expect(session.timeline.lastIndex - session.index + 1).toBe(TIMELINE_CAPACITY)
    session.seek(Infinity)
    const { lastIndex } = session.timeline
    expect(playSession(session, '5000-').timeline.lastIndex - lastIndex).toBeLessThan(60)
    expect(getLastInputs(session)).toHaveLength(21_000)
  })
})

describe('a change during play', () => {
  const createRoomScene = (row: string, above = '.........') => createScene(['.........', above, row, '#########'])
  const startInRoom = () => playSession(new PlaytestSession(createRoomScene('P........'), { x: 4, y: 2 }), '1-')

  test('elsewhere in the level alters nothing', () => {
    const session = startSession(createRoomScene('P........'), '7R 9RJ')
    session.setScene(createRoomScene('P.......#'))
    expect(playSession(session, '20R').currentFrame.player).toEqual(
      startSession(createRoomScene('P........'), '7R 9RJ 20R').currentFrame.player,
    )
  })

  test('that paints a wall over the player moves it to the nearest free position', () => {
    const lifted = startInRoom()
    lifted.setScene(createRoomScene('P..###...'))
    expect(lifted.currentFrame.player.feet).toEqual({ x: 4.5, y: 2 })
    const pushed = startInRoom()
    pushed.setScene(createRoomScene('P..##....', '...##....'))
    expect(pushed.currentFrame.player.feet).toEqual({ x: 5.375, y: 3 })
  })

  test('that leaves no free position near the player respawns it', () => {
    const createRows = (fill: string) => ['P', ...Array(120).fill(fill.repeat(120)), '#'.repeat(120)]
    const session = new PlaytestSession(createScene(createRows('.')), null)
    while (session.currentFrame.player.feet.y < 60) session.step(RIGHT)
    session.setScene(createScene(createRows('#')))
    expect(session.currentFrame).toMatchObject({ event: 'spawn', deathCount: 0, player: { feet: { x: 0.5, y: 1 } } })
  })

  test('of a value keeps the speed, and the next jump uses it', () => {
    const session = startSession(createScene(FLAT_LEVEL_ROWS), '20R')
    session.setScene(createScene(FLAT_LEVEL_ROWS, 'asymmetric', { set: { jumpHeight: 5 } }))
    expect(session.currentFrame.player.state.vx).toBe(8)
    expect(1 - playSession(session, '20J').currentFrame.player.feet.y).toBeGreaterThan(4.5)
  })

  test.each(PRESETS)('of the model to that of $id keeps the position, also from a rewound tick', ({ id }) => {
    const session = startSession(createScene(FLAT_LEVEL_ROWS), '20R 10- 10L')
    session.seek(30)
    const { x } = session.currentFrame.player.feet
    session.setScene(createScene(FLAT_LEVEL_ROWS, id))
    expect(playSession(session, '5-').currentFrame.player.feet).toEqual({
      x: expect.closeTo(x, 9),
      y: expect.closeTo(1, 9),
    })
  })
})

describe('a ghost', () => {
  const createGhostScene = (preset: string, setup?: SimulationSetup) => ({
    ...createScene(FLAT_LEVEL_ROWS),
    ghost: createTestSimulation(preset, FLAT_LEVEL_ROWS, setup),
  })

  test('moves as its own profile would with the same buttons', () => {
    const { currentFrame } = startSession(createGhostScene('classic'), '30RS 20RJS')
    expect(currentFrame.ghost!.body.feet).toEqual(playLevel('classic', FLAT_LEVEL_ROWS, '30RS 20RJS').feet)
    expect(currentFrame.player.feet).toEqual(playLevel('asymmetric', FLAT_LEVEL_ROWS, '30RS 20RJS').feet)
  })

  test('runs at its own tick rate, and misses no one-tick press', () => {
    const slow = { set: { tickRate: 30 } }
    expect(startSession(createGhostScene('moon', slow), '1J 19-').currentFrame.ghost!.body.feet).toEqual(
      playLevel('moon', FLAT_LEVEL_ROWS, '1J 9-', slow).feet,
    )
  })

  test('starts at the player’s position when it is added or reset', () => {
    const session = startSession(createScene(FLAT_LEVEL_ROWS), '30R')
    session.setScene(createGhostScene('classic'))
    expect(session.currentFrame.ghost!.body.feet.x).toBeCloseTo(session.currentFrame.player.feet.x)
    playSession(session, '30R').setScene(session.scene, true)
    expect(session.currentFrame.ghost!.body.feet.x).toBeCloseTo(session.currentFrame.player.feet.x)
  })
})

test('a replay reads its script, seeks in both directions, and ends with the script', () => {
  const session = new PlaytestSession(createScene(FLAT_LEVEL_ROWS), null, parseInputs('50- 10R 10J'))
  session.seek(60)
  expect(session.currentFrame.player.feet).toEqual(playLevel('asymmetric', FLAT_LEVEL_ROWS, '50- 10R').feet)
  session.restart()
  for (let tick = 0; tick < 100; tick++) session.step(JUMP)
  expect([session.index, session.isOver]).toEqual([70, true])
  expect(session.currentFrame.player.feet).toEqual(playLevel('asymmetric', FLAT_LEVEL_ROWS, '50- 10R 10J').feet)
})

test('splicing columns shifts the positions and collected coins of every frame', () => {
  const session = startSession(createScene(['.P.o......', '##########']), '40R')
  const getTrail = () => Array.from({ length: 41 }, (_, index) => session.timeline.at(index).player.feet.x)
  const before = getTrail()
  session.seek(5)
  session.applySplices([{ axis: 'x', position: 3, count: 2 }])
  expect(getTrail()).toEqual(before.map((x) => (x < 3 ? x : x + 2)))
  expect(listCollectedCells(session.timeline.at(40).coins)).toEqual([{ x: 5, y: 0 }])

  session.applySplices([{ axis: 'x', position: 2, count: -1 }])
  const displaced = before.map((_, index) => session.timeline.at(index).isDisplaced)
  expect(displaced).toEqual(before.map((x) => Math.floor(x) === 2))
  expect(displaced).toContain(true)
})

test('a player whose column is deleted beyond an exit edge respawns, and does not win', () => {
  const createExitScene = (width: number) =>
    createScene(['.P'.padEnd(width, '.'), '#'.repeat(width)], 'asymmetric', { edges: { right: 'exit' } })
  const session = startSession(createExitScene(20), '60R')
  session.applySplices([{ axis: 'x', position: 4, count: -16 }])
  session.setScene(createExitScene(4))
  expect(playSession(session, '2-').currentFrame.player).toMatchObject({
    feet: { x: 1.5, y: 1 },
    state: { outcome: 'playing' },
  })
})

test('a start in a wall is rejected, and a start cell in one moves to a free position', () => {
  expect(() => new PlaytestSession(createScene(['#', 'P', '#'], 'climber'), null)).toThrow(/inside a wall/)
  expect(new PlaytestSession(createScene(['P..', '###', '###']), { x: 1, y: 2 }).currentFrame.player.feet).toEqual({
    x: 1.5,
    y: 1,
  })
})

test.each([
  ['stand', 'modern', FLAT_LEVEL_ROWS, '1-'],
  ['run', 'modern', FLAT_LEVEL_ROWS, '5R'],
  ['skid', 'classic', FLAT_LEVEL_ROWS, '30R 2L'],
  ['rise', 'modern', FLAT_LEVEL_ROWS, '5J'],
  ['fall', 'modern', FLAT_LEVEL_ROWS, '30J'],
  ['swim', 'modern', ['P', '~', '~', '~', '#'], '20-'],
  ['climb', 'modern', ['P', 'H', 'H', '#'], '5D'],
  ['slide', 'climber', ['.#', 'P#', '.#', '.#'], '5R'],
  ['dash', 'climber', FLAT_LEVEL_ROWS, '2X'],
  ['won', 'modern', ['PG', '##'], '20R'],
])('the pose is %s', (pose, preset, rows, inputs) => {
  const { scene, currentFrame } = startSession(createScene(rows, preset), inputs)
  expect(getPose(scene.simulation, currentFrame.player)).toBe(pose)
})

test('a player inside a new wall is moved to where the hurtbox overlaps no hazard', () => {
  const setup = { set: { hurtboxHeight: 1.5 } }
  const body = startSession(createScene(['.^.', '...', '...', '.P.', '###'], 'asymmetric', setup)).currentFrame.player
  const { simulation } = createScene(['P^.', '...', '...', '.#.', '###'], 'asymmetric', setup)
  expect(transferBody(simulation, body)!.feet).toEqual({ x: 1.5, y: 3 })
  const { simulation: lowSimulation } = createScene(['P..', '.^.', '...', '.#.', '###'], 'asymmetric', setup)
  expect(transferBody(lowSimulation, body)!.feet.x).not.toBe(1.5)
})
