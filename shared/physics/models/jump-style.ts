import type { ParameterValues } from '../parameters'
import type { KinematicValues } from './kinematic-parameters'

export interface LaunchConstants {
  speed: number
  riseGravity: number
  fallGravity: number
}

/** Returns the launch speed and the gravities, for either `jumpStyle`. */
export function getLaunchConstants(values: KinematicValues): LaunchConstants {
  const { jumpHeight, riseTime, fallTime, gravity } = values
  if (values.jumpStyle === 'launch')
    return { speed: values.jumpSpeed, riseGravity: gravity, fallGravity: gravity * values.fallMultiplier }
  const doubleHeight = 2 * jumpHeight
  return {
    speed: doubleHeight / riseTime,
    riseGravity: doubleHeight / (riseTime * riseTime),
    fallGravity: doubleHeight / (fallTime * fallTime),
  }
}

/** Returns the values that express the same jump in `jumpStyle`, or none if that is the current style. */
export function convertJumpStyle(values: KinematicValues, jumpStyle: KinematicValues['jumpStyle']): ParameterValues {
  if (jumpStyle === values.jumpStyle) return {}
  const { speed, riseGravity, fallGravity } = getLaunchConstants(values)
  if (jumpStyle === 'launch')
    return { jumpStyle, jumpSpeed: speed, gravity: riseGravity, fallMultiplier: fallGravity / riseGravity }
  const jumpHeight = (speed * speed) / (2 * riseGravity)
  return { jumpStyle, jumpHeight, riseTime: speed / riseGravity, fallTime: Math.sqrt((2 * jumpHeight) / fallGravity) }
}

/** Returns the style that `changes` set, either directly or through one of that style's parameters. */
export function inferJumpStyle(changes: ParameterValues): KinematicValues['jumpStyle'] | undefined {
  if ('jumpStyle' in changes) return changes.jumpStyle as KinematicValues['jumpStyle']
  if (['jumpHeight', 'riseTime', 'fallTime'].some((name) => name in changes)) return 'targets'
  if (['jumpSpeed', 'gravity', 'fallMultiplier'].some((name) => name in changes)) return 'launch'
  return undefined
}
