import { mkdtemp } from 'node:fs/promises'
import {
  BUTTON_MASKS,
  GAME_BUTTONS,
  type BodySample,
  type EngineInfo,
  type GameSession,
  type InputActions,
  type LevelOptions,
  type OpenedScene,
  type PlayerSample,
  type StepOptions,
  type TerrainRequest,
  type TickSample,
  type Vector,
} from '@shared/engine/game-session'
import type { GameSetup } from '@shared/engine/game-setup'
import { PLAYER_WAIT_SECONDS, type Observation, type ObservationRequest } from '@shared/engine/observation'
import { InputError } from '@shared/errors'
import { join } from '@shared/paths'
import { GodotProcess } from './godot-process'
import { DRIVER_DIRECTORY } from './patch-scripts'

/** For a level that may have no player of its own. */
const SHORT_PLAYER_WAIT_SECONDS = 0.5
/** A request may take this multiple of its game time, in addition to `requestTimeoutMs`. */
const MAX_SLOWDOWN = 2

export interface GodotSessionOptions {
  executable: string
  version: string
  copyDirectory: string
  /** Each process gets an empty user directory inside this one. */
  temporaryDirectory: string
  setup: GameSetup
  failureHint?: string
  isVisible: boolean
  requestTimeoutMs: number
  signal: AbortSignal
}

interface PlayerReply {
  opened?: OpenedScene
  isScriptBroken?: boolean
  isPaused: boolean
  scenePath: string
}

const toResourcePath = (path: string | null) => (path ? `res://${path}` : '')

/** Drives the game through driver/driver.gd. Each level gets a process of its own, and so fresh autoloads. */
export class GodotSession implements GameSession {
  readonly engine: EngineInfo
  readonly actionNames: readonly string[]
  readonly playerScenePath: string | null
  actions: InputActions
  private godot?: GodotProcess
  private scenePath = ''
  private isOnTerrain = false
  private earlierScriptErrors: readonly string[] = []

  constructor(private readonly options: GodotSessionOptions) {
    const { setup, version } = options
    this.engine = { version, tickRate: setup.tickRate }
    this.actions = { ...setup.guessedActions, ...setup.configuredActions }
    this.actionNames = setup.actionNames
    this.playerScenePath = setup.playerScenePath
  }

  get configuredActions(): InputActions {
    return this.options.setup.configuredActions
  }

  get scriptErrors(): readonly string[] {
    return [...new Set([...this.earlierScriptErrors, ...(this.godot?.scriptErrors ?? [])])]
  }

  async openLevel(scenePath: string, { fallbackFeet }: LevelOptions = {}): Promise<OpenedScene> {
    await this.startProcess()
    await this.loadScene(scenePath)
    const { playerOwnScenePath } = this.options.setup
    if (!fallbackFeet || !playerOwnScenePath) return this.requirePlayer(await this.waitForPlayer(PLAYER_WAIT_SECONDS))
    const reply = await this.waitForPlayer(SHORT_PLAYER_WAIT_SECONDS)
    if (reply.opened) return this.requirePlayer(reply)
    if (reply.isPaused) return this.openLevel(scenePath)
    await this.sendRequest({ command: 'add_scene', scenePath: toResourcePath(playerOwnScenePath) })
    const opened = await this.requirePlayer(await this.waitForPlayer(PLAYER_WAIT_SECONDS))
    const elapsedTickCount = opened.elapsedTickCount + this.toTickCount(SHORT_PLAYER_WAIT_SECONDS)
    return { ...opened, elapsedTickCount, player: await this.placePlayer(fallbackFeet) }
  }

  async openTerrain(request: TerrainRequest): Promise<OpenedScene> {
    const { godot } = this
    if (this.isOnTerrain && godot?.isRunning) {
      const errorCount = godot.scriptErrors.length
      const opened = await this.loadTerrain(request).catch(() => undefined)
      // An autoload may fail on its references to the previous scene.
      if (opened && godot.scriptErrors.length === errorCount) return opened
    }
    await this.startProcess()
    return this.loadTerrain(request)
  }

  async setActions(actions: InputActions): Promise<void> {
    this.actions = actions
    if (this.godot?.isRunning) await this.sendActions()
  }

  async placePlayer(feet: Vector, velocity: Vector = { x: 0, y: 0 }): Promise<PlayerSample> {
    const { player } = await this.sendRequest<{ player?: PlayerSample }>({ command: 'place_player', feet, velocity })
    if (!player) throw this.godot!.createError(`the game has removed the player from ${this.scenePath}`)
    return player
  }

  async step(inputs: ArrayLike<number>, { stopOnLanding = false }: StepOptions = {}): Promise<TickSample[]> {
    const request = { command: 'step', inputs: Array.from(inputs), stopOnLanding }
    const { samples } = await this.sendRequest<{ samples: TickSample[] }>(request, inputs.length)
    const hasQuit = samples.at(-1)?.events.some((event) => event.kind === 'sceneChanged' && event.scenePath === '')
    if (hasQuit) await this.close()
    return samples
  }

  async sampleBodies(): Promise<BodySample[]> {
    return (await this.sendRequest<{ bodies: BodySample[] }>({ command: 'sample_bodies' })).bodies
  }

