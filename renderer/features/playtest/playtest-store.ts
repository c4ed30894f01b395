import { defineStore } from 'pinia'
import { computed, effectScope, reactive, ref, shallowReactive, shallowRef, watch, type EffectScope } from 'vue'
import type { LevelDocument } from '@shared/editing/document'
import { InputError } from '@shared/errors'
import type { Point } from '@shared/level/level'
import { parseInputs } from '@shared/physics/buttons'
import type { Profile } from '@shared/physics/profile'
import { PlaytestSession, type PlaytestScene, type PlaytestFrame } from '@shared/playtest/session'
import { PlaytestCamera } from './camera'
import { focusCanvas, buttonLatch } from './controls'
import { createPlaytestScene, useWorld } from './scene'
import { usePlayLoop } from './loop'
import { resolveOriginCell, type PlaytestOrigin } from './origin'
import { onEdit, useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'

export const usePlaytest = defineStore('playtest', () => {
  const documents = useDocuments()
  const profiles = useProfiles()
  const world = useWorld()

  const mode = ref<'off' | 'play' | 'replay'>('off')
  const isPaused = ref(false)
  const speed = ref(1)
  /** The title displayed during a replay. */
  const replayLabel = ref('')
  /** The item groups that a play-test holds if it begins anywhere but at the level's start. */
  const startItemIds = shallowRef<string[]>([])
  const session = shallowRef<PlaytestSession | null>(null)
  /** A reactive copy of `session.currentFrame`, for the controls. It lags by a few frames unless paused. */
  const currentFrame = shallowRef<PlaytestFrame | null>(null)
  /** The profile of the ghost, which receives the same inputs as the player. */
  const ghostProfile = shallowRef<Profile | null>(null)
  const isSwapped = ref(false)
  /** The last play-test session of each document. */
  const lastSessions = shallowReactive(new WeakMap<LevelDocument, PlaytestSession>())
  const trailSession = computed(() => (documents.activeDocument && lastSessions.get(documents.activeDocument)) ?? null)
  const hasRun = computed(() => {
    void currentFrame.value
    return Boolean(trailSession.value?.findLastPlayedFrame())
  })

  const showTrail = usePersistedSetting('play.trail', true)
  const showReadout = usePersistedSetting('play.readout', false)
  const showCameraFrame = usePersistedSetting('play.frame', false)
  const cameraFrameSize = usePersistedSetting('play.frameSize', { width: 20, height: 11.25 })

  let activeLoop: { scope: EffectScope; camera: PlaytestCamera } | null = null

  const liveScene = computed((): PlaytestScene | null => {
    const [playerProfile, otherProfile] =
      isSwapped.value && ghostProfile.value
        ? [ghostProfile.value, profiles.activeProfile]
        : [profiles.activeProfile, ghostProfile.value]
    return world.value && createPlaytestScene(world.value, playerProfile, otherProfile)
  })

  function startSession(nextSession: PlaytestSession, kind: 'play' | 'replay'): void {
    const camera = activeLoop?.camera ?? new PlaytestCamera()
    activeLoop?.scope.stop()
    if (mode.value !== 'play') buttonLatch.releaseAll()
    activeLoop = { scope: effectScope(true), camera }
    session.value = nextSession
    currentFrame.value = nextSession.currentFrame
    mode.value = kind
    isPaused.value = false
    if (kind === 'play') lastSessions.set(documents.activeDocument!, nextSession)
    const transport = reactive({ isPaused, speed, currentFrame, stop: stopSession })
    activeLoop.scope.run(() =>
      usePlayLoop(nextSession, camera, transport, () => (kind === 'play' ? liveScene.value : nextSession.scene)),
    )
    focusCanvas()
  }

  function startPlay(origin: PlaytestOrigin = 'start'): void {
    isSwapped.value = false
    const scene = liveScene.value
    if (!scene) return
    const cell = resolveOriginCell(origin, scene, trailSession.value)
    startSession(new PlaytestSession(scene, cell, null, cell ? startItemIds.value : []), 'play')
  }

  /** Replays `inputs` in the active level with the active profile, from `options.from` or the level's start. */
  function startReplay(inputs: Uint8Array | string, options: { label?: string; from?: Point } = {}): void {
    if (!world.value) throw new InputError('open a level first')
    isSwapped.value = false
    const script = typeof inputs === 'string' ? parseInputs(inputs) : inputs
    startSession(
      new PlaytestSession(createPlaytestScene(world.value, profiles.activeProfile, null), options.from ?? null, script),
      'replay',
    )
    replayLabel.value = options.label ?? 'Replay'
  }

  /** Continues the replay as a play-test from its current frame. */
  function takeOverReplay(): void {
    const replaySession = session.value
    if (!replaySession) return
    replaySession.script = null
    startSession(replaySession, 'play')
  }

  function stopSession({ keepView = false } = {}): void {
    activeLoop?.scope.stop()
    if (!keepView) activeLoop?.camera.restoreView()
    activeLoop = session.value = currentFrame.value = null
    mode.value = 'off'
    isPaused.value = false
    speed.value = 1
  }

  /** Pauses at frame `index` of the timeline. */
  function seekFrame(index: number): void {
    isPaused.value = true
    session.value?.seek(index)
    currentFrame.value = session.value?.currentFrame ?? null
  }

  /**
   * Simulates one tick with the held buttons. After a rewind, with no button held, advances to the next recorded frame.
   */
  function stepFrame(): void {
    const activeSession = session.value
    if (!activeSession) return
    const buttons = buttonLatch.sampleButtons()
    if ((buttons || buttonLatch.heldButtons) && !activeSession.script) activeSession.step(buttons)
    else if (activeSession.index < activeSession.timeline.lastIndex) activeSession.seek(activeSession.index + 1)
    else activeSession.step(0)
    seekFrame(activeSession.index)
  }

  function swapProfiles(): void {
    isSwapped.value = !isSwapped.value
    if (liveScene.value) session.value?.setScene(liveScene.value, true)
  }

  /** The inputs of the last play-test, as one button mask per tick. */
  function getLastInputs(): Uint8Array | null {
    const lastFrame = trailSession.value?.findLastPlayedFrame()
    return lastFrame ? lastFrame.recording.getInputs(lastFrame.recordedTicks) : null
  }

  function clearTrail(): void {
    if (documents.activeDocument) lastSessions.delete(documents.activeDocument)
  }

  // Synchronous, so that the previous level's viewport is restored before it is stored.
  watch(
    () => documents.activeDocument,
    () => stopSession(),
    { flush: 'sync' },
  )
  onEdit(({ splices, fields }) => {
    if (splices) trailSession.value?.applySplices(splices)
    // A resize without splices, as in a reload, gives no cell mapping, so the trail is invalid.
    else if (mode.value === 'off' && (fields.includes('width') || fields.includes('height'))) clearTrail()
  })
  // A swap applies to one ghost profile, so a different ghost resets it.
  watch(
    () => ghostProfile.value?.id,
    () => (isSwapped.value = false),
    { flush: 'sync' },
  )
  // A replay is valid only for the world and profile that it started with.
  watch(
    () =>
      mode.value === 'replay' &&
      (world.value !== session.value?.scene.simulation.world ||
        profiles.activeProfile !== session.value.scene.simulation.profile),
    (isStale) => isStale && stopSession({ keepView: true }),
  )

  return {
    mode,
    isPaused,
    speed,
    replayLabel,
    startItemIds,
    session,
    currentFrame,
    ghostProfile,
    trailSession,
    hasRun,
    world,
    showTrail,
    showReadout,
    showCameraFrame,
    cameraFrameSize,
    startPlay,
    startReplay,
    takeOverReplay,
    stopSession,
    seekFrame,
    stepFrame,
    swapProfiles,
    getLastInputs,
    clearTrail,
  }
})
