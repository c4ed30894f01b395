import { getCellRegion } from '../../level/geometry'
import {
  containsPoint,
  hasGuessedValue,
  STALE_RECORDING_TYPE,
  type Level,
  type UnmodelledRegion,
} from '../../level/level'
import { isPlayerAssumed } from '../../physics/assumed-player'
import type { Simulation } from '../../physics/simulation'
import { listStaleParameters, listUndecodedParameters } from '../../physics/undecoded-values'
import { listLedges, pickRegion } from './ledges'
import type { Report } from '../report/report'
import type { Problem } from './problem'

// The problems of verdicts that rest on a guess about an imported map.

function describeAssumedPlayer({ profile, world }: Simulation): string {
  if (profile.isStandIn)
    return 'No player is chosen for this map, so nothing is ruled out: choose a profile, or run `foothold init`'
  if (listStaleParameters(profile).length > 0)
    return `The scripts of ${profile.name} changed after it was measured, so nothing is ruled out: measure it again, or run \`foothold init --run-game\``
  return `Some values of ${profile.name} were not found, so nothing is ruled out: enter ${listUndecodedParameters(profile, world).join(', ')}`
}

export function findPlayerProblems(simulation: Simulation): Problem[] {
  if (!isPlayerAssumed(simulation)) return []
  return [{ kind: 'player', severity: 'warning', text: describeAssumedPlayer(simulation) }]
}

/** The unrecognised objects that the player may touch, if any verdict is unknown for that reason. */
export function listBlockingRegions(regions: readonly UnmodelledRegion[], report: Report): UnmodelledRegion[] {
  const { unrecognisedCells, goals, goal, coins, items } = report
  if (!unrecognisedCells) return []
  const verdicts = [goal, ...goals, ...coins, ...items, ...listLedges(report)]
  if (!verdicts.some((verdict) => verdict?.reason === 'unrecognised')) return []
  return regions.filter(
    (region) => region.kind === 'unrecognised' && unrecognisedCells.some(({ x, y }) => containsPoint(region, x, y)),
  )
}

function describeGuessedValue({ type, treatedAs, isPathUnknown }: UnmodelledRegion): string {
  const subject = JSON.stringify(type)
  return isPathUnknown
    ? `The player may bounce on ${subject}, so nothing is ruled out: set its "stompable" property to false, or ignore it`
    : `Treating ${subject} as ${treatedAs} is a guess, so nothing is ruled out: make that exact in the map`
}

export function findUnrecognisedProblems({ unmodelled }: Pick<Level, 'unmodelled'>, report: Report): Problem[] {
  const regionsByType = new Map(listBlockingRegions(unmodelled, report).map((region) => [region.type, region]))
  regionsByType.delete(STALE_RECORDING_TYPE)
  return [...regionsByType].map(([name, region]) => ({
    severity: 'warning',
    region: pickRegion(region),
    ...(hasGuessedValue(region)
      ? { kind: 'unmodelled', text: describeGuessedValue(region) }
      : {
          kind: 'unrecognised',
          name,
          text: `${JSON.stringify(name)} is not recognised, and may open a way, so nothing is ruled out: give it a role`,
        }),
  }))
}

export function findRecordingProblems({ unmodelled }: Pick<Level, 'unmodelled'>): Problem[] {
  if (!unmodelled.some(({ type }) => type === STALE_RECORDING_TYPE)) return []
  const text =
    'The game has changed since this level was recorded, so nothing is ruled out: record it again, ' +
    'with Play > Godot or `foothold init --run-game`'
  return [{ kind: 'staleRecording', severity: 'warning', text }]
}

export function findUncheckedProblems({ isImported }: Pick<Level, 'isImported'>, report: Report): Problem[] {
  const hasDecidedCoin = report.coins.some(({ status }) => status !== 'unknown')
  if (!isImported || !report.settled || report.goal || hasDecidedCoin) return []
  const text = 'Nothing was checked, as the map has no goal and no coin was decided: place a goal, or give one its role'
  return [{ kind: 'unchecked', severity: 'error', text }]
}

export function findConditionProblems({ entities }: Pick<Level, 'entities'>, { goal }: Report): Problem[] {
  const entity =
    goal?.condition && entities.find(({ kind, condition }) => kind === 'goal' && condition === goal.condition)
  if (!entity) return []
  const text = `The goal is reachable only if it is open: that depends on ${entity.condition}, which was not checked`
  return [{ kind: 'condition', severity: 'warning', text, region: getCellRegion(entity) }]
}
