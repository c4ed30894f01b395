import { InputError } from '../../errors'
import { SETTING_DECLARATIONS } from '../../mechanics/settings'
import { getHurtboxShape } from '../../physics/hurtbox'
import { MODELS } from '../../physics/models'
import { hasLerp, hasWallJump } from '../../physics/models/kinematic-parameters'
import type { Parameter, ParameterValue, ParameterValues } from '../../physics/parameters'
import {
  getEvidence,
  getProfileScale,
  getParameterUnit,
  updateProfileValues,
  type Profile,
} from '../../physics/profile'
import { insertFragments, removeUnusedMembers, renderTemplate } from './template'
import motion from './templates/motion.gd?raw'
import wallDash from './templates/wall-dash.gd?raw'
import type { PortableClass } from './translate'
import { getTuningName } from './tuning-names'

const MODEL_TEMPLATES = import.meta.glob<string>('./templates/models/*.gd', {
  query: '?raw',
  import: 'default',
  eager: true,
})

export interface TuningField {
  /** The GDScript identifier. */
  name: string
  /** The name in a Foothold profile. */
  parameterName: string
  type: 'int' | 'float' | 'bool' | 'String'
  value: ParameterValue
  /** `value` as a source literal. */
  literal: string
  group: string
  description: string
}

/** Engine-independent input to the controller exporters. */
export interface ControllerSpec {
  profile: Profile
  /** Evaluates the conditions of `template` for the profile and its abilities, with `extraValues` added. */
  render(template: string, extraValues?: ParameterValues): string
  /** First line of each file's header comment. */
  originComment: string
  /** Header comment line that states the units. */
  unitsComment: string
  tuning: TuningField[]
  /** Parameters that are not in `tuning`, and that the motion's `convert_jump_parameter` sets. */
  convertedParameters: string[]
  motion: PortableClass
  /** Declaration and doc comment of each body method that `motion` calls. */
  bodyMethods: { declaration: string; description: string }[]
}

export interface ControllerOptions {
  /** The parameter values of each ability that the player may gain. */
  abilities?: readonly ParameterValues[]
  /** In cells per second. */
  conveyorSpeed?: number
  iceTraction?: number
}

export const UNKNOWN_PARAMETER_MESSAGE =
  ' is not in the tuning. Export the controller for a level that has this ability.'

const FIXED_PARAMETERS = ['integration', 'bodyShape', 'hurtboxShape']
/** By `jumpStyle`: the parameters of the other style. */
const CONVERTED_PARAMETERS: Partial<Record<string, string[]>> = {
  targets: ['jumpSpeed', 'gravity', 'fallMultiplier'],
  launch: ['jumpHeight', 'riseTime', 'fallTime'],
}

const BODY_METHODS = [
  ['box_left() -> float', "The box's left edge."],
  ['box_top() -> float', "The box's top edge."],
  ['move_x(dx: float) -> bool', 'Moves, up any slope of 45 degrees or less, and says whether a wall stopped it.'],
  [
    'move_y(dy: float, climbing: bool) -> bool',
    "Moves, sliding down any steeper face, and says whether a floor or ceiling stopped it. Climbing passes a ladder's top.",
  ],
  [
    'snap_to_floor(from_top: float, run: float) -> bool',
    'Puts the box on a floor that it would meet within `run` below `from_top`, and says whether there is one.',
  ],
  ['get_floor_slope(direction: int) -> float', 'The rise over run of the ground just ahead, which is positive uphill.'],
  ['is_on_shape(kind: String) -> bool', 'Whether it rests on a shape of that kind. Tiles may count too.'],
  ['is_supported() -> bool', 'Whether the box rests on a floor.'],
  ['can_move(dx: float, dy: float) -> bool', 'Whether the way is clear, first across and then up or down.'],
  [
    'get_corner_shift(side: int, dy: float, reach: float) -> float',
    'The move to one side that passes the end of the ceiling which blocks `dy`. Beyond `reach`, it need not be exact.',
  ],
  ['near_wall(side: int, reach: float) -> bool', 'Whether a wall is within reach on one side, which is -1 or 1.'],
  ['get_spring_speed() -> float', "The overlapped spring's own speed in tiles a second, or 0 for the tuning's."],
  ['sink() -> void', 'Puts the box just inside the one-way floor under it.'],
  ['cell_kind(column: int, row: int) -> String', '"solid", "oneWay", "water", "ladder", "spring", or anything else.'],
  [
    'overlaps_shape(kind: String, left: float, top: float, width: float, height: float) -> bool',
    'Whether a rectangle overlaps something of that kind which is not on the tile grid.',
  ],
]

