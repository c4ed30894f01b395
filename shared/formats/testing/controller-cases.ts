import { Cell, CELL_KINDS, DEADLY } from '../../level/cells'
import type { Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP } from '../../physics/buttons'
import { PRESETS } from '../../physics/presets'
import { buildProfile, type Profile } from '../../physics/profile'
import { Simulation, type PlayerSnapshot } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { parseTextLevel } from '../text/text-level'
import { SeededRandom } from '../../testing/seeded-random'

/** A walled level without hazards that contains every cell kind that a controller handles. */
export const ARENA = parseTextLevel(`\
................
................
...#....H...#...
........H.......
.==..#..H..==...
........H.......
........H....#..
..P..=..H.#.....
.###....H.#~~~~~
.....S..H.#~~#~~
==.=H==.H..~~~~~
....H...H..~~~~~
=S==H====..===##
.........S......
##<<#___>>#<>###`)
ARENA.edges = { left: 'wall', right: 'wall', top: 'wall', bottom: 'wall' }

/** A walled level with every slope cell, and with ramps, steep faces, a wedge and one-way slopes as shapes. */
export const SLOPE_ARENA: Level = {
  ...parseTextLevel(`\
#]%..&[#'..\`####
#'.............#
................
................
................
................
..P.............
................
.............../
\\...........({##
#\\./\\.({})./####
################`),
  edges: ARENA.edges,
  shapes: [
    {
      role: 'solid',
      points: [
        [4.1, 7.3],
        [5.2, 4.6],
        [6.4, 7.3],
      ],
    },
    {
      role: 'solid',
      points: [
        [6.4, 7.3],
        [7.9, 5.1],
        [9.7, 4.7],
        [10.3, 7.3],
      ],
    },
    {
      role: 'oneWay',
      points: [
        [10.6, 8.3],
        [13.7, 6.6],
      ],
    },
    { role: 'oneWay', x: 0.3, y: 7.45, width: 2.4, height: 0.2 },
    {
      role: 'ice',
      points: [
        [12.2, 4.3],
        [14.1, 3.2],
        [14.1, 4.3],
      ],
    },
    {
      role: 'conveyorLeft',
      points: [
        [1.3, 4.7],
        [3.2, 4.1],
        [3.2, 4.7],
      ],
    },
    { role: 'water', x: 9.3, y: 8.6, width: 2.2, height: 2.1 },
    { role: 'spring', x: 0.1, y: 7.2, width: 0.4, height: 0.25, springSpeed: 11 },
    { role: 'spring', x: 5.4, y: 10.7, width: 0.5, height: 0.3 },
  ],
}

const createKinematicProfile = (id: string, values: Profile['values']) =>
  buildProfile({ id, model: 'kinematic', values })
const createTunedProfile = (model: string, values: Profile['values']) =>
  buildProfile({ id: `tuned-${model}`, model, values })

const WALL_JUMP = { wallJumpSpeedX: 10, wallJumpSpeedY: 14, wallJumpLockTicks: 9 }

/** Together, these profiles enable and disable every assist and option. */
export const CONTROLLER_PROFILES: readonly Profile[] = [
  ...PRESETS,
  // prettier-ignore
  ...[
    createKinematicProfile('sustained', { variableHeight: 'sustain', airJumps: 2, coyoteTicks: 4, runSpeed: 12, speedBonus: 0.2, integration: 'average', riseLimit: 16.5, swims: true }),
    createKinematicProfile('clinging', { ceilingEndsRise: false, instant: true, terminalVelocity: 12, tickRate: 50, bufferTicks: 5, airJumps: 1 }),
    createKinematicProfile('pixels', { unit: 'pixels', tileSize: 32, bodyWidth: 18, bodyHeight: 24, bigHeight: 24, jumpStyle: 'launch', jumpSpeed: 500, gravity: 1000, topSpeed: 300, groundAcceleration: 600, airAcceleration: 200, groundStopping: 1000, integration: 'moveFirst', ladderSpeed: 100, springSpeed: 700, fastFall: 2, cornerCorrection: 9, dropThrough: true }),
    createKinematicProfile('godot-template', { integration: 'launchAfterGravity', instant: true }),
    createKinematicProfile('all-moves', { ...WALL_JUMP, wallSlideSpeed: 2, dashes: 2, dashDirections: 'eightWay', dashTicks: 7, airJumps: 1, airJumpFactor: 0.8, variableHeight: 'clamp', coyoteTicks: 4, bufferTicks: 5, swims: true, dropThrough: true, cornerCorrection: 0.25, hurtboxWidth: 0.3, hurtboxHeight: 1.2 }),
    createKinematicProfile('wall-jump', { ...WALL_JUMP, integration: 'average', wallSlideSpeed: 1.5, variableHeight: 'cut', runSpeed: 11, hurtboxWidth: 1.4 }),
    createKinematicProfile('horizontal-dash', { dashes: 1, integration: 'launchAfterGravity', variableHeight: 'sustain', airJumps: 1, airJumpFactor: 1.2, speedBonus: 0.2, riseLimit: 17, swims: true, ceilingEndsRise: false }),
    createKinematicProfile('wall-slide', { wallSlideSpeed: 0.4, integration: 'moveFirst', dashes: 1, dashSpeed: 6, hurtboxHeight: 0.4 }),
    createKinematicProfile('wall-climb', { wallJumpSpeedY: 12, integration: 'launchAfterGravity', variableHeight: 'clamp', releaseSpeed: 0, instant: true }),
    createKinematicProfile('lerp', { ...WALL_JUMP, groundAcceleration: 0.01, groundStopping: 0.01, airAcceleration: 6, airStopping: 0, turnRate: 20, groundLerp: 12, airLerp: 4, groundStoppingLerp: 25, airStoppingLerp: 2, swims: true, releaseRiseGravity: 2.5, releaseFallGravity: 1.3, apexSpeed: 3, apexNeedsHold: false, landingTicks: 3, bufferTicks: 2, coyoteTicks: 2, airJumps: 1 }),
    createTunedProfile('classic', { tickRate: 50 }),
    createTunedProfile('climber', { dashes: 2, tickRate: 120, cornerCorrection: 0 }),
    createTunedProfile('recovered', { topSpeed: 13, gainEvery: 2 }),
  ],
]

