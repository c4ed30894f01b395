import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { ENGINE_CONVENTIONS, createProfileFromGame } from '@shared/feel/game-numbers'
import { exportController } from '@shared/formats/controller/engines'
import { SLOPE_PROFILES } from '@shared/formats/testing/controller-cases'
import { parseTextLevel } from '@shared/formats/text/text-level'
import { writeLevel } from '@shared/formats/write'
import { Cell } from '@shared/level/cells'
import type { Entity } from '@shared/level/entities'
import { PathTimeline } from '@shared/level/path'
import type { Level } from '@shared/level/level'
import type { Shape, Waypoint } from '@shared/level/shapes'
import { parseInputs } from '@shared/physics/buttons'
import { findPreset } from '@shared/physics/presets'
import { getProfileScale, updateProfileValues, type Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { SLOPE_COURSES } from './controllers/slope-courses'
import { GodotTestProject } from './controllers/godot-project'

type Scenario = readonly [rows: string, inputs: string, fields?: Partial<Level>]

const createAirRows = (rowCount: number) => '#..........#\n'.repeat(rowCount)
const BLOCKS = `############\n${createAirRows(4)}#......#...#\n#.P....#...#\n############`
const SCENARIOS: Record<string, Scenario> = {
  blocks: [BLOCKS, '20RJ 60R 30RJ 70R 5LJ 60L 40J 30-'],
  'one-way floors': [`${createAirRows(8)}#.==.......#\n#.P........#\n############`, '9- 30J 50- 3DJ 50-'],
  'a ladder': [`${createAirRows(8)}#.H#.......#\n#.H........#\n#.P........#\n############`, '9- 6J 70U 20- 90D 10-'],
}
/** Runs, jumps off a wall, jumps in the air, dashes, and slides down the other wall. */
const SHAFT: Scenario = [`${createAirRows(12)}#.P........#\n############`, '55RS 12RJ 2R 14RJ 2L 10LJ 12LX 90L']

const ALL_MOVES = updateProfileValues(findPreset('modern')!, {
  ...{ runSpeed: 11, airJumps: 1, airJumpFactor: 0.8, variableHeight: 'clamp', dashes: 1 },
  ...{ wallJumpSpeedX: 10, wallJumpSpeedY: 14, wallJumpLockTicks: 9, wallSlideSpeed: 3 },
  ...{ hurtboxWidth: 0.5, hurtboxHeight: 0.75 },
})
const TEMPLATE_PROFILE = createProfileFromGame({ id: 'template', name: 'Template' }, ENGINE_CONVENTIONS.godot.numbers)

const project = new GodotTestProject()
afterAll(() => project.remove())

function getCellPixels(profile: Profile): number {
  const { isInPixels, tile } = getProfileScale(profile)
  return isInPixels ? tile : 16
}

/** Each cell size has a scene of its own, since the scene's image must be imported for that size. */
async function writeScene(level: Level, cellSize: number): Promise<string> {
  const name = `level-${cellSize}.tscn`
  project.writeFiles((await writeLevel({ ...level, cellSize }, name)).files)
  return `res://${name}`
}

const PRESET_IDS = ['modern', 'asymmetric', 'classic', 'climber', 'recovered']

beforeAll(async () => {
  const profiles = [...PRESET_IDS.map((id) => findPreset(id)!), TEMPLATE_PROFILE]
  for (const profile of profiles) await writeScene(parseTextLevel(BLOCKS), getCellPixels(profile))
  project.writeFiles(await exportController(ALL_MOVES, 'godot'))
  project.writeFiles([{ name: 'template.gd', content: readFileSync('conformance/controllers/template-player.gd') }])
  project.importResources()
})

/**
 * Plays a scenario with the player script `scriptName`. `maxError` is its maximum distance from the simulation, in
 * tiles.
 */
async function playScenario(profile: Profile, [rows, inputs, fields]: Scenario, scriptName: string) {
  const level = { ...parseTextLevel(rows), ...fields }
  const simulation = new Simulation(createWorld(level), profile)
  const { tickRate } = simulation
  const buttons = [...parseInputs(inputs)]
  const blocks = [...level.cells].flatMap((cell, index) =>
    cell === Cell.solid ? { x: index % level.width, y: Math.floor(index / level.width) } : [],
  )
  project.writeFiles(await exportController(profile, 'godot', level))
  const input = {
    ...{ buttons, tickRate, blocks, start: level.entities[0] },
    scene: await writeScene(level, getCellPixels(profile)),
    script: `res://${scriptName}`,
    in3d: scriptName === 'player_3d.gd',
  }
  const output = project.runScript('player-driver.gd', input, tickRate)

  const trace = project.readFile('trace.csv').split('\n').slice(1)
  const player = simulation.spawn()
  const errors: number[] = []
  const states = buttons.map((heldButtons, tick) => {
    simulation.step(player, heldButtons)
    const [, , x, y] = trace[tick].split(',').map(Number)
    errors.push(Math.hypot(x - player.x, y - player.y) / simulation.tile)
    return simulation.describePlayer(player)
  })
  return { maxError: Math.max(...errors), errors, states, output }
}

describe.each(PRESET_IDS)("%s in Godot's own physics", (id) => {
  const profile = findPreset(id)!

  it.each(Object.keys(SCENARIOS))('follows the simulation in an exported level, over %s', async (scenario) => {
    // Passing through a one-way shape takes a nudge of a pixel and a half.
    const tolerance = scenario === 'blocks' ? 0.05 : 2 / getCellPixels(profile)
    expect((await playScenario(profile, SCENARIOS[scenario], 'player_2d.gd')).maxError).toBeLessThan(tolerance)
  })

  it('follows the simulation in 3D over blocks', async () => {
    expect((await playScenario(profile, SCENARIOS.blocks, 'player_3d.gd')).maxError).toBeLessThan(0.05)
  })
})

it.each([
  ['player_2d.gd', [0, -6, 8, 12]],
  ['player_3d.gd', [0, 0.375, 0.5, 0.75]],
])('%s runs, dashes and uses walls in a new project, and has its hurtbox', async (scriptName, expectedHurtbox) => {
  const { maxError, states, output } = await playScenario(ALL_MOVES, SHAFT, scriptName)
  for (const state of [{ vx: 11 }, { vx: -10 }, { airJumpsLeft: 0 }, { dashing: true }, { sliding: true }])
    expect(states).toContainEqual(expect.objectContaining(state))
  expect(maxError).toBeLessThan(0.05)
  expect(JSON.parse(/^hurtbox (.*)/m.exec(output)![1]).map(Math.fround)).toEqual(expectedHurtbox)
})

describe.each(['modern', 'classic'])("%s among shapes in Godot's own physics", (id) => {
  it.each(Object.keys(SLOPE_COURSES))('follows the simulation over %s', async (name) => {
    const { rows, inputs, shapes } = SLOPE_COURSES[name]
    const { maxError } = await playScenario(findPreset(id)!, [rows, inputs, { shapes }], 'player_2d.gd')
    expect(maxError).toBeLessThan(0.05)
  })
})

it.each(['modern', 'classic'])('a spring shape launches %s at its own speed', async (id) => {
  const shapes: Shape[] = [{ role: 'spring', x: 1.7, y: 8.4, width: 1.5, height: 0.6, springSpeed: 9 }]
  const rows = `${createAirRows(6)}#.P........#\n${createAirRows(2)}############`
  const { maxError, states } = await playScenario(findPreset(id)!, [rows, '60-', { shapes }], 'player_2d.gd')
  expect(Math.min(...states.map(({ vy }) => vy))).toBeCloseTo(id === 'modern' ? -9 : (-9 * 32) / 60)
  expect(maxError).toBeLessThan(0.05)
})

describe.each(SLOPE_PROFILES)("$id in Godot's own physics", (profile) => {
  it('follows the simulation over slope cells', async () => {
    const { rows, inputs } = SLOPE_COURSES['slope cells']
    // The speed may change a tick early or late at each joint.
    expect((await playScenario(profile, [rows, inputs], 'player_2d.gd')).maxError).toBeLessThan(0.15)
  })

  it.each(['player_2d.gd', 'player_3d.gd'])(
    'stands at a ledge’s end as the simulation does, in %s',
    async (scriptName) => {
      const rows = `${createAirRows(2)}#.P........#\n####.......#\n${createAirRows(2)}############`
      const { maxError, states } = await playScenario(profile, [rows, '5- 14R 60-'], scriptName)
      // A rounded body sinks at the corner.
      expect(states.at(-1)!.y > 2.15).toBe(profile.values.bodyShape !== 'box')
      expect(maxError).toBeLessThan(0.15)
    },
  )

  it.each(['player_2d.gd', 'player_3d.gd'])(
    'passes a ceiling’s corner as the simulation does, in %s',
    async (scriptName) => {
      const rows = `${createAirRows(4)}#..####....#\n${createAirRows(1)}#.P........#\n############`
      const { maxError, states } = await playScenario(profile, [rows, '5- 3R 15- 2R 15- 40J'], scriptName)
      expect(Math.min(...states.map(({ y }) => y)) < 4.5).toBe(profile.values.bodyShape !== 'box')
      expect(maxError).toBeLessThan(0.15)
    },
  )
})

describe('moving shapes in an exported level', () => {
  const ROOM = `${createAirRows(6)}#.P........#\n${createAirRows(4)}############`
  const PLATFORM: Shape = { role: 'oneWay', x: 1.2, y: 7, width: 4, height: 0.25 }
  const createShuttle = (x: number, y: number, seconds: number, leg: Partial<Waypoint> = {}): Waypoint[] => [
    { x: 0, y: 0, seconds, ...leg },
    { x, y, seconds, ...leg },
  ]
  const playOnPlatform = (profile: Profile, components: Partial<Shape>, inputs: string) =>
    playScenario(profile, [ROOM, inputs, { shapes: [{ ...PLATFORM, ...components }] }], 'player_2d.gd')

  it.each<[string, Partial<Shape>]>([
    ['a shuttle', { path: createShuttle(5, 0, 1) }],
    ['a fast lift', { path: createShuttle(0, -4, 0.25) }],
    ['a solid lift with easing', { role: 'solid', path: createShuttle(3, -2, 0.8, { easing: 'easeInOut' }) }],
    ['a circle', { path: createShuttle(4, 0, 0.9, { arcDegrees: 180 }) }],
    ['a path with a phase', { path: createShuttle(2, 2, 0.7, { easing: 'easeOut' }), offsetSeconds: 0.15 }],
    ['a path that starts when stood on', { y: 8, path: createShuttle(1, 0, 0.5), pathTrigger: { kind: 'stoodOn' } }],
  ])('carry the player on %s', async (_, components) => {
    const { maxError, states } = await playOnPlatform(findPreset('modern')!, components, '130- 4R 6- 3J 90-')
    const restingPositions = states.slice(60, 130).flatMap(({ x, y, grounded }) => (grounded ? `${x},${y}` : []))
    expect(new Set(restingPositions).size).toBeGreaterThan(10)
    expect(maxError).toBeLessThan(0.05)
  })

  it('push the player aside', async () => {
    const wall = { role: 'solid', x: 0, y: 8, width: 1, height: 3, path: createShuttle(5, 0, 1.5) } as const
    const { maxError, states } = await playOnPlatform(findPreset('modern')!, wall, '120-')
    expect(states.at(-1)!.x).toBeCloseTo(6)
    expect(maxError).toBeLessThan(0.05)
  })

  it.each(['add', 'addUpward'])('add their velocity to a jump with platformVelocity=%s', async (platformVelocity) => {
    const profile = updateProfileValues(findPreset('modern')!, { platformVelocity })
    const { maxError, states } = await playOnPlatform(profile, { path: createShuttle(4, -2, 1) }, '10- 12J 60- 12J 40-')
    expect(states[10].vx).toBeCloseTo(4)
    expect(maxError).toBeLessThan(0.05)
  })

  it('include hazards, as areas that keep in step', async () => {
    const path = createShuttle(3, 1, 0.7, { arcDegrees: -120, easing: 'easeIn' })
    const saw: Shape = {
      role: 'hazard',
      points: [
        [6, 2],
        [7, 1],
        [8, 3],
      ],
      path,
      offsetSeconds: -0.3,
    }
    const { output } = await playScenario(findPreset('modern')!, [ROOM, '100-', { shapes: [saw] }], 'player_2d.gd')
    const positions = [...output.matchAll(/^hazard (.*)/gm)].map(([, position]) => JSON.parse(position))
    const timeline = new PathTimeline(path, 60, saw.offsetSeconds)
    const expectedPositions = Array.from({ length: 100 }, (_, index) => {
      const { x, y } = timeline.getOffset(index + 1)
      return [expect.closeTo((7 + x) * 16, 3), expect.closeTo((2 + y) * 16, 3)]
    })
    expect(positions).toEqual(expectedPositions)
  })
})

it("the player gains an ability from its marker's properties", async () => {
  const values = { airJumps: 1, dashes: 1, gravity: 50, bodyHeight: 0.6, variableHeight: 'off' }
  const entities: Entity[] = [
    { kind: 'start', x: 2, y: 12 },
    { kind: 'ability', x: 2, y: 10, text: 'All "moves"', values },
  ]
  const scenario: Scenario = [SHAFT[0], '5- 20J 2- 5J 2X 60- 20J 2- 10J 12RX 60-', { entities }]
  const { errors, states } = await playScenario(findPreset('modern')!, scenario, 'player_2d.gd')
  expect(states.slice(0, 90)).not.toContainEqual(expect.objectContaining({ dashing: true }))
  expect(states.slice(90)).toContainEqual(expect.objectContaining({ dashing: true, airJumpsLeft: 0 }))
  // The tenth tick is traced before the driver hands over the ability, and so with the old height.
  expect(Math.max(...errors.toSpliced(9, 1))).toBeLessThan(0.05)
})

describe("the Godot tab's numbers move as Godot's template script does", () => {
  // In these scenarios the body is never exactly flush with a ledge's end, where Godot's safe margin still supports it.
  const LEDGE = `${createAirRows(4)}#.P........#\n#####......#\n${createAirRows(4)}############`

  it.each<[string, Scenario]>([
    ['in jumps, and against walls', [BLOCKS, '5- 60J 40RJ 40R 20RJ 60R 60LJ 30-']],
    ['off a ledge', [LEDGE, '5- 70R']],
    ['under a ceiling', [`####\n#..#\n#P.#\n####`, '5- 40J']],
    ['through a one-way floor', [`${createAirRows(8)}#.===......#\n#.P........#\n############`, '5- 70J 40R']],
  ])('%s', async (_, scenario) => {
    const { maxError } = await playScenario(TEMPLATE_PROFILE, scenario, 'template.gd')
    expect(maxError * 32).toBeLessThan(0.5)
  })
})
