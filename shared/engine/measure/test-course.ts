import { InputError } from '../../errors'
import { RIGHT } from '../../physics/buttons'
import type { Box, GameSession, OpenedScene, PlayerSample, TerrainRequest } from '../game-session'
import { Trial, TrialInterruptedError } from './trial'

// The terrain is near the top left of the default viewport, since scripts kill or clamp a player far outside it.
export const START = { x: 64, y: 128 }
export const WALL_X = START.x + 256
export const SLOPE_GRADIENT = 0.5
/** A short fall leaves the body at the engine's own distance from the floor, where exact contact can make it drift. */
const DROP_HEIGHT = 2
const EXTENT = 8000
const FLOOR_THICKNESS = 512

const createFloor = (right: number): Box => ({ x: -EXTENT, y: START.y, width: EXTENT + right, height: FLOOR_THICKNESS })

const TERRAINS = {
  flat: { solids: [createFloor(EXTENT)] },
  ledge: { solids: [createFloor(WALL_X)] },
  wall: { solids: [createFloor(EXTENT), { x: WALL_X, y: START.y - EXTENT, width: 512, height: EXTENT }] },
  slope: {
    solids: [createFloor(EXTENT)],
    polygons: [
      [
        { x: WALL_X, y: START.y },
        { x: WALL_X + EXTENT / 2, y: START.y - (SLOPE_GRADIENT * EXTENT) / 2 },
        { x: WALL_X + EXTENT / 2, y: START.y },
      ],
    ],
  },
} satisfies Record<string, Omit<TerrainRequest, 'scenePath' | 'feet'>>
type TerrainName = keyof typeof TERRAINS

/** An opening countdown or animation may hold the player for `afterOpening`. */
const CONTROL_TIMEOUT_SECONDS = { afterOpening: 8, afterTrial: 1 }
const REST = { minSeconds: 0.25, timeoutSeconds: 4, maxSpeed: 0.5 }
const MIN_CONTROLLED_DISTANCE = 0.5

/** Runs trials of one scene's player, each from rest at `START`. */
export class TestCourse {
  private terrainName: TerrainName | null = null
  private scene: OpenedScene | null = null

  constructor(
    readonly session: GameSession,
    private readonly scenePath: string,
  ) {}

  get shapeClass(): string {
    return this.scene?.shapeClass ?? ''
  }

  /** Makes the next trial start with a new player. */
  reset(): void {
    this.terrainName = null
  }

  private async waitForRest(): Promise<PlayerSample | null> {
    const trial = new Trial(this.session, await this.session.placePlayer({ x: START.x, y: START.y - DROP_HEIGHT }))
    await trial.hold(0, trial.toTicks(REST.minSeconds))
    const hasConstantSize = () => trial.samples.at(-1)!.box.height === trial.samples.at(-2)!.box.height
    const isAtRest = () => trial.isOnFloor && Math.abs(trial.getSpeed('x')) < REST.maxSpeed && hasConstantSize()
    const timeoutSeconds = CONTROL_TIMEOUT_SECONDS.afterOpening + REST.timeoutSeconds
    return (await trial.holdUntil(0, timeoutSeconds, isAtRest)) ? trial.samples.at(-1)! : null
  }

  /** Returns the player at rest once it has responded to the input, or else the reason why it has not. */
  private async waitForControl(timeoutSeconds: number): Promise<PlayerSample | string> {
    const restlessReason = 'does not come to rest on a flat floor'
    const start = await this.waitForRest()
    if (!start) return restlessReason
    const trial = new Trial(this.session, start)
    if (!(await trial.holdUntil(RIGHT, timeoutSeconds, () => trial.points.at(-1)!.x > MIN_CONTROLLED_DISTANCE)))
      return describeIgnoredButton(this.session, 'right', 'move right')
    return (await this.waitForRest()) ?? restlessReason
  }

  private async preparePlayer(terrainName: TerrainName): Promise<PlayerSample> {
    if (terrainName === this.terrainName) {
      const start = await this.waitForControl(CONTROL_TIMEOUT_SECONDS.afterTrial)
      if (typeof start !== 'string') return start
    }
    this.scene = await this.session.openTerrain({ ...TERRAINS[terrainName], scenePath: this.scenePath, feet: START })
    this.terrainName = terrainName
    const start = await this.waitForControl(CONTROL_TIMEOUT_SECONDS.afterOpening)
    if (typeof start === 'string') throw createPlayerError(this.session, start)
    return start
  }

  /** If the game interrupts the trial, it is repeated once with a new player. */
  async runTrial<Result>(terrainName: TerrainName, run: (trial: Trial) => Promise<Result>): Promise<Result> {
    const isNewPlayer = terrainName !== this.terrainName
    try {
      return await run(new Trial(this.session, await this.preparePlayer(terrainName)))
    } catch (error) {
      this.reset()
      if (isNewPlayer || !(error instanceof TrialInterruptedError)) throw error
      return this.runTrial(terrainName, run)
    }
  }
}

export function describeIgnoredButton({ actions }: GameSession, button: 'right' | 'jump', effect: string): string {
  const action = actions[button]
  const cause = action ? `does not ${effect} on the action "${action}"` : `has no known action to ${effect}`
  return `${cause}; name the right one as godot.actions.${button} in foothold.json`
}

export function createPlayerError({ scriptErrors }: GameSession, reason: string): InputError {
  const errorText = scriptErrors.length > 0 ? `. The game reported: ${scriptErrors[0]}` : ''
  return new InputError(`the player cannot be measured: it ${reason}${errorText}`)
}
