import { matchKeybindingPress, parseKeybinding } from 'tinykeys'
import type { Command, Keymap } from './command'

const IS_MAC = /Mac/.test(navigator.platform)
const MODIFIER_KEYS = ['Control', 'Meta', 'Alt', 'Shift']
const KEY_NAMES: Record<string, string> = {
  Mod: IS_MAC ? '⌘' : 'Ctrl',
  Control: IS_MAC ? '⌃' : 'Ctrl',
  Alt: IS_MAC ? '⌥' : 'Alt',
  Shift: IS_MAC ? '⇧' : 'Shift',
  Escape: 'Esc',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Equal: '=',
  Minus: '-',
  Comma: ',',
  Period: '.',
  Slash: '/',
  BracketLeft: '[',
  BracketRight: ']',
}

export function getDefaultKeys({ keys }: Command, keymap: Keymap): readonly string[] {
  return (keys && ('length' in keys ? keys : keys[keymap])) ?? []
}

export function matchesKey(event: KeyboardEvent, binding: string): boolean {
  // With a Cyrillic layout, or Option on macOS, `event.key` is not ASCII, so match on `event.code`.
  const normalisedBinding = /[^ -~]/.test(event.key) ? binding.replace(/\b[A-Z]$/, 'Key$&') : binding
  return matchKeybindingPress(event, parseKeybinding(normalisedBinding.replace('Mod+', '$mod+'))[0])
}

/** Returns the binding string for `event`, or null if its key is a modifier. */
export function getKeyBinding(event: KeyboardEvent): string | null {
  if (MODIFIER_KEYS.includes(event.key)) return null
  const keyName = /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase() : event.code
  const modifierStates = {
    Mod: IS_MAC ? event.metaKey : event.ctrlKey,
    Control: IS_MAC && event.ctrlKey,
    Alt: event.altKey,
    Shift: event.shiftKey,
  }
  return [...Object.entries(modifierStates).flatMap(([name, isDown]) => (isDown ? name : [])), keyName].join('+')
}

export function formatKey(binding: string): string {
  return binding
    .split(/\b\+/)
    .map((part) => KEY_NAMES[part] ?? part.replace(/^(Key|Digit)(?=.$)/, ''))
    .join(IS_MAC ? '' : '+')
}

/** Converts `binding` to an Electron accelerator. Returns undefined if its key has no accelerator name. */
export function toAccelerator(binding: string): string | undefined {
  const parts = binding.split(/\b\+/)
  const lastPart = parts.pop() ?? ''
  const key = lastPart.startsWith('Arrow') ? lastPart.slice('Arrow'.length) : formatKey(lastPart)
  if (!/^([!-*,-~]|F\d+|Left|Right|Up|Down|Esc|Enter|Space|Tab|Delete|Backspace|Home|End|Page(Up|Down))$/.test(key))
    return
  return [...parts, key].join('+').replace('Mod+', 'CmdOrCtrl+')
}

/** Whether the focused control handles `event` itself, as a text field does for letters and clipboard shortcuts. */
export function isHandledByControl(event: KeyboardEvent): boolean {
  const target = event.target
  if (!(target instanceof Element)) return false
  if (target.closest('[role=dialog], [role=alertdialog], [role=menu]')) return true
  const hasCommandModifier = event.ctrlKey || event.metaKey
  if (target.matches('textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])'))
    return hasCommandModifier
      ? /^([acvx]|Arrow.*|Backspace|Delete|Home|End)$/i.test(event.key)
      : !/^F\d+$/.test(event.key)
  if (hasCommandModifier) return false
  if (target.matches('select, input, [role=tab]') && /^(Arrow.*|Home|End)$/.test(event.key)) return true
  return target.matches('button, summary, select') && ['Enter', ' ', 'Tab'].includes(event.key)
}

type MouseBinding = [action: string, gesture: string]

const PAN_BINDING: MouseBinding = ['Pan', 'Space+drag, or middle button']

/** The mouse bindings of each keymap, for the shortcut sheet. */
export const MOUSE_BINDINGS: Record<Keymap, MouseBinding[]> = {
  tiled: [['Line', 'Shift+click'], ['Pick', 'Right-click'], ['Zoom', formatKey('Mod+wheel')], PAN_BINDING],
  ldtk: [
    ['Erase', 'Right-click'],
    ['Fill', 'Shift+click'],
    ['Rectangle', 'Shift+drag'],
    ['Pick', 'Alt+click'],
    ['Zoom', 'Wheel'],
    PAN_BINDING,
  ],
}
