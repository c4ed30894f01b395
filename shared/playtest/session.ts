import { isSamePoint } from '../level/geometry'
import { shiftCell, isCellPreserved, type Splice } from '../editing/splice'
import { InputError } from '../errors'
import { COIN, GOAL } from '../level/cells'
import type { Point } from '../level/level'
import { clamp } from '../numbers'
import { JUMP } from '../physics/buttons'
import type { CollectedCellList, Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { InputRecording } from './input-recording'
import { transferBody, getBodyCell, remapBody, stepBody, type PlaytestBody } from './body'
import { advanceGhost, createGhost, type Ghost } from './ghost'
import { advanceResidualInput, type ResidualInput } from './residual-input'
import { createCollectedCellMapper } from './collected-cells'
import { createItemStateMapper, spawnBodyWithItems, type SpawnItems } from './held-items'
import { Timeline } from './timeline'

/** Three minutes at 60 Hz. Older frames are overwritten, which bounds the memory. */
export const TIMELINE_CAPACITY = 10_800
/** Further idle ticks overwrite the last frame, so that idle time does not evict earlier frames. */
const MAX_IDLE_TICKS = 30

/** The simulations and checkpoints of a play-test. Each level or profile edit creates a new scene. */
export interface PlaytestScene {
  simulation: Simulation
  ghost: Simulation | null
  checkpoints: readonly Point[]
}

export type PlaytestEvent = 'spawn' | 'takeOff' | 'landing' | 'death' | 'win'

/** The immutable state of a play-test after one tick. */
export interface PlaytestFrame {
  readonly player: PlaytestBody
  /** The player's row or column has since been deleted. */
  readonly isDisplaced?: boolean
  readonly ghost: Ghost | null
  readonly buttons: number
  readonly event: PlaytestEvent | null
  readonly coins: CollectedCellList | null
  /** The last checkpoint touched, and the coins and items collected by then. */
  readonly checkpoint: { cell: Point; coins: CollectedCellList | null; state: Player } | null
  readonly recording: InputRecording
  /** The number of inputs in `recording` up to this frame. */
  readonly recordedTicks: number
  /** Since the spawn, a button has been held or the player has moved. */
  readonly hasPlayed: boolean
  readonly idleTicks: number
  readonly deathCount: number
  /** Set from a death until the user plays on deliberately, or wins. */
  readonly residualInput: ResidualInput | null
}

function detectEvent({ state: before }: PlaytestBody, { state }: PlaytestBody, buttons: number): PlaytestEvent | null {
  if (state.outcome !== 'playing') return state.outcome === 'won' ? 'win' : 'death'
  if (state.grounded) return before.grounded ? null : 'landing'
  const hasLaunched = !state.climbing && state.vy < 0 && state.vy < before.vy
  const isJumpPressed = (buttons & ~before.heldButtons & JUMP) !== 0
  return hasLaunched && (before.vy >= 0 || isJumpPressed) ? 'takeOff' : null
}

/** A play-test or a replay: the player, the ghost, and a seekable timeline of frames. */
export class PlaytestSession {
  readonly timeline = new Timeline<PlaytestFrame>(TIMELINE_CAPACITY)
  /** The index of the current frame. After a rewind it is less than `timeline.lastIndex`. */
  index = 0
  /** Used if the level's start is deleted during play. */
  private readonly fallbackStartCell: Point | null

  /** With a `script` the session is a replay: it reads its buttons from `script`, and never respawns. */
  constructor(
    public scene: PlaytestScene,
    private startCell: Point | null,
    public script: Uint8Array | null = null,
    /** The item groups that the player holds at `startCell`. */
    private readonly startItemIds: readonly string[] = [],
  ) {
    // Throws an InputError if the level's start is missing or inside a wall.
    if (!startCell) scene.simulation.spawn()
    this.fallbackStartCell = startCell ?? scene.simulation.world.start
    const firstFrame = this.createSpawnFrame(startCell)
    if (!firstFrame) throw new InputError('there is no room for the player there')
    this.timeline.setLastItem(0, firstFrame)
  }

  get currentFrame(): PlaytestFrame {
    return this.timeline.at(this.index)
  }

  /** Whether `step` has no effect until a restart or a rewind. */
  get isOver(): boolean {
    const { outcome } = this.currentFrame.player.state
    return this.script ? outcome !== 'playing' || this.index >= this.script.length : outcome === 'won'
  }

  /** The largest index that `seek` can reach. */
  get lastSeekableIndex(): number {
    return this.script && !this.isOver ? this.script.length : this.timeline.lastIndex
  }

  /** Simulates one tick. After a rewind it discards all later frames. */
  step(buttons: number): void {
    if (this.isOver) return
    const before = this.currentFrame
    const next = this.simulateFrame(before, this.script?.[this.index] ?? buttons)
    if (!next) return
    if (next.idleTicks <= MAX_IDLE_TICKS) this.index++
    this.timeline.setLastItem(this.index, next)
    if (next.event === 'death' && !this.script) this.respawn()
  }

  seek(index: number): void {
    this.index = clamp(index, this.timeline.firstIndex, this.timeline.lastIndex)
    while (this.script && this.index < index && !this.isOver) this.step(0)
  }

  /** Respawns at `startCell`, or seeks to the first frame of a replay. */
  restart(): void {
    if (this.script) return this.seek(0)
    this.appendFrame(this.createSpawnFrame(this.startCell))
  }

  /** Continues in `scene` after a level or profile edit. `resetsGhost` moves the ghost to the player. */
  setScene(scene: PlaytestScene, resetsGhost = false): void {
    this.transferItems(scene)
    this.scene = scene
    const { currentFrame } = this
    const adaptedFrame = this.adaptFrame(resetsGhost ? { ...currentFrame, ghost: null } : currentFrame)
    // After a rewind the later frames are kept. A frame is adapted when play resumes from it.
    if (this.index < this.timeline.lastIndex) return
    if (adaptedFrame) this.timeline.setLastItem(this.index, adaptedFrame)
    else this.respawn()
  }

  /** Maps the positions in every frame through `splices`. The caller must then call `setScene`. */
  applySplices(splices: readonly Splice[]): void {
    const mapCell = (cell: Point) => shiftCell(cell, splices)
    const mapCollected = createCollectedCellMapper(mapCell)
    this.startCell &&= mapCell(this.startCell)
    this.timeline.mapInPlace(({ player, ghost, coins, checkpoint, ...rest }) => ({
      ...rest,
      isDisplaced: rest.isDisplaced || !isCellPreserved(getBodyCell(player), splices),
      player: remapBody(player, mapCell, mapCollected),
      ghost: ghost && { ...ghost, body: remapBody(ghost.body, mapCell, mapCollected) },
      coins: mapCollected(coins),
      checkpoint: checkpoint && {
        ...checkpoint,
        cell: mapCell(checkpoint.cell),
        coins: mapCollected(checkpoint.coins),
      },
    }))
  }

  /** The last frame, up to the current one, of the latest attempt that had more than residual input. */
  findLastPlayedFrame(): PlaytestFrame | null {
    for (let index = this.index; index >= this.timeline.firstIndex; index--) {
      const frame = this.timeline.at(index)
      if (frame.hasPlayed && !frame.residualInput) return frame
    }
    return null
  }

  /** Converts the item state in every frame to the world of `nextScene`. */
  private transferItems(nextScene: PlaytestScene): void {
    const [before, after] = [this.scene.simulation.world, nextScene.simulation.world]
    if (before === after) return
    const mapState = createItemStateMapper(before, after)
    function mapHolder<Holder extends { state: Player }>(holder: Holder): Holder {
      const state = mapState(holder.state)
      return state === holder.state ? holder : { ...holder, state }
    }
    this.timeline.mapInPlace((frame) => ({
      ...frame,
      player: mapHolder(frame.player),
      ghost: frame.ghost && { ...frame.ghost, body: mapHolder(frame.ghost.body) },
      checkpoint: frame.checkpoint && mapHolder(frame.checkpoint),
    }))
  }

  private respawn(): void {
    const { checkpoint, deathCount, player, buttons } = this.currentFrame
    const hasCheckpoint = checkpoint && this.scene.checkpoints.some((cell) => isSamePoint(cell, checkpoint.cell))
    const spawnFrame = hasCheckpoint
      ? this.createSpawnFrame(checkpoint.cell, { heldBy: checkpoint.state })
      : this.createSpawnFrame(this.startCell)
    const progress = hasCheckpoint && { checkpoint, coins: checkpoint.coins }
    const hasDied = player.state.outcome === 'dead'
    const residualInput = hasDied ? { buttons, elapsedTicks: 0 } : null
    this.appendFrame(
      spawnFrame && { ...spawnFrame, ...progress, residualInput, deathCount: deathCount + Number(hasDied) },
    )
  }

  private appendFrame(frame: PlaytestFrame | null): void {
    if (frame) this.timeline.setLastItem(++this.index, frame)
  }

  private createSpawnFrame(
    startCell: Point | null,
    items: SpawnItems = { groupIds: this.startItemIds },
  ): PlaytestFrame | null {
    const { simulation, ghost } = this.scene
    const cell = startCell ?? simulation.world.start ?? this.fallbackStartCell
    const player = cell && spawnBodyWithItems(simulation, cell, items)
    if (!player) return null
    const initialFields = { buttons: 0, coins: null, checkpoint: null, recordedTicks: 0, idleTicks: 0, deathCount: 0 }
    const nextGhost = ghost && createGhost(spawnBodyWithItems(ghost, cell, items))
    return {
      ...initialFields,
      player,
      ghost: nextGhost,
      event: 'spawn',
      hasPlayed: false,
      recording: new InputRecording(startCell),
      residualInput: null,
    }
  }

  /** Adapts `frame` to the current scene, which may be newer. Returns null if the player must respawn. */
  private adaptFrame(frame: PlaytestFrame): PlaytestFrame | null {
    const { simulation, ghost } = this.scene
    const player = transferBody(simulation, frame.player)
    if (!player) return null
    // Deleting the player's row or column must not count as reaching an exit.
    const { x, y, height, outcome } = player.state
    if (frame.isDisplaced && outcome === 'playing' && simulation.collider.getBoxFlags(x, y, height) & GOAL) return null
    const body = ghost && transferBody(ghost, frame.ghost?.body ?? player)
    const nextGhost = body && (frame.ghost ? { ...frame.ghost, body } : createGhost(body))
    return { ...frame, player, isDisplaced: false, ghost: nextGhost }
  }

  private simulateFrame(currentFrame: PlaytestFrame, buttons: number): PlaytestFrame | null {
    const { simulation, ghost } = this.scene
    const before = currentFrame.player.state.outcome === 'playing' ? this.adaptFrame(currentFrame) : null
    if (!before) {
      this.respawn()
      return null
    }
    const player = stepBody(simulation, before.player, buttons)
    const nextGhost = ghost && before.ghost && advanceGhost(before.ghost, ghost, simulation.tickRate, buttons)
    const event = detectEvent(before.player, player, buttons)
    const isStill = !buttons && !event && isStationary(before.player, player)
    // Where the level has a clock, waiting is part of the run.
    const isIdle = isStill && player.state.tick === before.player.state.tick
    const isGhostIdle = !nextGhost || !before.ghost || isSamePoint(nextGhost.body.feet, before.ghost.body.feet)
    // Idle ticks at the start of an attempt are not recorded.
    const isRecorded = before.recordedTicks > 0 || !isIdle
    if (isRecorded) before.recording.writeTick(before.recordedTicks, buttons)
    const coins = this.collectCoins(player, before.coins)
    return {
      ...before,
      player,
      ghost: nextGhost,
      buttons,
      event,
      coins,
      checkpoint: this.updateCheckpoint(player, before.checkpoint, coins),
      recordedTicks: before.recordedTicks + Number(isRecorded),
      hasPlayed: before.hasPlayed || !isStill,
      residualInput: event === 'win' ? null : advanceResidualInput(before.residualInput, buttons, simulation.tickRate),
      idleTicks: isIdle && isGhostIdle && !this.script ? before.idleTicks + 1 : 0,
    }
  }

  private collectCoins({ state }: PlaytestBody, coins: CollectedCellList | null): CollectedCellList | null {
    this.scene.simulation.forEachOverlappedCell(state, COIN, (x, y) => {
      for (let coin = coins; coin; coin = coin.previous) if (coin.x === x && coin.y === y) return
      coins = { x, y, previous: coins }
    })
    return coins
  }

  private updateCheckpoint(
    body: PlaytestBody,
    last: PlaytestFrame['checkpoint'],
    coins: CollectedCellList | null,
  ): PlaytestFrame['checkpoint'] {
    const { feet, width, height, state } = body
    const cell = this.scene.checkpoints.find(
      ({ x, y }) => Math.abs(x + 0.5 - feet.x) < (1 + width) / 2 && y < feet.y && y + 1 > feet.y - height,
    )
    if (!cell || state.outcome !== 'playing') return last
    return last && isSamePoint(last.cell, cell) ? last : { cell, coins, state }
  }
}

const isStationary = (before: PlaytestBody, { feet, state }: PlaytestBody): boolean =>
  isSamePoint(before.feet, feet) && state.frozenTicks + state.invincibleTicks + state.pendingGrowth === 0