  async observeLevel(request: ObservationRequest): Promise<Observation> {
    await this.startProcess()
    await this.loadScene(request.scenePath)
    const maxPausedTickCount = this.toTickCount(PLAYER_WAIT_SECONDS)
    const playerScenePath = toResourcePath(this.options.setup.playerOwnScenePath)
    const observation = await this.sendRequest<Observation | { isPaused: true }>(
      { ...request, command: 'observe', maxPausedTickCount, playerScenePath },
      request.tickCount + maxPausedTickCount,
    )
    if ('isPaused' in observation) throw this.createPauseError()
    return observation
  }

  async close(): Promise<void> {
    this.earlierScriptErrors = this.scriptErrors
    this.isOnTerrain = false
    await this.godot?.close()
  }

  private toTickCount(seconds: number): number {
    return Math.ceil(seconds * this.engine.tickRate)
  }

  private async startProcess(): Promise<void> {
    await this.close()
    const { executable, copyDirectory, temporaryDirectory, isVisible, failureHint, signal } = this.options
    const args = [
      ...(isVisible ? ['--windowed'] : ['--headless']),
      ...['--path', copyDirectory, '--fixed-fps', `${this.engine.tickRate}`],
      ...['--script', `res://${DRIVER_DIRECTORY}/main.gd`],
    ]
    const userDirectory = await mkdtemp(join(temporaryDirectory, 'user-'))
    this.godot = new GodotProcess({ executable, args, userDirectory, failureHint, signal })
  }

  private async sendRequest<Reply>(request: { command: string } & Record<string, unknown>, tickCount = 0) {
    if (!this.godot) throw new InputError(`${request.command} needs an open scene`)
    const timeoutMs = this.options.requestTimeoutMs + (MAX_SLOWDOWN * 1000 * tickCount) / this.engine.tickRate
    return this.godot.sendRequest<Reply>(request, `running ${this.scenePath}`, timeoutMs)
  }

  private async loadScene(scenePath: string): Promise<void> {
    this.scenePath = scenePath
    const { isLoaded, tickRate } = await this.sendRequest<{ isLoaded: boolean; tickRate: number }>({
      command: 'open',
      scenePath: toResourcePath(scenePath),
      playerScriptPath: toResourcePath(this.options.setup.playerScriptPath),
    })
    if (!isLoaded) throw this.godot!.createError(`Godot could not load ${scenePath}`)
    if (tickRate === this.engine.tickRate) return
    // A script has set the tick rate. One frame is one tick only if `--fixed-fps` equals it.
    this.engine.tickRate = tickRate
    await this.startProcess()
    await this.loadScene(scenePath)
  }

  private async loadTerrain({ scenePath, solids, polygons = [], feet }: TerrainRequest): Promise<OpenedScene> {
    await this.loadScene(scenePath)
    const opened = await this.requirePlayer(await this.waitForPlayer(PLAYER_WAIT_SECONDS))
    await this.sendRequest({ command: 'add_terrain', solids, polygons })
    this.isOnTerrain = true
    return { ...opened, player: await this.placePlayer(feet) }
  }

  private createPauseError(): InputError {
    return this.godot!.createError(
      `${this.scenePath} stayed paused for ${PLAYER_WAIT_SECONDS} s of game time; it may be waiting in a menu`,
    )
  }

  private waitForPlayer(seconds: number): Promise<PlayerReply> {
    const maxTickCount = this.toTickCount(seconds)
    return this.sendRequest({ command: 'wait_for_player', maxTickCount }, maxTickCount)
  }

  private async requirePlayer({ opened, isPaused, isScriptBroken, scenePath }: PlayerReply): Promise<OpenedScene> {
    const godot = this.godot!
    const waitText = `${PLAYER_WAIT_SECONDS} s of game time`
    if (scenePath && scenePath !== toResourcePath(this.scenePath) && !opened)
      throw godot.createError(
        `the game left ${this.scenePath} for ${scenePath}, where no player appeared in ${waitText}`,
      )
    if (!opened && isPaused) throw this.createPauseError()
    if (!opened)
      throw godot.createError(
        `no player (a CharacterBody2D that reads the input) appeared in ${this.scenePath} in ${waitText}; it may be waiting in a menu`,
      )
    const { playerScriptPath } = this.options.setup
    const hasParseError = godot.scriptErrors.some(
      (error) => error.startsWith(`${playerScriptPath}, line`) && /: (Parse|Compile) Error/.test(error),
    )
    if (isScriptBroken || hasParseError) throw godot.createError("the player's script does not compile")
    await this.sendActions()
    return opened
  }

  private async sendActions(): Promise<void> {
    const buttons = GAME_BUTTONS.filter((button) => this.actions[button])
    const actions = Object.fromEntries(buttons.map((button) => [BUTTON_MASKS[button], this.actions[button]]))
    const { actionNames } = await this.sendRequest<{ actionNames: string[] }>({ command: 'set_actions', actions })
    for (const [button, action] of Object.entries(this.configuredActions))
      if (action && !action.startsWith('KEY_') && !actionNames.includes(action))
        throw new InputError(`godot.actions.${button} in foothold.json is "${action}", but the game has no such action`)
  }
}
