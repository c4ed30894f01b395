import { expect, test } from 'vitest'
import { guessActions, type ActionEvidence } from './guess-actions'

const formatInputSection = (keycodes: Record<string, number>) =>
  `[input]\n\n${Object.entries(keycodes)
    .map(([name, code]) => `${name}={\n"events": [Object(InputEventKey,"keycode":0,"physical_keycode":${code})\n]\n}\n`)
    .join('')}\n[physics]\n`

const guessFrom = (evidence: Partial<ActionEvidence>) =>
  guessActions({ projectText: '', playerScriptTexts: [], otherScriptTexts: [], tracedActions: {}, ...evidence })

test("prefers a traced effect, and then the names in the player's scripts to those in a menu's", () => {
  const actions = guessFrom({
    projectText: formatInputSection({ camera_left: 1, move_left: 2, move_right: 3, jump: 4, air_dash: 5 }),
    playerScriptTexts: ['Input.get_axis("move_left", "move_right")'],
    otherScriptTexts: ['event.is_action_pressed("ui_right")'],
    tracedActions: { jump: 'flap' },
  })
  expect(actions).toEqual({ left: 'move_left', right: 'move_right', jump: 'flap', dash: 'air_dash' })
})

test('uses the bindings where the names say nothing', () => {
  const projectText = formatInputSection({ izquierda: 65, derecha: 4194321, saltar: 32 })
  expect(guessFrom({ projectText })).toEqual({ left: 'izquierda', right: 'derecha', jump: 'saltar' })
})

test('uses key constants, and takes up for the jump if nothing else is', () => {
  const playerScriptTexts = ['[KEY_A, KEY_D, KEY_W].map(Input.is_physical_key_pressed)']
  expect(guessFrom({ playerScriptTexts })).toEqual({ left: 'KEY_A', right: 'KEY_D', jump: 'KEY_W' })
})