/** Profiles whose feet or speed differ from the others' on slopes and at ledges. */
export const SLOPE_PROFILES: readonly Profile[] = [
  createKinematicProfile('projected', { uphillSpeed: 'projected' }),
  createKinematicProfile('capsule', { bodyShape: 'capsule', uphillSpeed: 'constant', dropThrough: true }),
  createKinematicProfile('circle', { ...WALL_JUMP, bodyShape: 'circle', cornerCorrection: 0.25, bodyWidth: 0.95 }),
]

/** Cell kinds by row. A cell outside the array is "edge". */
export const ARENA_KINDS: string[][] = Array.from({ length: ARENA.height }, (_, y) =>
  Array.from({ length: ARENA.width }, (_, x) => CELL_KINDS[ARENA.cells[y * ARENA.width + x]].id),
)
export const [ARENA_START] = ARENA.entities

/** Generates `tickCount` random button masks. Each is held for up to 30 ticks. */
export function generateRandomButtons(tickCount: number, seed: number): number[] {
  const random = new SeededRandom(seed)
  const buttons: number[] = []
  while (buttons.length < tickCount) {
    const horizontal = random.pickItem(0, LEFT, LEFT, RIGHT, RIGHT, LEFT | RIGHT)
    const vertical = random.pickItem(0, 0, UP, DOWN)
    const actions = random.pickItem(0, JUMP) | random.pickItem(0, RUN) | random.pickItem(DASH, 0, 0, 0, 0, 0)
    const maxHoldTicks = random.pickItem(4, 30)
    const holdTicks = 1 + random.nextInteger(maxHoldTicks)
    buttons.push(...Array<number>(holdTicks).fill(horizontal | vertical | actions))
  }
  return buttons.slice(0, tickCount)
}

export function simulateButtons(profile: Profile, buttons: number[], level = ARENA): PlayerSnapshot[] {
  const simulation = new Simulation(createWorld(level), profile)
  const player = simulation.spawn()
  return buttons.map((buttonMask) => {
    simulation.step(player, buttonMask)
    return simulation.describePlayer(player)
  })
}

/** The share of its radius by which an exported rounded hurtbox may be smaller than the simulation's. */
const ROUND_HURTBOX_TOLERANCE = 0.1

/**
 * The arena has no hazards, so the hurtbox is compared on its springs: whether it would kill if they were hazards.
 * The test returns null for a contact within the tolerance.
 */
function createSpringTest(profile: Profile, level: Level): (position: { x: number; y: number }) => boolean | null {
  const cells = level.cells.map((cell) => (cell === Cell.spring ? Cell.hazard : cell))
  const shapes = level.shapes.map((shape): Shape => (shape.role === 'spring' ? { ...shape, role: 'hazard' } : shape))
  const simulation = new Simulation(createWorld({ ...level, cells, shapes }), profile)
  const { hurtbox, traits } = simulation
  const isHit = (x: number, y: number) => (hurtbox.getFlags({ x, y, height: traits.height }) & DEADLY) !== 0
  const radii = traits.hurtbox?.cornerRadii
  const tolerance = radii ? ROUND_HURTBOX_TOLERANCE * Math.max(radii.x, radii.y) : 0
  const offsets = [-tolerance, tolerance]
  return ({ x, y }) => {
    if (!isHit(x, y)) return false
    return offsets.every((dx) => offsets.every((dy) => isHit(x + dx, y + dy))) || null
  }
}

/** Describes the first tick whose `x, y, vx, vy, grounded, hurtbox_touches("spring")` is not the simulation's. */
export function findFirstMismatch(
  profile: Profile,
  buttons: number[],
  ticks: number[][],
  level = ARENA,
): string | null {
  const touchesSpring = createSpringTest(profile, level)
  for (const [tick, { x, y, vx, vy, grounded }] of simulateButtons(profile, buttons, level).entries()) {
    const expected = [x, y, vx, vy, Number(grounded), Number(touchesSpring({ x, y }) ?? ticks[tick]?.[5])]
    if (!expected.every((value, index) => Math.abs(value - ticks[tick]?.[index]) <= 1e-9))
      return `tick ${tick + 1}, holding ${buttons[tick]}: expected ${expected.join(' ')} but got ${ticks[tick]?.join(' ')}`
  }
  return null
}
