import { formatNumber } from '@shared/feel/number-format'
import { checkFixtures } from '@shared/feel/fixtures'
import { MAX_MEASUREMENT_TICKS } from '@shared/feel/flat-ground'
import {
  measureAtFrameRates,
  formatArcRows,
  measureFeel,
  formatFrameRateRows,
  formatScaleLine,
} from '@shared/feel/measure'
import { measureSpeeds, formatSpeedRows } from '@shared/feel/speeds'
import { parseParameterValue } from '@shared/physics/parameters'
import { getParameter, type Profile } from '@shared/physics/profile'
import { printNote } from '../files/load'
import { loadProfile } from '../files/profile'
import type { ProfileOptions } from '../files/profile-options'
import { formatTable } from './table'

export interface MeasureCommandOptions extends ProfileOptions {
  fps?: string
  json?: boolean
  trace?: string
}

function collectMeasurements(profile: Profile, fps?: number) {
  const feel = measureFeel(profile, { fps })
  const fixtures = checkFixtures(profile).map(({ fixture, ...result }) => ({ name: fixture.name, ...result }))
  return { feel, speeds: measureSpeeds(profile, { fps }), frameRates: measureAtFrameRates(profile), fixtures }
}

type Measurements = ReturnType<typeof collectMeasurements>

function formatSections({ name, id }: Profile, { feel, speeds, frameRates, fixtures }: Measurements): string[] {
  const failedFixtures = fixtures.filter(({ holds }) => !holds)
  return [
    `${name} (${id}) at ${feel.tickRate} Hz\n${formatScaleLine(feel)}`,
    formatTable(
      ['Jump', 'Apex (tiles)', 'Ticks rising', 'Ticks in the air', 'Distance (tiles)'],
      Object.entries(feel.jumps).map(([kind, { apexTiles, riseTicks, airTicks, distanceTiles }]) => [
        kind,
        ...[apexTiles, riseTicks, airTicks, distanceTiles].map((value) => formatNumber(value)),
      ]),
    ),
    formatTable(['Standing jump', 'Asked', 'Measured'], formatArcRows(feel)),
    formatTable(['On the ground', 'Right (ticks)', '(tiles)', 'Left (ticks)', '(tiles)'], formatSpeedRows(speeds)),
    formatTable(
      ['Running at fps', 'Apex (tiles)', '±', 'Distance (tiles)', '±', 'In the air (s)'],
      formatFrameRateRows(frameRates, feel),
    ),
    [
      `Fixtures: ${fixtures.length - failedFixtures.length} of ${fixtures.length} hold`,
      ...failedFixtures.map((result) => `  ${result.name}: ${result.problem}`),
    ].join('\n'),
  ]
}

/** JSON replacer that omits the per-tick series, which only the plots use. */
const omitSeries = (key: string, value: unknown) => (key === 'path' || key === 'speeds' ? undefined : value)

export async function printMeasurements(options: MeasureCommandOptions): Promise<void> {
  const profile = await loadProfile(options)
  const fps =
    options.fps === undefined
      ? undefined
      : Number(parseParameterValue('--fps', getParameter(profile.model, 'tickRate'), options.fps))
  const measurements = collectMeasurements(profile, fps)
  const trace =
    options.trace === undefined ? null : await (await import('./trace')).compareTrace(profile, options.trace)
  const { jumps, ...feel } = measurements.feel
  if (Object.values(jumps).some(({ landed }) => !landed))
    printNote(`A jump is still in the air after ${MAX_MEASUREMENT_TICKS} ticks, and its figures stop there.`)

  const { speeds: ground, frameRates, fixtures } = measurements
  const json = { ...jumps, profile: profile.id, ...feel, ground, frameRates, fixtures, trace: trace?.measurements }
  const text = [...formatSections(profile, measurements), ...(trace?.sections ?? [])].join('\n\n')
  process.stdout.write(`${options.json ? JSON.stringify(json, omitSeries, 2) : text}\n`)
}
