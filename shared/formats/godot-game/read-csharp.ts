import { Scalar } from '../gdscript/values'
import type { GameData } from './model/game-data'
import { createUndecoded, type Findings } from './movement/findings'

const FIELD_PATTERN = /\b(?:float|double|int)\s+(\w+)\s*(?:\{[^}]*\}\s*)?=\s*(-?[\d.]+)[fd]?\s*;/
const FIELD_NAME_PATTERNS = {
  topSpeed: /^_?(max|move|movement|walk|run)?_?speed$/i,
  jumpSpeed: /^_?jump_?(velocity|speed|force|strength|power)$/i,
  gravity: /^_?gravity$/i,
}
/** The script may scale a field, or use it for something else. A measurement replaces such a value. */
export const GUESS_REMARK = 'a guess, as C# is not traced'

/** The speeds and the gravity that the C# script `text`, at `path`, declares for the player of `data`. */
export function readCSharpConstants(path: string, text: string, data: GameData): Findings {
  const findings: Findings = {}
  text.split('\n').forEach((lineText, index) => {
    const [, name, valueText] = FIELD_PATTERN.exec(lineText.replace(/\/\/.*/, '')) ?? []
    const [parameter] = Object.entries(FIELD_NAME_PATTERNS).find(([, pattern]) => name && pattern.test(name)) ?? []
    if (!parameter) return
    const override = data.body.properties.get(name)
    const { value, origin } =
      override instanceof Scalar
        ? override
        : { value: Number(valueText), origin: { file: path, line: index + 1, name } }
    if (value) findings[parameter] ??= createUndecoded(Math.abs(value), GUESS_REMARK, origin)
  })
  const defaultGravity = data.settings.get('physics/2d/default_gravity')
  if (/GetGravity\(|default_gravity/.test(text) && defaultGravity instanceof Scalar)
    findings.gravity ??= createUndecoded(defaultGravity.value, GUESS_REMARK, defaultGravity.origin)
  return findings
}
