import { globSync } from 'node:fs'
import { afterAll, describe, expect, it } from 'vitest'
import { createSettledAnalysis } from '@shared/analysis/testing/analyse'
import { parseTextLevel } from '@shared/formats/text/text-level'
import type { Entity } from '@shared/level/entities'
import type { Level } from '@shared/level/level'
import type { Shape } from '@shared/level/shapes'
import { createWorld } from '@shared/mechanics'
import { parseInputs } from '@shared/physics/buttons'
import { findPreset } from '@shared/physics/presets'
import { Simulation } from '@shared/physics/simulation'
import { loadLevel } from '../cli/files/load'
import { loadProfile } from '../cli/files/profile'
import { GodotTestProject } from './controllers/godot-project'
import { listProofs, replayInGodot, type Replay } from './controllers/godot-replay'

const project = new GodotTestProject()
afterAll(() => project.remove())

const isHeld = (replay: Replay): boolean =>
  replay.endError < 0.5 && replay.outcome === replay.expectedOutcome && replay.coinCount === replay.expectedCoinCount

it("99% of the samples' proofs, and every route, hold with the exported player and no correction", async () => {
  const failures: string[] = []
  let proofCount = 0
  for (const path of globSync(['levels/*.level.json', 'levels/*/*.world.json'])) {
    const loadedLevel = await loadLevel(path)
    const profile = await loadProfile({}, loadedLevel, () => {})
    const simulation = new Simulation(createWorld(loadedLevel.level), profile)
    const proofs = listProofs(createSettledAnalysis(simulation, { skipTraps: true }))
    const inputLists = proofs.map(({ inputs }) => inputs)
    const replays = await replayInGodot(project, loadedLevel.level, simulation, inputLists)
    proofCount += proofs.length
    for (const [index, { target }] of proofs.entries())
      if (!isHeld(replays[index])) failures.push(`${path}: ${JSON.stringify(target)}`)
  }
  console.log(`${proofCount - failures.length} of ${proofCount} proofs hold in Godot`)
  expect(proofCount).toBeGreaterThan(500)
  expect(failures.length, failures.join('\n')).toBeLessThanOrEqual(proofCount / 100)
  expect(failures.filter((failure) => failure.includes('"goal"'))).toEqual([])
}, 600_000)

describe('the exported rules follow the simulation', () => {
  const ROOM = `${'#..............#\n'.repeat(7)}#.P............#\n################`
  const GOAL: Entity = { kind: 'goal', x: 13, y: 7 }
  const WALL: Shape = { role: 'solid', x: 8, y: 0, width: 1, height: 8 }
  const createShuttle = (x: number, y: number) => [
    { x: 0, y: 0, seconds: 1 },
    { x, y, seconds: 1 },
  ]
  interface Scenario {
    inputs: string
    outcome: Replay['outcome']
    rows?: string
    entities?: Entity[]
    shapes?: Shape[]
    edges?: Partial<Level['edges']>
  }

  it.each<[string, Scenario]>([
    [
      'a key is spent on its door',
      {
        inputs: '150R',
        outcome: 'playing',
        entities: [{ kind: 'key', x: 4, y: 7, color: 'blue' }],
        shapes: [8, 11].map((x) => ({ ...WALL, x, lock: { color: 'blue', consumesKey: true } })),
      },
    ],
    [
      'a goal waits for every coin',
      {
        inputs: '150R 60L',
        outcome: 'won',
        entities: [
          { kind: 'goal', x: 12, y: 7, requiredCoins: 'all' },
          { kind: 'coin', x: 14, y: 7 },
        ],
      },
    ],
    [
      'a switch starts a lift',
      {
        inputs: '30R 90-',
        outcome: 'playing',
        entities: [{ kind: 'switch', x: 5, y: 7, once: true }],
        shapes: [
          {
            ...{ role: 'oneWay', x: 3, y: 8.5, width: 7, height: 0.25 },
            ...{ path: createShuttle(0, -4), pathTrigger: { kind: 'switch', color: 'red' } },
          },
        ],
      },
    ],
    [
      'a teleporter',
      {
        inputs: '120R',
        outcome: 'won',
        shapes: [WALL],
        entities: [{ kind: 'teleporter', x: 5, y: 7, to: { x: 10, y: 4 } }],
      },
    ],
    [
      'a floor crumbles and comes back',
      {
        inputs: '20J 100- 20J 40-',
        outcome: 'playing',
        shapes: [
          { role: 'oneWay', x: 1, y: 6.5, width: 3, height: 0.5, crumble: { delaySeconds: 0.5, respawnSeconds: 0.5 } },
        ],
      },
    ],
    [
      'a stomp bounces the player and removes the enemy',
      {
        inputs: '12RJ 8R 120- 150R',
        outcome: 'won',
        shapes: [
          {
            ...{ role: 'hazard', x: 4, y: 7.2, width: 3, height: 0.8, bounceSpeed: 12 },
            crumble: { delaySeconds: 0, respawnSeconds: null },
          },
        ],
      },
    ],
    [
      'a Big player breaks a block',
      {
        inputs: '15R 90- 20J 40- 20J 40-',
        outcome: 'playing',
        rows: ROOM.replace('P.', 'P*'),
        shapes: [{ role: 'solid', x: 2, y: 4, width: 5, height: 1, breakable: true }],
      },
    ],
    ['a wall crushes', { inputs: '70-', outcome: 'dead', shapes: [{ ...WALL, x: 4, path: createShuttle(-3, 0) }] }],
    ['a hazard kills', { inputs: '90R', outcome: 'dead', rows: ROOM.replace('P...', 'P..^') }],
    ['an exit wins', { inputs: '90L', outcome: 'won', rows: ROOM.replace('#.P', '..P'), edges: { left: 'exit' } }],
    ['a pit kills', { inputs: '30R 60-', outcome: 'dead', rows: ROOM.replace(/#+$/, '####......######') }],
  ])('%s', async (_, { inputs, outcome, rows = ROOM, entities = [], shapes = [], edges }) => {
    const parsedLevel = parseTextLevel(rows)
    const level = {
      ...parsedLevel,
      shapes,
      entities: [...parsedLevel.entities, ...entities, GOAL],
      edges: { ...parsedLevel.edges, ...edges },
    }
    if (entities.some(({ kind }) => kind === 'goal')) level.entities.pop()
    const simulation = new Simulation(createWorld(level), findPreset('modern')!)
    const player = simulation.spawn()
    const playedInputs = parseInputs(inputs).filter((buttons) => {
      const isPlaying = player.outcome === 'playing'
      simulation.step(player, buttons)
      return isPlaying
    })
    const [replay] = await replayInGodot(project, level, simulation, [playedInputs])
    expect(replay).toMatchObject({ outcome, expectedOutcome: outcome })
    expect(replay.maxError).toBeLessThan(outcome === 'dead' ? 0.1 : 0.01)
  })
})
