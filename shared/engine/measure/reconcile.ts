import { sortByKey } from '../../formats/foothold/native-file'
import { NOT_FOUND_REMARK } from '../../formats/godot-game/game-profile'
import {
  CONDITIONAL_MOVE_REMARK,
  MOVE_PARAMETERS,
  UNREAD_CODE_REMARK,
} from '../../formats/godot-game/movement/find-movement'
import { APPROXIMATION_REMARK } from '../../formats/godot-game/movement/findings'
import { GUESS_REMARK } from '../../formats/godot-game/read-csharp'
import type { PlayerSource } from '../../formats/godot-game/player-source'
import type { MeasuredValue } from '../../physics/player-measurement'
import type { Estimate } from './estimate'

/** Why the player may be able to do more than `measuredValue` of `name` says, or undefined if nothing suggests that. */
function findDoubt({ scriptProfile }: Estimate, source: PlayerSource, name: string, measuredValue: number) {
  const { grade = 'undecoded', note = NOT_FOUND_REMARK } = scriptProfile.evidence[name] ?? {}
  const scriptValue = Number(scriptProfile.values[name])
  const isMove = MOVE_PARAMETERS.includes(name)
  if (grade !== 'undecoded' || note.includes(APPROXIMATION_REMARK)) {
    const isUnseen = name === 'wallJumpSpeedY' ? measuredValue === 0 && scriptValue > 0 : measuredValue < scriptValue
    return isMove && isUnseen ? `The scripts give ${scriptValue} (${note}), which was not seen in Godot` : undefined
  }
  if (note.includes(CONDITIONAL_MOVE_REMARK) && measuredValue > scriptValue) return undefined
  // Any other remark tells of something that the scripts do, such as an upgrade.
  if (![NOT_FOUND_REMARK, UNREAD_CODE_REMARK, GUESS_REMARK].some((remark) => note.includes(remark))) return note
  const hint = measuredValue === 0 && source.moveHints[name]
  return hint ? `The scripts have ${hint}, which was not seen in Godot and may be locked` : undefined
}

/**
 * The findings of `estimate`, each with the value that the scripts give. A move that the scripts show and the player
 * did not make, such as an ability that is locked at the start, is graded `undecoded`.
 */
export function reconcileWithScripts(estimate: Estimate, source: PlayerSource): Record<string, MeasuredValue> {
  const entries = Object.entries(estimate.findings).map(([name, finding]): [string, MeasuredValue] => {
    const note = finding.grade !== 'undecoded' && findDoubt(estimate, source, name, Number(finding.value))
    const scriptValue = estimate.getScriptValue(name)
    const doubt = note ? { grade: 'undecoded' as const, note } : {}
    return [name, { ...finding, ...doubt, ...(scriptValue !== undefined && { scriptValue }) }]
  })
  return sortByKey(Object.fromEntries(entries))
}
