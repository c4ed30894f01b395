/** Factors for a jump's height, rise time and fall time. */
export interface JumpScale {
  height: number
  rise: number
  fall: number
}

/** The exponent of each `JumpScale` factor in one parameter's scale factor. The default is 0. */
export type ScaleExponents = Partial<JumpScale>

/** The roles of a model's parameters in the jump plot, the solver and the trace fit. */
export interface TuningMetadata {
  jumpExponents: Record<string, ScaleExponents>
  /** The names of the top speeds, without and with the run button. */
  speedParameters: string[]
  /** Other parameters to which a move's horizontal distance is proportional: accelerations, wall jumps and dashes. */
  horizontalMoveParameters: string[]
  /** The launch speeds of upward moves that `jumpExponents` does not scale. */
  verticalMoveParameters: string[]
  /** The name of the sustain duration. It acts in whole ticks, so a fit searches it discretely. */
  sustainParameter?: string
  /** Further parameters that a fit can determine: from one jump, and from a whole run with recorded buttons. */
  jumpFitParameters: string[]
  runFitParameters: string[]
}

export const SPEED_EXPONENTS = { height: 1, rise: -1 }
export const GRAVITY_EXPONENTS = { height: 1, rise: -2 }
export const TIME_EXPONENTS = { rise: 1 }
