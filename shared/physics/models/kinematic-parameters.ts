import { createBodyParameters, createLevelParameters, createNumberFactory } from '../common-parameters'
import { defineChoiceParameter, defineSwitchParameter, type ParameterValues, type DeclaredValues } from '../parameters'
import { BODY_SHAPES } from '../rounded-corners'
import { UPHILL_SPEEDS } from '../slope-speed'

const SPEED_UNIT = '{length}/s'
const ACCELERATION_UNIT = '{length}/s²'
const createCondition = (name: string, value: unknown) => ({
  applies: (values: ParameterValues) => values[name] === value,
})
const IF_TARGETS_STYLE = createCondition('jumpStyle', 'targets')
const IF_LAUNCH_STYLE = createCondition('jumpStyle', 'launch')
const IF_NOT_INSTANT = createCondition('instant', false)
const IF_SWIMS = createCondition('swims', true)
const IF_HAS_DASHES = { applies: (values: ParameterValues) => values.dashes !== 0 }
const defineJumpParameter = createNumberFactory('Jump')
const defineRunParameter = createNumberFactory('Running')
const defineAssistParameter = createNumberFactory('Assists')
const defineWaterParameter = createNumberFactory('Water')
const defineWallParameter = createNumberFactory('Walls')
const defineDashParameter = createNumberFactory('Dash')
const defineBodyParameter = createNumberFactory('Body and scale')

export const hasWallJump = (values: ParameterValues): boolean =>
  values.wallJumpSpeedX !== 0 || values.wallJumpSpeedY !== 0

/** For each constant rate of steering, the exponential rate that is added to it. */
export const LERP_PARAMETERS = {
  groundAcceleration: 'groundLerp',
  groundStopping: 'groundStoppingLerp',
  airAcceleration: 'airLerp',
  airStopping: 'airStoppingLerp',
} as const

export const hasLerp = (values: ParameterValues): boolean =>
  !values.instant && Object.values(LERP_PARAMETERS).some((name) => Number(values[name]) > 0)

const defineLerpParameter = (label: string, help: string) =>
  defineRunParameter(label, { unit: '1/s', min: 0, max: 480, default: 0 }, `${help} 0 is off.`, IF_NOT_INSTANT)

