import { describe, expect, it } from 'vitest'
import { Analysis } from '../../analysis/analysis'
import { parseTextLevel } from '../../formats/text/text-level'
import { intersectRegions } from '../../level/geometry'
import { createWorld } from '../../mechanics'
import type { Player } from '../../physics/player'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { runToCompletion } from '../../slices'
import { createTestSimulation } from '../../testing/play'
import type { BodySample, Box, GameEvent, GameSession, PlayerSample, StepOptions, TickSample } from '../game-session'
import { POSITION_UNITS_PER_PIXEL, type ObservationRequest } from '../observation'
import { confirmLevel } from './confirm-level'
import { ContactTracker } from './contact-tracker'
import { describeRouteFailure } from './describe-failure'
import { getLevelProofs } from './level-proofs'

const LATTICE = { x: -64, y: 32, cellSize: 16 }
const PLAYER = { instant: true, topSpeed: 8, jumpHeight: 2.5, coyoteTicks: 0 }
const ROWS = [
  '............o...............',
  '.........................G..',
  '.P.................###..####',
  '#######...######...###..####',
]

interface Area {
  nodePath: string
  /** In cells, at a tick. */
  getRegion(tick: number): Box
  /** The scene reloads this long after a contact. */
  reloadDelayTicks?: number
  /** The scene changes this long after a contact. */
  exitDelayTicks?: number
  /** It has a collision mask without the player's layer. */
  isMasked?: boolean
}

const toPixels = ({ x, y, width, height }: Box): Box => {
  const { cellSize } = LATTICE
  return {
    x: LATTICE.x + x * cellSize,
    y: LATTICE.y + y * cellSize,
    width: width * cellSize,
    height: height * cellSize,
  }
}

/** A game whose engine is another simulation. It has no way to place the player. */
class SimulatedGame {
  readonly engine = { version: '4', tickRate: 60 }
  readonly actions = {}
  readonly actionNames = []
  private player!: Player
  private tick = 0
  private reloadTick = Infinity
  private exitTick = Infinity

  constructor(
    private readonly simulation: Simulation,
    private readonly areas: Area[],
  ) {}

  private getRegion(): Box {
    const { left, right, top, bottom } = this.simulation.collider.getBox(this.player)
    return { x: left, y: top, width: right - left, height: bottom - top }
  }

  private samplePlayer(): PlayerSample {
    const { vx, vy, grounded } = this.player
    const scale = LATTICE.cellSize / this.simulation.tile
    const velocity = { x: vx * scale, y: vy * scale }
    return { box: toPixels(this.getRegion()), velocity, isOnFloor: grounded, isOnWall: false, isOnCeiling: false }
  }

  async openLevel() {
    this.player = this.simulation.spawn()
    this.tick = 0
    this.reloadTick = Infinity
    this.exitTick = Infinity
    return { player: this.samplePlayer(), elapsedTickCount: 0 }
  }

  async sampleBodies() {
    return this.areas.map(({ nodePath, getRegion }) => {
      const { x, y, width, height } = toPixels(getRegion(this.tick))
      const points = [
        { x, y },
        { x: x + width, y: y + height },
      ]
      return { nodePath, className: 'Area2D', shapes: [{ points }] }
    })
  }

  async observeLevel({ tickCount }: ObservationRequest) {
    const tracks = this.areas.map(({ nodePath, getRegion }) => {
      const boxes = Array.from({ length: tickCount }, (_, tick) => toPixels(getRegion(tick)))
      const moves = boxes.flatMap(({ x, y, width, height }, tick) => [
        tick,
        ...[x + width / 2, y + height / 2].map((pixels) => pixels * POSITION_UNITS_PER_PIXEL),
      ])
      const geometry = { properties: { size: [boxes[0].width, boxes[0].height] } }
      return { nodePath: `${nodePath}/Shape`, moves, states: [{ tick: 0, scale: [1, 1], rotation: 0, geometry }] }
    })
    return { tracks, tickCount }
  }

  private listEvents(): GameEvent[] {
    const events: GameEvent[] = []
    for (const { nodePath, getRegion, reloadDelayTicks = Infinity, exitDelayTicks = Infinity, isMasked } of this
      .areas) {
      if (isMasked || !intersectRegions(getRegion(this.tick), this.getRegion())) continue
      events.push({ kind: 'areaTouched', nodePath, box: toPixels(getRegion(this.tick)) })
      this.reloadTick = Math.min(this.reloadTick, this.tick + reloadDelayTicks)
      this.exitTick = Math.min(this.exitTick, this.tick + exitDelayTicks)
    }
    if (this.tick === this.exitTick) events.push({ kind: 'sceneChanged', scenePath: 'next.tscn' })
    if (this.player.outcome === 'dead' || this.tick >= this.reloadTick) events.push({ kind: 'sceneReloaded' })
    return events
  }

