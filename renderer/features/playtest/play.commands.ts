import {
  ArrowLeftRight,
  Flag,
  MousePointer2,
  Pause,
  Play,
  RotateCcw,
  Save,
  Square,
  StepBack,
  StepForward,
} from '@lucide/vue'
import { saveRun } from './saved-runs'
import { hasLevel, useCanvas } from '@renderer/canvas/canvas-store'
import { usePlaytest } from './playtest-store'
import { defineCommand, type Command } from '@renderer/workbench/command'

const SLOW_MOTION_SPEED = 0.25

const isPlaytestActive = () => usePlaytest().mode !== 'off'
const isPlaying = () => usePlaytest().mode === 'play'

/** Its `keys` override editing shortcuts during a play-test. Each is also bound with Shift, the run button. */
const definePlaytestCommand = (fields: Command & { keys: string[] }): Command =>
  defineCommand({
    menu: 'Play',
    priority: 10,
    isEnabled: isPlaytestActive,
    ...fields,
    keys: fields.keys.flatMap((key) => [key, `Shift+${key}`]),
  })

const defineToggleCommand = (
  id: string,
  label: string,
  order: number,
  setting: 'showTrail' | 'showReadout' | 'showCameraFrame',
) =>
  defineCommand({
    id,
    label,
    menu: 'Play',
    order,
    isChecked: () => usePlaytest()[setting],
    run: () => (usePlaytest()[setting] = !usePlaytest()[setting]),
  })

export const sessionCommands = [
  defineCommand({
    id: 'play.start',
    label: 'Play',
    keys: ['Enter', 'F5'],
    menu: 'Play',
    order: 100,
    icon: Play,
    isEnabled: hasLevel,
    run: () => usePlaytest().startPlay(),
  }),
  defineCommand({
    id: 'play.fromCursor',
    label: 'Play from the cursor',
    keys: ['Shift+Enter'],
    menu: 'Play',
    order: 110,
    icon: MousePointer2,
    isEnabled: hasLevel,
    run: () => usePlaytest().startPlay('cursor'),
  }),
  defineCommand({
    id: 'play.fromCheckpoint',
    label: 'Play from a checkpoint',
    keys: ['Mod+Enter'],
    menu: 'Play',
    order: 120,
    icon: Flag,
    isEnabled: () => useCanvas().level?.entities.some(({ kind }) => kind === 'checkpoint') ?? false,
    run: () => usePlaytest().startPlay('checkpoint'),
  }),
  defineCommand({
    id: 'play.stop',
    label: 'Stop',
    keys: ['Escape'],
    menu: 'Play',
    order: 130,
    icon: Square,
    priority: 10,
    // During a gesture, Esc cancels the gesture instead.
    isEnabled: () => isPlaytestActive() && !useCanvas().gesture,
    run: () => usePlaytest().stopSession(),
  }),
  defineCommand({
    id: 'play.stopHere',
    label: 'Stop and edit here',
    keys: ['Shift+Escape'],
    menu: 'Play',
    order: 140,
    isEnabled: isPlaytestActive,
    run: () => usePlaytest().stopSession({ keepView: true }),
  }),
]

export const playbackCommands = [
  definePlaytestCommand({
    id: 'play.pause',
    label: 'Pause',
    keys: ['K'],
    order: 200,
    icon: Pause,
    isChecked: () => usePlaytest().isPaused,
    run: () => (usePlaytest().isPaused = !usePlaytest().isPaused),
  }),
  definePlaytestCommand({
    id: 'play.stepBack',
    label: 'Step back a tick',
    keys: ['Comma'],
    order: 210,
    icon: StepBack,
    repeat: true,
    run: () => usePlaytest().seekFrame((usePlaytest().session?.index ?? 0) - 1),
  }),
  definePlaytestCommand({
    id: 'play.step',
    label: 'Step a tick',
    keys: ['Period'],
    order: 220,
    icon: StepForward,
    repeat: true,
    run: () => usePlaytest().stepFrame(),
  }),
  definePlaytestCommand({
    id: 'play.slow',
    label: 'Slow motion',
    keys: ['M'],
    order: 230,
    isChecked: () => usePlaytest().speed < 1,
    run: () => (usePlaytest().speed = usePlaytest().speed < 1 ? 1 : SLOW_MOTION_SPEED),
  }),
  definePlaytestCommand({
    id: 'play.restart',
    label: 'Restart',
    keys: ['R'],
    order: 240,
    icon: RotateCcw,
    run() {
      usePlaytest().session?.restart()
      usePlaytest().isPaused = false
    },
  }),
  definePlaytestCommand({
    id: 'play.swap',
    label: 'Swap with the ghost',
    keys: ['Q'],
    order: 250,
    icon: ArrowLeftRight,
    isEnabled: () => isPlaying() && usePlaytest().ghostProfile !== null,
    run: () => usePlaytest().swapProfiles(),
  }),
  defineCommand({
    id: 'play.takeOver',
    label: 'Take over from the replay',
    menu: 'Play',
    order: 260,
    isEnabled: () => usePlaytest().mode === 'replay',
    run: () => usePlaytest().takeOverReplay(),
  }),
]

export const displayCommands = [
  defineToggleCommand('play.trail', 'Show the trail', 300, 'showTrail'),
  defineCommand({ ...defineToggleCommand('play.readout', 'Show the read-out', 310, 'showReadout'), keys: ['F3'] }),
  defineToggleCommand('play.frame', 'Show the camera frame', 320, 'showCameraFrame'),
  defineCommand({
    id: 'play.clearTrail',
    label: 'Clear the trail',
    menu: 'Play',
    order: 400,
    isEnabled: () => !isPlaytestActive() && usePlaytest().trailSession !== null,
    run: () => usePlaytest().clearTrail(),
  }),
  defineCommand({
    id: 'play.saveRun',
    label: 'Save the last run…',
    menu: 'Play',
    order: 410,
    icon: Save,
    isEnabled: () => usePlaytest().hasRun,
    run: saveRun,
  }),
]
