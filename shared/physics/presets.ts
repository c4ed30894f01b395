import type { ParameterValue } from './parameters'
import { buildProfile, type Fixture, type Profile } from './profile'

const createFixture = (
  name: string,
  inputs: string,
  quantity: string,
  equals: ParameterValue,
  tolerance = 0,
): Fixture => ({
  name,
  inputs,
  quantity,
  equals,
  tolerance,
})

const createApexFixture = (height: number, ticks: number, tolerance = 0.001) =>
  createFixture(`A standing jump is ${height} high after ${ticks} ticks`, `${ticks}J`, 'y', -height, tolerance)
const createLandingFixtures = (ticks: number) => [
  createFixture(`It is still in the air after ${ticks - 1} ticks`, `${ticks - 1}J`, 'grounded', false),
  createFixture(`It lands on tick ${ticks}`, `${ticks}J`, 'grounded', true),
]

export const DEFAULT_PROFILE_ID = 'modern'

export const PRESETS: readonly Profile[] = [
  buildProfile({
    id: 'modern',
    name: 'Modern',
    model: 'kinematic',
    values: {
      jumpHeight: 3.4,
      riseTime: 0.38,
      fallTime: 0.3,
      groundAcceleration: 70,
      airAcceleration: 50,
      airStopping: 30,
      turnRate: 110,
      coyoteTicks: 6,
      bufferTicks: 6,
      variableHeight: 'cut',
      cutFactor: 0.45,
      apexSpeed: 2,
      terminalVelocity: 22,
      fastFall: 1.4,
      cornerCorrection: 0.25,
      dropThrough: true,
      swims: true,
      springSpeed: 26,
    },
    fixtures: [
      createFixture('Holding right reaches 8 on tick 7', '7R', 'vx', 8),
      createFixture('A tapped jump is over within 25 ticks', '1J 24-', 'grounded', true),
    ],
  }),
  buildProfile({
    id: 'asymmetric',
    name: 'Asymmetric',
    model: 'kinematic',
    fixtures: [createApexFixture(2.474, 20), ...createLandingFixtures(36)],
  }),
  buildProfile({
    id: 'moon',
    name: 'Moon',
    model: 'kinematic',
    values: { jumpHeight: 5, riseTime: 0.6, fallTime: 0.26 },
    fixtures: [createApexFixture(4.861, 35), ...createLandingFixtures(51)],
  }),
  buildProfile({
    id: 'tight-hop',
    name: 'Tight hop',
    model: 'kinematic',
    values: { jumpHeight: 1.5, riseTime: 0.2, fallTime: 0.18 },
    fixtures: [createApexFixture(1.375, 11), ...createLandingFixtures(22)],
  }),
  buildProfile({
    id: 'fall-multiplier',
    name: 'Fall multiplier',
    model: 'kinematic',
    values: { jumpStyle: 'launch', springSpeed: 11 },
    fixtures: [createApexFixture(2.442, 42), ...createLandingFixtures(73)],
  }),
  buildProfile({
    id: 'classic',
    name: 'Classic',
    model: 'classic',
    fixtures: [
      createApexFixture(138.58, 26, 0.01),
      ...createLandingFixtures(52),
      createFixture('Running reaches 100 on tick 50', '50RS', 'vx', 100),
    ],
  }),
  buildProfile({
    id: 'recovered',
    name: 'Recovered',
    model: 'recovered',
    fixtures: [
      createFixture('Holding right is at 9 on update 29', '29R', 'vx', 9),
      createFixture('Holding right reaches 10 at update 30', '30R', 'vx', 10),
      createFixture('Released, right still moves after 20 updates', '30R 20-', 'vx', 1),
      createFixture('Released, right stops after 21 updates', '30R 21-', 'vx', 0),
      createFixture('Released, left still moves after 29 updates', '30L 29-', 'vx', -1),
      createFixture('Released, left stops after 30 updates', '30L 30-', 'vx', 0),
      createFixture('A held jump is still written 16 updates after the press', '17J', 'vy', -21),
    ],
  }),
  buildProfile({
    id: 'climber',
    name: 'Climber',
    model: 'climber',
    fixtures: [
      createFixture('Holding right reaches 90 on tick 6', '6R', 'vx', 90),
      createFixture('A held jump keeps its speed for 12 ticks', '12J', 'vy', -105),
      createFixture('A dash covers 36 px', '9RX', 'x', 36, 0.001),
    ],
  }),
]

export const findPreset = (id: string): Profile | undefined => PRESETS.find((preset) => preset.id === id)

/**
 * Returns the preset that a project profile was copied from, judging by an `id` such as `my-modern` or `my-modern-2`.
 */
export const findSourcePreset = (id: string): Profile | undefined =>
  PRESETS.find((preset) => id.replace(/-\d+$/, '') === `my-${preset.id}`)
