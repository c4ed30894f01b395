import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32'
import { uniformInt } from 'pure-rand/distribution/uniformInt'
import { mersenne } from 'pure-rand/generator/mersenne'
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator'

/** The random numbers of tests and benchmarks. One seed always gives the same sequence. */
export class SeededRandom {
  private readonly generator: RandomGenerator

  constructor(seed: number) {
    this.generator = mersenne(seed)
  }

  /** At least 0, and less than 1. */
  nextFraction(): number {
    return uniformFloat32(this.generator)
  }

  /** At least 0, and less than `limit`. It is 0 if there is no such integer. */
  nextInteger(limit: number): number {
    return uniformInt(this.generator, 0, Math.max(0, Math.ceil(limit) - 1))
  }

  pickItem<Item>(...items: Item[]): Item {
    return items[this.nextInteger(items.length)]
  }
}
