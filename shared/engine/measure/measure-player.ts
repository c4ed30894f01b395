import { InputError } from '../../errors'
import type { GameProfile } from '../../formats/godot-game/follow-measurement'
import type { PlayerSource } from '../../formats/godot-game/player-source'
import type { GameSummary } from '../../formats/godot-game/read-game'
import { formatInputs } from '../../physics/buttons'
import type { CurveName, MeasuredCurve, PlayerMeasurement } from '../../physics/player-measurement'
import type { Profile } from '../../physics/profile'
import { GAME_BUTTONS, type GameSession, type InputActions, type ProgressListener } from '../game-session'
import { Estimate, type ParameterName } from './estimate'
import { MAX_AIR_JUMPS, MIN_RISE_SPEED } from './launches'
import { measureActions } from './measure-actions'
import { measureAirJumps, measureCoyoteTime, measureJumpBuffer } from './measure-assists'
import { measureJump } from './measure-jump'
import { measureRunning, measureSlope } from './measure-running'
import { measureWalls } from './measure-walls'
import { reconcileWithScripts } from './reconcile'
import { TestCourse } from './test-course'
import { getApex, TrialInterruptedError, type Trial } from './trial'

/** Of the configurations that levels give the player, this many are measured. */
const MAX_CONFIGURATION_COUNT = 4
const STEP_COUNT = 8
const BODY_SHAPES_BY_CLASS = { CapsuleShape2D: 'capsule', CircleShape2D: 'circle' } as const

function createCurve([name, { inputs, points }]: [string, Trial]): MeasuredCurve {
  const listValues = (axis: 'x' | 'height') => points.slice(1).map((point) => Number(point[axis].toFixed(2)) + 0)
  return { name: name as CurveName, inputs: formatInputs(inputs), x: listValues('x'), height: listValues('height') }
}

async function measureBody(course: TestCourse, estimate: Estimate): Promise<void> {
  const { width, height } = await course.runTrial('flat', async ({ samples }) => samples[0].box)
  const bodyHeight = estimate.simplifyNumber('bodyHeight', height, 0.01)
  estimate.setValues({
    tickRate: course.session.engine.tickRate,
    bodyWidth: estimate.simplifyNumber('bodyWidth', width, 0.01),
    bodyHeight,
    bigHeight: bodyHeight,
    bodyShape: BODY_SHAPES_BY_CLASS[course.shapeClass as keyof typeof BODY_SHAPES_BY_CLASS] ?? 'box',
  })
}

/** Runs the player of `source` on test terrain, and fits the kinematic model to it. `scriptProfile` was read from it. */
export async function measurePlayer(
  session: GameSession,
  scriptProfile: Profile,
  source: PlayerSource,
  onProgress: ProgressListener = () => {},
): Promise<PlayerMeasurement> {
  const engine = `Godot ${session.engine.version}`
  const course = new TestCourse(session, source.scenePath)
  const estimate = new Estimate(scriptProfile, engine)
  let stepIndex = 0
  const reportStep = (subject: string) =>
    onProgress({ message: `Measuring ${subject}`, fraction: stepIndex++ / STEP_COUNT })
  /** If the game interrupts the step, `name` stays undecoded. */
  async function runOptionalStep(subject: string, name: ParameterName | null, run: () => Promise<void>) {
    reportStep(subject)
    try {
      await run()
    } catch (error) {
      if (!(error instanceof TrialInterruptedError)) throw error
      if (name) estimate.markUndecoded(name, `Not measured: ${error.message}`)
    }
  }

  reportStep('the jump')
  await measureBody(course, estimate)
  const { jump, tap } = await measureJump(course, estimate)
  const standingHeight = getApex(jump.points)
  const latencyTicks = jump.listSpeeds('height').findIndex((speed) => speed > MIN_RISE_SPEED)
  const actionNames = session.actionNames.filter((name) => source.actionNames.includes(name))
  reportStep('running')
  const { run, runningJump, groundSpeed } = await measureRunning(course, estimate, standingHeight)
  await runOptionalStep('air jumps', 'airJumps', () => measureAirJumps(course, estimate))
  // These steps need a state in which no jump is left.
  if (estimate.values.airJumps < MAX_AIR_JUMPS) {
    await runOptionalStep('the jump buffer', null, () => measureJumpBuffer(course, estimate, latencyTicks))
    await runOptionalStep('coyote time', 'coyoteTicks', () => measureCoyoteTime(course, estimate, latencyTicks))
    await runOptionalStep('wall moves', 'wallJumpSpeedY', () => measureWalls(course, estimate))
  }
  await runOptionalStep('slopes', null, () => measureSlope(course, estimate, groundSpeed))
  await runOptionalStep('the other actions', 'dashes', () =>
    measureActions(course, estimate, { actionNames, groundSpeed, standingHeight }),
  )
  return {
    engine,
    scenePath: source.scenePath,
    sourceDigest: source.digest,
    values: reconcileWithScripts(estimate, source),
    curves: Object.entries({ jump, tap, runningJump, run }).map(createCurve),
  }
}

