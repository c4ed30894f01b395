import { attachFilePath } from '@shared/errors'
import { roundToDigits } from '@shared/feel/number-format'
import { formatButtons, parseInputs } from '@shared/physics/buttons'
import { listCaveats } from '@shared/physics/caveats'
import { parseParameterValue, type ParameterValue } from '@shared/physics/parameters'
import { getParameter, getProfileScale } from '@shared/physics/profile'
import { Simulation, type PlayerSnapshot } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { describeRunResult, getFeetCell, playInputs } from '@shared/playtest/runs'
import { loadLevel, printNote } from '../files/load'
import type { ProfileOptions } from '../files/profile-options'
import { loadProfile } from '../files/profile'

export interface SimulateOptions extends ProfileOptions {
  inputs: string
  level?: string
  fps?: string
  json?: boolean
}

/** A smaller magnitude is floating-point error, and is printed as 0. */
const ZERO_TOLERANCE = 1e-9
const PRINTED_PRECISION = 6

function formatValue(value: ParameterValue = false): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (typeof value === 'string') return value
  return String(roundToDigits(Math.abs(value) < ZERO_TOLERANCE ? 0 : value, PRINTED_PRECISION))
}

function formatTickTable(ticks: PlayerSnapshot[], inputs: Uint8Array): string {
  const fields = new Set<string>()
  for (const tick of ticks) for (const field in tick) fields.add(field)
  const rows = [
    ['tick', 'buttons', ...fields],
    ...ticks.map((tick, index) => [
      String(index + 1),
      formatButtons(inputs[index]),
      ...[...fields].map((field) => formatValue(tick[field])),
    ]),
  ]
  const columnWidths = rows[0].map((_, column) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, row[column].length), 0),
  )
  return rows.map((row) => row.map((cell, column) => cell.padStart(columnWidths[column])).join('  ')).join('\n')
}

export async function simulateLevel(path: string, options: SimulateOptions): Promise<void> {
  const inputs = parseInputs(options.inputs)
  const loadedLevel = await loadLevel(path, { level: options.level })
  const notes = loadedLevel.notes.map(({ text }) => text)
  const profile = await loadProfile(options, loadedLevel, (text) => notes.push(text))
  const fps =
    options.fps === undefined
      ? undefined
      : Number(parseParameterValue('--fps', getParameter(profile.model, 'tickRate'), options.fps))
  let simulation: Simulation
  try {
    simulation = new Simulation(createWorld(loadedLevel.level), profile, { fps })
    simulation.spawn()
  } catch (error) {
    throw attachFilePath(loadedLevel.path, error)
  }
  // Notes are printed after validation, so that invalid input produces a single line.
  for (const text of [...notes, ...listCaveats(simulation)]) printNote(text)

  const ticks: PlayerSnapshot[] = []
  const player = playInputs(simulation, inputs, (steppedPlayer) => ticks.push(simulation.describePlayer(steppedPlayer)))
  const { outcome } = player
  if (options.json) return console.log(JSON.stringify({ outcome, ticks }))
  console.log(formatTickTable(ticks, inputs))
  console.log(
    `\nThe player ${describeRunResult({ outcome, end: getFeetCell(simulation, player) })} after ${ticks.length} ticks at ${simulation.tickRate} Hz. ` +
      `x and y are the box's top-left corner in ${getProfileScale(profile).unit}, ${simulation.tile} to a cell.`,
  )
}
