import type { GameButton, InputActions } from './game-session'

export interface ActionEvidence {
  /** The text of project.godot. */
  projectText: string
  /** The texts of the player's scripts, and of all the others. */
  playerScriptTexts: string[]
  otherScriptTexts: string[]
  /** The actions whose effect was found by following them through the scripts. */
  tracedActions: InputActions
}

/** In the order of assignment, so that "up" is the jump only if nothing else is. Earlier patterns are preferred. */
const NAME_PATTERNS: [GameButton, RegExp[]][] = [
  ['left', [/left/i, /^KEY_A$/]],
  ['right', [/right/i, /^KEY_D$/]],
  ['jump', [/jump/i, /space|accept/i, /(^|[_ ])up$/i, /^KEY_W$/]],
  ['dash', [/dash|dodge/i]],
  ['run', [/(^|[_ ])run|sprint/i, /^KEY_SHIFT$/]],
  ['up', [/(^|[_ ])up$/i, /^KEY_W$/]],
  ['down', [/(^|[_ ])down$/i, /crouch|duck|drop/i, /^KEY_S$/]],
]

/** Godot's values of the usual keys: arrows, A, D and the space bar. */
const KEYCODES: Partial<Record<GameButton, number[]>> = {
  left: [4194319, 65],
  right: [4194321, 68],
  jump: [32],
}

const BUILT_IN_ACTIONS = ['ui_left', 'ui_right', 'ui_up', 'ui_down', 'ui_accept', 'ui_select']

/** The keycodes that are bound to each action of project.godot. */
function parseBindings(projectText: string): Map<string, number[]> {
  const section = /^\[input\]\s*$([^]*?)(?=^\[\w+\]\s*$|(?![^]))/m.exec(projectText)?.[1] ?? ''
  const entries = [...section.matchAll(/^"?([^"=\n]+)"?=\{([^]*?)^\}/gm)]
  return new Map(
    entries.map(([, name, body]) => [name, [...body.matchAll(/keycode":\s*(\d+)/g)].map(([, code]) => Number(code))]),
  )
}

/** Every action and key constant that the game may read. Those that the player's scripts name come first. */
export function listActionNames({ projectText, playerScriptTexts, otherScriptTexts }: ActionEvidence): string[] {
  const declaredNames = [...parseBindings(projectText).keys()]
  const listMentions = (texts: string[]) =>
    texts.flatMap((text) => {
      const code = text.replace(/^\s*#.*/gm, '')
      const queriedNames = [...code.matchAll(/(?:is_action\w*|add_action)\(\s*&?["']([^"'%]+)["']\s*[,)]/g)]
      return [
        ...[...declaredNames, ...BUILT_IN_ACTIONS].filter(
          (name) => code.includes(`"${name}"`) || code.includes(`'${name}'`),
        ),
        ...queriedNames.map(([, name]) => name),
        ...(code.match(/\bKEY_[A-Z0-9_]+\b/g) ?? []),
      ]
    })
  const otherNames = listMentions(otherScriptTexts)
  // Menus use the built-in actions and fixed keys, so outside the player's scripts they rank below the project's own.
  const declaredOtherNames = otherNames.filter((name) => declaredNames.includes(name))
  return [...new Set([...listMentions(playerScriptTexts), ...declaredOtherNames, ...declaredNames, ...otherNames])]
}

/** Guesses each button's action from its traced effect, or else its name, or else the keys that are bound to it. */
export function guessActions(evidence: ActionEvidence): InputActions {
  const names = listActionNames(evidence)
  const bindings = parseBindings(evidence.projectText)
  const actions: InputActions = { ...evidence.tracedActions }
  for (const [button, patterns] of NAME_PATTERNS) {
    const unusedNames = names.filter((name) => !Object.values(actions).includes(name))
    const [bestMatch, ...weakerMatches] = patterns.map((pattern) => unusedNames.find((name) => pattern.test(name)))
    const boundName = unusedNames.find((name) => bindings.get(name)?.some((code) => KEYCODES[button]?.includes(code)))
    const action = actions[button] ?? [bestMatch, boundName, ...weakerMatches].find(Boolean)
    if (action) actions[button] = action
  }
  return actions
}