/** Each different configuration of the player, the main one first, with the scenes that have it. */
function listConfigurations(game: GameSummary): [GameProfile, string[]][] {
  const getProfile = (path: string) => game.levelProfiles.get(path) ?? game.profile
  const scenePathsByProfile = new Map([[game.profile, new Set([game.profile.source!.scenePath])]])
  for (const path of game.levelPaths) {
    const profile = getProfile(path)
    scenePathsByProfile.set(profile, (scenePathsByProfile.get(profile) ?? new Set<string>()).add(path))
  }
  const ownPath = game.player!.scenePath
  const ownProfile = getProfile(ownPath)
  return [...scenePathsByProfile].slice(0, MAX_CONFIGURATION_COUNT).map(([profile, paths]) => {
    const [firstPath, ...otherPaths] = paths
    return [profile, [...new Set([firstPath, ...otherPaths.slice(-1), ...(profile === ownProfile ? [ownPath] : [])])]]
  })
}

/** A level may hold or move its player, as in a cutscene, so the next of `scenePaths` is tried after a failure. */
async function measureInAnyScene(
  session: GameSession,
  profile: GameProfile,
  scenePaths: string[],
  onProgress: ProgressListener,
): Promise<PlayerMeasurement> {
  const { actions } = session
  const errors: InputError[] = []
  for (const scenePath of scenePaths)
    try {
      return await measurePlayer(session, profile, { ...profile.source!, scenePath }, onProgress)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      errors.push(error)
      await session.setActions(actions)
    }
  throw errors[0]
}

export interface GameMeasurement {
  measurements: PlayerMeasurement[]
  /** The actions that were found by their effect, where they differ from the guess. */
  correctedActions: InputActions
}

/** Measures the game's player, and then each different configuration that a level gives it. */
export async function measureGame(
  session: GameSession,
  game: GameSummary,
  onProgress: ProgressListener = () => {},
): Promise<GameMeasurement> {
  if (!game.profile.source)
    throw new InputError('there is no player to measure: no CharacterBody2D reads the input or is named like a player')
  const configurations = listConfigurations(game)
  const guessedActions = session.actions
  const measurements: PlayerMeasurement[] = []
  for (const [index, [profile, scenePaths]] of configurations.entries()) {
    const reportProgress: ProgressListener = ({ message, fraction = 0 }) =>
      onProgress({
        message: index > 0 ? `${message} in ${scenePaths[0]}` : message,
        fraction: (index + fraction) / configurations.length,
      })
    try {
      measurements.push(await measureInAnyScene(session, profile, scenePaths, reportProgress))
    } catch (error) {
      // A configuration without its own measurement uses the main one, whose unreadable values are then stale.
      if (index === 0 || !(error instanceof InputError)) throw error
    }
  }
  const correctedButtons = GAME_BUTTONS.filter((button) => session.actions[button] !== guessedActions[button])
  const corrections = correctedButtons.map((button) => [button, session.actions[button] ?? ''])
  return { measurements, correctedActions: Object.fromEntries(corrections) }
}
