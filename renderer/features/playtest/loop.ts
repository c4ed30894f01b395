import { computed, onScopeDispose, watchEffect } from 'vue'
import type { Point } from '@shared/level/level'
import { getItemColor } from '@shared/level/entities'
import { hasItem, isSwitchOn } from '@shared/mechanics/item-state'
import { JUMP } from '@shared/physics/buttons'
import { TickClock } from '@shared/playtest/clock'
import type { PlaytestScene, PlaytestFrame, PlaytestSession } from '@shared/playtest/session'
import { listCollectedCells } from '@shared/playtest/collected-cells'
import { requestWorkerThrottle } from '@renderer/analysis-worker/client'
import { drawImmediately } from '@renderer/canvas/redraw'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useCommands } from '@renderer/workbench/command-store'
import { reportError } from '@renderer/workbench/notifications'
import type { PlaytestCamera } from './camera'
import { createGamepadReader, buttonLatch, useKeyboard } from './controls'
import { getCameraTarget, renderState } from './render-state'

/** Time for which the last frame of a replay is shown. */
const REPLAY_END_DELAY_SECONDS = 1.2
/** Time after a win during which a jump press does not restart the session. */
const RESTART_DELAY_SECONDS = 0.5
/** Throttles updates of the reactive frame, because each one causes a DOM layout. */
const PUBLISH_INTERVAL_SECONDS = 0.045

const getCellKey = ({ x, y }: Point) => `${x} ${y}`

/** Reactive state shared by the playback controls and the loop. */
interface PlaybackState {
  readonly isPaused: boolean
  readonly speed: number
  currentFrame: PlaytestFrame | null
  stop(options?: { keepView: boolean }): void
}

/** Hides the start entity and what has been collected on the canvas, and shows the state of the switches. */
function hideCollectedItems(session: PlaytestSession, playback: PlaybackState): void {
  const canvas = useCanvas()
  const coins = computed(() => playback.currentFrame?.coins ?? null)
  const powerUps = computed(() => playback.currentFrame?.player.state.collectedCells ?? null)
  watchEffect(() => {
    const collectedKeys = new Set(listCollectedCells(coins.value).map(getCellKey))
    canvas.isEntityHidden = (entity) => {
      if (entity.kind === 'key' || entity.kind === 'ability') return hasItem(session.currentFrame.player.state, entity)
      return entity.kind === 'start' || (entity.kind === 'coin' && collectedKeys.has(getCellKey(entity)))
    }
  })
  canvas.isSwitchOn = (entity) =>
    isSwitchOn(session.scene.simulation.world, session.currentFrame.player.state, getItemColor(entity))
  watchEffect(() => (canvas.hiddenCells = listCollectedCells(powerUps.value)))
  onScopeDispose(() => Object.assign(canvas, { isEntityHidden: null, isSwitchOn: null, hiddenCells: [] }))
}

/** Runs `session` in real time for the lifetime of the calling scope. */
export function usePlayLoop(
  session: PlaytestSession,
  camera: PlaytestCamera,
  playback: PlaybackState,
  getCurrentScene: () => PlaytestScene | null,
): void {
  const { level } = useCanvas().document!
  const clock = new TickClock()
  const readGamepads = createGamepadReader(useCommands().runCommand)
  let lastTime: number | null = null
  let secondsSinceEnd = 0
  let secondsSincePublish = 0

  function advanceSession(seconds: number): void {
    const scene = getCurrentScene()
    if (scene && scene !== session.scene) session.setScene(scene)
    if (playback.isPaused) return
    if (!session.isOver) {
      secondsSinceEnd = 0
      const dueTickCount = clock.advance(seconds, session.scene.simulation.tickRate * playback.speed)
      for (let tick = 0; tick < dueTickCount; tick++) {
        // Ignore a jump button that is still held from before the respawn.
        if (session.currentFrame.event === 'spawn') buttonLatch.suppressButtons(JUMP)
        session.step(buttonLatch.sampleButtons())
      }
      return
    }
    secondsSinceEnd += seconds
    const previousButtons = buttonLatch.lastSample
    const isJumpPressed = (buttonLatch.sampleButtons() & ~previousButtons & JUMP) !== 0
    if (isJumpPressed && secondsSinceEnd > RESTART_DELAY_SECONDS) session.restart()
  }

  function publishFrame(seconds: number): void {
    const { currentFrame } = session
    const publishedFrame = playback.currentFrame
    const hasCollectedItem =
      currentFrame.coins !== publishedFrame?.coins ||
      currentFrame.player.state.collectedCells !== publishedFrame.player.state.collectedCells
    secondsSincePublish += seconds
    if (secondsSincePublish < PUBLISH_INTERVAL_SECONDS && !hasCollectedItem && !playback.isPaused) return
    secondsSincePublish = 0
    playback.currentFrame = currentFrame
  }

  function onAnimationFrame(time: number): void {
    frameRequestId = requestAnimationFrame(onAnimationFrame)
    const seconds = (time - (lastTime ?? time)) / 1000
    lastTime = time
    try {
      if (!session.script) readGamepads()
      advanceSession(seconds)
    } catch (error) {
      playback.stop({ keepView: true })
      return reportError(error)
    }
    if (session.script && secondsSinceEnd > REPLAY_END_DELAY_SECONDS && !playback.isPaused) return playback.stop()
    publishFrame(seconds)
    renderState.tickProgress = playback.isPaused || session.isOver ? 1 : clock.progress
    renderState.secondsSinceEnd = session.isOver ? secondsSinceEnd : 0
    if (!playback.isPaused) renderState.seconds += seconds * playback.speed
    camera.followTarget(getCameraTarget(session), level, seconds)
    requestWorkerThrottle()
    drawImmediately()
  }

  if (!session.script) useKeyboard()
  hideCollectedItems(session, playback)
  renderState.tickProgress = 1
  camera.revealTarget(getCameraTarget(session), level)
  let frameRequestId = requestAnimationFrame(onAnimationFrame)
  onScopeDispose(() => cancelAnimationFrame(frameRequestId))
}
