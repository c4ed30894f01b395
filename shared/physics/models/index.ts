import { classicModel } from './classic'
import { climberModel } from './climber'
import { kinematicModel } from './kinematic'
import { recoveredModel } from './recovered'

export const MODELS = {
  kinematic: kinematicModel,
  classic: classicModel,
  recovered: recoveredModel,
  climber: climberModel,
} as const
export type ModelId = keyof typeof MODELS
