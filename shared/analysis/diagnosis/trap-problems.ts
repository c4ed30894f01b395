import { intersectRegions, getCellRegion, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import type { Report, Trap, TrapSite } from '../report/report'
import { formatCell, TRAP_LABELS } from './format'
import { getMiddleCell, groupIntoClusters, listLedges, pickRegion } from './ledges'
import type { Problem } from './problem'

/** Trapped ledges or cells within this distance of one another are one problem. */
const TRAP_CLUSTER_TILES = 3

const getSeverity = (trap: Trap) => (trap === 'unknown' ? 'warning' : 'error')

function createTrapProblem(trap: Trap, cell: Point, regions: Region[], site?: TrapSite): Problem {
  const subject = trap === 'unknown' ? 'A possible trap' : `A trap (${trap})`
  const softLockName = trap === 'unknown' ? 'a possible soft-lock' : `a soft-lock (${trap})`
  const location = site?.name ? `the ${site.name} at ${formatCell(cell)}` : formatCell(cell)
  const state = site?.state ? `, ${site.state}` : ''
  return {
    kind: 'trap',
    severity: getSeverity(trap),
    text: site?.cause
      ? `${site.cause}: ${softLockName} at ${location}${state}`
      : `${subject} at ${location}${state}: ${TRAP_LABELS[trap]}`,
    region: regions.map(pickRegion).reduce(uniteRegions),
    target: { kind: site?.kind === 'mechanic' ? 'mechanic' : 'foothold', ...cell },
    trapCell: cell,
  }
}

export function findTrapProblems(report: Report, cellsPerTile: number): Problem[] {
  const clusterDistance = TRAP_CLUSTER_TILES * cellsPerTile
  const trappedLedges = listLedges(report).filter(({ trap }) => trap)
  // Until the analysis settles, most footholds have no proof of a win yet.
  const traps: Trap[] = report.settled ? ['stuck', 'doomed', 'unknown'] : ['stuck', 'doomed']
  return traps.flatMap((trap) => {
    const sites = report.trapSites.filter((site) => site.trap === trap)
    const ledges = trappedLedges.filter((ledge) => ledge.trap === trap)
    const floorProblems = groupIntoClusters(ledges, clusterDistance).map((cluster) => {
      const cell = getMiddleCell(cluster[0])
      const site = sites.find((each) => each.kind === 'floor' && intersectRegions(each, getCellRegion(cell)))
      return createTrapProblem(trap, cell, cluster, site)
    })

    const mechanicSites = sites.filter(({ kind }) => kind === 'mechanic').sort((a, b) => a.y - b.y || a.x - b.x)
    const mechanicProblems = groupIntoClusters(mechanicSites, clusterDistance).map((cluster) =>
      createTrapProblem(trap, { x: cluster[0].x, y: cluster[0].y }, cluster, cluster[0]),
    )
    return [...floorProblems, ...mechanicProblems]
  })
}

export function findCheckpointProblems(report: Report): Problem[] {
  const checkpoints = report.trapSites.filter(({ kind }) => kind === 'checkpoint')
  return checkpoints.map((site) => ({
    kind: 'checkpoint',
    severity: getSeverity(site.trap),
    text: `After a respawn at the checkpoint at ${formatCell(site)}, ${TRAP_LABELS[site.trap]}`,
    region: pickRegion(site),
    target: { kind: 'checkpoint', x: site.x, y: site.y },
  }))
}

export const COIN_TRAP_LABELS: Record<Trap, string> = {
  stuck: 'can be taken only by giving up the win',
  doomed: 'can be taken only by dying',
  unknown: 'can be taken, but no way on from it to the goal was found',
}

export function findCoinTrapProblems(report: Report): Problem[] {
  return report.coins.flatMap(({ x, y, trap }): Problem[] => {
    if (!trap) return []
    const text = `The coin at ${formatCell({ x, y })} ${COIN_TRAP_LABELS[trap]}`
    return [
      {
        kind: 'coin',
        severity: getSeverity(trap),
        text,
        region: getCellRegion({ x, y }),
        target: { kind: 'coin', x, y },
      },
    ]
  })
}
