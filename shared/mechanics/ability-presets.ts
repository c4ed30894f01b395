import type { AbilityValues, Entity } from '../level/entities'
import { getLaunchConstants } from '../physics/models/jump-style'
import type { KinematicValues } from '../physics/models/kinematic-parameters'
import type { Profile } from '../physics/profile'

/** The fields of an `ability` entity. */
export interface AbilityPreset {
  text: string
  values: AbilityValues
}

const roundSpeed = (speed: number): number => Number(speed.toPrecision(3))

function listKinematicPresets(values: KinematicValues): AbilityPreset[] {
  const topSpeed = Math.max(values.topSpeed, values.runSpeed)
  const convertSeconds = (seconds: number) => Math.round(seconds * values.tickRate)
  const wallJump = {
    wallJumpSpeedX: roundSpeed(topSpeed),
    wallJumpSpeedY: roundSpeed(getLaunchConstants(values).speed),
    wallJumpLockTicks: convertSeconds(0.15),
    wallSlideSpeed: roundSpeed(topSpeed / 2),
  }
  return [
    { text: 'Double jump', values: { airJumps: 1 } },
    { text: 'Wall jump', values: wallJump },
    { text: 'Dash', values: { dashes: 1, dashSpeed: roundSpeed(2.5 * topSpeed), dashTicks: convertSeconds(1 / 6) } },
  ]
}

/** The ready-made abilities, with speeds in proportion to those of `profile`. Empty if its model has no such moves. */
export function listAbilityPresets({ model, values }: Profile): AbilityPreset[] {
  return model === 'kinematic' ? listKinematicPresets(values as KinematicValues) : []
}

/** An ability without `values` of its own, as from an imported map, has those of the ready-made one with its name. */
export function getAbilityValues({ values, text }: Pick<Entity, 'text' | 'values'>, profile: Profile): AbilityValues {
  return values ?? listAbilityPresets(profile).find((preset) => preset.text === text)?.values ?? {}
}
