import { attachFilePath } from '../../errors'
import { readText, type FileSource } from '../../formats/common/source'
import type { GameFiles } from '../../formats/godot-game/game-files'
import { prepareScene, type PreparedScene } from '../../formats/godot/prepare-scene'
import type { SceneNode } from '../../formats/godot/read-nodes'
import { indexNodePaths } from '../../formats/godot/recording/apply-recording'
import { hashSourceFile } from '../../formats/godot/recording/load-recording'
import { createRecording, isEmptyRecording, type Recording } from '../../formats/godot/recording/recording-file'
import { findScenePlayer } from '../../formats/godot/scene-objects'
import { ReferenceResolver } from '../../formats/map/references'
import type { Point } from '../../level/level'
import { join } from '../../paths'
import type { GameSession } from '../game-session'
import type { Observation } from '../observation'
import { AutonomyChecker } from './autonomy'
import { listAddedNodes, listLateFloors, listRemovedNodes } from './compare-structure'
import { findStartPosition } from './find-start'
import { LevelObserver } from './level-observer'
import { listSourcePaths } from './list-sources'
import { planChange, type NodePlan, type PlanContext } from './plan-change'
import { describeBehaviour, indexTracks, listDifferingPaths, SETTLE_TICK } from './tracks'

/** In pixels. A start this close to the saved one is the same start. */
const START_TOLERANCE = 1

export interface RecordingJob {
  session: GameSession
  /** The directory of project.godot. */
  directory: string
  files: GameFiles
  createSource(path: string): FileSource
}

export interface LevelRecording {
  recording: Recording
  /** Whether the level's own player appeared within `PLAYER_WAIT_SECONDS`. */
  hasPlayer: boolean
}

/** Compares one level in the engine with what its files say. */
class LevelRecorder {
  private readonly observer: LevelObserver
  private readonly recording = createRecording()
  private readonly uncertainNodes = new Set<string>()

  constructor(
    private readonly job: RecordingJob,
    private readonly scenePath: string,
    onProgress: (fraction: number) => void,
  ) {
    this.observer = new LevelObserver(job.session, scenePath, onProgress)
  }

  async recordLevel(): Promise<LevelRecording> {
    const savedScene = await this.loadScene()
    // Hashed first, so that an edit during the run leaves the recording stale.
    const sources = await this.hashSources(savedScene, [this.scenePath])
    let observation = await this.observer.observeUntilPlayer()
    await this.recordStructure(savedScene, observation)
    const scene = await this.loadScene()
    const screenRun = await this.observer.observeOnScreen(observation)
    let plans = await this.planChanges(scene, observation, screenRun)
    if (!this.observer.isLong(observation) && [...plans.values()].some(({ mayHaveLongPeriod }) => mayHaveLongPeriod)) {
      observation = await this.observer.observeAlone('long')
      plans = await this.planChanges(scene, observation, screenRun)
    }
    const visits = [...plans].flatMap(([path, { needsVisit }]) => (needsVisit ? path : []))
    const { firstRun, getEvidence } = await this.observer.observeWithPlayer(observation, visits)
    for (const [path, plan] of plans) {
      const { change, isUncertain } = plan.decide(getEvidence(path))
      if (Object.values(change).some((value) => value !== undefined))
        this.recording.changedNodes.push({ path, ...change })
      if (isUncertain) this.uncertainNodes.add(path)
    }
    this.recordStart(savedScene, observation, firstRun)
    this.recordUncertainty(scene, observation, [firstRun, ...(screenRun ? [screenRun] : [])])
    const hasPlayer = observation.playerTick !== undefined
    if (isEmptyRecording(this.recording)) return { recording: this.recording, hasPlayer }
    const addedPaths = this.recording.addedNodes.flatMap(({ scene, script, tileSet }) => [scene, script, tileSet])
    const addedSources = await this.hashSources(scene, [
      this.scenePath,
      ...addedPaths.filter((path) => path !== undefined),
    ])
    return { recording: { ...this.recording, sources: { ...addedSources, ...sources } }, hasPlayer }
  }

  /** The scene with what has been recorded so far. */
  private async loadScene(): Promise<PreparedScene> {
    const path = join(this.job.directory, this.scenePath)
    const source = this.job.createSource(path)
    try {
      return await prepareScene(await readText(source, path), new ReferenceResolver(path, source), this.recording)
    } catch (error) {
      throw attachFilePath(path, error)
    }
  }

  private async hashSources({ project }: PreparedScene, rootPaths: string[]): Promise<Record<string, string>> {
    const sources: Record<string, string> = {}
    for (const path of await listSourcePaths(this.job.files, rootPaths))
      sources[path] = await hashSourceFile(project, path)
    return sources
  }

