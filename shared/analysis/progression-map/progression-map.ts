import { Cell } from '../../level/cells'
import type { Point } from '../../level/level'
import { findShapesInRegion } from '../../level/shape-index'
import { createWorld } from '../../mechanics'
import { Simulation } from '../../physics/simulation'
import { Analysis } from '../analysis'
import type { AnalysisInput } from '../diagnosis/level-check'
import { runAnalysis, type Task } from '../diagnosis/tasks'
import { getFootholdAt, type Report, type Status } from '../report/report'
import { fillOpenCells, findLabelPositions, UNREACHED_AREA } from './area-grid'
import { getItemGroupId, listItemGroups, type ItemGroup } from '../../level/item-groups'

/** What a reachable target needs. */
export interface Requirement {
  /** Indices of the items without any one of which it is provably unreachable, less those that the others need. */
  itemIndices: number[]
  /**
   * `items` if `itemIndices` has any. Otherwise its verdict in the level without any item gives `nothing` (reachable),
   * `alternatives` (unreachable) or `undecided`.
   */
  kind: 'nothing' | 'items' | 'alternatives' | 'undecided'
}

export interface ProgressionNode {
  status: Status
  /** As in `Requirement`. Empty unless `status` is `reachable`. */
  itemIndices: number[]
}

/** The reachable footholds that have the same requirement. */
export interface ProgressionArea extends Requirement {
  footholdCount: number
  /** Includes the items that `itemIndices` omits. Sorting by it gives an order of play. */
  neededItemCount: number
  labelPosition: Point | null
}

export interface ProgressionMap {
  width: number
  height: number
  items: (ItemGroup & ProgressionNode)[]
  goal: (ProgressionNode & Requirement) | null
  areas: ProgressionArea[]
  /** For each cell: 1 + the index of its area, `NO_AREA` or `UNREACHED_AREA`. */
  grid: Uint16Array
}

type StatusGetter = (report: Report) => Status

const KINDS_BY_STATUS = { reachable: 'nothing', unreachable: 'alternatives', unknown: 'undecided' } as const

function isHazardAt({ cells, width, shapes }: AnalysisInput['level'], x: number, y: number): boolean {
  if (cells[y * width + x] === Cell.hazard) return true
  return findShapesInRegion(shapes, { x, y, width: 1, height: 1 }).some(({ role }) => role === 'hazard')
}

/** Decides what is reachable if the items of the groups `excludedIds` are not in the level. */
export function analyseWithoutItems(input: AnalysisInput, excludedIds: readonly string[]): Task<Report> {
  const entities = input.level.entities.filter((entity) => !excludedIds.includes(getItemGroupId(entity) ?? ''))
  const simulation = new Simulation(createWorld({ ...input.level, entities, marks: [] }), input.profile)
  return runAnalysis(new Analysis(simulation, { effort: input.effort, skipWindows: true, skipTraps: true }))
}

/** The best verdict of the entities of `group`. A report of a level without them gives `unreachable`. */
export function getGroupStatus({ items }: Report, { entities }: ItemGroup): Status {
  const statuses = items
    .filter((item) => entities.some(({ kind, x, y }) => item.kind === kind && item.x === x && item.y === y))
    .map(({ status }) => status)
  return (['reachable', 'unknown'] as const).find((status) => statuses.includes(status)) ?? 'unreachable'
}

/**
 * Finds what each foothold, item and goal of `report` needs, by analysing the level once without each group of items
 * and once without all of them.
 */
export function* createProgressionMap(input: AnalysisInput, report: Report): Task<ProgressionMap> {
  const { width, height, entities } = input.level
  const groups = listItemGroups(entities)
  const ids = groups.map(({ id }) => id)
  const reportsWithout: Report[] = []
  // Removing an item that cannot be reached changes nothing.
  for (const group of groups)
    reportsWithout.push(
      getGroupStatus(report, group) === 'unreachable' ? report : yield* analyseWithoutItems(input, [group.id]),
    )
  const bareReport = groups.length > 1 ? yield* analyseWithoutItems(input, ids) : (reportsWithout[0] ?? report)

  const listNeededItems = (getStatus: StatusGetter) =>
    groups.flatMap((_, index) => (getStatus(reportsWithout[index]) === 'unreachable' ? [index] : []))
  const prerequisites = groups.map((group, index) =>
    getGroupStatus(report, group) === 'reachable'
      ? listNeededItems((other) => getGroupStatus(other, group)).filter((other) => other !== index)
      : [],
  )
  const omitImpliedItems = (indices: number[]) =>
    indices.filter((index) => !indices.some((other) => prerequisites[other].includes(index)))
  function getRequirement(getStatus: StatusGetter): Requirement {
    const itemIndices = omitImpliedItems(listNeededItems(getStatus))
    return { itemIndices, kind: itemIndices.length ? 'items' : KINDS_BY_STATUS[getStatus(bareReport)] }
  }

  const items = groups.map((group, index) => ({
    ...group,
    status: getGroupStatus(report, group),
    itemIndices: omitImpliedItems(prerequisites[index]),
  }))
  const goal = report.goal && {
    status: report.goal.status,
    ...getRequirement((other) => (report.goal!.status === 'reachable' ? other.goal!.status : 'unknown')),
  }

  const areas: ProgressionArea[] = []
  const areaIndices = new Map<string, number>()
  const grid = new Uint16Array(width * height)
  const teleporterIndices = new Set(
    entities.filter(({ kind }) => kind === 'teleporter').map(({ x, y }) => y * width + x),
  )
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const verdict = getFootholdAt(report, x, y)
      if (!verdict) continue
      if (verdict.status !== 'reachable') {
        // The air above a pit of spikes or a teleporter, where nobody can stand, belongs to the area around it.
        const index = y * width + x
        if (!teleporterIndices.has(index) && !isHazardAt(input.level, x, y)) grid[index] = UNREACHED_AREA
        continue
      }
      const getStatus: StatusGetter = (other) => getFootholdAt(other, x, y)?.status ?? 'unreachable'
      const requirement = getRequirement(getStatus)
      const key = `${requirement.kind} ${requirement.itemIndices}`
      if (!areaIndices.has(key))
        areaIndices.set(
          key,
          areas.push({
            ...requirement,
            neededItemCount: listNeededItems(getStatus).length,
            footholdCount: 0,
            labelPosition: null,
          }) - 1,
        )
      const areaIndex = areaIndices.get(key)!
      areas[areaIndex].footholdCount++
      grid[y * width + x] = areaIndex + 1
    }
    yield
  }
  yield* fillOpenCells(grid, input.level)
  const labelPositions = yield* findLabelPositions(grid, input.level)
  areas.forEach((area, index) => (area.labelPosition = labelPositions.get(index + 1) ?? null))
  return { width, height, items, goal, areas, grid }
}
