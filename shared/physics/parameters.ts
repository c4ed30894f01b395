import { InputError } from '../errors'

export const EVIDENCE_GRADES = ['designed', 'recovered', 'inferred', 'undecoded'] as const
export type EvidenceGrade = (typeof EVIDENCE_GRADES)[number]

export type ParameterValue = number | boolean | string
export type ParameterValues = Readonly<Record<string, ParameterValue>>

interface ParameterBase {
  label: string
  /** The heading of its section in the panel. */
  group: string
  /** One line of help text. */
  help: string
  /** The evidence grade of the default value. If omitted, it is `designed`. */
  grade?: EvidenceGrade
  note?: string
  /** Whether the parameter has any effect, given `values`. If omitted, it always has. */
  applies?: (values: ParameterValues) => boolean
}

export interface NumberParameter extends ParameterBase {
  kind: 'number'
  /** `{length}` stands for the profile's unit of length, as in `{length}/s²`. */
  unit: string
  min: number
  max: number
  default: number
  isInteger?: boolean
}

export interface SwitchParameter extends ParameterBase {
  kind: 'switch'
  default: boolean
}

export interface ChoiceParameter<Choice extends string = string> extends ParameterBase {
  kind: 'choice'
  choices: readonly Choice[]
  default: Choice
}

export type Parameter = NumberParameter | SwitchParameter | ChoiceParameter
export type ParameterDeclarations = Readonly<Record<string, Parameter>>
export type DeclaredValues<Declared extends ParameterDeclarations> = {
  readonly [Name in keyof Declared]: Declared[Name]['default']
}

export const defineNumberParameter = (definition: Omit<NumberParameter, 'kind'>): NumberParameter => ({
  kind: 'number',
  ...definition,
})
export const defineSwitchParameter = (definition: Omit<SwitchParameter, 'kind'>): SwitchParameter => ({
  kind: 'switch',
  ...definition,
})
export const defineChoiceParameter = <const Choice extends string>(
  definition: Omit<ChoiceParameter<Choice>, 'kind'>,
): ChoiceParameter<Choice> => ({ kind: 'choice', ...definition })

const SWITCH_VALUES_BY_TEXT = new Map([
  ['true', true],
  ['on', true],
  ['false', false],
  ['off', false],
])

/**
 * Parses `input`, a JSON value or typed text. Throws an InputError with `name` and the valid range if it is invalid.
 */
export function parseParameterValue(name: string, parameter: Parameter, input: unknown): ParameterValue {
  const text = typeof input === 'string' ? input.trim().toLowerCase() : undefined
  const throwInvalid = (expected: string): never => {
    throw new InputError(
      `${name} must be ${expected}, not ${typeof input === 'number' ? input : JSON.stringify(input)}`,
    )
  }
  if (parameter.kind === 'switch')
    return typeof input === 'boolean' ? input : (SWITCH_VALUES_BY_TEXT.get(text ?? '') ?? throwInvalid('true or false'))
  if (parameter.kind === 'choice')
    return (
      parameter.choices.find((option) => option.toLowerCase() === text) ??
      throwInvalid(`one of ${parameter.choices.join(', ')}`)
    )
  const { min, max, isInteger } = parameter
  const value = text ? Number(text) : input
  const isValid = typeof value === 'number' && value >= min && value <= max && (!isInteger || Number.isInteger(value))
  return isValid ? value : throwInvalid(`a ${isInteger ? 'whole ' : ''}number from ${min} to ${max}`)
}
