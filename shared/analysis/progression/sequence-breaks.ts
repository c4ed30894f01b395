import { createWorld } from '../../mechanics'
import { getAbilityName, getItemColor, isConditionalGoal, type Entity } from '../../level/entities'
import {
  getBoundsRegion,
  getCellRegion,
  intersectRegions,
  roundRegionOutward,
  translateShape,
} from '../../level/geometry'
import { containsPoint, SIDES, type Mark } from '../../level/level'
import { Simulation } from '../../physics/simulation'
import type { WorldSource } from '../../physics/world'
import type { GoalVerdict, SequenceBreak } from '../report/report'

/** Runs an analysis for the goal alone. */
export type GoalDecider = (simulation: Simulation) => Generator<void, GoalVerdict | null>

function isRequiredBy({ requires }: Mark, entity: Entity): boolean {
  if (entity.kind === 'key') return getItemColor(entity) === requires
  return entity.kind === 'ability' && getAbilityName(entity) === requires
}

/** Goals that together cover exactly `mark`. */
function createMarkGoals(source: WorldSource, mark: Mark): Entity[] {
  const cells = intersectRegions(roundRegionOutward(mark), getBoundsRegion(source))
  const goals: Entity[] = []
  if (!cells) return goals
  for (let y = cells.y; y < cells.y + cells.height; y++)
    for (let x = cells.x; x < cells.x + cells.width; x++) {
      const part = intersectRegions(mark, getCellRegion({ x, y }))
      if (!part) continue
      const box = translateShape(part, -x, -y)
      goals.push({ kind: 'goal', x, y, ...(part.width * part.height < 1 && { hitbox: { inner: box, outer: box } }) })
    }
  return goals
}

/** The level in which entering `mark` wins, and in which taking what it requires, or winning otherwise, loses. */
function createChallenge(source: WorldSource, mark: Mark): WorldSource {
  const mustWin = (entity: Entity) =>
    entity.kind === 'goal' &&
    !isConditionalGoal(entity) &&
    !entity.hitbox &&
    !containsPoint(roundRegionOutward(mark), entity.x, entity.y)
  const edges = { ...source.edges }
  for (const side of SIDES) if (edges[side] === 'exit') edges[side] = 'open'
  return {
    ...source,
    edges,
    marks: [],
    entities: [...source.entities.filter(({ kind }) => kind !== 'goal'), ...createMarkGoals(source, mark)],
    forbiddenCells: source.entities.filter((entity) => isRequiredBy(mark, entity) || mustWin(entity)),
  }
}

/** Whether a run of the real level has not ended before the last of `inputs`. */
function isPlayedToEnd(simulation: Simulation, inputs: Uint8Array): boolean {
  const player = simulation.spawn()
  for (const buttons of inputs.subarray(0, -1)) simulation.step(player, buttons)
  return player.outcome === 'playing'
}

/** For each mark that `requires` an item, whether a run enters it before it has collected that item. */
export function* findSequenceBreaks(simulation: Simulation, decideGoal: GoalDecider): Generator<void, SequenceBreak[]> {
  const { world, profile, tickRate } = simulation
  const sequenceBreaks: SequenceBreak[] = []
  for (const mark of world.conditionalMarks) {
    const challenge = new Simulation(createWorld(createChallenge(world.source!, mark)), profile, { fps: tickRate })
    const { status, reason, inputs } = (yield* decideGoal(challenge)) ?? { status: 'unreachable' }
    const hasItem = world.entities.some((entity) => isRequiredBy(mark, entity))
    if (inputs && !isPlayedToEnd(simulation, inputs))
      sequenceBreaks.push({ mark, hasItem, status: 'unknown', reason: 'marginal' })
    else sequenceBreaks.push({ mark, hasItem, status, reason, inputs })
  }
  return sequenceBreaks
}
