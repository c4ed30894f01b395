import { isStaticShape } from '../../level/shapes'
import type { Task } from '../diagnosis/tasks'
import type { FixSearchResult } from './fix-selector'
import { FixTrial } from './fix-trial'
import { findLevelFix, type LevelFix } from './level-fix'
import { findCause, findMissingItem, type Cause } from '../diagnosis/causes'
import { findOutOfStep } from '../diagnosis/out-of-step'
import { isMovingHazard } from '../diagnosis/sampling-simulation'
import { isZeroDistanceMiss, type Miss } from '../diagnosis/miss'
import { findProfileFix, type ProfileFix } from './profile-fix'
import type { RegressionCheck } from './regression-check'
import { findUnmodelledObstacle, isCauseOfMiss, type UnmodelledObstacle } from '../diagnosis/unmodelled-obstacle'
import { findNearestMiss, type NearestMiss, type ReachabilityQuestion } from '../diagnosis/nearest-miss'

/** The answer to "Why not?". A field is undefined while it is being computed. */
export interface Explanation {
  cause?: Cause | null
  miss?: Miss | null
  unmodelledObstacle?: UnmodelledObstacle | null
  /** Both stay undefined if `miss` is null. */
  levelFix?: FixSearchResult<LevelFix>
  profileFix?: FixSearchResult<ProfileFix>
}

/** The miss that goes with `cause`: that of the item which it needs, or of the jump past a moving hazard. */
function* findMissFor(question: ReachabilityQuestion, cause: Cause | null): Task<NearestMiss | null> {
  const aim = findMissingItem(cause)
  const isHazard = cause?.kind === 'shape' && isMovingHazard(cause.shape)
  if (cause && !aim && !isHazard) return null
  const miss = yield* findNearestMiss({ ...question, aim })
  if (!miss || !isZeroDistanceMiss(miss)) return miss
  if (isHazard) return { ...miss, obstacle: 'hazard' }
  // The jump arrives with items or on ground that no one run may have, so it is not what stops the player.
  return question.terrain.shapes.every(isStaticShape) && question.report.items.length === 0 ? miss : null
}

/** Yields the explanation each time that it gains a field, and undefined between work slices. */
export function* explainTarget(
  question: ReachabilityQuestion,
  regressionCheck: RegressionCheck,
): Generator<Explanation | void> {
  const foundCause = yield* findCause(question)
  const nearestMiss = yield* findMissFor(question, foundCause)
  const cause = foundCause ?? (nearestMiss && findOutOfStep(question.simulation, nearestMiss))
  const unmodelledObstacle = yield* findUnmodelledObstacle(question, nearestMiss)
  if (!nearestMiss || (unmodelledObstacle && isCauseOfMiss(unmodelledObstacle, nearestMiss)))
    return yield { cause, miss: null, unmodelledObstacle }
  const diagnosis = { cause, miss: nearestMiss, unmodelledObstacle }
  yield diagnosis
  const trial = new FixTrial(question, nearestMiss, regressionCheck)
  const levelFix = yield* findLevelFix(trial)
  yield { ...diagnosis, levelFix }
  const profileFix = yield* findProfileFix(trial)
  yield { ...diagnosis, levelFix, profileFix }
}
