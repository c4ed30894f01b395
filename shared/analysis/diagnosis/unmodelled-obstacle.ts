import {
  expandRegion,
  intersectRegions,
  getCellRegion,
  getRegionBetween,
  roundRegionOutward,
} from '../../level/geometry'
import type { Region, UnmodelledRegion } from '../../level/level'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { findFirstContact } from './first-contact'
import { getRegionDistance } from './ledges'
import { isZeroDistanceMiss, type Miss } from './miss'
import { getVerdict } from './verdict-lookup'
import { findProof, type Task } from './tasks'
import type { ReachabilityQuestion } from './nearest-miss'

/** A hatched object on which the verdict of a target depends. */
export interface UnmodelledObstacle {
  patch: UnmodelledRegion
  /** The target has a proof that passes through the object. Otherwise the object is only near the miss. */
  isOnRoute: boolean
}

function findNearestPatch(patches: UnmodelledRegion[], region: Region): UnmodelledRegion {
  return patches.reduce((nearest, patch) =>
    getRegionDistance(patch, region) < getRegionDistance(nearest, region) ? patch : nearest,
  )
}

/** Finds the hatched object, such as a door or a lift, that leaves the target undecided or stops the nearest miss. */
export function* findUnmodelledObstacle(
  question: ReachabilityQuestion,
  miss: Miss | null,
): Task<UnmodelledObstacle | null> {
  const { terrain, simulation, report, start, target } = question
  const patches = terrain.unmodelled.filter(({ treatedAs }) => treatedAs === null)
  if (!patches.length) return null

  const dependsOnPatch = getVerdict(report, target)?.reason === 'unmodelled'
  if (dependsOnPatch) {
    const withoutPatches = new Simulation(createWorld({ ...terrain, unmodelled: [] }), simulation.profile)
    const inputs = yield* findProof(withoutPatches, start, target)
    const regions = patches.map((item) => ({ item, region: roundRegionOutward(item) }))
    const patch = inputs && findFirstContact(question, withoutPatches, inputs, regions)?.item
    if (patch) return { patch, isOnRoute: true }
  }
  const destination = getCellRegion(miss?.to ?? start)
  const patch = findNearestPatch(patches, destination)
  // The jump itself arrives, so only the adjacent patch prevents its proof.
  if (
    miss &&
    isZeroDistanceMiss(miss) &&
    intersectRegions(expandRegion(patch, simulation.world.cellsPerTile), destination)
  )
    return { patch, isOnRoute: true }
  return dependsOnPatch ? { patch, isOnRoute: false } : null
}

/** Whether the object is what stops the jump, so that the distance by which it misses is meaningless. */
export function isCauseOfMiss({ patch, isOnRoute }: UnmodelledObstacle, miss: Miss): boolean {
  return (
    isOnRoute && (isZeroDistanceMiss(miss) || intersectRegions(patch, getRegionBetween(miss.from, miss.to)) !== null)
  )
}