  async step(inputs: number[], { stopOnLanding }: StepOptions = {}) {
    const samples: TickSample[] = []
    for (const buttons of inputs) {
      const wasGrounded = this.player.grounded
      this.simulation.step(this.player, buttons)
      this.tick++
      const events = this.listEvents()
      samples.push({ ...this.samplePlayer(), events })
      const hasLanded = this.player.grounded && !wasGrounded
      if (events.some(({ kind }) => kind === 'sceneReloaded') || (stopOnLanding && hasLanded)) break
    }
    return samples
  }
}

interface Setup {
  rows?: string[]
  gameRows?: string[]
  /** How the game's player differs from the profile. */
  gameValues?: Record<string, unknown>
  areas?: Area[]
  /** Of the goal. */
  condition?: string
}

async function confirm({ rows = ROWS, gameRows = rows, gameValues, areas = [], condition }: Setup) {
  const { profile } = createTestSimulation('modern', rows, { set: PLAYER })
  const level = parseTextLevel(rows.join('\n'))
  level.entities = level.entities.map((entity) => (entity.kind === 'goal' ? { ...entity, condition } : entity))
  const simulation = new Simulation(createWorld(level), profile)
  const analysis = new Analysis(simulation, { skipTraps: true })
  runToCompletion(analysis.runUntilSettled())
  const proofs = getLevelProofs(analysis)
  const gameSimulation = createTestSimulation('modern', gameRows, { set: { ...PLAYER, ...gameValues } })
  const session = new SimulatedGame(gameSimulation, areas) as unknown as GameSession
  const confirmation = await confirmLevel(
    session,
    { scenePath: 'level.tscn', simulation, lattice: LATTICE, exitPaths: [] },
    proofs,
  )
  const playInGame = (inputs: Uint8Array) => {
    const player = gameSimulation.spawn()
    for (const buttons of inputs) gameSimulation.step(player, buttons)
    return player.outcome
  }
  return { ...confirmation, proofs, playInGame }
}

const createStillArea = (nodePath: string, region: Box, fields: Partial<Area> = {}): Area => ({
  nodePath,
  getRegion: () => region,
  ...fields,
})

