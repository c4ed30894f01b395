import {
  createBodyParameters,
  createLevelParameters,
  createNumberFactory,
  type NumberRange,
} from '../common-parameters'
import type { DeclaredValues } from '../parameters'

const createSpeedRange = (value: number, { min = 1 } = {}): NumberRange => ({
  unit: 'px/s',
  min,
  max: 5000,
  default: value,
})
const createAccelerationRange = (value: number): NumberRange => ({
  unit: 'px/s²',
  min: 10,
  max: 100_000,
  default: value,
})
const createDurationRange = (value: number, { max = 2 } = {}): NumberRange => ({
  unit: 's',
  min: 0,
  max,
  default: value,
})
const defineJumpParameter = createNumberFactory('Jump', 'recovered')
const defineRunParameter = createNumberFactory('Running', 'recovered')
const defineWallParameter = createNumberFactory('Walls', 'recovered')
const defineDashParameter = createNumberFactory('Dash', 'recovered')
const DESIGNED_GRADE = { grade: 'designed' } as const

export const climberParameters = {
  jumpSpeed: defineJumpParameter(
    'Jump speed',
    createSpeedRange(105),
    'The speed of a jump, and of a wall jump, for as long as it is sustained.',
  ),
  sustainTime: defineJumpParameter('Sustain', createDurationRange(0.2), 'How long holding keeps the jump speed.'),
  jumpBoost: defineJumpParameter(
    'Horizontal boost',
    createSpeedRange(40, { min: 0 }),
    'Added toward the held direction, up to this much over the top speed.',
  ),
  gravity: defineJumpParameter('Gravity', createAccelerationRange(900), 'More ends the rise sooner.'),
  apexSpeed: defineJumpParameter(
    'Apex hang below',
    createSpeedRange(40, { min: 0 }),
    'Gravity is halved under this vertical speed while jump is held.',
  ),
  terminalVelocity: defineJumpParameter('Terminal velocity', createSpeedRange(160), 'The fastest fall.'),
  fastFallSpeed: defineJumpParameter('Fast fall', createSpeedRange(240), 'The fastest fall with down held.'),
  coyoteTime: defineJumpParameter(
    'Coyote time',
    createDurationRange(0.1, { max: 0.5 }),
    'A press this long after leaving a ledge still jumps.',
  ),
  bufferTime: defineJumpParameter(
    'Jump buffer',
    createDurationRange(0.08, { max: 0.5 }),
    'A press this long before landing still jumps.',
  ),
  cornerCorrection: defineJumpParameter(
    'Corner correction',
    { unit: 'px', min: 0, max: 64, default: 4 },
    'A head that clips a corner by this much slides past it.',
  ),
  topSpeed: defineRunParameter('Top speed', createSpeedRange(90), 'More crosses wider gaps with the same jump.'),
  acceleration: defineRunParameter(
    'Acceleration',
    createAccelerationRange(1000),
    'It also stops and turns the player.',
  ),
  overspeedStopping: defineRunParameter(
    'Slowing above top speed',
    createAccelerationRange(400),
    'Less keeps a boost for longer.',
  ),
  airControl: defineRunParameter(
    'Air control',
    { unit: '×', min: 0.05, max: 2, default: 0.65 },
    'Multiplies both rates in the air.',
  ),
  wallJumpSpeed: defineWallParameter('Wall jump', createSpeedRange(130), 'The speed away from the wall.'),
  wallJumpForceTime: defineWallParameter(
    'Forced steering',
    createDurationRange(0.16),
    'Longer makes a single wall harder to climb.',
  ),
  wallReach: defineWallParameter(
    'Wall reach',
    { unit: 'px', min: 0, max: 64, default: 3 },
    'How near a wall must be to jump from it.',
    DESIGNED_GRADE,
  ),
  wallSlideSpeed: defineWallParameter('Wall slide', createSpeedRange(20), 'The fall speed when a slide begins.'),
  wallSlideTime: defineWallParameter(
    'Slide speeds up over',
    createDurationRange(1.2, { max: 10 }),
    'After this long the slide is as fast as a fall.',
  ),
  dashes: defineDashParameter('Dashes', { unit: 'dashes', min: 0, max: 3, default: 1 }, 'How many between landings.', {
    isInteger: true,
  }),
  dashSpeed: defineDashParameter('Dash speed', createSpeedRange(240), 'The same in all eight directions.'),
  dashTime: defineDashParameter(
    'Dash time',
    { unit: 's', min: 0.02, max: 1, default: 0.15 },
    'Distance is this times the speed.',
  ),
  dashEndSpeed: defineDashParameter(
    'Speed after a dash',
    createSpeedRange(160, { min: 0 }),
    'More carries further once it ends.',
  ),
  dashCooldown: defineDashParameter('Cooldown', createDurationRange(0.2), 'From the start of one dash to the next.'),
  ...createLevelParameters({ speedUnit: 'px/s', ladderSpeed: 45, springSpeed: 300, invincibleTicks: 120 }),
  ...createBodyParameters({ tileSize: 8, tickRate: 60, bodyWidth: 8, bodyHeight: 11, bigHeight: 19 }, 'recovered'),
}

export type ClimberValues = DeclaredValues<typeof climberParameters>
