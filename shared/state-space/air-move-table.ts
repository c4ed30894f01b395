import type { TrajectoryBound } from './trajectory-bound'

export interface AirMoveBounds {
  count: number
  trajectories: TrajectoryBound[]
}

/** Encodes how many air moves of each kind are spent as one mixed-radix integer, which is 0 when none is. */
export class AirMoveTable {
  readonly idCount: number = 1
  private readonly placeValues: number[] = []
  private readonly maxRises: number[] = []

  constructor(readonly kinds: readonly AirMoveBounds[]) {
    for (const { count } of kinds) {
      this.placeValues.push(this.idCount)
      this.idCount *= count + 1
    }
  }

  /** The moves of one kind that are left. */
  getCountLeft(spentId: number, kindIndex: number): number {
    const { count } = this.kinds[kindIndex]
    return count - (Math.floor(spentId / this.placeValues[kindIndex]) % (count + 1))
  }

  /** The height, in cells, that the moves which are left can add together. */
  getMaxRise(spentId: number): number {
    return (this.maxRises[spentId] ??= this.kinds.reduce((rise, { trajectories }, kindIndex) => {
      const countLeft = this.getCountLeft(spentId, kindIndex)
      return countLeft === 0 ? rise : rise + countLeft * Math.max(...trajectories.map((each) => each.getApexHeight()))
    }, 0))
  }

  hasMovesLeft(spentId: number): boolean {
    return spentId < this.idCount - 1
  }

  /** The id after one more move of a kind that has some left. */
  spendMove(spentId: number, kindIndex: number): number {
    return spentId + this.placeValues[kindIndex]
  }
}
