import { FLOOR } from '../../../level/cells'
import { createLevel } from '../../../level/level'
import type { Shape } from '../../../level/shapes'
import { createWorld } from '../../../mechanics'
import type { Player } from '../../../physics/player'
import type { Profile } from '../../../physics/profile'
import { Simulation } from '../../../physics/simulation'
import {
  BUTTON_MASKS,
  GAME_BUTTONS,
  type GameButton,
  type GameSession,
  type InputActions,
  type OpenedScene,
  type PlayerSample,
  type StepOptions,
  type TerrainRequest,
  type TickSample,
  type Vector,
} from '../../game-session'

const CELL_SIZE = 64
const LEVEL_SIZE = 280
/** The level's position of the engine's origin, on both axes, in pixels. */
const ORIGIN = (CELL_SIZE * LEVEL_SIZE) / 2

const toCells = (position: number) => (position + ORIGIN) / CELL_SIZE

/** A game whose player is Foothold's simulation of `profile`. Each action is named after the button that it presses. */
export class SimulatedSession implements GameSession {
  readonly engine
  readonly configuredActions = {}
  readonly actionNames = GAME_BUTTONS
  readonly playerScenePath = null
  readonly scriptErrors = []
  actions: InputActions = Object.fromEntries(GAME_BUTTONS.map((button) => [button, button]))
  private simulation!: Simulation
  private player!: Player
  /** The inputs that the player has yet to receive. */
  private readonly delayedInputs: number[]

  constructor(
    private readonly profile: Profile,
    latencyTicks = 0,
  ) {
    this.engine = { version: '4', tickRate: Number(profile.values.tickRate) }
    this.delayedInputs = Array<number>(latencyTicks).fill(0)
  }

  private samplePlayer(): PlayerSample {
    const { x, y, height, vx, vy, grounded } = this.player
    const box = { x: x - ORIGIN, y: y - ORIGIN, width: this.simulation.traits.width, height }
    return { box, velocity: { x: vx, y: vy }, isOnFloor: grounded, isOnWall: false, isOnCeiling: false }
  }

  async openTerrain({ solids, polygons = [], feet }: TerrainRequest): Promise<OpenedScene> {
    const rectangles = solids.map(({ x, y, width, height }) => ({
      x: toCells(x),
      y: toCells(y),
      width: width / CELL_SIZE,
      height: height / CELL_SIZE,
    }))
    const outlines = polygons.map((points) => ({ points: points.map(({ x, y }) => [toCells(x), toCells(y)] as const) }))
    const shapes = [...rectangles, ...outlines].map((geometry): Shape => ({ role: 'solid', ...geometry }))
    const level = createLevel(LEVEL_SIZE, LEVEL_SIZE, { cellSize: CELL_SIZE, shapes })
    this.simulation = new Simulation(createWorld(level), this.profile)
    this.player = this.simulation.spawn({ x: 0, y: 0 })
    return {
      player: await this.placePlayer(feet),
      playerPath: '.',
      shapeClass: 'RectangleShape2D',
      elapsedTickCount: 0,
    }
  }

  async setActions(actions: InputActions): Promise<void> {
    this.actions = actions
  }

  async placePlayer(feet: Vector, velocity: Vector = { x: 0, y: 0 }): Promise<PlayerSample> {
    const { player, simulation } = this
    player.x = feet.x + ORIGIN - simulation.traits.width / 2
    player.y = feet.y + ORIGIN - player.height
    player.vx = velocity.x
    player.vy = velocity.y
    player.grounded = simulation.collider.isOnTopOf(player, FLOOR)
    return this.samplePlayer()
  }

  async step(inputs: ArrayLike<number>, { stopOnLanding = false }: StepOptions = {}): Promise<TickSample[]> {
    const samples: TickSample[] = []
    for (const buttons of Array.from(inputs)) {
      const heldActions = GAME_BUTTONS.flatMap(
        (button) => (buttons & BUTTON_MASKS[button] && this.actions[button]) || [],
      )
      this.delayedInputs.push(heldActions.reduce((mask, action) => mask | BUTTON_MASKS[action as GameButton], 0))
      const wasGrounded = this.player.grounded
      this.simulation.step(this.player, this.delayedInputs.shift()!)
      samples.push({ ...this.samplePlayer(), events: [] })
      if (stopOnLanding && this.player.grounded && !wasGrounded) break
    }
    return samples
  }

  openLevel(): Promise<never> {
    return Promise.reject(new Error('a simulated session has only test terrain'))
  }

  async sampleBodies() {
    return []
  }

  async observeLevel(): Promise<never> {
    throw new Error('SimulatedSession has only test terrain, so it cannot observe a level')
  }
}
