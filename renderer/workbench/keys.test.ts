import { expect, test, vi } from 'vitest'

vi.stubGlobal('navigator', { platform: 'Linux x86_64' })
const { toAccelerator, getKeyBinding, formatKey, matchesKey } = await import('./keys')

const createKeyEvent = (key: string, code: string, ...modifiers: string[]) =>
  ({
    key,
    code,
    ctrlKey: modifiers.includes('Control'),
    shiftKey: modifiers.includes('Shift'),
    altKey: modifiers.includes('Alt'),
    getModifierState: (name) => modifiers.includes(name),
  }) as KeyboardEvent

test('a letter is matched by event.key, or by event.code if event.key is not ASCII', () => {
  expect(matchesKey(createKeyEvent('z', 'KeyY', 'Control'), 'Mod+Z')).toBe(true)
  expect(matchesKey(createKeyEvent('z', 'KeyY', 'Control'), 'Mod+Y')).toBe(false)
  expect(matchesKey(createKeyEvent('ы', 'KeyS', 'Control'), 'Mod+S')).toBe(true)
  expect(matchesKey(createKeyEvent('S', 'KeyS', 'Control', 'Shift'), 'Mod+S')).toBe(false)
})

test.each([
  [createKeyEvent('S', 'KeyS', 'Control', 'Shift'), 'Ctrl+Shift+S', 'CmdOrCtrl+Shift+S'],
  [createKeyEvent('!', 'Digit1', 'Shift'), 'Shift+1', 'Shift+1'],
  [createKeyEvent('ы', 'KeyS'), 'S', 'S'],
  [createKeyEvent('ArrowLeft', 'ArrowLeft', 'Alt'), 'Alt+←', 'Alt+Left'],
  [createKeyEvent('+', 'NumpadAdd'), 'NumpadAdd', undefined],
])(
  'a recorded binding matches its event, and formats as a label and an accelerator (%#)',
  (event, expectedLabel, expectedAccelerator) => {
    const binding = getKeyBinding(event)
    expect([matchesKey(event, binding), formatKey(binding), toAccelerator(binding)]).toEqual([
      true,
      expectedLabel,
      expectedAccelerator,
    ])
  },
)