describe('confirmLevel', () => {
  it.each([
    { topSpeed: 7.2 },
    { topSpeed: 9.5 },
    { topSpeed: 7.5, jumpHeight: 2.2 },
    { topSpeed: 7.8, instant: false, groundAcceleration: 25, airAcceleration: 25 },
  ])('corrects for a player with %o, for whom the proof itself fails', async (gameValues) => {
    const { route, coins, proofs, playInGame } = await confirm({ gameValues })
    expect(playInGame(proofs.route!.inputs)).not.toBe('won')
    expect(route!.jumps.map(({ status }) => status)).toEqual(['confirmed', 'confirmed', 'confirmed'])
    expect(playInGame(route!.gameInputs)).toBe('won')
    expect(coins).toMatchObject([{ x: 12, y: 0, isConfirmed: true }])
  })

  it('names the jump that a weaker player cannot make, and leaves later ones untested', async () => {
    const rows = ['..............G', '.........##..##', '.P.......##..##', '####..#####..##']
    const { route } = await confirm({ rows, gameValues: { jumpHeight: 1.5 } })
    expect(route!.jumps.map(({ status }) => status)).toEqual(['confirmed', 'failed', 'untested'])
    const { failure } = route!
    expect(describeRouteFailure(route!, failure!)).toMatch(/^jump 2, from \d, 2, fails: the game's player leaves/)
    const getApex = (path: { y: number }[]) => Math.min(...path.map(({ y }) => y))
    expect(getApex(failure!.expectedPath)).toBeLessThan(1)
    expect(getApex(failure!.actualPath)).toBeGreaterThan(1.4)
  })

  it("does not count a goal whose area does not detect the player, nor another area's contact", async () => {
    const areas = [
      createStillArea('Goal', { x: 25, y: 1, width: 1, height: 1 }, { isMasked: true }),
      createStillArea('CameraZone', { x: 24, y: -4, width: 8, height: 8 }),
    ]
    const { route } = await confirm({ areas })
    expect(route).toMatchObject({ isConfirmed: false, failure: { reason: 'untouched' } })
  })

  it.each([0, 90])('confirms a conditional goal that ends the level after %i ticks', async (exitDelayTicks) => {
    const areas = [createStillArea('Goal', { x: 25, y: 1, width: 1, height: 1 }, { exitDelayTicks })]
    expect((await confirm({ areas, condition: 'flies' })).route!.isConfirmed).toBe(true)
  })

  it('does not confirm a conditional goal that stays closed', async () => {
    const areas = [createStillArea('Goal', { x: 25, y: 1, width: 1, height: 1 })]
    const { route } = await confirm({ areas, condition: 'flies' })
    expect(route!.isConfirmed).toBe(false)
    expect(describeRouteFailure(route!, route!.failure!)).toMatch(/the level does not end; the goal depends on "flies"/)
  })

  it('does not take an area that only starts at the goal for the goal', async () => {
    const getRegion = (tick: number) => ({ x: tick === 0 ? 25 : 2, y: tick === 0 ? 1 : 2, width: 1, height: 1 })
    const goal = createStillArea('Goal', { x: 25, y: 1, width: 1, height: 1 }, { isMasked: true })
    const { route } = await confirm({ areas: [goal, { nodePath: 'Guard', getRegion }] })
    expect(route!.isConfirmed).toBe(false)
  })

  it('takes no other area for a goal whose outer hitbox contains it', () => {
    const hitbox = { inner: { x: 0, y: 0, width: 1, height: 1 }, outer: { x: -20, y: -1, width: 21, height: 3 } }
    const level = parseTextLevel(ROWS.join('\n'))
    level.entities = level.entities.map((entity) => (entity.kind === 'goal' ? { ...entity, hitbox } : entity))
    const simulation = new Simulation(createWorld(level), findPreset('modern')!)
    const contacts = new ContactTracker({ scenePath: 'level.tscn', simulation, lattice: LATTICE, exitPaths: [] }, [])
    contacts.touchArea('Sign', toPixels({ x: 20, y: 1, width: 1, height: 1 }), simulation.spawn())
    expect(contacts.isGoalTouched).toBe(false)
    contacts.touchArea('Goal', toPixels({ x: 25, y: 1, width: 1, height: 1 }), simulation.spawn())
    expect(contacts.isGoalTouched).toBe(true)
  })

  it('does not take an enemy that starts on a coin for that coin', () => {
    const simulation = new Simulation(createWorld(parseTextLevel(ROWS.join('\n'))), findPreset('modern')!)
    const createBody = (nodePath: string, region: Box) => {
      const { x, y, width, height } = toPixels(region)
      return {
        nodePath,
        className: 'Area2D',
        shapes: [
          {
            points: [
              { x, y },
              { x: x + width, y: y + height },
            ],
          },
        ],
      }
    }
    const coinRegion = { x: 12, y: 0, width: 1, height: 1 }
    const bodies = [createBody('Slime', { ...coinRegion, x: 12.3 }), createBody('Coin', coinRegion)] as BodySample[]
    const contacts = new ContactTracker(
      { scenePath: 'level.tscn', simulation, lattice: LATTICE, exitPaths: [] },
      bodies,
    )
    expect(contacts.touchArea('Slime', toPixels({ ...coinRegion, x: 3 }), simulation.spawn())).toBe('other')
    expect(contacts.touchedCoins.size).toBe(0)
    expect(contacts.touchArea('Coin', toPixels(coinRegion), simulation.spawn())).toBe('target')
  })

  it('retries with another timing when an enemy kills the player', async () => {
    const getRegion = (tick: number) => ({ x: 8, y: tick < 100 ? -10 : 10, width: 1, height: 14 })
    const { route } = await confirm({ areas: [{ nodePath: 'Bat', getRegion, reloadDelayTicks: 0 }] })
    expect(route!.isConfirmed).toBe(true)
  })

  it('jumps over an enemy that stays on the way', async () => {
    const rows = ['....................', '.P................G.', '####################']
    const areas = [createStillArea('Slime', { x: 9, y: 1.4, width: 0.8, height: 0.6 }, { reloadDelayTicks: 0 })]
    expect((await confirm({ rows, areas })).route!.isConfirmed).toBe(true)
  })

  it('passes several patrolling enemies on one floor', async () => {
    const rows = ['.'.repeat(40), `.P${'.'.repeat(36)}G.`, '#'.repeat(40)]
    const areas = [8, 15, 22, 29].map((x, index) => ({
      nodePath: `Slime${index}`,
      getRegion: (tick: number) => ({ x: x + 2 * Math.sin(tick / (30 + 7 * index)), y: 1.2, width: 0.8, height: 0.8 }),
      reloadDelayTicks: 0,
    }))
    expect((await confirm({ rows, areas })).route!.isConfirmed).toBe(true)
  })

  it.each([0, 60])('names an enemy that cannot be passed, and kills after %i ticks', async (reloadDelayTicks) => {
    const areas = [createStillArea('Boss', { x: 22, y: -10, width: 1, height: 20 }, { reloadDelayTicks })]
    const { route } = await confirm({ areas })
    expect(route).toMatchObject({ isConfirmed: false, failure: { reason: 'killed', nodePath: 'Boss' } })
    expect(route!.jumps.map(({ status }) => status)).not.toContain('failed')
    expect(describeRouteFailure(route!, route!.failure!)).toMatch(/^"Boss", .* refutes no jump$/)
  })

  it('reports a start that the game has elsewhere', async () => {
    const rows = ['.....#......', '.....#.P..G.', '############']
    const { route } = await confirm({ rows, gameRows: ['.....#......', '.P...#....G.', '############'] })
    expect(route!.failure).toMatchObject({ reason: 'start', divergence: { x: 1.5, y: 2 } })
  })

  it('confirms the coins of a level without a goal, one by one', async () => {
    const rows = ['.o.........o', '###.........', '###....P....', '############']
    const { route, coins } = await confirm({ rows, gameValues: { jumpHeight: 1.6 } })
    expect(route).toBeNull()
    expect(coins.map(({ x, isConfirmed }) => [x, isConfirmed])).toEqual([
      [1, false],
      [11, true],
    ])
  })
})
