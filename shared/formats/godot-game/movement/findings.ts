import { MAX_MODEL_ERROR } from '../../../feel/model-error'
import type { EvidenceGrade, ParameterValue } from '../../../physics/parameters'
import type { ValueOrigin } from '../../gdscript/values'

/** The value of one parameter, and how it is known. */
export interface Finding {
  value: ParameterValue
  grade: EvidenceGrade
  /** Without it, the finding is attributed to the player's script. */
  origin?: Omit<ValueOrigin, 'magnitude'>
  remark?: string
  /** The input action that makes the move, for a run or a dash. */
  action?: string
}

/** By the name of a kinematic parameter. */
export type Findings = Record<string, Finding>

export const createRecovered = (value: ParameterValue, origin?: Finding['origin']): Finding => ({
  value,
  grade: 'recovered',
  origin,
})

export const createInferred = (value: ParameterValue, remark: string, origin?: Finding['origin']): Finding => ({
  value,
  grade: 'inferred',
  origin,
  remark,
})

export const createUndecoded = (value: ParameterValue, remark: string, origin?: Finding['origin']): Finding => ({
  value,
  grade: 'undecoded',
  origin,
  remark,
})

/** Part of the remark of a value that the scripts only approximate. A measurement replaces such a value. */
export const APPROXIMATION_REMARK = 'the nearest profile'

/** Grades `name` as `undecoded` if the profile is `error` pixels from the script in `move`, and that is too far. */
export function checkModelError(findings: Findings, name: string, move: string, error: number): void {
  const finding = findings[name]
  if (error <= MAX_MODEL_ERROR || finding.grade === 'undecoded') return
  const distance = Number.isFinite(error) ? `${Math.ceil(error)} px` : 'an unknown distance'
  findings[name] = createUndecoded(
    finding.value,
    `${APPROXIMATION_REMARK} is ${distance} off in ${move}`,
    finding.origin,
  )
}

export const isClose = (a: number, b: number, share = 1e-3): boolean =>
  Math.abs(a - b) <= share * Math.max(Math.abs(a), Math.abs(b), 1)

/** The largest integer in [0, `max`] for which `holds` is true, given that it is monotonic and holds for 0. */
export function findLargestHolding(max: number, holds: (count: number) => boolean): number {
  if (!holds(1)) return 0
  let [low, high] = [1, max]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (holds(middle)) low = middle
    else high = middle - 1
  }
  return low
}