export function parsePortableClass(source: string): PortableClass {
  const constants = source.match(/^const .*/gm)?.join('\n') ?? ''
  const remainder = source.replace(/^const .*\n/gm, '')
  const firstMethodOffset = remainder.search(/^(##.*\n)*func /m)
  return {
    constants,
    fields: remainder.slice(0, firstMethodOffset).trim(),
    methods: remainder.slice(firstMethodOffset).trim(),
  }
}

export const formatFloatLiteral = (value: number): string => (/[.e]/.test(`${value}`) ? `${value}` : `${value}.0`)

function getFieldType(name: string, parameter: Parameter): TuningField['type'] {
  if (parameter.kind !== 'number') return parameter.kind === 'choice' ? 'String' : 'bool'
  return parameter.isInteger && name !== 'tickRate' ? 'int' : 'float'
}

/** The parameters that `source` reads, and those of `extraNames`. */
function createTuningFields(profile: Profile, source: string, extraNames: readonly string[]): TuningField[] {
  return Object.entries(MODELS[profile.model].parameters).flatMap(([parameterName, parameter]) => {
    const name = getTuningName(parameterName)
    if (!extraNames.includes(parameterName) && !new RegExp(`tuning\\.${name}\\b`).test(source)) return []
    const value = profile.values[parameterName]
    const type = getFieldType(parameterName, parameter)
    const { grade } = getEvidence(profile, parameterName)
    const details = [getParameterUnit(profile, parameterName), grade !== 'designed' && grade].filter(Boolean).join(', ')
    return {
      name,
      parameterName,
      type,
      value,
      literal: type === 'float' ? formatFloatLiteral(Number(value)) : JSON.stringify(value),
      group: parameter.group,
      description: details ? `${parameter.label} (${details}).` : `${parameter.label}.`,
    }
  })
}

function getConditions(model: Profile['model'], values: ParameterValues): ParameterValues {
  const isClimber = model === 'climber'
  const canWallJump = isClimber || (model === 'kinematic' && hasWallJump(values))
  const hasDash = isClimber || Boolean(values.dashes)
  return {
    ceilingEndsRise: true,
    ...values,
    model,
    accelerates: !values.instant,
    senseWater: model === 'kinematic' ? values.swims : !isClimber,
    hasWallJump: canWallJump,
    hasWallSlide: Boolean(values.wallSlideSpeed),
    hasDash,
    hasVerticalDash: values.dashDirections !== 'horizontal',
    hasFacing: canWallJump || hasDash,
    inheritsPlatformVelocity: (values.platformVelocity ?? 'none') !== 'none',
    hasRoundBody: (values.bodyShape ?? 'box') !== 'box',
    hurtboxShape: getHurtboxShape(values),
    hasRoundHurtbox: getHurtboxShape(values) !== 'box',
    hasLerp: hasLerp(values),
    hasReleaseGravity: values.releaseRiseGravity !== 1 || values.releaseFallGravity !== 1,
    hangsWhenReleased: !values.apexNeedsHold,
    hasFastFall: values.fastFall !== 1,
    hasHurtbox: Boolean(values.hurtboxWidth || values.hurtboxHeight),
  }
}

/** The conditions of `profile` alone, and then with each of `abilities`. */
function listVariants(profile: Profile, abilities: readonly ParameterValues[]): ParameterValues[] {
  const { model, values } = profile
  // Air jumps take so little code that every kinematic controller can gain them.
  const defaultAbilities = model === 'kinematic' ? [{ airJumps: 1 }] : []
  return [{}, ...defaultAbilities, ...abilities].map((ability) => {
    const changedValues = updateProfileValues(profile, ability).values
    const fixedName = FIXED_PARAMETERS.find((name) => changedValues[name] !== values[name])
    if (fixedName)
      throw new InputError(
        `an ability sets ${fixedName} to ${changedValues[fixedName]}, which an exported controller cannot change while it runs`,
      )
    return getConditions(model, { ...changedValues, jumpStyle: values.jumpStyle })
  })
}

/** Splits `template` at `%section` into its fields and its functions. */
const splitSections = (template: string) => template.split(/^%section\r?\n/m)

/** Generates the velocity update for `profile`. Code for assists that neither it nor an ability enables is omitted. */
export function createControllerSpec(profile: Profile, options: ControllerOptions = {}): ControllerSpec {
  const {
    abilities = [],
    conveyorSpeed = SETTING_DECLARATIONS.conveyorSpeed.default,
    iceTraction = SETTING_DECLARATIONS.iceTraction.default,
  } = options
  const template = MODEL_TEMPLATES[`./templates/models/${profile.model}.gd`]
  if (!template) throw new InputError(`the ${profile.model} model has no controller to export`)
  const [state, rules] = splitSections(template)
  const [wallDashState, wallDashRules] = splitSections(wallDash)
  const variants = listVariants(profile, abilities)
  const convertedParameters = CONVERTED_PARAMETERS[`${profile.values.jumpStyle}`] ?? []
  const abilityTexts = {
    convertedParameters: JSON.stringify(convertedParameters).replaceAll(',', ', '),
    unknownParameterMessage: UNKNOWN_PARAMETER_MESSAGE,
  }
  const render: ControllerSpec['render'] = (text, extraValues) =>
    renderTemplate(
      text,
      variants.map((values) => ({ ...values, ...abilityTexts, ...extraValues })),
    )
  const settings = { conveyorSpeed: formatFloatLiteral(conveyorSpeed), iceTraction: formatFloatLiteral(iceTraction) }
  const fullTemplate = insertFragments(motion, { state, rules, wallDashState, wallDashRules })
  const source = removeUnusedMembers(render(fullTemplate, settings))
  // `profile.name` is user input: a line break in it would terminate the comment.
  const name = profile.name.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
  const abilityParameters = abilities.flatMap(Object.keys).filter((key) => !convertedParameters.includes(key))
  const { unit, tickRate } = getProfileScale(profile)
  return {
    profile,
    render,
    originComment: `Exported from the Foothold profile "${name}". It is yours to change.`,
    unitsComment: `Lengths are in ${unit}, y grows downward, and there are ${tickRate} ticks a second.`,
    tuning: createTuningFields(profile, source, abilityParameters),
    convertedParameters,
    motion: parsePortableClass(source),
    bodyMethods: BODY_METHODS.filter(([declaration]) => source.includes(`body.${declaration.split('(')[0]}(`)).map(
      ([declaration, description]) => ({ declaration, description }),
    ),
  }
}
