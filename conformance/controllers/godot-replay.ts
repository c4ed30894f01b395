import type { Analysis } from '@shared/analysis/analysis'
import type { Target } from '@shared/analysis/report/report'
import { listFootholds } from '@shared/analysis/testing/analyse'
import { exportController } from '@shared/formats/controller/engines'
import { writeLevel } from '@shared/formats/write'
import type { Level } from '@shared/level/level'
import type { Outcome } from '@shared/physics/player'
import { getProfileScale } from '@shared/physics/profile'
import type { Simulation } from '@shared/physics/simulation'
import type { GodotTestProject } from './godot-project'

const DEFAULT_CELL_PIXELS = 16
/** Keeps each process of a large world well within its timeout. */
const RUNS_PER_PROCESS = 12

interface DriverRun {
  /** After each tick: the feet in pixels, and the coin count. */
  samples: [x: number, y: number, coinCount: number][]
  outcome: Outcome
}

/** Where Godot ends some inputs, compared with the simulation. */
export interface Replay {
  /** In tiles. It is Infinity if Godot's player won or died before the last tick. */
  endError: number
  /** The largest distance on any tick, in tiles. */
  maxError: number
  outcome: Outcome
  expectedOutcome: Outcome
  coinCount: number
  expectedCoinCount: number
}

const isPrefix = (prefix: Uint8Array, inputs: Uint8Array): boolean =>
  prefix.length <= inputs.length && prefix.every((buttons, tick) => buttons === inputs[tick])

function compareRun(simulation: Simulation, inputs: Uint8Array, run: DriverRun, cellPixels: number): Replay {
  const player = simulation.spawn()
  const coins = new Set<string>()
  let [endError, maxError] = [0, 0]
  for (const [tick, buttons] of inputs.entries()) {
    simulation.step(player, buttons)
    simulation.forEachCoin(player, (x, y) => coins.add(`${x},${y}`))
    const feet = simulation.getFeetPosition(player)
    const [x, y] = run.samples.at(tick) ?? [Infinity, Infinity]
    endError = Math.hypot(x / cellPixels - feet.x, y / cellPixels - feet.y) / simulation.world.cellsPerTile
    maxError = Math.max(maxError, endError)
  }
  return {
    endError,
    maxError,
    outcome: inputs.length < run.samples.length ? 'playing' : run.outcome,
    expectedOutcome: player.outcome,
    coinCount: run.samples[inputs.length - 1]?.[2] ?? 0,
    expectedCoinCount: coins.size,
  }
}

/** Exports `level` and the profile of `simulation` into `project`, and plays each of `inputLists` from the start. */
export async function replayInGodot(
  project: GodotTestProject,
  level: Level,
  simulation: Simulation,
  inputLists: readonly Uint8Array[],
): Promise<Replay[]> {
  const { profile, tickRate } = simulation
  const cellPixels = getProfileScale(profile).isInPixels ? simulation.tile : DEFAULT_CELL_PIXELS
  const name = `level-${cellPixels}.tscn`
  const isImported = project.hasFile(name)
  const art = { ...level.art, layers: [], tilesets: [] }
  project.writeFiles((await writeLevel({ ...level, art, cellSize: cellPixels }, name)).files)
  project.writeFiles(await exportController(profile, 'godot', level))
  if (!isImported) project.importResources()

  // Inputs that begin longer ones need no run of their own.
  const runInputs: Uint8Array[] = []
  for (const inputs of inputLists.toSorted((a, b) => b.length - a.length))
    if (!runInputs.some((longer) => isPrefix(inputs, longer))) runInputs.push(inputs)
  const runs: DriverRun[] = []
  while (runs.length < runInputs.length) {
    const batch = runInputs.slice(runs.length, runs.length + RUNS_PER_PROCESS).map((inputs) => [...inputs])
    const output = project.runScript('proof-driver.gd', { scene: `res://${name}`, tickRate, runs: batch }, tickRate)
    const lines = [...output.matchAll(/^run (.*)/gm)]
    if (lines.length !== batch.length) throw new Error(`Godot finished ${lines.length} of ${batch.length} runs`)
    runs.push(...lines.map(([, json]): DriverRun => JSON.parse(json)))
  }
  return inputLists.map((inputs) =>
    compareRun(simulation, inputs, runs[runInputs.findIndex((longer) => isPrefix(inputs, longer))], cellPixels),
  )
}

/** The proof of the route, and of each reachable goal, coin and foothold. */
export function listProofs(analysis: Analysis): { target: Target; inputs: Uint8Array }[] {
  const report = analysis.getReport()
  const targets: Target[] = [
    { kind: 'goal' },
    ...report.goals.map(({ cell }): Target => ({ kind: 'goal', cell })),
    ...report.coins.map(({ x, y }): Target => ({ kind: 'coin', x, y })),
    ...listFootholds(report).map(({ x, y }): Target => ({ kind: 'foothold', x, y })),
  ]
  return targets.flatMap((target) => {
    const inputs = analysis.getProof(target)
    return inputs ? { target, inputs } : []
  })
}
