import { FLOOR, SOLID } from '../level/cells'
import type { Point } from '../level/level'
import type { PathTimeline } from '../level/path'
import { getGreatestCommonDivisor } from '../numbers'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { BoundContext } from '../state-space/bound-rule'
import { FlightTable, MAX_FLIGHT_TICKS } from '../state-space/flight-table'
import { addBounds, uniteBounds, type PositionBounds } from '../state-space/position-bounds'
import { convertPointToBounds } from './swept-path'
import type { SweptShape } from './swept-shape'

/** Pairs of ticks that one test may compare. Beyond that, the platforms are taken to meet. */
const MAX_COMPARISON_COUNT = 4_000_000

/** One end of a jump between two platforms whose paths both run from tick 0. */
interface TransferEnd {
  timeline: PathTimeline
  /** The positions at which the player touches it, at the offset 0. */
  contact: PositionBounds
}

/** By tick of one period: the positions that touch the platform between that tick and the next. */
function tabulateContacts({ timeline, contact }: TransferEnd): PositionBounds[] {
  const getOffset = (tick: number) => convertPointToBounds(timeline.getOffset(tick))
  return Array.from({ length: timeline.periodTicks }, (_, tick) =>
    addBounds(contact, uniteBounds(getOffset(tick), getOffset(tick + 1))),
  )
}

/**
 * False only if no flight that leaves `source` on any tick can touch `target`. The phases of two loops agree modulo the
 * greatest common divisor of their periods, and every pair of phases that does so occurs.
 */
function mayMeet(source: TransferEnd, target: TransferEnd, flight: FlightTable, allowance: Point): boolean {
  const [sourcePeriod, targetPeriod] = [source.timeline.periodTicks, target.timeline.periodTicks]
  const divisor = getGreatestCommonDivisor(sourcePeriod, targetPeriod)
  if ((sourcePeriod * targetPeriod) / divisor > MAX_COMPARISON_COUNT) return true
  const [departures, arrivals] = [source, target].map(tabulateContacts)
  const lowestY = arrivals.reduce((y, { y1 }) => Math.max(y, y1), -Infinity)
  const { minDepths, maxDistances } = flight
  let comparisonCount = 0

  // The first move is on tick `start + 1`. After `moveCount` moves the player lands, or is lifted on the next tick.
  for (const [start, departure] of departures.entries()) {
    if (departure.y0 + minDepths[MAX_FLIGHT_TICKS] - allowance.y <= lowestY) return true
    for (let moveCount = 0; moveCount <= MAX_FLIGHT_TICKS; moveCount++) {
      const depth = Math.min(minDepths[moveCount], minDepths[Math.max(0, moveCount - 1)])
      const highestY = departure.y0 + depth - allowance.y - MIN_PENETRATION
      if (highestY > lowestY) continue
      const distance = maxDistances[moveCount] + allowance.x + MIN_PENETRATION
      for (let tick = (start + moveCount) % divisor; tick < targetPeriod; tick += divisor) {
        const { x0, x1, y1 } = arrivals[tick]
        if (y1 >= highestY && x0 <= departure.x1 + distance && x1 >= departure.x0 - distance) return true
        if (++comparisonCount > MAX_COMPARISON_COUNT) return true
      }
    }
  }
  return false
}

/** Tells whether two platforms are ever near enough, at the right time, for a jump from one straight to the other. */
export class TransferTest {
  private flightTable: FlightTable | null = null

  constructor(private readonly context: BoundContext) {}

  /** `flightBounds` contains every flight from `source`, and a mechanic may add `carryDistance` to its start. */
  mayTransfer(source: SweptShape, target: SweptShape, flightBounds: PositionBounds, carryDistance: number): boolean {
    if (source.mover.shape.pathTrigger || target.mover.shape.pathTrigger) return true
    const allowance = this.getAllowance(flightBounds, [source.mover.shapeIndex, target.mover.shapeIndex])
    if (!allowance) return true
    allowance.x += carryDistance
    const { states, trajectories } = this.context
    // A push by either of the two counts as a contact, from which a new flight may begin.
    const getEnd = ({ mover, isSolid, body }: SweptShape) => ({
      timeline: mover.timeline,
      contact: isSolid ? { ...body, y1: body.y1 + states.maxBodyHeight - states.minBodyHeight } : body,
    })
    return mayMeet(getEnd(source), getEnd(target), (this.flightTable ??= new FlightTable(trajectories)), allowance)
  }

  /**
   * How much the corners within `bounds` can add to the reach of a flight, in cells. Null if a slope, or a push from a
   * shape other than `endIndices`, can add any amount.
   */
  private getAllowance({ x0, x1, y0, y1 }: PositionBounds, endIndices: number[]): Point | null {
    const { cells, states, trajectories, simulation } = this.context
    const { world } = cells
    const top = y0 - states.maxBodyHeight
    const floors = world.obstacles
      .list(x0 - 1, x1 + cells.bodyWidth + 1, top - 1, y1 + 1)
      .filter(({ flags, shapeIndex }) => flags & FLOOR && !endIndices.includes(shapeIndex))
    if (floors.some(({ isSloped, flags, shape }) => isSloped || (flags & SOLID && shape?.path))) return null

    let ceilingCount = floors.filter(({ flags }) => flags & SOLID).length
    const [left, right] = [Math.max(0, cells.getFirstColumn(x0)), Math.min(world.width - 1, cells.getLastColumn(x1))]
    for (let row = Math.max(0, Math.floor(top)); row <= Math.min(y1, world.height - 1); row++)
      if (cells.getFlagsInRect(left, right, row, row) & SOLID) ceilingCount++
    const riseCount = trajectories.envelope.airMoves.count + 1
    const corrections = (ceilingCount * simulation.traits.cornerCorrection) / simulation.tile
    // A rounded foot climbs or slides round each corner.
    const { x, y } = simulation.corners?.radii ?? { x: 0, y: 0 }
    return { x: riseCount * (corrections + floors.length * x), y: riseCount * floors.length * y }
  }
}
