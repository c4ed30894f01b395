import { useEventListener } from '@vueuse/core'
import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP } from '@shared/physics/buttons'
import { ButtonLatch } from '@shared/playtest/button-latch'
import { isHandledByControl } from '@renderer/workbench/keys'

/** Keyed by `KeyboardEvent.code`, which is independent of the keyboard layout. */
const BUTTONS_BY_KEY: Readonly<Record<string, number>> = {
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  ArrowUp: UP,
  ArrowDown: DOWN,
  KeyA: LEFT,
  KeyD: RIGHT,
  KeyW: UP,
  KeyS: DOWN,
  Space: JUMP,
  KeyZ: JUMP,
  ShiftLeft: RUN,
  ShiftRight: RUN,
  KeyX: DASH,
  KeyC: DASH,
}

/** Keyed by the button index in the standard gamepad mapping. */
const GAMEPAD_BUTTONS = Object.entries({
  0: JUMP,
  1: DASH,
  2: RUN,
  5: DASH,
  7: RUN,
  12: UP,
  13: DOWN,
  14: LEFT,
  15: RIGHT,
})
const GAMEPAD_COMMANDS = Object.entries({ 3: 'play.swap', 8: 'play.restart', 9: 'play.pause' })
const STICK_THRESHOLD = 0.45

/** Combined button state of the keyboard and all gamepads. */
export const buttonLatch = new ButtonLatch()

export const isPlayerKey = ({ code, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  code in BUTTONS_BY_KEY && !ctrlKey && !metaKey

export const focusCanvas = (): void =>
  document.querySelector<HTMLElement>('.level-canvas')?.focus({ preventScroll: true })

/** Focuses the canvas. Otherwise a slider or plot handle that was just dragged would receive the arrow keys. */
function restoreCanvasFocus(): void {
  const isTyping = document.activeElement?.matches('textarea, select, input:not([type=range], [type=checkbox])')
  if (!isTyping && !document.querySelector('[role=dialog], [role=alertdialog], [role=menu]')) focusCanvas()
}

/**
 * A select keeps the focus after its list closes, and no event reports that. An open list consumes its key events, so
 * an event that arrives here is player input. Alt+↓ still opens the list.
 */
function isOnClosedSelect({ target, altKey }: KeyboardEvent): boolean {
  return target instanceof HTMLSelectElement && !altKey && !target.closest('[role=dialog], [role=alertdialog]')
}

/** Forwards key events to `buttonLatch` for the lifetime of the calling scope. */
export function useKeyboard(): void {
  // Listen on `document`, so that this runs before the command and pan listeners on `window`.
  useEventListener(document, 'keydown', (event) => {
    if (!isPlayerKey(event) || event.defaultPrevented) return
    if (isOnClosedSelect(event)) focusCanvas()
    else if (isHandledByControl(event)) return
    event.preventDefault()
    buttonLatch.setSourceButtons(event.code, BUTTONS_BY_KEY[event.code])
  })
  useEventListener(
    window,
    'keyup',
    (event) => {
      // macOS reports no other key's release while Cmd is down.
      if (event.key === 'Meta') buttonLatch.releaseAll()
      else if (event.code in BUTTONS_BY_KEY) buttonLatch.setSourceButtons(event.code, 0)
      // A closed menu or dialog refocuses its trigger button, which would consume Space.
      if (event.key === 'Escape') restoreCanvasFocus()
      const isEnterInInput = event.key === 'Enter' && event.target instanceof HTMLInputElement
      if (isEnterInInput && !event.target.closest('[role=dialog]')) focusCanvas()
    },
    { capture: true },
  )
  useEventListener(window, 'blur', () => buttonLatch.releaseAll())
  useEventListener(window, 'pointerup', () => setTimeout(restoreCanvasFocus), { capture: true })
}

function getGamepadButtons({ buttons, axes: [x = 0, y = 0] }: Gamepad): number {
  const getAxisButton = (axis: number, negativeButton: number, positiveButton: number) =>
    axis < -STICK_THRESHOLD ? negativeButton : axis > STICK_THRESHOLD ? positiveButton : 0
  const stickButtons = getAxisButton(x, LEFT, RIGHT) | getAxisButton(y, UP, DOWN)
  return GAMEPAD_BUTTONS.reduce(
    (held, [buttonIndex, button]) => (buttons[Number(buttonIndex)]?.pressed ? held | button : held),
    stickButtons,
  )
}

/** Returns a function that polls all gamepads. Call it once per frame. */
export function createGamepadReader(runCommand: (id: string) => unknown): () => void {
  let heldCommandIds: string[] = []
  return () => {
    const gamepads = document.hasFocus() ? navigator.getGamepads().filter((gamepad) => gamepad !== null) : []
    const buttons = gamepads.reduce((held, gamepad) => held | getGamepadButtons(gamepad), 0)
    buttonLatch.setSourceButtons('gamepads', buttons)
    const held = GAMEPAD_COMMANDS.filter(([buttonIndex]) =>
      gamepads.some((gamepad) => gamepad.buttons[Number(buttonIndex)]?.pressed),
    )
    const previousCommandIds = heldCommandIds
    heldCommandIds = held.map(([, id]) => id)
    for (const id of heldCommandIds) if (!previousCommandIds.includes(id)) runCommand(id)
  }
}
