import { getProfileScale, type Profile } from '../physics/profile'
import { getArcMetrics, type ArcMetrics } from './arc'
import { formatNumber, formatSignedNumber } from './number-format'
import { FlatGround, type MeasurementConditions } from './flat-ground'
import { JUMP_KINDS, simulateJump, type JumpMeasurement, type JumpKind } from './jumps'
import { measureReach, type JumpReach } from './reach'
import { getTargetArc } from './solve'

const FRAME_RATES = [30, 50, 60, 120, 144]

/** The measurements that the tuning panel and `foothold measure` show. The keys are part of the `--json` output. */
export interface FeelMeasurements extends JumpReach {
  unit: string
  tileSize: number
  tickRate: number
  bodyTiles: { width: number; height: number }
  jumps: Record<JumpKind, JumpMeasurement>
  asked: ArcMetrics | null
  measured: ArcMetrics
  withAirMoves: JumpReach | null
}

export function measureFeel(profile: Profile, conditions: MeasurementConditions = {}): FeelMeasurements {
  const ground = new FlatGround(profile, conditions)
  const { tile, tickRate, traits } = ground
  const entries = Object.entries(JUMP_KINDS).map(([kind, technique]) => [kind, simulateJump(ground, technique)])
  const jumps = Object.fromEntries(entries) as FeelMeasurements['jumps']
  return {
    unit: getProfileScale(profile).unit,
    tileSize: tile,
    tickRate,
    bodyTiles: { width: traits.width / tile, height: traits.height / tile },
    jumps,
    asked: getTargetArc(profile),
    measured: getArcMetrics(jumps.standing, ground),
    ...measureReach(ground),
  }
}

/** Returns table rows of a label, the target value and the measured value. */
export function formatArcRows(feel: FeelMeasurements): string[][] {
  const { asked, measured, unit, withAirMoves } = feel
  const formatReachRows = (label: string, key: keyof JumpReach) => [
    [`${label} (tiles)`, '', String(feel[key])],
    ...(withAirMoves ? [['… with air moves', '', String(withAirMoves[key])]] : []),
  ]
  const rows: [keyof ArcMetrics, string, number][] = [
    ['height', `Height (${unit})`, 4],
    ['riseTime', 'Rise time (s)', 3],
    ['fallTime', 'Fall time (s)', 3],
    ['fallToRise', 'Fall ÷ rise', 3],
    ['riseGravity', `Rise gravity (${unit}/s²)`, 3],
    ['fallGravity', `Fall gravity (${unit}/s²)`, 3],
  ]
  return [
    ...rows.map(([key, label, digits]) => [
      label,
      formatNumber(asked?.[key] ?? NaN, digits),
      formatNumber(measured[key], digits),
    ]),
    ...formatReachRows('Widest gap', 'widestGapTiles'),
    ...formatReachRows('Highest ledge', 'highestLedgeTiles'),
  ]
}

/** Formats the effective tile size, and the body size and standing jump height in tiles. */
export function formatScaleLine({ tileSize, unit, bodyTiles, jumps }: FeelMeasurements, cellsPerTile = 1): string {
  const cells = cellsPerTile > 1 ? `, ${cellsPerTile} cells across` : ''
  const body = `${formatNumber(bodyTiles.width, 3)} × ${formatNumber(bodyTiles.height, 3)}`
  return `Tile ${formatNumber(tileSize)} ${unit}${cells} · body ${body} · jump ${formatNumber(jumps.standing.apexTiles, 3)} tiles`
}

export interface FrameRateJump {
  fps: number
  jump: JumpMeasurement
  airTime: number
}

/** Measures the running jump at each of FRAME_RATES. */
export function measureAtFrameRates(profile: Profile, { cellSize }: MeasurementConditions = {}): FrameRateJump[] {
  return FRAME_RATES.map((fps) => {
    const jump = simulateJump(new FlatGround(profile, { fps, cellSize }), JUMP_KINDS.running)
    return { fps, jump, airTime: jump.airTicks / fps }
  })
}

/**
 * Returns table rows of the frame rate, the apex and distance with their differences from `baseline`, and the air time.
 */
export function formatFrameRateRows(frameRateJumps: FrameRateJump[], baseline: FeelMeasurements): string[][] {
  return frameRateJumps.map(({ fps, jump, airTime }) => [
    String(fps),
    ...(['apexTiles', 'distanceTiles'] as const).flatMap((key) => [
      jump[key].toFixed(3),
      formatSignedNumber(jump[key] - baseline.jumps.running[key]),
    ]),
    airTime.toFixed(3),
  ])
}
