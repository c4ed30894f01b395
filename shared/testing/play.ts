import { parseTextLevel } from '../formats/text/text-level'
import { DEFAULT_EDGES, type Level } from '../level/level'
import { playInputs } from '../playtest/runs'
import { parseInputs } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation, type PlayerSnapshot } from '../physics/simulation'
import { createWorld } from '../mechanics'

export interface SimulationSetup extends Partial<Pick<Level, 'cellSize' | 'settings' | 'shapes'>> {
  set?: Record<string, unknown>
  edges?: Partial<Level['edges']>
  fps?: number
}

/** A long floor without a ceiling, with the start in the middle. */
export const FLAT_LEVEL_ROWS = [`${'.'.repeat(60)}P${'.'.repeat(60)}`, '#'.repeat(121)]

/** A start above 400 empty rows. */
export const FREE_FALL_ROWS = [`${'.'.repeat(30)}P${'.'.repeat(30)}`, ...Array<string>(400).fill('.')]

export function createTestSimulation(
  preset: string,
  rows: string[],
  { set = {}, edges, fps, cellSize = null, settings = {}, shapes = [] }: SimulationSetup = {},
) {
  const level = {
    ...parseTextLevel(rows.join('\n')),
    cellSize,
    settings,
    shapes,
    edges: { ...DEFAULT_EDGES, ...edges },
  }
  return new Simulation(createWorld(level), updateProfileValues(findPreset(preset)!, set), { fps })
}

/** Simulates `inputs` in the text level `rows`, and records the state after each tick. */
export function playLevel(preset: string, rows: string[], inputs: string, setup?: SimulationSetup) {
  const simulation = createTestSimulation(preset, rows, setup)
  const start = simulation.describePlayer(simulation.spawn())
  const ticks: PlayerSnapshot[] = []
  const player = playInputs(simulation, parseInputs(inputs), (state) => ticks.push(simulation.describePlayer(state)))
  return {
    simulation,
    player,
    start,
    ticks,
    lastTick: ticks.at(-1) ?? start,
    feet: simulation.getFeetPosition(player),
    /** The maximum height above the start, in the profile's unit. */
    maxRise: start.y - Math.min(...ticks.map(({ y }) => y)),
    getSeries: (field: string) => ticks.map((tick) => tick[field]),
    /** The 1-based number of the first tick that `matches`, or 0 if there is none. */
    findFirstTick: (matches: (tick: PlayerSnapshot, index: number) => unknown) => ticks.findIndex(matches) + 1,
  }
}