export const kinematicParameters = {
  jumpStyle: defineChoiceParameter({
    label: 'Stated as',
    group: 'Jump',
    choices: ['targets', 'launch'],
    default: 'targets',
    help: 'A height and two times, or a speed and a gravity. Switching converts.',
  }),
  jumpHeight: defineJumpParameter(
    'Jump height',
    { unit: '{length}', min: 0.01, max: 10_000, default: 2.6 },
    'More gives a higher jump with the same timing.',
    IF_TARGETS_STYLE,
  ),
  riseTime: defineJumpParameter(
    'Rise time',
    { unit: 's', min: 0.02, max: 10, default: 0.34 },
    'More gives more hang.',
    IF_TARGETS_STYLE,
  ),
  fallTime: defineJumpParameter(
    'Fall time',
    { unit: 's', min: 0.02, max: 10, default: 0.26 },
    'Less gives a snappier landing.',
    IF_TARGETS_STYLE,
  ),
  jumpSpeed: defineJumpParameter(
    'Jump speed',
    { unit: SPEED_UNIT, min: 0.001, max: 1e6, default: 7 },
    'Height grows with the square of this.',
    IF_LAUNCH_STYLE,
  ),
  gravity: defineJumpParameter(
    'Gravity',
    { unit: ACCELERATION_UNIT, min: 0.0001, max: 1e8, default: 9.8 },
    'More gives a lower, quicker jump.',
    IF_LAUNCH_STYLE,
  ),
  fallMultiplier: defineJumpParameter(
    'Fall multiplier',
    { unit: '×', min: 0.01, max: 100, default: 2 },
    '× 2 falls in 0.707 of the rise time. Half takes × 4.',
    IF_LAUNCH_STYLE,
  ),
  ceilingEndsRise: defineSwitchParameter({
    label: 'A ceiling ends the rise',
    group: 'Jump',
    default: true,
    help: 'Off, the player clings to a ceiling until the speed runs out.',
  }),

  topSpeed: defineRunParameter(
    'Top speed',
    { unit: SPEED_UNIT, min: 0.01, max: 10_000, default: 8 },
    'More crosses wider gaps with the same jump.',
  ),
  instant: defineSwitchParameter({
    label: 'Instant start and stop',
    group: 'Running',
    default: false,
    help: 'Sets the speed outright, as Godot’s template script does.',
  }),
  groundAcceleration: defineRunParameter(
    'Acceleration on the ground',
    { unit: ACCELERATION_UNIT, min: 0.01, max: 1e6, default: 60 },
    'Less needs a longer run-up.',
    IF_NOT_INSTANT,
  ),
  airAcceleration: defineRunParameter(
    'Acceleration in the air',
    { unit: ACCELERATION_UNIT, min: 0, max: 1e6, default: 40 },
    'More lets the player steer a jump.',
    IF_NOT_INSTANT,
  ),
  groundStopping: defineRunParameter(
    'Stopping on the ground',
    { unit: ACCELERATION_UNIT, min: 0.01, max: 1e6, default: 80 },
    'Less feels like ice.',
    IF_NOT_INSTANT,
  ),
  airStopping: defineRunParameter(
    'Stopping in the air',
    { unit: ACCELERATION_UNIT, min: 0, max: 1e6, default: 20 },
    'More drops straight down when the stick is let go.',
    IF_NOT_INSTANT,
  ),
  turnRate: defineRunParameter(
    'Turn-around rate',
    { unit: ACCELERATION_UNIT, min: 0, max: 1e6, default: 0 },
    'Replaces the acceleration while reversing. 0 is off.',
    IF_NOT_INSTANT,
  ),
  groundLerp: defineLerpParameter(
    'Lerp on the ground',
    'The weight of a lerp to the top speed, times the tick rate. It adds to the acceleration.',
  ),
  airLerp: defineLerpParameter('Lerp in the air', 'The same, added to the acceleration in the air.'),
  groundStoppingLerp: defineLerpParameter(
    'Stop lerp on the ground',
    'The share of the speed that each tick loses, times the tick rate. It adds to stopping.',
  ),
  airStoppingLerp: defineLerpParameter('Stop lerp in the air', 'The same, added to stopping in the air.'),
  runSpeed: defineRunParameter(
    'Run speed',
    { unit: SPEED_UNIT, min: 0, max: 10_000, default: 0 },
    'The top speed while run is held. 0 is off.',
  ),
  uphillSpeed: defineChoiceParameter({
    label: 'Speed on slopes',
    group: 'Running',
    choices: UPHILL_SPEEDS,
    default: 'full',
    help: 'Full keeps the horizontal speed. Projected, Godot’s default, halves it up 45°. Constant keeps the speed along the ground, up and down.',
  }),
  platformVelocity: defineChoiceParameter({
    label: 'On leaving a platform',
    group: 'Running',
    choices: ['none', 'addUpward', 'add'],
    default: 'none',
    help: 'Whether a moving platform’s velocity is added to the player’s. Godot’s default is to add it. Add upward leaves out a descent.',
  }),

  coyoteTicks: defineAssistParameter(
    'Coyote time',
    { unit: 'ticks', min: 0, max: 30, default: 0 },
    'A press this long after leaving a ledge still jumps.',
  ),
  bufferTicks: defineAssistParameter(
    'Jump buffer',
    { unit: 'ticks', min: 0, max: 30, default: 0 },
    'A press this long before landing still jumps.',
  ),
  landingTicks: defineAssistParameter(
    'Delay after landing',
    { unit: 'ticks', min: 0, max: 30, default: 0 },
    'No jump starts for this long after a landing, as when a jump has a wind-up.',
  ),
  variableHeight: defineChoiceParameter({
    label: 'Variable height',
    group: 'Assists',
    choices: ['off', 'cut', 'clamp', 'sustain'],
    default: 'off',
    help: 'Cut or clamp the rise on release, or keep the launch speed while held.',
  }),
  cutFactor: defineAssistParameter(
    'Speed kept on release',
    { unit: '×', min: 0, max: 1, default: 0.5 },
    'Less makes a tapped jump lower.',
    createCondition('variableHeight', 'cut'),
  ),
  releaseSpeed: defineAssistParameter(
    'Fastest rise after release',
    { unit: SPEED_UNIT, min: 0, max: 1e6, default: 6 },
    'Less makes a tapped jump lower.',
    createCondition('variableHeight', 'clamp'),
  ),
  sustainTicks: defineAssistParameter(
    'Sustain',
    { unit: 'ticks', min: 1, max: 120, default: 10 },
    'How long holding keeps the launch speed.',
    createCondition('variableHeight', 'sustain'),
  ),
  releaseRiseGravity: defineAssistParameter(
    'Rise gravity on release',
    { unit: '×', min: 1, max: 100, default: 1 },
    'Multiplies gravity while rising without jump held.',
  ),
  releaseFallGravity: defineAssistParameter(
    'Fall gravity on release',
    { unit: '×', min: 1, max: 100, default: 1 },
    'Multiplies gravity while falling without jump held.',
  ),
  airJumps: defineAssistParameter('Air jumps', { unit: 'jumps', min: 0, max: 5, default: 0 }, '1 is a double jump.', {
    isInteger: true,
  }),
  airJumpFactor: defineAssistParameter(
    'Air jump strength',
    { unit: '×', min: 0.05, max: 4, default: 1 },
    'An air jump’s launch speed, as a share of the ground jump’s.',
    {
      applies: (values) => values.airJumps !== 0,
    },
  ),
  apexSpeed: defineAssistParameter(
    'Apex hang below',
    { unit: SPEED_UNIT, min: 0, max: 10_000, default: 0 },
    'Gravity eases under this vertical speed. 0 is off.',
  ),
  apexGravity: defineAssistParameter(
    'Gravity at the apex',
    { unit: '×', min: 0.05, max: 1, default: 0.5 },
    'Less hangs longer.',
    {
      applies: (values) => values.apexSpeed !== 0,
    },
  ),
  apexNeedsHold: defineSwitchParameter({
    label: 'Hang only while held',
    group: 'Assists',
    default: true,
    help: 'Off, gravity eases at the apex even after jump is released.',
    applies: (values) => values.apexSpeed !== 0,
  }),
  terminalVelocity: defineAssistParameter(
    'Terminal velocity',
    { unit: SPEED_UNIT, min: 0, max: 1e5, default: 0 },
    'The fastest fall. 0 is no limit.',
  ),
  riseLimit: defineAssistParameter(
    'Limit on rising',
    { unit: SPEED_UNIT, min: 0, max: 1e5, default: 0 },
    'Clips a jump, as Phaser’s maximum velocity does. 0 is no limit.',
  ),
  fastFall: defineAssistParameter(
    'Fast fall',
    { unit: '×', min: 1, max: 10, default: 1 },
    'Multiplies gravity and terminal velocity while falling with down held.',
  ),
  cornerCorrection: defineAssistParameter(
    'Corner correction',
    { unit: '{length}', min: 0, max: 1000, default: 0 },
    'A head that clips a corner by this much slides past it.',
  ),
  speedBonus: defineAssistParameter(
    'Jump bonus from speed',
    { unit: '×', min: 0, max: 2, default: 0 },
    'This share of the horizontal speed is added to the launch.',
  ),
  dropThrough: defineSwitchParameter({
    label: 'Drop through one-way cells',
    group: 'Assists',
    default: false,
    help: 'Down and jump together drop through.',
  }),

  wallJumpSpeedX: defineWallParameter(
    'Wall jump, away',
    { unit: SPEED_UNIT, min: 0, max: 1e5, default: 0 },
    'The speed away from the wall. With both speeds 0 it is off.',
  ),
  wallJumpSpeedY: defineWallParameter(
    'Wall jump, up',
    { unit: SPEED_UNIT, min: 0, max: 1e6, default: 0 },
    'The upward speed. With both speeds 0 it is off.',
  ),
  wallJumpLockTicks: defineWallParameter(
    'Steering lock',
    { unit: 'ticks', min: 0, max: 240, default: 0 },
    'Steering is ignored for this long. Longer makes a single wall harder to climb.',
    { applies: hasWallJump },
  ),
  wallSlideSpeed: defineWallParameter(
    'Wall slide',
    { unit: SPEED_UNIT, min: 0, max: 1e5, default: 0 },
    'The fastest fall while pressing against a wall. 0 is off.',
  ),

  dashes: defineDashParameter(
    'Dashes',
    { unit: 'dashes', min: 0, max: 3, default: 0 },
    'How many between landings. 0 is off.',
    {
      isInteger: true,
    },
  ),
  dashSpeed: defineDashParameter(
    'Dash speed',
    { unit: SPEED_UNIT, min: 0.001, max: 1e5, default: 20 },
    'A dash ignores gravity, and ends at no more than the top speed.',
    IF_HAS_DASHES,
  ),
  dashTicks: defineDashParameter(
    'Dash time',
    { unit: 'ticks', min: 1, max: 240, default: 10 },
    'Distance is this time multiplied by the speed.',
    IF_HAS_DASHES,
  ),
  dashDirections: defineChoiceParameter({
    label: 'Dash directions',
    group: 'Dash',
    choices: ['horizontal', 'eightWay'],
    default: 'horizontal',
    help: 'With no direction held, a dash goes the way that the player faces.',
    ...IF_HAS_DASHES,
  }),

  swims: defineSwitchParameter({ label: 'Swimming', group: 'Water', default: false, help: 'Off, water is air.' }),
  swimStroke: defineWaterParameter(
    'Stroke',
    { unit: SPEED_UNIT, min: 0.01, max: 10_000, default: 8 },
    'A press in water rises at this speed, and nothing rises faster.',
    IF_SWIMS,
  ),
  swimSpeed: defineWaterParameter(
    'Swim speed',
    { unit: SPEED_UNIT, min: 0.01, max: 10_000, default: 4.5 },
    'The top speed in water.',
    IF_SWIMS,
  ),
  waterGravity: defineWaterParameter(
    'Gravity in water',
    { unit: ACCELERATION_UNIT, min: 0.01, max: 1e6, default: 16 },
    'Less lets a stroke carry further.',
    IF_SWIMS,
  ),
  sinkSpeed: defineWaterParameter(
    'Sink speed',
    { unit: SPEED_UNIT, min: 0.01, max: 10_000, default: 3 },
    'The fastest fall in water.',
    IF_SWIMS,
  ),

  ...createLevelParameters({ speedUnit: SPEED_UNIT, ladderSpeed: 4.5, springSpeed: 24, invincibleTicks: 120 }),
  unit: defineChoiceParameter({
    label: 'Unit',
    group: 'Body and scale',
    choices: ['metres', 'pixels'],
    default: 'metres',
    help: 'The unit that your game’s numbers are in. Nothing is rescaled.',
  }),
  ...createBodyParameters({ tileSize: 1, tickRate: 60, bodyWidth: 0.75, bodyHeight: 0.9, bigHeight: 1.8 }),
  bodyShape: defineChoiceParameter({
    label: 'Body shape',
    group: 'Body and scale',
    choices: BODY_SHAPES,
    default: 'box',
    help: 'A rounded body slips off a ledge sooner, walks up small steps, and slides past the corners of ceilings.',
  }),
  hurtboxWidth: defineBodyParameter(
    'Hurtbox width',
    { unit: '{length}', min: 0, max: 4096, default: 0 },
    'Of the box that hazards test, centred on the body. 0 is the body’s.',
  ),
  hurtboxHeight: defineBodyParameter(
    'Hurtbox height',
    { unit: '{length}', min: 0, max: 4096, default: 0 },
    'From the feet, when Small. It grows as much as the body does. 0 is the body’s.',
  ),
  hurtboxShape: defineChoiceParameter({
    label: 'Hurtbox shape',
    group: 'Body and scale',
    choices: BODY_SHAPES,
    default: 'box',
    help: 'Of a hurtbox that has its own width or height. Otherwise hazards test the body’s shape.',
  }),
  integration: defineChoiceParameter({
    label: 'Order',
    group: 'Body and scale',
    choices: ['accelerateFirst', 'moveFirst', 'average', 'launchAfterGravity'],
    default: 'accelerateFirst',
    help: 'Accelerating first jumps a little lower than asked. Moving first jumps a little higher, as does launching after gravity, which is Godot’s template.',
  }),
}

export type KinematicValues = DeclaredValues<typeof kinematicParameters>
