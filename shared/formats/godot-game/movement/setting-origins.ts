import { createConstantScope } from '../../gdscript/constants'
import { Scalar } from '../../gdscript/values'
import type { GameData, StoredObject } from '../model/game-data'
import { isClose, type Finding, type Findings } from './findings'

// A timer, a count or a factor is found by its effect, so no traced number carries the line that sets it.

interface Setting {
  /** With the name of its node, for a property of the engine such as `wait_time`. */
  fullName: string
  value: number
  origin: Finding['origin']
}

/** The numbers that the scenes and the scripts of `object` and its descendants declare. A scene's come first. */
function listSettings(object: StoredObject): Setting[] {
  const storedSettings = [...object.properties].flatMap(([name, value]) => {
    const fullName = name === 'wait_time' ? object.name : name
    return value instanceof Scalar ? [{ fullName, value: value.value, origin: value.origin }] : []
  })
  const declaredSettings = object.chain.flatMap(({ path, tree }) => {
    const scope = createConstantScope(tree, path)
    return [...tree.variables.values()].flatMap(({ name, line }) => {
      const value = scope.getVariable(name)
      return value instanceof Scalar ? [{ fullName: name, value: value.value, origin: { file: path, line, name } }] : []
    })
  })
  return [...storedSettings, ...declaredSettings, ...object.children.flatMap(listSettings)]
}

/** Attributes each such finding to the setting whose name and value agree with it, or else to no setting. */
export function assignSettingOrigins(findings: Findings, { root, tickRate }: GameData): void {
  const isDuration = (setting: number, ticks: number) =>
    setting > 0 && [setting, setting * tickRate].some((count) => Math.abs(count - ticks) <= 1.5)
  const matchers: [parameter: string, pattern: RegExp, agrees: (setting: number, value: number) => boolean][] = [
    ['coyoteTicks', /coyote|grace/i, isDuration],
    ['bufferTicks', /buffer/i, isDuration],
    ['cutFactor', /cut|release|jump/i, (setting, factor) => isClose(setting, factor) || isClose(setting * factor, 1)],
    ['airJumps', /jump/i, (setting, count) => setting === count || setting === count + 1],
  ]
  const settings = listSettings(root)
  for (const [parameter, pattern, agrees] of matchers) {
    const finding = findings[parameter]
    if (!finding || finding.grade === 'undecoded') continue
    const value = Number(finding.value)
    const setting = settings.find(
      (candidate) => value && pattern.test(candidate.fullName) && agrees(candidate.value, value),
    )
    finding.origin = setting?.origin
    if (!setting) finding.remark ??= 'traced from this function'
  }
}