  private async recordStructure(savedScene: PreparedScene, observation: Observation): Promise<void> {
    const { tree, root } = savedScene
    const { playerPath, playerStates } = observation
    const paths = [...indexTracks(observation).keys()]
    // A player that a script adds at the saved start says nothing new.
    const { start } = findScenePlayer(root)
    const isAtSavedStart = start && playerStates.length > 0 && isNear(start, playerStates[0].position)
    if (playerPath && !isAtSavedStart) paths.push(playerPath)
    const removedNodes = listRemovedNodes(tree, observation)
    const addedNodes = listAddedNodes(tree, observation, paths)
    // The parts of an added scene are in its own file.
    this.recording.addedNodes = addedNodes.filter(({ scene }) => scene)
    const instancedNodes = indexNodePaths((await this.loadScene()).tree)
    this.recording.addedNodes = addedNodes.filter(
      ({ path, scene }) =>
        !instancedNodes.has(path) ||
        (scene && !addedNodes.some((node) => node.scene && path.startsWith(`${node.path}/`))),
    )
    this.recording.removedNodes = removedNodes
  }

  private async planChanges(
    scene: PreparedScene,
    observation: Observation,
    screenRun: Observation | undefined,
  ): Promise<Map<string, NodePlan>> {
    const { session } = this.job
    const { tickCount } = observation
    const scriptPaths = new Map(observation.nodes.map(({ path, script }) => [scene.nodesByPath.get(path), script]))
    const hasScriptError = (node: SceneNode) =>
      session.scriptErrors.some((error) => `res://${error}`.startsWith(`${scriptPaths.get(node)}, line`))
    const autonomy = new AutonomyChecker(scene.scripts)
    const screenPaths = screenRun ? listDifferingPaths(observation, screenRun) : []
    const screenNodes = new Set(screenPaths.flatMap((path) => scene.nodesByPath.get(path) ?? []))
    const { tickRate } = session.engine
    const context: PlanContext = { scene, autonomy, tickRate, tickCount, hasScriptError, screenNodes }
    const plans = new Map<string, NodePlan>()
    for (const [path, track] of indexTracks(observation)) {
      const node = scene.nodesByPath.get(path)
      if (node) plans.set(path, await planChange(context, node, track.bodyClass, describeBehaviour(track, tickCount)))
    }
    return plans
  }

  private recordStart({ root }: PreparedScene, observation: Observation, playerRun: Observation): void {
    const start = findStartPosition(playerRun, this.job.session.engine.tickRate)
    if (!start) return
    const isVariable = !observation.playerStates.some(({ position }) =>
      isNear(position, playerRun.playerStates[0].position),
    )
    const savedStart = findScenePlayer(root).start
    if (isVariable) this.uncertainNodes.add('.')
    else if (!savedStart || !isNear(start, savedStart)) this.recording.start = [start.x, start.y]
  }

  private recordUncertainty(scene: PreparedScene, observation: Observation, otherRuns: Observation[]): void {
    const { recording, uncertainNodes } = this
    const listPaths = (run: Observation) =>
      [...indexTracks(run).values()]
        .filter(({ bodyClass }) => bodyClass !== 'Area2D')
        .map(({ nodePath }) => nodePath)
        .join()
    if (otherRuns.some((run) => listPaths(run) !== listPaths(observation))) uncertainNodes.add('.')
    for (const run of [observation, ...otherRuns]) if (listLateFloors(run, SETTLE_TICK).length) uncertainNodes.add('.')
    recording.uncertainNodes = [...uncertainNodes]

    const autonomy = new AutonomyChecker(scene.scripts)
    const hasOnlyLoops = (path: string) => {
      const changes = recording.changedNodes.filter((change) => change.path.startsWith(`${path}/`))
      return changes.length > 0 && changes.every(({ motion }) => Array.isArray(motion))
    }
    for (const [path, node] of scene.nodesByPath) {
      if (!scene.terrainWriters.some((writer) => writer.node === node)) continue
      if (autonomy.isSetupScript(node) || (hasOnlyLoops(path) && autonomy.isAutonomousScript(node)))
        recording.explainedNodes.push(path)
    }
  }
}

const isNear = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y) <= START_TOLERANCE

/** Runs the level `scenePath`, and returns how it differs from its files. `onProgress` receives a fraction. */
export function recordLevel(
  job: RecordingJob,
  scenePath: string,
  onProgress: (fraction: number) => void = () => {},
): Promise<LevelRecording> {
  return new LevelRecorder(job, scenePath, onProgress).recordLevel()
}
